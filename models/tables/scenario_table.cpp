#include "models/base/qt_text.h"
#include "models/scenarios/scenario_edits.h"
#include "models/tables/scenario_tables.h"

namespace cuestack {

ScenarioTable::ScenarioTable(Workspace& workspace, std::vector<Column> columns, const char* listKey,
                             const char* placeWord, QObject* parent)
    : RuleTable(workspace, std::move(columns), parent), simulation_(workspace.simulation), listKey_(listKey),
      placeWord_(placeWord) {
    connect(&simulation_.files, &ScenarioFiles::changed, this, &ScenarioTable::refresh);
    connect(&simulation_.results, &ScenarioResults::changed, this, &ScenarioTable::refresh);
}

int ScenarioTable::countRows() const {
    const Json* list = simulation_.files.json() ? simulation_.files.json()->find(listKey_) : nullptr;
    return list && list->type == Json::Type::Array ? static_cast<int>(list->items.size()) : 0;
}

bool ScenarioTable::edit(const QString& undoText, const std::function<void(std::vector<Json>&)>& change) {
    return simulation_.files.edit(undoText, [&](Json& scenario) { change(listIn(scenario, listKey_)); });
}

bool ScenarioTable::editRow(int row, const FieldInfo& field, const std::function<void(Json&)>& change) {
    return edit(tr("Set %1").arg(field.label), [&](std::vector<Json>& rows) {
        if (rows[row].type != Json::Type::Object) rows[row] = Json::object();
        change(rows[row]);
    });
}

RuleTable::Cell ScenarioTable::keyCell(int row, const FieldInfo& field, const char* key) const {
    const Value value = valueIn(rowAt(row), key);
    return {value == Value() ? QString() : displayText(field, value), exactText(field, value), &field};
}

bool ScenarioTable::enterKey(int row, const FieldInfo& field, const char* key, const QString& typed) {
    const Value value =
        typed.trimmed().isEmpty() ? Value() : applied(field, parseEntry(field, typed), valueIn(rowAt(row), key));
    return editRow(row, field, [&](Json& object) { setMember(object, key, value); });
}

const Problem* ScenarioTable::worstOf(int row) const {
    const std::string place = placeWord_ + (' ' + std::to_string(row + 1));
    const Problem* worst = nullptr;
    if (!simulation_.results.isCurrent()) return worst;
    for (const Problem& problem : simulation_.results.chosen().report.problems)
        if ((problem.place == place || problem.place.starts_with(place + ',')) &&
            (!worst || problem.severity > worst->severity))
            worst = &problem;
    return worst;
}

QString ScenarioTable::faultOf(int row) const {
    const Problem* problem = worstOf(row);
    if (!problem) return {};
    const QString key = toQt(problem->place).section(", ", 1);
    return (key.isEmpty() ? key : key + ": ") + toQt(problem->message);
}

RuleTable::Mark ScenarioTable::activityOf(int row) const {
    const Problem* problem = worstOf(row);
    return !problem ? Mark::None : problem->severity == Severity::Error ? Mark::Error : Mark::Warning;
}

} // namespace cuestack
