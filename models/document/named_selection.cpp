#include "models/document/named_selection.h"

#include "engine/catalog/files/record_match.h"

namespace cuestack {

NamedSelection::NamedSelection(const Document& document, const Selection& selection)
    : catalog_(document.catalog()), subject_(selection.subject()), cues_(selection.cues()),
      currentCue_(selection.currentCue()), openedPart_(selection.openedPart()), partPath_(selection.partPath()),
      clipIndex_(selection.clipIndex()), bank_(selection.bank()), folder_(selection.folder()) {}

void NamedSelection::restore(const Document& document, Selection& selection) const {
    const Catalog& now = document.catalog();
    const IdMap ids = matchRecords(catalog_, now).toLater;
    std::vector<CueId> cues;
    for (const CueId old : cues_)
        if (const std::optional<CueId> id = ids.find(old)) cues.push_back(*id);
    if (bank_) selection.browse(ids.find(*bank_));
    if (const auto folder = folder_ ? ids.find(*folder_) : std::nullopt) selection.browseFolder(*folder);
    selection.selectCues(std::move(cues), currentCue_ ? ids.find(*currentCue_) : std::nullopt);
    if (!partPath_.empty()) {
        selection.openPart(openedPart_);
        selection.selectPart(partPath_);
    }
    if (selection.part() && clipIndex_ < selection.part()->clips.size()) selection.selectClip(clipIndex_);
    visitSubject(subject_, [&]<class Record>(std::type_identity<Record>, auto old) {
        const auto id = Named<Record> ? ids.find(old) : old;
        if (id && !std::is_same_v<Record, Cue>) selection.select(*id);
    });
}

} // namespace cuestack
