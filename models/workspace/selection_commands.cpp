#include "models/workspace/selection_commands.h"

#include "models/curves/curve_edits.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/score_edits.h"
#include "models/edits/subjects.h"
#include "models/workspace/folder_commands.h"

namespace cuestack {
namespace {

bool addAndReveal(Workspace& workspace, const QString& undoText, const std::function<Subject(Catalog&)>& add) {
    Subject added;
    if (!workspace.document.edit(undoText, [&](Catalog& draft) { added = add(draft); })) return false;
    workspace.selection.reveal(added);
    return true;
}

std::optional<std::string> currentCueName(const Workspace& workspace) {
    const std::optional<CueId> cue = workspace.selection.currentCue();
    return cue ? std::optional(workspace.catalog().cues[*cue].name) : std::nullopt;
}

// What a new record starts as: for any named kind, and then for the kinds that differ.

template <Named Record>
Subject addFresh(Catalog& draft, const Workspace& /*workspace*/, Record record) {
    record.name = kindOf<Record>.noun;
    return addRecord(draft, std::move(record));
}

Subject addFresh(Catalog& draft, const Workspace& workspace, const Bank& /*bank*/) {
    return addBank(draft, workspace.document.folder(), kindOf<Bank>.noun);
}

Subject addFresh(Catalog& draft, const Workspace& workspace, const Cue& /*cue*/) {
    const BankId bank = bankForNewCues(draft, workspace.document.folder(), workspace.selection.bank());
    const CueId cue = addCue(draft, workspace.document.names(), bank, kindOf<Cue>.noun);
    moveCuesToFolder(draft, {cue}, workspace.selection.folder());
    return cue;
}

Subject addFresh(Catalog& draft, const Workspace& /*workspace*/, const Falloff& /*falloff*/) {
    return addRecord(draft, Falloff{.name = kindOf<Falloff>.noun, .points = startingFalloff()});
}

Subject addFresh(Catalog& draft, const Workspace& /*workspace*/, const Snapshot& /*snapshot*/) {
    // The format's default is a cut, which is rarely what a mix wants.
    return addRecord(draft, Snapshot{.name = kindOf<Snapshot>.noun, .fadeMs = 300});
}

Subject addFresh(Catalog& draft, const Workspace& workspace, const Score& /*score*/) {
    const std::vector<std::string> cues = namesOfCues(draft, workspace.selection.cues());
    return addScore(draft, cues.size() == 1 ? cues.front() : kindOf<Score>.noun, cues);
}

Subject addFresh(Catalog& draft, const Workspace& workspace, const Instrument& /*instrument*/) {
    const std::optional<std::string> cue = currentCueName(workspace);
    return addRecord(draft, Instrument{.name = cue.value_or(kindOf<Instrument>.noun), .cue = cue});
}

Subject addFresh(Catalog& draft, const Workspace& workspace, const Trigger& /*trigger*/) {
    return draft.triggers.add(startingTrigger(workspace, /*isEvent=*/false));
}

} // namespace

bool newRecord(Workspace& workspace, const KindInfo& kind) {
    return addAndReveal(workspace, QObject::tr("New %1").arg(kind.noun), [&](Catalog& draft) {
        Subject added;
        visitKind(kind,
                  [&]<class Record>(std::type_identity<Record>) { added = addFresh(draft, workspace, Record()); });
        return added;
    });
}

Trigger startingTrigger(const Workspace& workspace, bool isEvent) {
    Trigger trigger{.cue = currentCueName(workspace)};
    (isEvent ? trigger.event : trigger.message) = isEvent ? "event_name" : "words to find";
    return trigger;
}

ScoreStep startingStep(const Workspace& workspace, StepKind kind) {
    ScoreStep step{.kind = kind, .to = kind == StepKind::Jump ? std::optional(1) : std::nullopt};
    const std::span<const CueId> cues = workspace.selection.cues();
    const std::size_t mostCues = kind == StepKind::Pick ? limits::cuesPerPick : step.takesCues() ? 1 : 0;
    step.cues = namesOfCues(workspace.catalog(), cues.first(std::min(cues.size(), mostCues)));
    return step;
}

void duplicateSubject(Workspace& workspace) {
    Document& document = workspace.document;
    const Subject subject = workspace.selection.subject();
    if (std::holds_alternative<CueId>(subject)) {
        std::vector<CueId> copies;
        const auto change = [&](Catalog& draft) {
            copies = copyCues(draft, document.names(), workspace.selection.cues(), std::nullopt);
        };
        if (document.edit(QObject::tr("Duplicate"), change)) workspace.selection.selectCues(copies);
    } else if (const KindInfo* kind = kindOfSubject(subject)) {
        addAndReveal(workspace, QObject::tr("Duplicate %1").arg(kind->noun),
                     [&](Catalog& draft) { return duplicateRecord(draft, document.folder(), subject); });
    }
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
    if (const auto* folder = std::get_if<FolderId>(&moved); folder && moved != onto)
        return sendFolderToFolder(document, *folder, nameOf(document.catalog(), onto));
    if (!isRanked(moved)) return;
    const std::vector<Subject> order = recordsOf(document.catalog(), *kindOfSubject(moved));
    document.edit(QObject::tr("Reorder"),
                  [&](Catalog& draft) { moveRecord(draft, moved, std::ranges::find(order, onto) - order.begin()); });
}

void shiftSubject(Workspace& workspace, int places) {
    const Subject subject = workspace.selection.subject();
    if (!isRanked(subject)) return;
    const std::vector<Subject> order = recordsOf(workspace.catalog(), *kindOfSubject(subject));
    const std::ptrdiff_t place = std::ranges::find(order, subject) - order.begin() + places;
    moveSubjectOnto(workspace.document, subject, order[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(order) - 1)]);
}

} // namespace cuestack
