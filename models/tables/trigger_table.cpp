#include "models/tables/trigger_table.h"

#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/field_edits.h"
#include "models/edits/trigger_edits.h"
#include "models/edits/typed_lists.h"

namespace cuestack {
namespace {

const FieldInfo& triggerKindField() {
    static constexpr std::array<Choice, 2> kinds{{{"message", "Message"}, {"event", "Event"}}};
    static const FieldInfo field{
        .label = "On", .type = FieldType::Choice, .defaultValue = std::string("message"), .choices = kinds};
    return field;
}

} // namespace

TriggerTable::TriggerTable(Workspace& workspace, QObject* parent)
    : RuleTable(workspace,
                {{"#", tr("Of the triggers that match, the last one wins.")},
                 {tr("On"), tr("What the game sends: a message's text, or an event's name.")},
                 {tr("Pattern or name"),
                  tr("A POSIX extended pattern, found anywhere in a message; or an event's exact name.")},
                 {tr("When"), tr("Values that the event must carry, such as surface=grass, repeat=false.")},
                 {tr("Cue"), fieldOf<Trigger>("cue").help},
                 {tr("Gain"), fieldOf<Trigger>("gain_db").help},
                 {tr("Score"), fieldOf<Trigger>("score").help}},
                parent) {
    refresh();
}

int TriggerTable::countRows() const {
    return static_cast<int>(workspace().catalog().triggers.size());
}

RuleTable::Cell TriggerTable::cellAt(int row, int column) const {
    static const FieldInfo conditions{.label = "When", .type = FieldType::Text};
    const Trigger& trigger = workspace().catalog().triggers[TriggerId(row)];
    switch (column) {
    case KindColumn: {
        const Choice& kind = triggerKindField().choices[trigger.event ? 1 : 0];
        return {kind.label, kind.key, &triggerKindField(), true};
    }
    case MatchColumn: {
        Cell cell = cellOf(trigger, fieldOf<Trigger>(trigger.event ? "event" : "message"));
        cell.isPattern = !trigger.event;
        return cell;
    }
    case WhenColumn:
        if (!trigger.event && trigger.when.empty())
            return {.shown = trigger.ignoreCase ? tr("any letter case") : QString(), .recedes = true};
        return {valuesText(trigger.when), valuesText(trigger.when), &conditions};
    case CueColumn: return cellOf(trigger, fieldOf<Trigger>("cue"));
    case GainColumn: return cellOf(trigger, fieldOf<Trigger>("gain_db"));
    default: return cellOf(trigger, fieldOf<Trigger>("score"));
    }
}

bool TriggerTable::enter(int row, int column, const QString& typed) {
    const FieldInfo& field = *cellAt(row, column).field;
    if (column >= CueColumn)
        return editField(workspace().document, {TriggerId(row)}, fieldOf<Trigger>(field.key), parseEntry(field, typed));
    return workspace().document.edit(tr("Set %1").arg(field.label), [&](Catalog& draft) {
        draft.triggers.update(TriggerId(row), [&](Trigger& trigger) {
            if (column == KindColumn) setTriggerKind(trigger, parseEntry(field, typed).value != field.defaultValue);
            if (column == MatchColumn) setTriggerMatch(trigger, typed);
            if (column == WhenColumn) trigger.when = parseValues(typed);
        });
    });
}

std::optional<int> TriggerTable::rowOf(const Problem& problem) const {
    const auto* id = std::get_if<TriggerId>(&problem.subject);
    return id ? std::optional(static_cast<int>(*id)) : std::nullopt;
}

} // namespace cuestack
