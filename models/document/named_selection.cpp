#include "models/document/named_selection.h"

#include "engine/base/text.h"

namespace cuestack {

NamedSelection::NamedSelection(const Document& document, const Selection& selection)
    : catalog_(document.catalog()), subject_(selection.subject()), cues_(selection.cues()),
      currentCue_(selection.currentCue()), clipIndex_(selection.clipIndex()), bank_(selection.bank()) {}

void NamedSelection::restore(const Document& document, Selection& selection) const {
    const Catalog& now = document.catalog();
    const auto findCue = [&](CueId old) -> std::optional<CueId> {
        const Cue& cue = catalog_.cues[old];
        for (const CueId id : document.names().named(cue.name))
            if (sameName(now.banks[now.cues[id].bank].name, catalog_.banks[cue.bank].name)) return id;
        return std::nullopt;
    };
    std::vector<CueId> cues;
    for (const CueId old : cues_)
        if (const std::optional<CueId> id = findCue(old)) cues.push_back(*id);
    if (bank_) selection.browse(now.findBank(catalog_.banks[*bank_].name));
    selection.selectCues(std::move(cues), currentCue_ ? findCue(*currentCue_) : std::nullopt);
    if (const auto cue = selection.currentCue(); cue && clipIndex_ < now.cues[*cue].clips.size())
        selection.selectClip(clipIndex_);

    const auto select = [&](const auto& found) {
        if (found) selection.select(*found);
    };
    if (const auto* id = std::get_if<BankId>(&subject_)) select(now.findBank(catalog_.banks[*id].name));
    if (const auto* id = std::get_if<StackId>(&subject_)) select(now.findStack(catalog_.stacks[*id].name));
    if (const auto* id = std::get_if<BusId>(&subject_)) select(now.findBus(catalog_.buses[*id].name));
    if (const auto* id = std::get_if<ParameterId>(&subject_)) select(now.findParameter(catalog_.parameters[*id].name));
    if (const auto* id = std::get_if<SnapshotId>(&subject_)) select(now.findSnapshot(catalog_.snapshots[*id].name));
    if (const auto* id = std::get_if<ScoreId>(&subject_)) select(now.findScore(catalog_.scores[*id].name));
    if (const auto* id = std::get_if<InstrumentId>(&subject_))
        select(now.findInstrument(catalog_.instruments[*id].name));
    if (std::holds_alternative<TriggerId>(subject_)) selection.select(subject_);
}

} // namespace cuestack
