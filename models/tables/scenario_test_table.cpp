#include "models/scenarios/scenario_edits.h"
#include "models/tables/scenario_tables.h"

namespace cuestack {

std::vector<RuleTable::Column> ScenarioTestTable::columns() {
    std::vector<Column> all{{{}, tr("Whether it passes.")}, {tr("Result"), tr("What a replay measured.")}};
    for (const FieldInfo& field : expectationFields()) all.push_back({field.label, field.help});
    return all;
}

ScenarioTestTable::ScenarioTestTable(Workspace& workspace, QObject* parent)
    : ScenarioTable(workspace, columns(), "expect", "expect", parent) {
    refresh();
}

const TestLine* ScenarioTestTable::lineAt(int row) const {
    const std::vector<TestLine>& lines = simulation().results.chosen().report.lines;
    return simulation().results.isCurrent() && std::cmp_less(row, lines.size()) ? &lines[row] : nullptr;
}

RuleTable::Mark ScenarioTestTable::activityOf(int row) const {
    const TestLine* line = lineAt(row);
    return !line ? ScenarioTable::activityOf(row) : line->passes() ? Mark::Passed : Mark::Error;
}

RuleTable::Cell ScenarioTestTable::cellAt(int row, int column) const {
    if (column != ResultColumn) {
        const FieldInfo& field = expectationFields()[column - MeasureColumn];
        return keyCell(row, field, field.key);
    }
    if (const TestLine* line = lineAt(row)) return {.shown = verdictOf(*line)};
    if (!faultOf(row).isEmpty()) return {.shown = faultOf(row)};
    return {.shown = simulation().results.isCurrent() ? tr("not run") : tr("running…"), .recedes = true};
}

bool ScenarioTestTable::enter(int row, int column, const QString& typed) {
    const FieldInfo& field = expectationFields()[column - MeasureColumn];
    if (column != MeasureColumn) return enterKey(row, field, field.key, typed);
    const Value measure = applied(field, parseEntry(field, typed), {});
    return editRow(row, field, [&](Json& entry) {
        setMember(entry, field.key, measure);
        if (measure != Value(std::string(nameOf(Measure::Count))))
            for (const char* key : {"event", "reason"}) setMember(entry, key, Value());
        else if (!entry.find("event"))
            setMember(entry, "event", std::string(nameOf(Event::Drop)));
    });
}

} // namespace cuestack
