#include "engine/playback/rules/track_clock.h"

namespace cuestack::playback {
namespace {

/// A line that lies on a half frame rounds up however it was reached, though the sums differ in their last bits.
constexpr double halfFrame = 0.5 + 1e-4;

} // namespace

Instant TrackClock::instantOf(double clipFrame, double lateFrames) const noexcept {
    const double ahead = (clipFrame - place_.frame) / place_.step + lateFrames;
    const double whole = std::floor(ahead + halfFrame);
    return whole < 0 ? Instant{now_} : Instant{now_ + static_cast<Frames>(whole), ahead - whole};
}

Instant TrackClock::end() const noexcept {
    if (!endsOnBar()) return {endFrame_};
    // A cut that was snapped to a bar line may lie a part of a frame after it.
    const double firstBar = grid_->lineFrom(
        std::max(static_cast<double>(place_.region.start - 1), grid_->firstBarFrame), grid_->beatsPerBar);
    return instantOf(firstBar + *bars_ * grid_->barFrames(), lateFrames_);
}

Frames TrackClock::lineFrom(Frames frame, int beats) const noexcept {
    const double from = place_.frame + (static_cast<double>(frame - now_) - halfFrame - lateFrames_) * place_.step;
    const double line = grid_->lineFrom(from, beats);
    // A loop's length is whole frames, so its seam stands in for the line that it was rounded from.
    const bool isSeam = !endsOnBar() && line > static_cast<double>(place_.edge - 1);
    return isSeam ? never : instantOf(line, lateFrames_).frame;
}

Frames TrackClock::next(Sync sync, Frames crossfadeFrames) const noexcept {
    const auto sinceSeam = (place_.frame - static_cast<double>(place_.passStart)) / place_.step;
    if (sync == Sync::Now || (sync != Sync::End && !grid_) ||
        (place_.loops && place_.hasWrapped && sinceSeam <= halfFrame))
        return now_;
    const Frames last = place_.loops ? instantOf(static_cast<double>(place_.edge), 0).frame : end().frame;
    if (sync != Sync::End) return std::min(last, lineFrom(now_, sync == Sync::Bar ? grid_->beatsPerBar : 1));
    if (place_.loops || endsOnBar() || last == never) return last;
    // A one-shot has nothing to fade after its end, so the crossfade comes before it, from a beat if it has them.
    const Frames fadeStart = std::max(now_, last - crossfadeFrames);
    return grid_ ? std::min(last, lineFrom(fadeStart, 1)) : fadeStart;
}

std::optional<double> TrackClock::beat() const noexcept {
    return grid_ ? std::optional(grid_->beatAt(place_.frame)) : std::nullopt;
}

} // namespace cuestack::playback
