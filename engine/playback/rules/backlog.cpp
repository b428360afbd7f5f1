#include "engine/playback/rules/backlog.h"

namespace cuestack::playback {

void Backlog::add(PlayState& play, const Listener& listener) noexcept {
    play.instance.followCue();
    const double level = play.instance.level(listener) * play.instance.bus()->levelToOutput();
    waiters_.push_back({&play, level, {play.course.unheardSince, play.request().priority, level}});
}

/// Copies of one sound that start together are only louder, so one stands for them all.
void Backlog::keepLoudestOfEachCue() noexcept {
    const auto cueOf = [](const Waiter& waiter) -> const std::string& { return waiter.play->instance.cue().name; };
    std::ranges::sort(waiters_, {}, [&](const Waiter& waiter) {
        return std::tie(cueOf(waiter), waiter.level, waiter.play->course.arrival);
    });
    for (std::size_t at = 1; at < waiters_.size(); ++at)
        if (cueOf(waiters_[at - 1]) == cueOf(waiters_[at])) waiters_[at - 1].play->course.refusal = Reason::Replaced;
    std::erase_if(waiters_, [](const Waiter& waiter) { return waiter.play->course.refusal != Reason::None; });
}

double Backlog::sumMoments() noexcept {
    std::ranges::sort(waiters_, {},
                      [](const Waiter& waiter) { return std::pair(waiter.moment.frame, waiter.play->course.arrival); });
    double loudest = 0;
    for (auto first = waiters_.begin(); first != waiters_.end();) {
        Moment sum = first->moment;
        auto last = first + 1;
        for (; last != waiters_.end() && last->moment.frame == sum.frame; ++last)
            sum = {sum.frame, std::min(sum.priority, last->moment.priority), sum.level + last->level};
        for (; first != last; ++first) first->moment = sum;
        loudest = std::max(loudest, sum.level);
    }
    return loudest;
}

void Backlog::thin() noexcept {
    keepLoudestOfEachCue();
    // 6 dB above the loudest start that the game asked for.
    double room = 2 * sumMoments();
    std::ranges::sort(waiters_, {}, [](const Waiter& waiter) {
        return std::tuple(waiter.moment.priority, -waiter.moment.level, -waiter.moment.frame);
    });
    Frames judged = never;
    bool fits = false;
    for (const auto& [play, level, moment] : waiters_) {
        if (std::exchange(judged, moment.frame) != moment.frame) {
            fits = moment.level <= room;
            if (fits) room -= moment.level;
        }
        if (!fits) play->course.refusal = Reason::NoOutput;
    }
    waiters_.clear();
}

} // namespace cuestack::playback
