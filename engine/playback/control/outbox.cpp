#include "engine/playback/control/outbox.h"

namespace cuestack::playback {

std::size_t Outbox::underWay() const {
    return sent_ - heldBack_.size() - channel_.landedCommands.load(std::memory_order_acquire);
}

Turn Outbox::send(Action action, When at) {
    // What has no frame is no part of the command, such as a cue that has been compiled again on the way.
    if (!draft_ || !at) return post(std::move(action), at, sendsSteps_);
    draft_->messages.push_back(std::move(action));
    return {};
}

std::vector<Action> Outbox::draft(const std::function<void(When)>& apply, std::optional<Turn> landed) {
    draft_ = {.landed = landed};
    apply(0);
    return std::exchange(draft_, std::nullopt)->messages;
}

bool Outbox::hasActionLastWord(const Turn& latest) const {
    const std::optional<Turn>& action = draft_->landed;
    // A command that is sent while a quantum is rendered lands on the next.
    return action && (latest.frame + quantumFrames < action->frame ||
                      (latest.frame <= action->frame && latest.sequence <= action->sequence));
}

void Outbox::sendLatest(const void* subject, Action action, When at) {
    if (!draft_) std::erase_if(latest_, [&](const Latest& latest) { return latest.subject == subject; });
    if (hasRoomForPlay())
        send(std::move(action), at);
    else
        latest_.push_back({subject, std::move(action), at, sendsSteps_});
}

void Outbox::sendLatestBefore(const void* subject, When stopAt) {
    const auto latest = std::ranges::find(latest_, subject, &Latest::subject);
    if (draft_ || latest == latest_.end()) return;
    const bool isSpared = latest->isStep || sendsSteps_;
    post(std::move(latest->action), isSpared ? latest->at : std::min(latest->at, stopAt), latest->isStep);
    latest_.erase(latest);
}

Turn Outbox::post(Action&& action, When at, bool isStep) {
    const Turn turn = turnFor(at);
    QueuedAction command{turn, std::move(action), isStep};
    const bool hasPassed = heldBack_.empty() && tryToPass(command);
    if (!hasPassed) heldBack_.emplace(turn, std::move(command));
    ++sent_;
    passHeldBack();
    return turn;
}

bool Outbox::tryToPass(QueuedAction& command) {
    constexpr Frames soon = outputRateHz / 10;
    const bool isDue = command.turn.frame <= channel_.renderedFrames.load(std::memory_order_acquire) + soon;
    if (underWay() >= (isDue ? channel_.roomForDue : channel_.roomForScheduled) ||
        !channel_.commands.try_enqueue(std::move(command)))
        return false;
    ++queued_;
    hold(isHeld_);
    return true;
}

void Outbox::passHeldBack() {
    while (!heldBack_.empty() && tryToPass(heldBack_.begin()->second)) heldBack_.erase(heldBack_.begin());
}

void Outbox::retire(std::shared_ptr<const void>&& object, std::uint64_t untilTaken) {
    if (!object) return;
    retired_.push_back({std::move(object), untilTaken});
    sweep(2);
}

void Outbox::tend() {
    passHeldBack();
    auto next = latest_.begin();
    for (; next != latest_.end() && hasRoomForPlay(); ++next) post(std::move(next->action), next->at, next->isStep);
    latest_.erase(latest_.begin(), next);
    sweep(256);
}

/// A few at a time, so that a long queue of waiting plays does not make every poll long.
void Outbox::sweep(std::size_t count) {
    const std::uint64_t taken = channel_.takenCommands.load(std::memory_order_acquire);
    for (count = std::min(count, retired_.size()); count > 0; --count) {
        if (nextToSweep_ >= retired_.size()) nextToSweep_ = 0;
        Retired& next = retired_[nextToSweep_];
        if (next.object.use_count() > 1 || next.untilTaken > taken) {
            ++nextToSweep_;
        } else {
            std::swap(next, retired_.back());
            retired_.pop_back();
        }
    }
}

} // namespace cuestack::playback
