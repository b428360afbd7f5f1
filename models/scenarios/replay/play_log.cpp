#include "models/scenarios/replay/play_log.h"

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::size_t keptDecisions = 20'000;

} // namespace

bool isLoss(const Decision& decision) {
    return decision.event == Event::Drop || decision.event == Event::Steal || decision.event == Event::Missing ||
           decision.event == Event::Virtual;
}

bool isSetback(const Decision& decision) {
    return isLoss(decision) || (decision.event == Event::Wait && decision.reason != Reason::LayersOnly);
}

void AlikePlays::add(const Decision& decision) {
    if (decision.layerOf != 0 || decision.cue != key_.cue || decision.emitter != key_.emitter) return;
    if (decision.frame < key_.frame)
        older_.insert(decision.play);
    else if (decision.frame == key_.frame && !older_.contains(decision.play))
        alike_.insert(decision.play);
}

void PlayLog::add(const Decision& decision) {
    if (decision.play == 0) return;
    if (decisions_.size() >= std::max(forgetsAt_, 2 * keptDecisions)) forgetOld();
    decisions_.push_back(decision);
}

/// Whole plays go, and those that closed on one frame go together.
void PlayLog::forgetOld() {
    const Frames keptFrom = decisions_[decisions_.size() - keptDecisions].frame;
    std::unordered_set<std::uint64_t> closed;
    for (const Decision& decision : decisions_)
        if (decision.frame < keptFrom && closesPlay(decision.event)) closed.insert(decision.play);
    std::erase_if(decisions_, [&](const Decision& decision) { return closed.contains(decision.play); });
    forgetsAt_ = 2 * decisions_.size();
}

const Decision* PlayLog::find(const Decision& decision) const {
    const auto sameFrame = std::ranges::equal_range(decisions_, decision.frame, {}, &Decision::frame);
    const auto found = std::ranges::find(sameFrame, decision);
    return found == sameFrame.end() ? nullptr : &*found;
}

const Decision* PlayLog::causeOf(const Decision* logged) const {
    const Decision* cause = logged;
    if (logged->reason != Reason::Parent) return cause;
    for (const Decision& earlier : std::span(decisions_.data(), logged)) {
        const bool isAbove = earlier.play < logged->play && logged->play <= earlier.play + earlier.standing.descendants;
        if (isAbove && earlier.frame == logged->frame && isLoss(earlier) && earlier.reason != Reason::Parent)
            cause = &earlier;
    }
    return cause;
}

PlayKey PlayLog::keyOf(const Decision& logged) const {
    const auto root =
        std::ranges::find(decisions_, logged.layerOf != 0 ? logged.layerOf : logged.play, &Decision::play);
    const Decision& first = root == decisions_.end() ? logged : *root;
    PlayKey key{.frame = first.frame, .cue = first.cue, .emitter = first.emitter, .layer = logged.play - first.play};
    AlikePlays alike(key);
    for (const Decision& decision : decisions_) alike.add(decision);
    key.rank = std::distance(alike.numbers().begin(), alike.numbers().lower_bound(first.play));
    return key;
}

} // namespace cuestack
