#include "models/scenarios/scenario_files.h"

#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"

namespace cuestack {

std::optional<Json> readScenario(const QString& name, const Scenarios& scenarios,
                                 const QMap<QString, QString>& unreadable, Problems& problems) {
    const std::string fileName = (name + ".json").toStdString();
    if (!scenarios.contains(name)) {
        problems.push_back({.file = fileName, .message = unreadable.value(name).toStdString()});
        return std::nullopt;
    }
    std::optional<Json> root = parseJson(scenarios[name].toStdString(), fileName, problems).root;
    if (!root || root->type == Json::Type::Object) return root;
    problems.push_back({.file = fileName, .message = "a scenario must be an object with \"steps\""});
    return std::nullopt;
}

ScenarioFiles::ScenarioFiles(Document& document) : document_(document) {
    for (const auto signal : {&Document::reset, &Document::storedChanged})
        connect(&document, signal, this, [this] { choose(chosen_); });
    connect(&document, &Document::scenariosChanged, this, &ScenarioFiles::follow);
    look();
}

void ScenarioFiles::choose(const QString& name) {
    const QString was = std::exchange(chosen_, name);
    if (was != name) text_.reset();
    if (look() || was != chosen_) emit changed();
}

// The scenario that an edit or an undo was about comes into view.
void ScenarioFiles::follow(const Scenarios& before) {
    const Scenarios& now = document_.scenarios();
    QStringList touched = now.keys();
    touched.removeIf([&](const QString& name) { return before.contains(name) && before[name] == now[name]; });
    if (touched.size() == 1 && std::exchange(chosen_, touched.front()) != touched.front()) text_.reset();
    look();
    emit changed();
}

bool ScenarioFiles::look() {
    const Scenarios& scenarios = document_.scenarios();
    const QMap<QString, QString>& unreadable = document_.stored().unreadableScenarios();
    QStringList names = scenarios.keys() + unreadable.keys();
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    const QString chosen = names.contains(chosen_) ? chosen_ : names.value(0);
    const std::optional<QByteArray> text = scenarios.contains(chosen) ? std::optional(scenarios[chosen]) : std::nullopt;
    if (names == names_ && chosen == chosen_ && text == text_ && (text || names.isEmpty())) return false;
    names_ = names;
    chosen_ = chosen;
    text_ = text;
    readProblems_.clear();
    json_ = names.isEmpty() ? std::nullopt : readScenario(chosen, scenarios, unreadable, readProblems_);
    return true;
}

bool ScenarioFiles::edit(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture) {
    const auto changeChosen = [&](Content& draft) {
        if (!json_)
            throw EditRefused(chosen_.isEmpty() ? tr("Add a scenario first.")
                                                : tr("Mend %1.json in a text editor first.").arg(chosen_));
        Json scenario = *json_;
        change(scenario);
        if (scenario != *json_) draft.scenarios[chosen_] = QByteArray::fromStdString(writeJson(scenario));
    };
    return document_.editContent(undoText, changeChosen, gesture);
}

bool ScenarioFiles::add(const QString& name, const Json& scenario) {
    const QString free = toQt(freeName(safeFileStem(name).toStdString(), [&](const std::string& any) {
        return names_.contains(toQt(any), Qt::CaseInsensitive);
    }));
    return document_.editContent(tr("Add scenario"), [&](Content& draft) {
        draft.scenarios[free] = QByteArray::fromStdString(writeJson(scenario));
    });
}

bool ScenarioFiles::rename(const QString& name) {
    const QString typed = name.trimmed();
    const QString stem = safeFileStem(typed.endsWith(".json", Qt::CaseInsensitive) ? typed.chopped(5) : typed);
    if (!text_ || typed.isEmpty() || stem == chosen_) return false;
    return document_.editContent(tr("Rename scenario"), [&](Content& draft) {
        if (names_.contains(stem, Qt::CaseInsensitive))
            throw EditRefused(tr("There is already a scenario named %1.").arg(stem));
        const QByteArray text = draft.scenarios.take(chosen_);
        draft.scenarios[stem] = text;
    });
}

bool ScenarioFiles::remove() {
    return text_ &&
           document_.editContent(tr("Delete scenario"), [&](Content& draft) { draft.scenarios.remove(chosen_); });
}

} // namespace cuestack
