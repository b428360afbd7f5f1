#include "engine/playback/outbox.h"

namespace cuestack::playback {

std::size_t Outbox::underWay() const {
    return sent_ - heldBack_.size() - link_.landedCommands.load(std::memory_order_acquire);
}

bool Outbox::hasRoomForPlay() const {
    return underWay() + heldBack_.size() < link_.roomForPlays;
}

Turn Outbox::send(Action action, When at) {
    // Sequences are even, which leaves a place before each.
    const Turn turn{std::max(at.value_or(0), link_.renderedFrames.load(std::memory_order_acquire)), 2 * (sent_ + 1)};
    post({turn, std::move(action)});
    return turn;
}

void Outbox::sendJustBefore(Turn turn, Action action) {
    post({{turn.frame, turn.sequence - 1}, std::move(action)});
}

void Outbox::sendLatest(const void* subject, Action action, When at) {
    std::erase_if(latest_, [&](const Latest& latest) { return latest.subject == subject; });
    if (hasRoomForPlay())
        send(std::move(action), at);
    else
        latest_.push_back({subject, std::move(action), at});
}

void Outbox::post(Command command) {
    if (heldBack_.empty() && tryToPass(command)) {
        ++sent_;
        return;
    }
    const Turn turn = command.turn;
    if (heldBack_.emplace(turn, std::move(command)).second) ++sent_;
    passHeldBack();
}

bool Outbox::tryToPass(Command& command) {
    constexpr Frames soon = outputRateHz / 10;
    const bool isDue = command.turn.frame <= link_.renderedFrames.load(std::memory_order_acquire) + soon;
    if (underWay() >= (isDue ? link_.roomForDue : link_.roomForScheduled) ||
        !link_.commands.try_enqueue(std::move(command)))
        return false;
    ++queued_;
    hold(isHeld_);
    return true;
}

void Outbox::hold(bool holds) {
    isHeld_ = holds;
    if (!holds) link_.shownCommands.store(queued_, std::memory_order_release);
}

void Outbox::passHeldBack() {
    while (!heldBack_.empty() && tryToPass(heldBack_.begin()->second)) heldBack_.erase(heldBack_.begin());
}

void Outbox::retire(std::shared_ptr<const void> object) {
    if (!object) return;
    retired_.push_back(std::move(object));
    sweep(2);
}

void Outbox::tend() {
    passHeldBack();
    for (Latest& latest : std::exchange(latest_, {})) sendLatest(latest.subject, std::move(latest.action), latest.at);
    sweep(256);
}

/// A few at a time, so that a long queue of waiting plays does not make every poll long.
void Outbox::sweep(std::size_t count) {
    for (count = std::min(count, retired_.size()); count > 0; --count) {
        if (nextToSweep_ >= retired_.size()) nextToSweep_ = 0;
        if (retired_[nextToSweep_].use_count() > 1) {
            ++nextToSweep_;
        } else {
            retired_[nextToSweep_].swap(retired_.back());
            retired_.pop_back();
        }
    }
}

} // namespace cuestack::playback
