#include "models/scenes/scene_files.h"

#include "engine/catalog/text.h"
#include "models/document/file_transaction.h"
#include "models/edits/field_edits.h"
#include "models/intake/file_names.h"
#include "models/qt_text.h"
#include "models/scenes/scene_follower.h"

#include <QDir>

namespace cuestack {

class SceneRevision final : public QUndoCommand {
public:
    using Texts = SceneFiles::Texts;

    SceneRevision(SceneFiles& files, const QString& text, Texts before, Texts after, Gesture gesture)
        : QUndoCommand(text), files_(files), before_(std::move(before)), after_(std::move(after)), gesture_(gesture) {}

    // The files are written before it is pushed, so that a refusal leaves no step.
    void redo() override { setObsolete(std::exchange(isPushed_, true) && !files_.replace(before_, after_)); }
    void undo() override { setObsolete(!files_.replace(after_, before_)); }
    int id() const override { return static_cast<int>(gesture_); }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const SceneRevision*>(later)->after_;
        return true;
    }

private:
    SceneFiles& files_;
    Texts before_;
    Texts after_;
    Gesture gesture_;
    bool isPushed_ = false;
};

SceneFiles::SceneFiles(Document& document) : document_(document) {
    connect(new SceneFollower(document, this), &SceneFollower::followed, this, &SceneFiles::look);
    connect(&document, &Document::reset, this, &SceneFiles::look);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &SceneFiles::look);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &SceneFiles::look);
    look();
}

std::filesystem::path SceneFiles::fileOf(const QString& name) const {
    return sceneFileOf(document_.folder(), name);
}

/// Throws `std::runtime_error`.
std::optional<std::string> SceneFiles::textOnDisk(const QString& name) const {
    return QFileInfo::exists(pathToQt(fileOf(name))) ? std::optional(readJsonFile(fileOf(name))) : std::nullopt;
}

void SceneFiles::choose(const QString& name) {
    if (std::exchange(chosen_, name) != name) text_.reset();
    look();
}

void SceneFiles::look() {
    if (!document_.isOpen()) return;
    const QDir folder(pathToQt(sceneFolderOf(document_.folder())));
    const QStringList names = sceneNamesIn(document_.folder());
    const QString chosen = names.contains(chosen_) ? chosen_ : names.value(0);

    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
        watcher_.removePaths(watched);
    watcher_.addPath(folder.exists() ? folder.path() : pathToQt(document_.folder()));
    if (!chosen.isEmpty()) watcher_.addPath(pathToQt(fileOf(chosen)));

    Problems problems;
    std::optional<std::string> text;
    const std::string fileName = (chosen + ".json").toStdString();
    try {
        if (!chosen.isEmpty()) text = textOnDisk(chosen);
    } catch (const std::runtime_error& error) {
        problems.push_back({.file = fileName, .message = error.what()});
    }
    if (names == names_ && chosen == chosen_ && text == text_ && problems.empty()) return;
    ParsedJson parsed = text ? parseJson(*text, fileName, problems) : ParsedJson();
    if (parsed.root && parsed.root->type != Json::Type::Object) {
        problems.push_back({.file = fileName, .message = "a scenario must be an object with \"steps\""});
        parsed.root.reset();
    }
    names_ = names;
    chosen_ = chosen;
    text_ = std::move(text);
    json_ = std::move(parsed.root);
    hasComments_ = parsed.hasComments;
    readProblems_ = std::move(problems);
    emit changed();
}

bool SceneFiles::replace(const Texts& expected, const Texts& next) {
    try {
        for (const auto& [name, text] : expected)
            if (textOnDisk(name) != text)
                throw EditRefused(tr("%1.json has changed outside the editor, and is left as it is.").arg(name));
        FileTransaction transaction(sceneFolderOf(document_.folder()));
        for (const auto& [name, text] : next)
            text ? transaction.write(throughLinks(fileOf(name)), *text) : transaction.remove(fileOf(name));
        transaction.commit();
    } catch (const std::runtime_error& error) {
        look();
        emit document_.refused(error.what());
        return false;
    }
    const auto written = std::ranges::find_if(next, [](const auto& file) { return file.second.has_value(); });
    choose(written == next.end() ? chosen_ : written->first);
    return true;
}

bool SceneFiles::commit(const QString& undoText, const Texts& before, const Texts& after, Gesture gesture) {
    if (!replace(before, after)) return false;
    document_.undoStack().push(new SceneRevision(*this, undoText, before, after, gesture));
    return true;
}

bool SceneFiles::keepCopy() {
    const std::string file = pathToUtf8(fileOf(chosen_));
    const auto isTaken = [](const std::string& stem) { return QFileInfo::exists(toQt(stem + ".bak")); };
    if (QFile::copy(toQt(file), toQt(freeName(file, isTaken) + ".bak"))) return true;
    emit document_.refused(tr("%1.json is left as it is, since no copy of it could be made.").arg(chosen_));
    return false;
}

bool SceneFiles::edit(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture) {
    try {
        if (!json_)
            throw EditRefused(chosen_.isEmpty() ? tr("Add a scene first.")
                                                : tr("Mend %1.json in a text editor first.").arg(chosen_));
        Json draft = *json_;
        change(draft);
        if (draft == *json_) return true;
        // Strict JSON has no comments.
        if (hasComments_ && !keepCopy()) return false;
        return commit(undoText, {{chosen_, text_}}, {{chosen_, writeJson(draft)}}, gesture);
    } catch (const EditRefused& refusal) {
        emit document_.refused(refusal.what());
        return false;
    }
}

bool SceneFiles::add(const QString& name, const Json& scenario, Undo undo) {
    const QString free = toQt(freeName(safeFileStem(name).toStdString(), [&](const std::string& any) {
        return names_.contains(toQt(any), Qt::CaseInsensitive);
    }));
    const Texts before{{free, std::nullopt}};
    const Texts after{{free, writeJson(scenario)}};
    return undo == Undo::Possible ? commit(tr("Add scene"), before, after) : replace(before, after);
}

bool SceneFiles::rename(const QString& name) {
    const QString typed = name.trimmed();
    const QString stem = safeFileStem(typed.endsWith(".json", Qt::CaseInsensitive) ? typed.chopped(5) : typed);
    if (!text_ || typed.isEmpty() || stem == chosen_) return false;
    if (!names_.contains(stem, Qt::CaseInsensitive))
        return commit(tr("Rename scene"), {{chosen_, text_}, {stem, std::nullopt}},
                      {{chosen_, std::nullopt}, {stem, text_}});
    emit document_.refused(tr("There is already a scene named %1.").arg(stem));
    return false;
}

bool SceneFiles::remove() {
    // Its undo step lasts only until the project is closed.
    return text_ && keepCopy() && commit(tr("Delete scene"), {{chosen_, text_}}, {{chosen_, std::nullopt}});
}

} // namespace cuestack
