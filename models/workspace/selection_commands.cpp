#include "models/workspace/selection_commands.h"

#include "models/document/edit_field.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/named_edits.h"
#include "models/edits/snapshot_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/trigger_edits.h"

namespace cuestack {
namespace {

bool addAndReveal(Workspace& workspace, const QString& undoText, const std::function<Subject(Catalog&)>& add) {
    Subject added;
    if (!workspace.document.edit(undoText, [&](Catalog& draft) { added = add(draft); })) return false;
    workspace.selection.reveal(added);
    return true;
}

template <class Id>
std::ptrdiff_t placeAmong(const std::vector<Id>& order, Id id) {
    return std::ranges::find(order, id) - order.begin();
}

template <class Id>
Id neighbourAmong(const std::vector<Id>& order, Id id, int places) {
    return order[std::clamp<std::ptrdiff_t>(placeAmong(order, id) + places, 0, std::ssize(order) - 1)];
}

} // namespace

bool newCue(Workspace& workspace) {
    const Document& document = workspace.document;
    return addAndReveal(workspace, QObject::tr("New cue"), [&](Catalog& draft) {
        return addCue(draft, document.names(), bankForNewCues(draft, document.folder(), workspace.selection.bank()),
                      "cue");
    });
}

bool newBank(Workspace& workspace) {
    return addAndReveal(workspace, QObject::tr("New bank"),
                        [&](Catalog& draft) { return addBank(draft, workspace.document.folder(), "bank"); });
}

bool newStack(Workspace& workspace) {
    return addAndReveal(workspace, QObject::tr("New stack"), [](Catalog& draft) { return addStack(draft, "stack"); });
}

void duplicateSubject(Workspace& workspace) {
    Document& document = workspace.document;
    const Subject subject = workspace.selection.subject();
    if (const auto* stack = std::get_if<StackId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate stack"),
                     [&](Catalog& draft) { return duplicateStack(draft, *stack); });
    } else if (const auto* snapshot = std::get_if<SnapshotId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate snapshot"),
                     [&](Catalog& draft) { return duplicateSnapshot(draft, *snapshot); });
    } else if (const auto* score = std::get_if<ScoreId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate score"),
                     [&](Catalog& draft) { return addUnderFreeName(draft, draft.scores[*score]); });
    } else if (const auto* instrument = std::get_if<InstrumentId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate instrument"),
                     [&](Catalog& draft) { return addUnderFreeName(draft, draft.instruments[*instrument]); });
    } else if (const auto* trigger = std::get_if<TriggerId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate trigger"), [&](Catalog& draft) {
            const int place = static_cast<int>(*trigger);
            insertTriggers(draft, place + 1, copiesOfTriggers(draft, {place}));
            return TriggerId(place + 1);
        });
    } else if (const auto* bank = std::get_if<BankId>(&subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate bank"), [&](Catalog& draft) {
            const BankId copy = addBank(draft, document.folder(), workspace.catalog().banks[*bank].name);
            copyCues(draft, document.names(), cuesInBank(draft, *bank), copy);
            return copy;
        });
    } else if (std::holds_alternative<CueId>(subject)) {
        std::vector<CueId> copies;
        const auto change = [&](Catalog& draft) {
            copies = copyCues(draft, document.names(), workspace.selection.cues(), std::nullopt);
        };
        if (document.edit(QObject::tr("Duplicate"), change)) workspace.selection.selectCues(copies);
    } else if (std::holds_alternative<ParameterId>(subject)) {
        emit document.refused(QObject::tr("A parameter cannot be duplicated. Add one with + under Parameters."));
    } else {
        emit document.refused(QObject::tr("A bus cannot be duplicated. Add one in the Mixer."));
    }
}

void toggleLoop(Workspace& workspace) {
    const std::vector<CueId>& cues = workspace.selection.cues();
    const bool allLoop = std::ranges::all_of(cues, [&](CueId cue) { return workspace.catalog().cues[cue].loop; });
    editField(workspace.document, cues, fieldOf<Cue>("loop"), {!allLoop});
}

void sendCuesToBank(Workspace& workspace, const std::vector<CueId>& cues, BankId bank, bool copies) {
    Document& document = workspace.document;
    document.edit(copies ? QObject::tr("Copy to bank") : QObject::tr("Move to bank"), [&](Catalog& draft) {
        if (copies)
            copyCues(draft, document.names(), cues, bank);
        else
            moveCues(draft, document.names(), cues, bank);
    });
}

void moveSubjectOnto(Document& document, const Subject& moved, const Subject& onto) {
    if (!exists(document.catalog(), moved)) return;
    document.edit(QObject::tr("Reorder"), [&](Catalog& draft) {
        if (const auto* bank = std::get_if<BankId>(&moved))
            moveBank(draft, *bank, placeAmong(draft.banksInOrder(), std::get<BankId>(onto)));
        if (const auto* stack = std::get_if<StackId>(&moved)) {
            const std::vector<StackId> order = draft.stacksInOrder();
            const std::ptrdiff_t place = placeAmong(order, std::get<StackId>(onto));
            moveStack(draft, *stack, place > placeAmong(order, *stack) ? place + 1 : place);
        }
    });
}

void shiftSubject(Workspace& workspace, int places) {
    const Subject subject = workspace.selection.subject();
    if (const auto* bank = std::get_if<BankId>(&subject))
        moveSubjectOnto(workspace.document, subject, neighbourAmong(workspace.catalog().banksInOrder(), *bank, places));
    if (const auto* stack = std::get_if<StackId>(&subject))
        moveSubjectOnto(workspace.document, subject,
                        neighbourAmong(workspace.catalog().stacksInOrder(), *stack, places));
}

} // namespace cuestack
