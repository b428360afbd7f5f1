#include "engine/json/json_comments.h"
#include "engine/scenario/scenario.h"
#include "models/base/qt_text.h"
#include "models/scenarios/scenario_edits.h"
#include "models/scenarios/step_keys.h"
#include "models/tables/scenario_tables.h"

#include <QFileInfo>

namespace cuestack {
namespace {

std::span<const Choice> commandChoices() {
    static const auto& choices = *new std::vector([] {
        std::vector<Choice> all;
        for (const CommandType& type : commandTypes()) all.push_back({type.name, type.label});
        return all;
    }());
    return choices;
}

/// From the column after the number to the one before the note.
std::span<const FieldInfo> stepFields() {
    static const auto& fields = *new std::array{
        stepField("at_ms"),
        FieldInfo{
            .key = "do", .label = "Do", .help = "The command.", .type = FieldType::Choice, .choices = commandChoices()},
        FieldInfo{.label = "What",
                  .help = "What the command names. For Set play and Stop, the label that a step gave with as=.",
                  .type = FieldType::Text},
        stepField("units"),
        stepField("every_ms"),
        stepField("spread_ms"),
        stepField("for_ms"),
        FieldInfo{
            .key = "position", .label = "Where", .help = "x, y. The listener starts at 0, 0.", .type = FieldType::Text},
        stepField("radius"),
        stepField("from"),
        FieldInfo{"value", "To", "The value or the label that a parameter takes.", "", FieldType::Number, Unit::None,
                  -maxMagnitude, maxMagnitude},
    };
    return fields;
}

const FieldInfo& otherKeysField() {
    static const FieldInfo field{.label = "Other keys", .type = FieldType::Text};
    return field;
}

const FieldInfo& stepFieldAt(int column, const CommandType* command) {
    static const FieldInfo cue{.label = "Cue", .type = FieldType::Reference, .target = &kindOf<Cue>};
    static const FieldInfo score{.label = "Score", .type = FieldType::Reference, .target = &kindOf<Score>};
    if (const CommandKey* subject =
            column == ScenarioStepTable::WhatColumn && command ? command->subjectKey() : nullptr)
        for (const FieldInfo* offered : {&cue, &score})
            if (subject->target == offered->target) return *offered;
    return stepFields()[column - 1];
}

} // namespace

ScenarioStepTable::ScenarioStepTable(Workspace& workspace, QObject* parent)
    : ScenarioTable(
          workspace,
          [] {
              std::vector<Column> columns{{{}, tr("Steps may stand in any order of time.")}};
              for (const FieldInfo& field : stepFields()) columns.push_back({field.label, field.help});
              columns.push_back({tr("Other keys"), tr("Any keys of the command, such as owner=me, on=false, "
                                                      "values={surface=grass}. A step that is wrong says why here.")});
              return columns;
          }(),
          "steps", "step", parent) {
    refresh();
}

const LabelField* ScenarioStepTable::labelsAt(int row) const {
    const Parameter* parameter = parameterSetBy(rowAt(row), workspace().catalog());
    if (!parameter || parameter->labels.empty()) return nullptr;
    std::unique_ptr<LabelField>& field = labelFields_[parameter->name];
    if (!field || !field->isFor(*parameter)) field = std::make_unique<LabelField>(*parameter);
    return field.get();
}

const FieldInfo& ScenarioStepTable::fieldAt(int row, int column) const {
    const LabelField* labels = column == ToColumn ? labelsAt(row) : nullptr;
    return labels ? *labels : stepFieldAt(column, commandOf(rowAt(row)));
}

const char* ScenarioStepTable::keyAt(int row, int column) const {
    const Json& step = rowAt(row);
    const CommandType* command = commandOf(step);
    const bool makesPlays = command && command->makesPlays;
    const char* key = stepFields()[column - 1].key;
    switch (column) {
    case WhatColumn: return command && command->subjectKey() ? command->subjectKey()->key : nullptr;
    case UnitsColumn: return step.find("count") ? "count" : makesPlays ? key : nullptr;
    case WhereColumn:
    case ToColumn: return command && command->findKey(key) ? key : nullptr;
    case RadiusColumn: return makesPlays ? key : nullptr;
    case FromColumn:
        return command == &commandType<SetParameter>() && (step.find(key) || !labelsAt(row)) ? key : nullptr;
    default: return key;
    }
}

bool ScenarioStepTable::isUsed(int column) const {
    for (int row = 0; row < countRows(); ++row)
        if (const char* key = keyAt(row, column); key && rowAt(row).find(key)) return true;
    return false;
}

Json ScenarioStepTable::otherKeysOf(int row) const {
    Json others = rowAt(row).type == Json::Type::Object ? rowAt(row) : Json::object();
    for (int shown = AtColumn; shown < NoteColumn; ++shown)
        if (const char* key = keyAt(row, shown)) setMember(others, key, Value());
    return others;
}

QString ScenarioStepTable::faultOf(int row) const {
    if (QString fault = ScenarioTable::faultOf(row); !fault.isEmpty()) return fault;
    // To the engine an unknown cue is no error, only a sound that is missing.
    const Json* cue = rowAt(row).find("cue");
    const Document& document = workspace().document;
    const bool isKnown = !cue || document.names().find(cue->text, banksOpenFirst(document.catalog())) ||
                         QFileInfo(pathToQt(document.resolve(cue->text))).isFile();
    return isKnown ? QString() : tr("no cue has this name");
}

RuleTable::Mark ScenarioStepTable::activityOf(int row) const {
    const Mark mark = ScenarioTable::activityOf(row);
    return mark == Mark::None && !faultOf(row).isEmpty() ? Mark::Warning : mark;
}

RuleTable::Cell ScenarioStepTable::cellAt(int row, int column) const {
    const Json& step = rowAt(row);
    if (column == NoteColumn) {
        const QString keys = keysText(otherKeysOf(row));
        const QString fault = faultOf(row);
        return {fault.isEmpty() ? keys : fault, keys, &otherKeysField(), fault.isEmpty()};
    }
    const char* key = keyAt(row, column);
    if (!key) return {};
    Cell cell = keyCell(row, fieldAt(row, column), key);
    if (const Json* position = column == WhereColumn ? step.find(key) : nullptr)
        cell.shown = cell.exact = positionText(*position);
    return cell;
}

bool ScenarioStepTable::enter(int row, int column, const QString& typed) {
    if (column == NoteColumn) return enterOtherKeys(row, typed);
    if (column == CommandColumn) return enterCommand(row, typed);
    const FieldInfo& field = fieldAt(row, column);
    if (column == WhatColumn && commandOf(rowAt(row)) == &commandType<SetParameter>())
        return editRow(row, field, [&](Json& step) {
            setMember(step, "parameter", parseEntry(field, typed).value);
            fitValueToParameter(step, workspace().catalog());
        });
    if (column == WhereColumn && !typed.trimmed().isEmpty())
        return editRow(row, field, [&](Json& step) { setMember(step, field.key, parsePosition(typed)); });
    return enterKey(row, field, keyAt(row, column), typed);
}

/// A key that has a column of its own may be typed here too, and then shows there.
bool ScenarioStepTable::enterOtherKeys(int row, const QString& typed) {
    const Json keys = parseKeys(typed);
    const Json others = otherKeysOf(row);
    return editRow(row, otherKeysField(), [&](Json& step) {
        for (const Json& member : others.items)
            if (!keys.find(member.key)) removeMember(step, member.key);
        for (const Json& member : keys.items) setMember(step, member.key, member);
        const Json& scenario = *simulation().files.json();
        Json draft = scenario;
        listIn(draft, "steps")[row] = step;
        refuseNewFaults(scenario, draft, row, workspace().catalog());
    });
}

bool ScenarioStepTable::enterCommand(int row, const QString& typed) {
    const CommandType* before = commandOf(rowAt(row));
    const FieldInfo& field = stepFieldAt(CommandColumn, before);
    Json named = Json::object();
    setMember(named, "do", applied(field, parseEntry(field, typed), {}));
    const CommandType& command = *commandOf(named);
    if (&command == before) return true;
    return editRow(row, field, [&](Json& step) {
        // Another command has other keys. Its time stays, and so does its subject where that is of the same kind.
        Json fresh = newStep(command, workspace().catalog());
        setMember(fresh, "at_ms", valueIn(step, "at_ms"));
        if (const CommandKey* subject = command.subjectKey(); subject && step.find(subject->key))
            setMember(fresh, subject->key, valueIn(step, subject->key));
        if (fresh.find("emitter")) setMember(fresh, "emitter", "step_" + std::to_string(row + 1));
        if (fresh.find("play") && !step.find("play"))
            for (int above = 0; above < row; ++above)
                if (const Json* label = rowAt(above).find("as")) setMember(fresh, "play", withoutComments(*label));
        placeComments(fresh, commentsIn(step));
        step = std::move(fresh);
    });
}

} // namespace cuestack
