#include "models/workspace/part_commands.h"

#include "models/document/edit_field.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_edits.h"
#include "models/parts/part_roles.h"

namespace cuestack {

bool addPartsAt(ShownParts& shown, const MakeParts& make, std::size_t step) {
    const bool isTail = step == PartPath::tail;
    return shown.editList(isTail ? QObject::tr("Set tail") : QObject::tr("Add parts"),
                          [&](Catalog& draft, const CuePart& holder) {
                              return isTail ? setTail(draft, holder, make())
                                            : addParts(draft, shown.workspace().document.names(), holder, make(), step);
                          });
}

void removeChosenParts(ShownParts& shown) {
    const PartSteps steps = shown.chosen();
    if (steps.empty()) return;
    shown.editList(QObject::tr("Remove parts"), [&](Catalog& draft, const CuePart& holder) {
        removeParts(draft, holder, steps);
        const std::size_t left = findPart(draft, holder)->parts.size();
        return left == 0 ? PartSteps() : PartSteps{std::min(steps.front(), left - 1)};
    });
}

void duplicateChosenParts(ShownParts& shown) {
    if (shown.chosen().empty()) return;
    shown.editList(QObject::tr("Duplicate parts"), [&](Catalog& draft, const CuePart& holder) {
        return duplicateParts(draft, shown.workspace().document.names(), holder, shown.chosen());
    });
}

void moveChosenParts(ShownParts& shown, std::size_t beforeStep) {
    if (shown.chosen().empty()) return;
    shown.editList(QObject::tr("Move parts"), [&](Catalog& draft, const CuePart& holder) {
        return moveParts(draft, holder, shown.chosen(), beforeStep);
    });
}

void shiftChosenParts(ShownParts& shown, int direction) {
    PartSteps steps = shown.chosen();
    std::erase(steps, PartPath::tail);
    if (!steps.empty())
        moveChosenParts(shown, direction > 0 ? steps.back() + 2 : std::max<std::size_t>(steps.front(), 1) - 1);
}

void groupChosenParts(ShownParts& shown, const ModeChoice& choice) {
    shown.editList(QObject::tr("Group parts"), [&](Catalog& draft, const CuePart& holder) {
        PartSteps group = groupParts(draft, holder, shown.chosen());
        changeMode(draft, shown.workspace().document.names(), {holder.cue, holder.path.child(group.front())},
                   choice.mode, choice.parameter);
        return group;
    });
}

void chooseAllParts(ShownParts& shown) {
    PartSteps steps;
    for (const ShownParts::Row& row : shown.rows()) steps.push_back(row.step);
    shown.choose(std::move(steps));
}

void toggleLoopOfParts(ShownParts& shown) {
    const std::optional<std::size_t> current = shown.currentRow();
    if (!shown.holder()) return;
    if (!current) {
        const bool loops = soundAt(ancestryOf(shown.workspace().document), *shown.holder()).settings.loop;
        shown.setHolder("loop", {!loops}, Gesture::None);
        return;
    }
    const std::vector<const ShownParts::Row*> rows = shown.rowsWith(shown.rows()[*current]);
    const bool allLoop =
        std::ranges::all_of(rows, [](const ShownParts::Row* row) { return row->sound->settings.loop; });
    std::vector<std::pair<std::size_t, Value>> values;
    values.reserve(rows.size());
    for (const ShownParts::Row* row : rows) values.emplace_back(row->step, !allLoop);
    shown.setParts("loop", values, Gesture::None);
}

void setShownMode(ShownParts& shown, const ModeChoice& choice) {
    shown.editList(QObject::tr("Set Mode"), [&](Catalog& draft, const CuePart& holder) {
        changeMode(draft, shown.workspace().document.names(), holder, choice.mode, choice.parameter);
        return PartSteps();
    });
}

void enterMode(Document& document, const std::vector<SettingsRef>& refs, const Entry& entry) {
    document.edit(QObject::tr("Set Mode"), [&](Catalog& draft) {
        const Field<Cue>& field = fieldOf<Cue>("mode");
        Cue wanted;
        setField(wanted, field, entry);
        std::vector<CuePart> holders;
        std::vector<SettingsRef> plain;
        for (const SettingsRef& ref : refs) {
            const CueId* cue = std::get_if<CueId>(&ref.record);
            if (cue && (isForPartsOnly(wanted.mode) || holdsParts(*settingsAt(draft, ref))))
                holders.push_back({*cue, ref.path});
            else
                plain.push_back(ref);
        }
        const Ancestry ancestry = ancestryOf(document);
        changeEachAlone(draft, ancestry, holders,
                        [&](const CuePart& holder) { changeMode(draft, document.names(), holder, wanted.mode); });
        setSettingOfEach(draft, ancestry, plain, field, entry, document.catalog());
    });
}

bool makeCueInMode(Workspace& workspace, const std::function<CueId(Catalog&)>& make, const ModeChoice& choice) {
    CueId made{};
    const auto change = [&](Catalog& draft) {
        made = make(draft);
        if (choice.mode == ClipMode::Blend) draft.cues.update(made, [](Cue& cue) { sortFromLowToHigh(cue.parts); });
        changeMode(draft, workspace.document.names(), {made}, choice.mode, choice.parameter);
    };
    if (!workspace.document.edit(QObject::tr("Make one cue"), change)) return false;
    workspace.selection.reveal(made);
    return true;
}

void playOrStopPart(Workspace& workspace, const CuePart& part, bool isPlaying) {
    workspace.audition.stopAuditions();
    if (!isPlaying) workspace.audition.preview({.cue = part.cue, .part = part.path});
}

} // namespace cuestack
