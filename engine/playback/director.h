#pragma once

#include "engine/playback/play_state.h"
#include "engine/playback/voice_bank.h"

namespace cuestack::playback {

class ReportSink {
public:
    virtual ~ReportSink() = default;
    virtual void take(Report&& report) noexcept = 0;
};

/// Decides, on the audio clock, which plays are admitted, start and close, and reports each decision.
/// A frame is `beginFrame`, its commands, then `settleFrame`; frames on which nothing happens are left out.
class Director {
public:
    Director(ReportSink& reports, VoiceBank& voices, const VoiceLimits& limits);

    /// Plays end.
    void beginFrame(Frames now) noexcept;
    void apply(AddPlay&& request) noexcept;
    void apply(const StopPlays& stop) noexcept;
    void apply(const UpdateCue& update) noexcept;
    /// Plays whose media has come start, then stacks start theirs.
    void settleFrame() noexcept;

    /// Fills in the plays and stacks, as of the status's frame.
    void describe(EngineStatus& status) noexcept;

private:
    void endPlays() noexcept;
    void giveTurn(PlayState& play) noexcept;
    void startLoaded() noexcept;
    void stir(StackState& stack) noexcept;
    void runStirredStacks() noexcept;
    void stopPlay(PlayState& play, const StopPlays& stop) noexcept;
    void close(PlayState& play, Event event, Reason reason) noexcept;
    void report(const Take& take, Event event, Reason reason = Reason::None) noexcept;

    ReportSink& reports_;
    VoiceBank& voices_;
    Frames now_ = 0;
    std::vector<PlayState> slots_;
    std::vector<PlayState*> free_;
    std::vector<PlayState*> chosen_; ///< Scratch, with room for every play that holds a voice.
    PlayQueue all_;                  ///< By number.
    PlayQueue loading_;              ///< They have had their turn, and wait for their media.
    PlayQueue newcomers_;            ///< Added on this frame, and yet to have their turn.
    StackState* firstStirred_ = nullptr;
    StackState* lastStirred_ = nullptr;
    std::uint64_t arrivals_ = 0;
    std::optional<std::uint64_t> stoppedInAdvance_;
};

} // namespace cuestack::playback
