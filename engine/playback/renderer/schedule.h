#pragma once

#include "engine/playback/renderer/node_pool.h"
#include "engine/playback/rules/report_sink.h"
#include "engine/playback/shared/thread_channel.h"

namespace cuestack::playback {

/// Whether it starts a sound, an emitter, a playlist or a score that this would stop.
bool startsWhatIsStopped(const Action& action, const Filter& filter) noexcept;

/// The commands that the renderer has taken and that are not yet due. Until then a stop can call them off, and a play
/// among them can be changed.
class Schedule {
public:
    Schedule(ThreadChannel& channel, ReportSink& reports, bool reportsLandings);

    /// Takes in the commands that have been sent. One that is late is due on this frame.
    void takeCommands(Frames now) noexcept;
    Frames nextFrame() const noexcept { return commands_.empty() ? never : commands_.begin()->first.frame; }
    QueuedAction takeNext() noexcept;
    /// Of the commands for this frame, those up to this sequence have landed.
    std::uint64_t lastLanded(Frames now) const noexcept {
        return nextFrame() == now ? commands_.begin()->first.sequence - 1 : taken_;
    }
    /// Those that have landed, or never will.
    std::uint64_t doneCount() const noexcept { return taken_ - commands_.size(); }

    /// Calls off the sounds that were asked for before this stop, and that it would stop if they were playing.
    void callOff(const StopPlays& stop, Turn turn) noexcept;
    /// The same for the scores alone.
    void callOffScores(Turn turn) noexcept;
    /// False when the play is not here.
    bool change(const UpdatePlay& update, Frames now) noexcept;
    void clear() noexcept { commands_.clear(); }

private:
    using Entry = std::pair<const Turn, QueuedAction>;
    /// A node has three links and a colour.
    using Pool = NodePool<sizeof(Entry) + 4 * sizeof(void*)>;
    using Commands = std::map<Turn, QueuedAction, std::less<>, Pool::Allocator<Entry>>;

    void add(QueuedAction&& command, Frames now) noexcept;
    template <class Matches>
    void callOffEach(Turn turn, Reason reason, const Matches& matches) noexcept;
    Commands::iterator callOff(Commands::iterator place, Reason reason, Frames now) noexcept;
    void reportStopped(const AddPlay& root, Reason reason, Frames now) noexcept;

    ThreadChannel& channel_;
    ReportSink& reports_;
    bool reportsLandings_;
    std::uint64_t taken_ = 0;
    Pool pool_;
    Commands commands_{Pool::Allocator<Entry>(pool_)};
};

} // namespace cuestack::playback
