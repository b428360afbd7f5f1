#pragma once

#include "engine/playback/renderer/schedule.h"
#include "engine/playback/shared/action_list.h"

#include <bitset>
#include <functional>

namespace cuestack::playback {

/// The actions of the cues that have started, until each is due. They outlast the play that sent them.
class ActionQueue {
public:
    /// `land` is given each message, as its own to change.
    ActionQueue(ReportSink& reports, const Schedule& commands, std::function<void(Action&, Frames)> land);

    static void apply(const UpdateActions& update) noexcept;
    void add(const PlayInstance& sender, const Listener& listener, Frames now) noexcept;
    /// Calls off the sounds that are yet to be started for a play that this stops, or that it would stop. What only
    /// sets or stops something still lands, so that a snapshot which a cue has turned on goes off again.
    void callOff(const Filter& filter) noexcept;
    void clear() noexcept { pending_.clear(); }

    Frames nextFrame() const noexcept { return pending_.empty() ? never : pending_.begin()->first.frame; }
    /// With those of the cues that they start.
    void landDue(Frames now) noexcept {
        while (nextFrame() <= now) landFirst(now);
    }
    /// How many starts have actions to come.
    std::size_t size() const noexcept { return pending_.size(); }

private:
    struct Sender {
        std::shared_ptr<const ActionList> list;
        Report start;
        Marks marks;
        Placement placement;
        std::size_t next = 0; ///< Among its program's steps.
        std::bitset<limits::actionsPerCue> calledOff;
    };
    using Entry = std::pair<const Turn, Sender>;
    using Pool = NodePool<sizeof(Entry) + 4 * sizeof(void*)>;
    using Pending = std::map<Turn, Sender, std::less<>, Pool::Allocator<Entry>>;

    void landFirst(Frames now) noexcept;
    void landStep(const Sender& sender, const ActionStep& step, Frames now) noexcept;
    static void fitToSender(Action& message, const Sender& sender, const ActionStep& step) noexcept;
    void ignore(const Report& start, const ActionStep& step, Reason reason, Frames now) noexcept;
    bool takeShareOfQuantum(Frames now) noexcept;

    ReportSink& reports_;
    const Schedule& commands_;
    std::function<void(Action&, Frames)> land_;
    Pool pool_;
    Pending pending_{Pool::Allocator<Entry>(pool_)};
    std::uint64_t arrivals_ = 0;
    Frames quantum_ = 0;
    std::size_t landedInQuantum_ = 0;
};

} // namespace cuestack::playback
