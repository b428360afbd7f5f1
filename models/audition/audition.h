#pragma once

#include "engine/media/media_cache.h"
#include "models/audition/command_history.h"
#include "models/audition/monitor_path.h"
#include "models/document/document.h"

#include <QTimer>

namespace cuestack {

/// The document connected to a live engine: every edit is sent on at once, so it is heard on what is playing.
class Audition : public QObject {
    Q_OBJECT

public:
    /// `tap` is given all that is heard, on the audio thread.
    Audition(const Document& document, const OutputChoice& output, RenderCallback tap = {});
    ~Audition() override;
    Q_DISABLE_COPY_MOVE(Audition)

    /// Plays the cue itself or, when in context, its name as a game would ask for it.
    PlayHandle play(CueId cue);
    /// Always the cue itself.
    PlayHandle preview(const Preview& preview);
    /// By its path from the project's folder, with no cue's settings.
    PlayHandle playFile(const std::string& path);
    /// Whether a play that `play` or `preview` started is still going: any, or one of this cue.
    bool isAuditioning(std::optional<CueId> cue = {}) const;
    /// Stops those plays at once, and leaves what stacks are playing.
    void stopAuditions();
    /// The same, but a cue with a tail, or that stops at its loop's end, ends as in a game. A second call cuts it.
    void releaseAuditions();
    void stop(PlayHandle play);
    /// Also lifts a pause.
    void stopAll();
    /// Asks for these cues in turn, as a game would for `count` units, at random times within the spread.
    void fire(const std::vector<CueId>& cues, int count, double spreadMs);
    bool isPaused() const { return isPaused_; }
    void setPaused(bool paused);

    /// For listening: the project keeps only a parameter's default.
    double valueOf(ParameterId parameter) const;
    void setParameter(ParameterId parameter, double value);
    /// For listening too: no snapshot is on as a project opens.
    bool isSnapshotOn(SnapshotId snapshot) const;
    void setSnapshotOn(SnapshotId snapshot, bool on);
    void setEmitter(const SetEmitter& emitter);
    void setListener(const SetListener& listener);

    /// For what the designer sends in the game's place: scores, triggers, notes, lines and scripts.
    Answer send(const Command& command, When at = {});
    /// For questions, and for a scenario. A command that goes straight to it is in no journal.
    Controller& awake();
    /// Replaces the engine, and so forgets whatever commands have set.
    void reset() { restart(); }
    /// The same, but parameters and snapshots stay as the designer has them.
    void startAfresh();

    /// What has been sent since the engine was last replaced.
    CommandHistory& history() { return history_; }
    MasterLoudness& loudness() { return path_.loudness(); }

    /// Gives a scenario an engine that nothing has touched. Its clock stands until `startScenario`.
    void lendToScenario(std::uint64_t seed, std::size_t queuedCommands);
    void startScenario() { path_.attach(engine_.renderer.get()); }
    /// The engine stays, for its lanes and log, until the designer next plays or sets something.
    void endScenario();
    /// Ends that stay now.
    void leaveEndedScenario();
    /// Has another revision of the project heard. It is asked for again after every edit; empty is the project itself.
    void hearInstead(std::function<Catalog()> revision);

    void startStack(StackId stack);
    /// Also calls off the crowd that was fired at it.
    void clearStack(StackId stack);
    bool hasCrowd(StackId stack) const;

    void preload(CueId cue);
    /// The file changed on disk: later plays read it again.
    void reloadMedia(const std::filesystem::path& file);

    void setInContext(bool inContext) { isInContext_ = inContext; }
    const MonitorSettings& monitor() const { return monitor_; }
    void setMonitor(const MonitorSettings& settings);
    /// Solo is for listening, and is not saved.
    bool isSoloed(BusId bus) const;
    void setSoloed(BusId bus, bool soloed);
    /// These parts are silent, in place of those given before. That is not saved either, and no scenario hears it.
    void silenceParts(std::vector<CuePart> parts);

    const EngineStatus& status() const { return engine_.controller->status(); }
    /// Zeros for one that is idle.
    EngineStatus::StackLoad loadOf(StackId stack) const;
    EngineStatus::BusLevel levelOf(BusId bus) const;
    StereoFrame peakOf(BusId bus) const { return levelOf(bus).peak; }

    const OutputStatus& outputStatus() const { return outputStatus_; }
    OutputStatistics outputStatistics() const { return output_.statistics(); }
    const OutputChoice& outputChoice() const { return outputChoice_; }
    void chooseOutput(const OutputChoice& choice);
    void refreshDevices();

signals:
    /// `status` is new. Sent 30 times a second while anything plays and for a little after, so that meters can fall.
    void ticked();
    void decided(const std::vector<cuestack::Decision>& decisions);
    void aboutToRestart();
    /// The engine was replaced: nothing plays any more, no closing decisions follow, and play numbers start again.
    void restarted();
    void stoppedAll();
    void pauseChanged();
    void parameterChanged();
    void snapshotChanged();
    void soloChanged();
    /// Its status, or the choice.
    void outputChanged();

private:
    struct OwnPlay {
        std::optional<CueId> cue;
        std::optional<StackId> firedAt; ///< For one of a crowd.
        bool isReleased = false;
    };

    /// What the designer has set in the game's place, which outlasts an engine.
    struct GameState {
        std::vector<SetParameter> movedValues;
        std::vector<std::string> snapshotsOn;
    };

    /// Made on the thread that opens a project.
    struct Prepared {
        std::unique_ptr<MediaCache> media = std::make_unique<MediaCache>();
        Engine engine;
        std::uint64_t seed = 0;
    };

    enum class Loan { None, ToScenario, Ended };

    GameState gameState(const Catalog& catalog) const;
    void prepare(const StoredProject& project, Handovers& handovers);
    void restart(const GameState& kept = {});
    void replaceEngine(EngineOptions options);
    void announceRestart();
    Catalog revisionToHear() const;
    void follow();
    /// For what silences, which needs no engine of the designer's own.
    void sendUnheard(const Command& command) { history_.send(awake(), command, {}); }
    void poll();

    const Document& document_;
    std::unique_ptr<MediaCache> media_ = std::make_unique<MediaCache>();
    Engine engine_;
    std::shared_ptr<Prepared> prepared_; ///< Until the next engine is needed.
    Catalog heard_;
    std::function<Catalog()> revision_;
    CommandHistory history_;
    Loan loan_ = Loan::None;
    GameState stateBeforeLoan_;
    MonitorPath path_;
    OutputChoice outputChoice_;
    LiveOutput output_;
    OutputStatus outputStatus_;
    MonitorSettings monitor_;
    std::map<PlayHandle, OwnPlay> auditions_;
    std::filesystem::path fileBeforeReset_;
    GameState stateBeforeReset_;
    std::vector<BusId> soloed_;
    std::vector<CuePart> silencedParts_;
    bool isInContext_ = false;
    bool isPaused_ = false;
    bool wasCommanded_ = false; ///< Since the last poll, so parameters and snapshots may have changed.
    int quietTicks_ = 0;
    QTimer timer_;
};

} // namespace cuestack
