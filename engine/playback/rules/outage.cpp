#include "engine/playback/rules/outage.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {

void Outage::setOn(bool isOn) noexcept {
    isOn_ = isOn;
    if (isOn || unheard_.empty()) return;
    while (PlayState* play = firstIn(unheard_)) {
        director_.makeDue(*play);
        if (isInSequence(*play)) continue;
        play->instance.followCue();
        const double level = play->instance.level(director_.world) * play->instance.bus()->levelToOutput();
        waiters_.push_back({play, level, {play->course.unheardSince, play->request().priority, level}});
    }
    thin();
}

/// Whether it, or the play that brought it, is a track or holds a stack. Those follow one another, and do not pile up.
bool Outage::isInSequence(const PlayState& play) const noexcept {
    const auto takesTurns = [](const PlayState& each) {
        return each.request().track || (each.stack() && !each.request().async);
    };
    if (takesTurns(play) || play.marks().root >= firstOwnPlayNumber) return true;
    const PlayState* root = director_.plays.find(play.marks().root);
    return root && takesTurns(*root);
}

/// A play with a deadline waits until then. One with none waits a while and then plays unheard, so that a playlist
/// is not thrown away track by track. An emitter's shots do not wait, or they would all start together.
bool Outage::holdsBack(PlayState& play) noexcept {
    PlayState::Course& course = play.course;
    if (!isOn_ || course.ignoresOutage || play.request().isShot) return false;
    if (course.expiresAt == never && waitFrames_ == 0) return false;
    course.unheardSince = director_.now();
    course.dueAt = director_.now() + waitFrames_;
    director_.wait(play, Phase::AwaitsOutput, Reason::NoOutput);
    play.inLine.join(unheard_, play.byImportance());
    return true;
}

/// Copies of one sound that start together are only louder, so one stands for them all.
void Outage::keepLoudestOfEachCue() noexcept {
    const auto cueOf = [](const Waiter& waiter) -> const std::string& { return waiter.play->instance.cue().name; };
    std::ranges::sort(waiters_, {}, [&](const Waiter& waiter) {
        return std::tie(cueOf(waiter), waiter.level, waiter.play->course.arrival);
    });
    for (std::size_t at = 1; at < waiters_.size(); ++at)
        if (cueOf(waiters_[at - 1]) == cueOf(waiters_[at])) waiters_[at - 1].play->course.refusal = Reason::Replaced;
    std::erase_if(waiters_, [](const Waiter& waiter) { return waiter.play->course.refusal != Reason::None; });
}

double Outage::sumMoments() noexcept {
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

void Outage::thin() noexcept {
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
