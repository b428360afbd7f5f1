#include "models/scenarios/replay/lane_history.h"

#include "models/scenarios/replay/play_log.h"

#include <algorithm>

namespace cuestack {
namespace {

using MarkKind = LaneHistory::Mark::Kind;

constexpr std::size_t mostMarksInLane = 5000;

bool holdsSlot(MarkKind kind) {
    return kind != MarkKind::Waiting && kind != MarkKind::Dropped;
}

Frames firstFrameOf(const LaneHistory::Mark& mark) {
    return mark.opening.frame;
}

} // namespace

void LaneHistory::add(std::span<const Decision> decisions, const Catalog& catalog) {
    sounds_.update(catalog);
    // First, since a part may be refused before its sound has logged anything.
    for (const Decision& decision : decisions)
        if (!decision.partOf && !decision.stack.empty() && !isAside(decision))
            stackOfSound_[soundKeyOf(decision)] = decision.stack;
    for (const Decision& decision : decisions) {
        add(decision);
        if (decision.event == Event::Start && !startsWithoutVoice(decision) && canThump(decision)) noteStart(decision);
    }
    for (const Decision& decision : decisions)
        if (!decision.partOf && closesPlay(decision.event)) stackOfSound_.erase(soundKeyOf(decision));
    while (asides_.size() > mostMarksInLane) asides_.pop_front();
    forgetBefore(lastFrame_ - keptFrames, mostMarksInLane);
    std::erase_if(bursts_, [&](const auto& burst) { return burst.second.frame < lastFrame_ - outputRateHz; });
}

std::vector<Decision> LaneHistory::asidesOf(const Mark& mark) const {
    const Decision& opening = mark.opening;
    std::vector<Decision> found;
    std::ranges::copy_if(asides_, std::back_inserter(found), [&](const Decision& aside) {
        const bool isBelow = aside.partOf && soundKeyOf(aside) == soundKeyOf(opening) &&
                             (!opening.partOf || aside.partOf->path.startsWith(opening.partOf->path));
        return (aside.play == opening.play || isBelow) && mark.kind != MarkKind::Dropped &&
               aside.frame >= opening.frame && (!mark.closing || aside.frame <= mark.closing->frame);
    });
    return found;
}

LaneHistory::Mark* LaneHistory::markOf(const Decision& opening) {
    std::deque<Mark>& marks = lanes_[opening.stack].marks;
    const auto sameFrame = std::ranges::equal_range(marks, opening.frame, {}, firstFrameOf);
    const auto mark = std::ranges::find_if(
        sameFrame, [&](const Mark& any) { return any.opening.play == opening.play && !any.closing; });
    return mark == sameFrame.end() ? nullptr : &*mark;
}

void LaneHistory::add(const Decision& decision) {
    lastFrame_ = std::max(lastFrame_, decision.frame);
    if (decision.play == 0 || decision.event == Event::Reload) return;
    if (isAside(decision) || (decision.partOf && decision.reason == Reason::Chance)) return asides_.push_back(decision);
    if (decision.partOf && decision.stack.empty()) return addLostPart(decision);
    std::optional<OpenMark> before;
    if (auto known = open_.extract(decision.play)) before = std::move(known.mapped());
    const bool hadSlot = before && holdsSlot(before->mark.kind);
    if (before) {
        if (Mark* mark = markOf(before->mark.opening)) mark->closing = decision;
        if (hadSlot) --slotUse_[before->mark.opening.stack][before->mark.slot];
    }

    OpenMark next{{.opening = decision, .lane = decision.stack}, before ? before->mark.kind : MarkKind::Sounding};
    switch (decision.event) {
    case Event::Start:
    case Event::Seek:
    case Event::Real: next.mark.kind = MarkKind::Sounding; break;
    case Event::Wait:
        next.mark.kind = decision.reason == Reason::LayersOnly ? MarkKind::Sounding : MarkKind::Waiting;
        break;
    case Event::Virtual: next.mark.kind = MarkKind::Virtual; break;
    case Event::Pause: next.mark.kind = MarkKind::Paused; break;
    case Event::Resume: next.mark.kind = before ? before->kindBeforePause : MarkKind::Sounding; break;
    case Event::Steal:
    case Event::Drop:
    case Event::Missing:
        if (hadSlot) return;
        next.mark.kind = MarkKind::Dropped;
        break;
    default: return;
    }
    if (holdsSlot(next.mark.kind)) {
        std::array<int, mostSlots>& use = slotUse_[decision.stack];
        next.mark.slot =
            hadSlot ? before->mark.slot : static_cast<int>(std::find(use.begin(), use.end() - 1, 0) - use.begin());
        ++use[next.mark.slot];
    }
    lanes_[decision.stack].marks.push_back(next.mark);
    if (next.mark.kind != MarkKind::Dropped) open_.emplace(decision.play, std::move(next));
}

std::string LaneHistory::laneOf(const Decision& decision) const {
    const auto sound = stackOfSound_.find(soundKeyOf(decision));
    return decision.partOf && decision.stack.empty() && sound != stackOfSound_.end() ? sound->second : decision.stack;
}

void LaneHistory::addLostPart(const Decision& decision) {
    if (!isLossToSound(decision)) return;
    const std::string lane = laneOf(decision);
    lanes_[lane].marks.push_back({.kind = MarkKind::Dropped, .opening = decision, .lane = lane});
}

/// A thump is of attacks. Loops and the notes of a chord start together on purpose, and merging would silence them.
bool LaneHistory::canThump(const Decision& start) {
    const SoundNode* node = sounds_.nodeOf(start);
    const SoundNode* sound = start.partOf ? sounds_.treeOf(start.partOf->cue) : node;
    const bool loops = start.emitter.empty() ? node && node->settings.loop : !sound || sound->settings.intervalMs == 0;
    return !loops && start.origin.instrument.empty();
}

void LaneHistory::noteStart(const Decision& decision) {
    // Copies this close add up in step over most of what is heard.
    constexpr Frames togetherFrames = outputRateHz / 1000;
    constexpr int fewestThatThump = 3;
    const std::string stack = laneOf(decision);
    Burst& burst = bursts_[{stack, decision.file}];
    if (burst.plays == 0 || decision.frame - burst.frame >= togetherFrames) burst = {decision.frame};
    if (++burst.plays >= fewestThatThump) thump_ = {stack, decision.file, burst.plays};
}

void LaneHistory::clearPast() {
    forgetBefore(lastFrame_ + 1, 0);
    thump_.reset();
}

void LaneHistory::forgetBefore(Frames frame, std::size_t mostMarks) {
    for (auto& [stack, lane] : lanes_) {
        std::size_t count = lane.marks.size();
        std::erase_if(lane.marks, [&](const Mark& mark) {
            const bool goesOn = !mark.closing && mark.kind != MarkKind::Dropped;
            const bool isForgotten =
                !goesOn && (count > mostMarks || (mark.closing ? mark.closing->frame : mark.opening.frame) < frame);
            count -= isForgotten ? 1 : 0;
            return isForgotten;
        });
    }
    std::erase_if(lanes_, [](const auto& lane) { return lane.second.marks.empty(); });
}

} // namespace cuestack
