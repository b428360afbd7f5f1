#pragma once

#include "engine/playback/shared/thread_channel.h"

#include <functional>
#include <map>

namespace cuestack::playback {

/// The controller's end of the command queue. It holds back what the renderer has no room for yet, and frees what
/// the renderer has let go of.
class Outbox {
public:
    explicit Outbox(ThreadChannel& channel) : channel_(channel) {}

    bool hasRoomForPlay() const;
    /// Never loses the command.
    Turn send(Action action, When at = {});
    /// For a setting that a game restates often. While there is no room for plays, only the last action for each
    /// `subject` is kept, so that it neither grows without bound nor stands in the way of a stop.
    void sendLatest(const void* subject, Action action, When at);
    /// Sends what is kept for this subject now, to land no later than a stop that is about to be sent for `stopAt`.
    void sendLatestBefore(const void* subject, When stopAt);
    void sendAsSteps(bool areSteps) { sendsSteps_ = areSteps; }
    bool sendsSteps() const { return sendsSteps_; }
    std::uint64_t sentCount() const { return sent_ + latest_.size(); }
    std::uint64_t numberedCount() const { return sent_; }
    void hold(bool holds);

    /// For a cue's action: collects what `apply` sends for the frame that it is given, and sends none of that. With
    /// `landed` the action has landed there, so what it sets may be noted.
    std::vector<Action> draft(const std::function<void(When)>& apply, std::optional<Turn> landed = {});
    bool isDrafting() const { return draft_.has_value(); }
    /// Whether the command at hand has the last word on a setting, and so is what a game reads back. `latest` is the
    /// turn of the setting's last command, and is kept up to date.
    bool hasLastWord(Turn& latest, When at) const;

    /// Keeps an object until no message, play or voice holds it.
    void retire(std::shared_ptr<const void> object);
    /// Sends what was held back, and frees some of what is retired.
    void tend();

private:
    struct Draft {
        std::vector<Action> messages;
        std::optional<Turn> landed;
    };

    Turn turnFor(When at) const;
    std::size_t underWay() const;
    Turn post(Action action, When at, bool isStep);
    bool tryToPass(QueuedAction& command);
    void passHeldBack();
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
    std::vector<std::shared_ptr<const void>> retired_;
    std::size_t nextToSweep_ = 0;
    std::optional<Draft> draft_;
};

} // namespace cuestack::playback
