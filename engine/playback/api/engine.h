#pragma once

#include "engine/catalog/catalog.h"
#include "engine/commands/commands.h"
#include "engine/media/media_statistics.h"
#include "engine/playback/api/decision.h"

#include <memory>
#include <span>

namespace cuestack {

class Feed;
class MediaCache;

/// In the sound's own time, which pitch and the time scale do not change.
struct PlayTime {
    std::uint64_t play = 0;
    double positionMs = 0;
    std::optional<double> lengthMs; ///< Of one pass. None until its sounds have loaded, or if it has no length.
};

/// What the renderer was doing at one moment, for meters and playheads.
struct EngineStatus {
    struct Voice {
        std::uint64_t play = 0;
        std::optional<CueId> cue;
        std::size_t clip = 0;
        Frames position = 0; ///< In the clip's own frames.
        bool loops = false;
        PartPath writtenAt;             ///< Within `cue`. Empty unless it is a part with no name.
        std::optional<CuePart> partOf;  ///< For a part: the cue that it is one sound with, and the way from there.
        float level = 0;                ///< By its gains, before pan, fades and buses.
        std::optional<Position> offset; ///< For a scatter's shot, from the scatter's centre.
    };
    struct StackLoad {
        StackId stack{};
        int sounding = 0;
        int waiting = 0;      ///< With the virtual ones.
        bool repeats = false; ///< It was started, and goes on until it is cleared.
    };
    struct BusLevel {
        BusId bus{};
        StereoFrame peak; ///< After its gain, since the status before.
        // These are factors, and 1 is no change.
        float snapshotGain = 1;
        float duckGain = 1;
        float limiterGain = 1; ///< The lowest since the status before.

        bool operator==(const BusLevel&) const = default;
    };

    struct Music {
        std::optional<ScoreId> score;
        std::size_t step = 0; ///< The one whose track plays, from 0.
        std::uint64_t play = 0;
        std::optional<double> beat; ///< Since the first bar of the track, if it has a tempo.
        int beatsPerBar = 0;
        std::optional<std::size_t> nextStep; ///< With none, the score stops after this track.
        std::size_t nextChoice = 0;          ///< Among that step's cues.
        bool loops = false;                  ///< The track repeats until another score comes in.
        bool isEndless = false;              ///< Nothing but a command can end the music.

        Reason waitsFor = Reason::None; ///< For a change that was asked for.
        std::optional<ScoreId> wanted;  ///< With none, that change is a stop.
        std::optional<Frames> changeFrame;
    };

    Frames frame = 0;
    Music music;
    std::vector<Voice> voices;     ///< The plays that hold a voice.
    std::vector<PlayTime> times;   ///< Of every play that is not a part, by number.
    std::vector<StackLoad> stacks; ///< Every stack of the catalog, by id.
    std::vector<BusLevel> buses;   ///< Every bus of the catalog, by id.

    int plays = 0; ///< Waiting, virtual and sounding.
    int virtualPlays = 0;
    int pausedPlays = 0;
    int emitters = 0; ///< Those that are on.
    int rampingOut = 0;
    Frames lastEndFrame = 0;         ///< Where the plays and ramps that have finished fall silent, with their tails.
    std::size_t pendingCommands = 0; ///< Sent before the last poll, and not landed by `frame`.
    std::uint64_t lostDecisions = 0; ///< Left out of the log because nobody polled.
    Frames lateStreamFrames = 0;     ///< Played as silence because the disk had not kept up, summed over the voices.
    MediaStatistics media;           ///< As of the last poll.
};

/// A play that has not closed.
struct OpenPlay {
    enum class State : std::uint8_t { Waiting, Sounding, Virtual };

    PlayHandle play;
    std::string cue;
    State state = State::Waiting;
    bool isPaused = false;
};

struct PlayMove {
    std::uint64_t play = 0;
    Position position;
};

/// What came of a command. True unless it was refused.
struct Answer {
    std::optional<PlayHandle> play;   ///< The one that it made.
    std::optional<TriggerId> trigger; ///< That a message or an event fired.
    std::optional<CueId> line;        ///< That was found to say.
    Reason refusal = Reason::None;    ///< Why it did nothing. A play is never refused: the log tells what became of it.

    explicit operator bool() const { return refusal == Reason::None; }
};

/// The kinds of request that a project has answers for, so that a game need not word the others.
struct Capabilities {
    bool messages = false;
    bool events = false;
    bool notes = false;
    bool speech = false;
    bool scores = false;
};

/// How far a bank's sounds have loaded, counted in cues. The cues that are in none of the three counts were never asked
/// for, found no room, or have been freed.
struct BankLoading {
    bool isOpen = false;
    std::size_t cues = 0;
    std::size_t loading = 0;
    std::size_t loaded = 0;
    std::size_t failed = 0; ///< Those that are not loading, and have a sound that cannot be read.
    double progress = 0;    ///< The share that has loaded or failed, with parts of cues. 1 for a bank with none.
};

/// Where a command took effect.
struct Landing {
    std::uint64_t command = 0; ///< Counted from 1, as `Controller::sentCommands` counts.
    Frames frame = 0;
    bool isCalledOff = false; ///< By a stop on this frame, so that it never took effect.
};

/// Makes the renderer give a part of the mix, for measuring. It changes no decision.
struct Probe {
    std::optional<BusId> bus; ///< What leaves this bus, instead of the master.
    std::vector<CueId> cues;  ///< Only the plays of these cues, and their layers.
};

/// The audio thread's half: no heap, locks, files or wall clock.
class Renderer {
public:
    virtual ~Renderer() = default;

    /// The same samples however the calls are cut.
    virtual void render(std::span<StereoFrame> out) noexcept = 0;
    /// From any thread. While the output is lost, a one-shot that has not started waits for it.
    virtual void setOutputLost(bool isLost) noexcept = 0;
};

/// The caller's half, for one thread at a time. It resolves names, asks for media and does all the freeing.
/// A call that returns false named something unknown and did nothing.
class Controller {
public:
    virtual ~Controller() = default;

    /// Running plays take on the new gain, pan, pitch, loop and markers, and keep their media.
    /// A bank or bus setting that changed replaces what commands had set; the rest of what they set stays.
    virtual void setCatalog(const Catalog& catalog, const std::filesystem::path& projectFolder) = 0;
    /// Later plays read this file again. A relative path counts from the project's folder.
    virtual void reloadMedia(const std::filesystem::path& file) = 0;
    /// The same for every file that has changed since it was read.
    virtual void reloadChangedMedia() = 0;
    /// Starts loading a cue's clips, so that it plays without a wait.
    virtual void preload(CueId cue) = 0;
    /// The same for what a name finds, or will find once its bank is open. It logs nothing.
    virtual bool preloadName(std::string_view name) = 0;
    /// The same for all of a bank's cues, a few at each poll, until the cache has no more room.
    virtual bool preloadBank(std::string_view bank) = 0;
    /// Blocks until all that was preloaded or played has loaded, as far as the cache has room.
    virtual void waitForMedia() = 0;
    /// Hands the cache more of the preloads, as a poll does. True once it has them all.
    virtual bool feedPreloads() = 0;
    /// It waits for nothing, and looks at no file.
    virtual std::optional<BankLoading> loadingOf(std::string_view bank) = 0;

    virtual Answer send(const Command& command, const When& at = {}) = 0;
    /// The same for the commonest command.
    virtual PlayHandle play(const Play& play, When at = {}) = 0;
    /// As a `SetPlay` with a position for each, but they land together. False, with none sent, when they have no room.
    virtual bool movePlays(std::span<const PlayMove> moves, When at = {}) = 0;
    /// Logs a request that the game answered by itself.
    virtual void logHandled(const std::string& asked, When at = {}) = 0;
    /// Logs a request that did nothing, since no cue has this name.
    virtual void logUnknownCue(const std::string& name) = 0;
    /// Logs that a pack has come or gone.
    virtual void logPack(const std::string& name, Reason reason) = 0;
    /// Ends a cue's plays and emitters at once, with no tails, before it leaves the catalog.
    virtual void stopCue(CueId cue, Reason reason) = 0;
    /// While any bus is soloed, only those, what feeds them and the path to the master are heard.
    virtual void setSoloed(const std::vector<BusId>& buses) = 0;

    /// The gain and mute in effect, with every command sent so far.
    virtual std::optional<SetBus> bus(std::string_view name) const = 0;
    virtual std::optional<double> parameter(std::string_view name) const = 0;
    virtual bool isSnapshotOn(std::string_view name) const = 0;
    virtual Capabilities capabilities() const = 0;
    /// The cue's name that this one may be a slip for, or nothing.
    virtual std::string nearestCue(const std::string& name) = 0;
    /// For a number from the log.
    virtual PlayHandle handleOf(std::uint64_t number) const = 0;

    // These know the commands sent so far, and the decisions up to the last poll.
    /// Whether the play and all its layers have closed. True for a stale or foreign handle.
    virtual bool isDone(PlayHandle play) const = 0;
    /// For the sound of an `OpenFeed`, until the next poll. Null once its play is done.
    virtual Feed* feedOf(PlayHandle play) = 0;
    /// As of the last status. Nothing for a play that is done.
    virtual std::optional<PlayTime> timeOf(PlayHandle play) const = 0;
    /// Oldest first.
    virtual std::vector<OpenPlay> playsIn(std::string_view stack) const = 0;
    /// The peak after its gain, between the last two statuses.
    virtual std::optional<StereoFrame> peakOf(std::string_view bus) const = 0;

    /// The decisions since the last call, in frame order. Call it regularly: it also frees what the renderer is
    /// done with, and renews `status`. It takes only what was there as it began, however fast the renderer runs.
    virtual std::vector<Decision> poll() = 0;
    virtual const EngineStatus& status() const = 0;
    /// How far the renderer has got at this moment, for scheduling.
    virtual Frames renderedFrames() const = 0;

    /// One call may send the renderer several, or none.
    virtual std::uint64_t sentCommands() const = 0;
    /// While it is on, the renderer is shown no command, so that those sent meanwhile land together.
    virtual void holdCommands(bool holds) = 0;
    /// While it is on, commands are a scenario's steps, which are sent ahead only so that they arrive in time. A stop
    /// calls one off only by its handle, and a stop among them calls off nothing.
    virtual void sendAsSteps(bool areSteps) = 0;
    /// Throws away every command that is not yet due. Their plays never close, so it is for an engine that is done
    /// with.
    virtual void forgetScheduled() = 0;
    /// Those since the last call, for an engine that `reportsLandings`.
    virtual std::vector<Landing> takeLandings() = 0;
};

struct EngineOptions {
    std::uint64_t seed = 0;
    bool waitsForMedia = false;         ///< Not for live use: commands and rendering block, so that no sound is late.
    std::size_t queuedCommands = 16384; ///< Plays sent while this many commands are pending are dropped.
    bool silent = false;                ///< Makes every decision but mixes nothing: what it renders means nothing.
    bool keepsEveryDecision = false;    ///< Not for live use: the renderer allocates rather than lose a decision.
    bool reportsLandings = false;
    Probe probe;
};

/// The renderer must have stopped before either half is destroyed.
struct Engine {
    std::unique_ptr<Controller> controller;
    std::unique_ptr<Renderer> renderer;
};

// These word a refusal, and offer the nearest name.
std::string noSuchCue(Controller& engine, const std::string& cue);
std::string noOpenBankHas(Controller& engine, const std::string& cue);

/// The catalog's voice limits are fixed here. `media` must outlive the engine.
Engine makeEngine(const Catalog& catalog, const std::filesystem::path& projectFolder, MediaCache& media,
                  const EngineOptions& options = {});

} // namespace cuestack
