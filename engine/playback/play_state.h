#pragma once

#include "engine/playback/messages.h"
#include "engine/playback/play_queue.h"
#include "engine/playback/voice.h"

namespace cuestack::playback {

/// A request with its chances drawn: which clip, and how it sounds.
class Take {
public:
    Take() = default;
    /// Counts the request, whatever becomes of it, so that a limit never re-rolls the plays after it.
    explicit Take(AddPlay&& request) noexcept;

    const AddPlay& request() const noexcept { return request_; }
    /// Why it can never sound, as far as is known now.
    Reason fault() const noexcept;
    /// Not for a take with a fault.
    const Media& media() const noexcept { return *request_.spec->media[mediaIndex_]; }
    /// The latest revision of its cue that it has followed.
    const Cue& cue() const noexcept { return settings_->cue; }
    std::size_t clipIndex() const noexcept { return clipIndex_; }

    /// Takes on the cue's latest settings, and keeps its media.
    void followCue() noexcept;
    /// Once its media is ready.
    Tuning tuning() const noexcept;
    Report report(Frames frame, Event event, Reason reason) const noexcept;

private:
    const Clip& clip() const noexcept { return clipSource_->cue.clips[clipIndex_]; }

    AddPlay request_;
    CueSpecPtr settings_;
    CueSpecPtr clipSource_; ///< The last revision that had its clip.
    std::size_t clipIndex_ = 0;
    std::uint32_t mediaIndex_ = 0;
    double gainDraw_ = 0;
    double pitchDraw_ = 0;
};

/// A logical voice: a play that was admitted and has not closed.
struct PlayState {
    PlayState() = default;
    PlayState(const PlayState&) = delete;
    PlayState& operator=(const PlayState&) = delete;

    Take take;
    Voice* voice = nullptr;
    std::uint64_t arrival = 0; ///< Counts plays in the order added, which their numbers need not follow.
    Seat amongAll{this};
    Seat inLine{this}; ///< For its turn, or for its media.
    Seat amongNewcomers{this};
};

} // namespace cuestack::playback
