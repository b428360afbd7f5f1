#include "models/document/selection.h"

#include "engine/catalog/queries/cue_parts.h"
#include "models/edits/subjects.h"

namespace cuestack {

// Connected before any view, so that no view sees a selection that names a removed record.
Selection::Selection(const Document& document) : document_(document) {
    connect(&document, &Document::aboutToReset, this, &Selection::clear);
    connect(&document, &Document::changed, this, &Selection::dropRemoved);
}

const Cue* Selection::part() const {
    const Cue* cue = currentCue_ ? document_.catalog().cues.find(*currentCue_) : nullptr;
    return cue ? partAt(*cue, partPath_) : nullptr;
}

const Clip* Selection::clip() const {
    const Cue* cue = part();
    return cue && clipIndex_ < cue->clips.size() ? &cue->clips[clipIndex_] : nullptr;
}

void Selection::select(const Subject& subject) {
    const Subject chosen = exists(document_.catalog(), subject) ? subject : Subject();
    if (const CueId* cue = std::get_if<CueId>(&chosen))
        selectCues({*cue});
    else if (std::exchange(subject_, chosen) != chosen)
        emit changed();
}

void Selection::selectCues(std::vector<CueId> cues, std::optional<CueId> current) {
    std::erase_if(cues, [&](CueId id) { return !document_.catalog().cues.find(id); });
    if (!current || std::ranges::find(cues, *current) == cues.end())
        current = cues.empty() ? std::nullopt : std::optional(cues.front());
    const Subject subject = current ? Subject(*current) : Subject();
    if (cues == cues_ && subject == subject_) return;
    if (current != currentCue_ || !partPath_.empty()) clipIndex_ = 0;
    partPath_ = openedPart_ = {};
    partSteps_.clear();
    cues_ = std::move(cues);
    currentCue_ = current;
    subject_ = subject;
    emit changed();
}

void Selection::selectPart(const PartPath& path, PartSteps steps) {
    choosePart(path, path.empty() || path == openedPart_ ? path : path.parent(), std::move(steps));
}

void Selection::openPart(const PartPath& path) {
    choosePart(path, path, {});
}

/// Leaves those that are written, or else the path's own alone.
void Selection::fitPartSteps(PartSteps& steps, const PartPath& path) const {
    if (path.empty()) return steps.clear();
    const Cue& cue = document_.catalog().cues[*currentCue_];
    std::erase_if(steps, [&](std::size_t step) { return !partAt(cue, path.parent().child(step)); });
    if (!std::ranges::binary_search(steps, std::size_t{path.steps().back()})) steps = {path.steps().back()};
}

void Selection::choosePart(const PartPath& path, const PartPath& opened, PartSteps steps) {
    if (!currentCue_ || !partAt(document_.catalog().cues[*currentCue_], path)) return;
    fitPartSteps(steps, path);
    if (path == partPath_ && opened == openedPart_ && steps == partSteps_ && single<Cue>()) return;
    partSteps_ = std::move(steps);
    openedPart_ = opened;
    if (std::exchange(partPath_, path) != path) clipIndex_ = 0;
    cues_ = {*currentCue_};
    subject_ = *currentCue_;
    emit changed();
}

void Selection::selectClip(std::size_t index) {
    if (std::exchange(clipIndex_, index) != index) emit changed();
}

std::vector<SettingsRef> Selection::settings() const {
    if (std::holds_alternative<FolderId>(subject_)) return {{subject_}};
    std::vector<SettingsRef> refs;
    if (!std::holds_alternative<CueId>(subject_)) return refs;
    for (const std::size_t step : partSteps_) refs.push_back({subject_, partPath_.parent().child(step)});
    if (!refs.empty()) return refs;
    // The order of ids is memory's order too.
    std::vector<CueId> cues = cues_;
    std::ranges::sort(cues);
    refs.reserve(cues.size());
    for (const CueId cue : cues) refs.push_back({cue});
    return refs;
}

bool Selection::isBrowsed(const Cue& cue) const {
    if (folder_) return std::ranges::count(document_.inheritance().pathTo(cue.folder), *folder_) > 0;
    return !bank_ || cue.bank == *bank_;
}

void Selection::narrow(std::optional<BankId> bank, std::optional<FolderId> folder) {
    if (bank == bank_ && folder == folder_) return;
    bank_ = bank;
    folder_ = folder;
    emit browsed();
}

void Selection::reveal(const Subject& subject) {
    if (!exists(document_.catalog(), subject)) return;
    const CueId* cue = std::get_if<CueId>(&subject);
    if (cue && !isBrowsed(document_.catalog().cues[*cue])) browse(std::nullopt);
    if (const BankId* bank = std::get_if<BankId>(&subject)) browse(*bank);
    if (const FolderId* folder = std::get_if<FolderId>(&subject)) browseFolder(*folder);
    select(subject);
    emit revealed(subject);
}

void Selection::clear() {
    selectCues({});
    browse(std::nullopt);
}

void Selection::dropRemoved() {
    const Catalog& catalog = document_.catalog();
    const auto was = std::tuple(subject_, cues_.size(), partPath_, partSteps_.size(), clipIndex_);
    std::erase_if(cues_, [&](CueId id) { return !catalog.cues.find(id); });
    if (currentCue_ && !catalog.cues.find(*currentCue_)) {
        currentCue_ = cues_.empty() ? std::nullopt : std::optional(cues_.front());
        partPath_ = {};
        clipIndex_ = 0;
    }
    for (; !partPath_.empty() && !part(); partPath_ = partPath_.parent()) partSteps_.clear();
    fitPartSteps(partSteps_, partPath_);
    if (!partPath_.startsWith(openedPart_)) openedPart_ = partPath_;
    if (!exists(catalog, subject_)) subject_ = currentCue_ ? Subject(*currentCue_) : Subject();
    if (currentCue_) clipIndex_ = std::min(clipIndex_, std::max<std::size_t>(part()->clips.size(), 1) - 1);
    if ((bank_ && !catalog.banks.find(*bank_)) || (folder_ && !catalog.folders.find(*folder_))) browse(std::nullopt);
    if (was != std::tuple(subject_, cues_.size(), partPath_, partSteps_.size(), clipIndex_)) emit changed();
}

} // namespace cuestack
