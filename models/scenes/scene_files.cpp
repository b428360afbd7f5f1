#include "models/scenes/scene_files.h"

#include "models/edits/field_edits.h"
#include "models/intake/file_names.h"
#include "models/qt_text.h"

namespace cuestack {

std::optional<Json> readScene(const QString& name, const Scenes& scenes, const QMap<QString, QString>& unreadable,
                              Problems& problems) {
    const std::string fileName = (name + ".json").toStdString();
    if (!scenes.contains(name)) {
        problems.push_back({.file = fileName, .message = unreadable.value(name).toStdString()});
        return std::nullopt;
    }
    std::optional<Json> root = parseJson(scenes[name].toStdString(), fileName, problems).root;
    if (!root || root->type == Json::Type::Object) return root;
    problems.push_back({.file = fileName, .message = "a scenario must be an object with \"steps\""});
    return std::nullopt;
}

SceneFiles::SceneFiles(Document& document) : document_(document) {
    for (const auto signal : {&Document::reset, &Document::storedChanged})
        connect(&document, signal, this, [this] { choose(chosen_); });
    connect(&document, &Document::scenesChanged, this, &SceneFiles::follow);
    look();
}

void SceneFiles::choose(const QString& name) {
    const QString was = std::exchange(chosen_, name);
    if (was != name) text_.reset();
    if (look() || was != chosen_) emit changed();
}

// The scene that an edit or an undo was about comes into view.
void SceneFiles::follow(const Scenes& before) {
    const Scenes& now = document_.scenes();
    QStringList touched = now.keys();
    touched.removeIf([&](const QString& name) { return before.contains(name) && before[name] == now[name]; });
    if (touched.size() == 1 && std::exchange(chosen_, touched.front()) != touched.front()) text_.reset();
    look();
    emit changed();
}

bool SceneFiles::look() {
    const Scenes& scenes = document_.scenes();
    const QMap<QString, QString>& unreadable = document_.stored().unreadableScenes();
    QStringList names = scenes.keys() + unreadable.keys();
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    const QString chosen = names.contains(chosen_) ? chosen_ : names.value(0);
    const std::optional<QByteArray> text = scenes.contains(chosen) ? std::optional(scenes[chosen]) : std::nullopt;
    if (names == names_ && chosen == chosen_ && text == text_ && (text || names.isEmpty())) return false;
    names_ = names;
    chosen_ = chosen;
    text_ = text;
    readProblems_.clear();
    json_ = names.isEmpty() ? std::nullopt : readScene(chosen, scenes, unreadable, readProblems_);
    return true;
}

bool SceneFiles::edit(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture) {
    const auto changeChosen = [&](Content& draft) {
        if (!json_)
            throw EditRefused(chosen_.isEmpty() ? tr("Add a scene first.")
                                                : tr("Mend %1.json in a text editor first.").arg(chosen_));
        Json scene = *json_;
        change(scene);
        if (scene != *json_) draft.scenes[chosen_] = QByteArray::fromStdString(writeJson(scene));
    };
    return document_.editContent(undoText, changeChosen, gesture);
}

bool SceneFiles::add(const QString& name, const Json& scenario) {
    const QString free = toQt(freeName(safeFileStem(name).toStdString(), [&](const std::string& any) {
        return names_.contains(toQt(any), Qt::CaseInsensitive);
    }));
    return document_.editContent(
        tr("Add scene"), [&](Content& draft) { draft.scenes[free] = QByteArray::fromStdString(writeJson(scenario)); });
}

bool SceneFiles::rename(const QString& name) {
    const QString typed = name.trimmed();
    const QString stem = safeFileStem(typed.endsWith(".json", Qt::CaseInsensitive) ? typed.chopped(5) : typed);
    if (!text_ || typed.isEmpty() || stem == chosen_) return false;
    return document_.editContent(tr("Rename scene"), [&](Content& draft) {
        if (names_.contains(stem, Qt::CaseInsensitive))
            throw EditRefused(tr("There is already a scene named %1.").arg(stem));
        const QByteArray text = draft.scenes.take(chosen_);
        draft.scenes[stem] = text;
    });
}

bool SceneFiles::remove() {
    return text_ && document_.editContent(tr("Delete scene"), [&](Content& draft) { draft.scenes.remove(chosen_); });
}

} // namespace cuestack
