#pragma once

#include "engine/playback/shared/thread_channel.h"

#include <functional>
#include <map>

namespace cuestack::playback {

/// The controller's end of the command queue. It holds back what the renderer has no room for yet, and frees what
/// the renderer has let go of.
class Outbox {
public:
    explicit Outbox(ThreadChannel& channel) : channel_(channel) { retired_.reserve(2 * channel.roomForPlays); }

    [[gnu::always_inline]] bool hasRoomForPlay() const { return hasRoomForPlays(1); }
    [[gnu::always_inline]] bool hasRoomForPlays(std::size_t count) const {
        return draft_ ||
               sent_ - channel_.landedCommands.load(std::memory_order_acquire) + count <= channel_.roomForPlays;
    }
    /// Never loses the command.
    Turn send(Action action, When at = {});
    /// The same for one of the short forms, from its members.
    template <class Move, class... Members>
    [[gnu::always_inline]] void sendMove(const When& at, const Members&... members) {
        if (!tryToPassMove<Move>(at, members...)) sendInFull<Move>(nullptr, at, members...);
    }
    /// For a setting that a game restates often. While there is no room for plays, only the last action for each
    /// `subject` is kept, so that it neither grows without bound nor stands in the way of a stop.
    void sendLatest(const void* subject, Action action, When at);
    template <class Move, class... Members>
    [[gnu::always_inline]] void sendLatestMove(const void* subject, const When& at, const Members&... members) {
        if (!latest_.empty() || !tryToPassMove<Move>(at, members...)) sendInFull<Move>(subject, at, members...);
    }
    /// Sends what is kept for this subject now, to land no later than a stop that is about to be sent for `stopAt`.
    void sendLatestBefore(const void* subject, When stopAt);
    void sendAsSteps(bool areSteps) { sendsSteps_ = areSteps; }
    bool sendsSteps() const { return sendsSteps_; }
    std::uint64_t sentCount() const { return sent_ + latest_.size(); }
    std::uint64_t numberedCount() const { return sent_; }
    void hold(bool holds) {
        isHeld_ = holds;
        if (!holds) channel_.shownCommands.store(queued_, std::memory_order_release);
    }
    bool isHeld() const { return isHeld_; }
    Frames renderedFrames() const { return channel_.renderedFrames.load(std::memory_order_acquire); }

    /// For a cue's action: collects what `apply` sends for the frame that it is given, and sends none of that. With
    /// `landed` the action has landed there, so what it sets may be noted.
    std::vector<Action> draft(const std::function<void(When)>& apply, std::optional<Turn> landed = {});
    bool isDrafting() const { return draft_.has_value(); }
    /// Whether the command at hand has the last word on a setting, and so is what a game reads back. `latest` is the
    /// turn of the setting's last command, and is kept up to date.
    [[gnu::always_inline]] bool hasLastWord(Turn& latest, const When& at) const {
        if (draft_) return hasActionLastWord(latest);
        latest = turnFor(at);
        return true;
    }

    BlockPool& pool() { return channel_.pool; }
    /// Keeps an object until no message, play or voice holds it.
    void retire(std::shared_ptr<const void> object) { retire(std::move(object), 0); }
    /// The same for one that the moves sent so far may point to.
    void retireOnceTaken(std::shared_ptr<const void> object) { retire(std::move(object), queued_); }
    /// Sends what was held back, and frees some of what is retired.
    void tend();

private:
    struct Draft {
        std::vector<Action> messages;
        std::optional<Turn> landed;
    };

    struct Retired {
        std::shared_ptr<const void> object;
        std::uint64_t untilTaken = 0; ///< A count of commands.
    };

    [[gnu::always_inline]] Turn turnFor(const When& at) const {
        return {at ? std::max(*at, renderedFrames()) : renderedFrames(), sent_ + 1};
    }
    bool hasActionLastWord(const Turn& latest) const;
    std::size_t underWay() const;
    Turn post(Action&& action, When at, bool isStep);
    bool tryToPass(QueuedAction& command);
    template <class Move, class... Members>
    [[gnu::noinline, gnu::cold]] void sendInFull(const void* subject, const When& at, const Members&... members) {
        Action action = Move{members...}.inFull();
        subject ? sendLatest(subject, std::move(action), at) : void(send(std::move(action), at));
    }
    template <class Move, class... Members>
    [[gnu::flatten, gnu::hot]] bool tryToPassMove(const When& at, const Members&... members) {
        if (draft_ || !heldBack_.empty() || !hasRoomForPlay()) return false;
        const Turn turn = turnFor(at);
        if (!channel_.moves.try_emplace(turn.frame, turn.sequence, queued_, sendsSteps_, std::in_place_type<Move>,
                                        members...))
            return false;
        ++sent_;
        ++queued_;
        hold(isHeld_);
        return true;
    }
    void passHeldBack();
    void retire(std::shared_ptr<const void>&& object, std::uint64_t untilTaken);
    void sweep(std::size_t count);

    ThreadChannel& channel_;
    std::uint64_t sent_ = 0;
    std::uint64_t queued_ = 0;
    bool isHeld_ = false;
    bool sendsSteps_ = false;
    std::map<Turn, QueuedAction> heldBack_;
    struct Latest {
        const void* subject = nullptr;
        Action action;
        When at;
        bool isStep = false;
    };
    std::vector<Latest> latest_;
    std::vector<Retired> retired_;
    std::size_t nextToSweep_ = 0;
    std::optional<Draft> draft_;
};

} // namespace cuestack::playback
