#pragma once

#include "engine/playback/rules/score_tracks.h"
#include "engine/playback/rules/score_walk.h"
#include "engine/playback/rules/track_clock.h"
#include "engine/playback/shared/score_program.h"

namespace cuestack::playback {

/// Plays one score at a time, on the audio clock: it follows its steps, and makes each change on its frame.
class MusicSequencer {
public:
    MusicSequencer(Director& director, ReportSink& reports, bool waitsForMedia);

    void apply(const CallScore& call, Frames now) noexcept;
    void apply(const UpdateScore& update, Frames now) noexcept;
    /// For a stop of everything. The plays are the director's to stop.
    void stopAll(Frames now) noexcept;

    /// After the frame's commands: makes the changes and starts the tracks that are due.
    void settleFrame(Frames now) noexcept;
    /// After the director has settled the frame, which may have moved or closed the track.
    void lookAhead(Frames now) noexcept;
    Frames nextFrame() const noexcept { return due_.at.frame; }
    /// As of the last frame settled.
    EngineStatus::Music describe() const noexcept;

private:
    /// A score from the time that it is asked for. Its next move is drawn a track ahead, so that the sound is ready.
    struct Run {
        ScoreState* state = nullptr;
        Random random;
        ScoreCursor cursor;
        ScoreMove next;

        const ScoreProgram& program() const noexcept { return *state->program; }
        void plan() noexcept;
    };
    struct Change {
        std::optional<Run> run; ///< With none, to silence.
        std::optional<Sync> sync;
        std::optional<Frames> fade;
        Reason logged = Reason::None;
        bool isLoading = false; ///< Live: it would come in late, so it lets beats and bars go by.

        Sync syncOrOwn() const noexcept { return sync.value_or(run ? run->program().score.sync : Sync::Now); }
        Frames crossfadeFrames() const noexcept {
            return run ? fade.value_or(framesFromMs(run->program().score.crossfadeMs)) : 0;
        }
    };
    struct Track {
        AddPlay request;
        std::uint64_t number = 0;
        std::size_t step = 0;
        Frames addedAt = 0;
        double lateFrames = 0;
        /// The clock as it stood when it was last read. It runs on from there if the part that kept it ends early.
        std::optional<ClipPlace> place;
        std::uint64_t keeper = 0;
        std::uint32_t seeks = 0;
        Frames placedAt = 0;
        bool isPaused = false;
        bool endsOnBar = false;
    };
    struct Due {
        Instant at;
        bool isChange = false;
        bool ringsOut = false; ///< The track has played its bars.
    };

    static Run runOf(ScoreState& state) noexcept;
    bool wantsCalmer() const noexcept;
    Reason waitReason() const noexcept;
    bool readClock(Frames now) noexcept;
    bool letsCalmerIn() const noexcept;
    void findDue(Frames now) noexcept;
    void makeChange(Frames now) noexcept;
    void moveOn(Frames now, double lateFrames, Frames crossInFrames) noexcept;
    void finish(Reason reason, Frames now) noexcept;
    void dropChange(Reason reason, Frames now) noexcept;
    void foresee(const AddPlay& request) noexcept;
    void fetchAhead() noexcept;
    void log(Event event, Reason reason, const std::optional<Run>& run, Frames now) noexcept;

    Director& director_;
    ReportSink& reports_;
    bool waitsForMedia_;
    std::optional<Run> current_;
    std::optional<Change> change_;
    Track track_;
    TrackState trackState_;
    std::optional<double> beat_;
    int silentTracks_ = 0; ///< Running, before this one.
    Due due_;
    std::vector<PlayInstance> upcoming_; ///< They only keep their sounds ready.
    std::size_t upcomingOfChange_ = 0;   ///< These come first.
    bool upcomingAreStale_ = false;
};

} // namespace cuestack::playback
