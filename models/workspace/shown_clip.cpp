#include "models/workspace/shown_clip.h"

#include "models/document/clip_edits.h"

#include <QScopedValueRollback>

namespace cuestack {

ShownClip::ShownClip(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace.selection, &Selection::changed, this, &ShownClip::follow);
    connect(&workspace.document, &Document::changed, this, [this] {
        if (!isEditing_) {
            pending_.reset();
            origin_.reset();
        }
        follow();
    });
    connect(&workspace.peaks, &PeakStore::ready, this, [this] {
        const PeaksPtr before = peaks_;
        fetchPeaks();
        if (peaks_ != before) emit changed();
    });
    connect(&workspace.peaks, &PeakStore::forgotten, this, [this](const std::filesystem::path& file) {
        if (file == identity_.file) samples_.setFile(file);
    });
    connect(&samples_, &SampleBlocks::ready, this, &ShownClip::landPending);
    follow();
}

bool ShownClip::isAmongBareFiles() const {
    const Catalog& catalog = workspace_.catalog();
    const auto* id = std::get_if<StackId>(&workspace_.selection.subject());
    const Stack* stack = id ? catalog.stacks.find(*id) : nullptr;
    if (!stack) return catalog.shape == Shape::StackFile && catalog.cues.size() == 0;
    return std::ranges::any_of(
        stack->tracks, [this](const Track& track) { return workspace_.document.names().named(track.target).empty(); });
}

bool ShownClip::hasWave() const {
    return clip() && peaks_ && peaks_->error().empty();
}

void ShownClip::follow() {
    const Selection& selection = workspace_.selection;
    Identity now{selection.currentCue(), selection.openedPart(), selection.clipIndex()};
    heard_.reset();
    if (now.cue) heard_ = settingsOfClips(workspace_.document, {*now.cue, now.part});
    // While one of its parts is selected, the keys for markers must not move what is out of sight.
    if (heard_ && selection.partPath() != now.part) heard_->clips.clear();
    if (heard_ && now.clipIndex < heard_->clips.size())
        now.file = workspace_.document.resolve(heard_->clips[now.clipIndex].file).lexically_normal();
    if (now != identity_) {
        identity_ = std::move(now);
        peaks_.reset();
        cursor_.reset();
        chosen_.reset();
        pending_.reset();
        origin_.reset();
        samples_.setFile(identity_.file);
        fetchPeaks();
        emit replaced();
    }
    emit changed();
}

void ShownClip::fetchPeaks() {
    if (identity_.file.empty()) return;
    // A file that changed keeps its old shape until there is a new one, and so the view keeps its place.
    if (PeaksPtr found = workspace_.peaks.detail(identity_.file)) peaks_ = std::move(found);
}

bool ShownClip::shows(Marker marker) const {
    if (!hasWave()) return false;
    if (marker == Marker::FadeOut) return !loops();
    return !isLoop(marker) || isLoopHeard_ || loops() || clip()->loopStartFrame || clip()->loopEndFrame || info().loop;
}

void ShownClip::setLoopHeard(bool isHeard) {
    if (std::exchange(isLoopHeard_, isHeard) != isHeard) emit changed();
}

void ShownClip::setCursor(Frames frame) {
    cursor_ = std::clamp<Frames>(frame, 0, info().frames);
    choose(std::nullopt);
}

std::optional<Marker> ShownClip::chosen() const {
    return chosen_ && shows(*chosen_) ? chosen_ : std::nullopt;
}

void ShownClip::choose(std::optional<Marker> marker) {
    chosen_ = marker;
    emit changed();
}

std::optional<Frames> ShownClip::crossingNear(Frames frame, int direction) {
    if (frame <= 0 || frame >= info().frames) return frame;
    // A cycle of the lowest tone that is heard.
    const Frames reach = info().rateHz / 20;
    return samples_.nearestCrossing(
        frame, {direction > 0 ? frame : frame - reach, (direction < 0 ? frame : frame + reach) + 1});
}

void ShownClip::drag(Marker marker, Frames frame, Gesture gesture) {
    request({marker, frame, gesture});
}

void ShownClip::nudge(Marker marker, Frames distance, Gesture gesture) {
    const int direction = distance < 0 ? -1 : 1;
    const Frames least = isFade(marker) ? std::llround(std::ceil(places().framesPerMs)) : 1;
    request({marker, places()[marker] + direction * std::max(least, std::abs(distance)), gesture, direction});
}

void ShownClip::place(Marker marker, Frames frame) {
    request({.marker = marker, .frame = frame, .apply = &placeMarker});
}

void ShownClip::reset(Marker marker) {
    edit(tr("Reset %1").arg(labelOf(marker)), Gesture::None,
         [&](Cue& cue) { resetMarker(cue, identity_.clipIndex, info(), marker); });
}

void ShownClip::request(const Move& move) {
    pending_ = move;
    choose(move.marker);
    landPending();
}

void ShownClip::setShowsBars(bool shows) {
    showsBars_ = shows;
    emit changed();
}

std::optional<BeatGrid> ShownClip::bars() const {
    return showsBars_ && hasWave() ? beatGridOf(*cue(), info().rateHz) : std::nullopt;
}

std::optional<Frames> ShownClip::snapped(const Move& move) {
    if (!snaps_ || isFade(move.marker)) return move.frame;
    const std::optional<BeatGrid> grid = bars();
    if (!grid) return crossingNear(move.frame, move.direction);
    if (move.frame <= 0 || move.frame >= info().frames) return move.frame;
    const double bar = grid->beatAt(static_cast<double>(move.frame)) / grid->beatsPerBar;
    const double whole = move.direction < 0 ? std::floor(bar) : move.direction > 0 ? std::ceil(bar) : std::round(bar);
    return std::llround(grid->frameOfBeat(whole * grid->beatsPerBar));
}

void ShownClip::landPending() {
    if (!pending_ || !hasWave()) return;
    const Move move = *pending_;
    const std::optional<Frames> frame = snapped(move);
    if (!frame) return;
    pending_.reset();
    if (move.gesture == Gesture::None || !origin_ || origin_->first != move.gesture)
        origin_.emplace(move.gesture, *clip());
    edit(tr("Set %1").arg(labelOf(move.marker)), move.gesture, [&](Cue& cue) {
        cue.clips[identity_.clipIndex] = origin_->second;
        move.apply(cue, identity_.clipIndex, info(), move.marker, *frame);
    });
}

void ShownClip::edit(const QString& undoText, Gesture gesture, const std::function<void(Cue&)>& change) {
    const QScopedValueRollback editing(isEditing_, true);
    editClips(workspace_.document, {*identity_.cue, identity_.part}, undoText, change, gesture);
}

} // namespace cuestack
