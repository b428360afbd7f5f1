#include "models/scenarios/replay/play_log.h"

#include <algorithm>

namespace cuestack {
namespace {

constexpr std::size_t keptDecisions = 20'000;

} // namespace

bool isLoss(const Decision& decision) {
    return decision.event == Event::Drop || decision.event == Event::Steal || decision.event == Event::Missing ||
           (decision.event == Event::Virtual && decision.reason != Reason::BlendedOut);
}

bool isLossToSound(const Decision& decision) {
    return isLoss(decision) && decision.reason != Reason::Chance && decision.reason != Reason::Parent;
}

bool isSetback(const Decision& decision) {
    return isLoss(decision) || (decision.event == Event::Wait && decision.reason != Reason::LayersOnly);
}

bool isAside(const Decision& decision) {
    return decision.event == Event::Choose || decision.event == Event::Action || decision.event == Event::Stopping;
}

bool isRoutine(const Decision& decision) {
    if (!decision.partOf) return false;
    switch (decision.event) {
    case Event::Start: return startsWithoutVoice(decision);
    case Event::Wait: return decision.reason == Reason::Delay || decision.reason == Reason::Paused;
    case Event::Choose: return decision.reason == Reason::Drawn;
    case Event::Stop: return decision.reason != Reason::Switched && decision.reason != Reason::StreamLost;
    case Event::Action: return false;
    default: return !isLoss(decision) || decision.reason == Reason::Parent;
    }
}

bool startsWithoutVoice(const Decision& decision) {
    return decision.event == Event::Start && decision.file.empty();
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
    std::unordered_set<std::uint64_t> kept;
    for (const Decision& decision : decisions_) {
        if (decision.frame >= keptFrom || !closesPlay(decision.event)) continue;
        closed.insert(decision.play);
        if (decision.layerOf == 0) continue;
        std::vector<PlayKey::Below>& below = forgotten_[decision.layerOf];
        const auto alike = std::ranges::find_if(below, [&](const auto& any) { return any.fits(decision); });
        ++(alike == below.end() ? below.emplace_back(PlayKey::Below{decision.cue, decision.partOf}) : *alike).rank;
    }
    std::erase_if(decisions_, [&](const Decision& decision) {
        // An action may land long after its play has closed.
        return closed.contains(decision.play) || (decision.event == Event::Action && decision.frame < keptFrom);
    });
    for (const Decision& decision : decisions_) kept.insert(decision.play);
    std::erase_if(forgotten_, [&](const auto& entry) { return !kept.contains(entry.first); });
    forgetsAt_ = 2 * decisions_.size();
}

const Decision* PlayLog::find(const Decision& decision) const {
    const auto sameFrame = std::ranges::equal_range(decisions_, decision.frame, {}, &Decision::frame);
    const auto found = std::ranges::find(sameFrame, decision);
    return found == sameFrame.end() ? nullptr : &*found;
}

const Decision* PlayLog::causeOf(const Decision* logged) const {
    const Decision* cause = logged;
    const auto sameFrame = std::ranges::equal_range(decisions_, logged->frame, {}, &Decision::frame);
    // A layer outlives its parent, so one between them may have closed before.
    for (const Decision* below = logged; cause->reason == Reason::Parent && below->standing.parent != 0;) {
        const std::uint64_t parent = below->standing.parent;
        const auto loss =
            std::ranges::find_if(sameFrame, [&](const Decision& any) { return any.play == parent && isLoss(any); });
        const auto above = loss != sameFrame.end() ? loss : std::ranges::find(decisions_, parent, &Decision::play);
        if (above == decisions_.end()) break;
        below = &*above;
        if (loss != sameFrame.end()) cause = below;
    }
    return cause->reason == Reason::Parent ? logged : cause;
}

PlayKey PlayLog::keyOf(const Decision& logged) const {
    const auto root =
        std::ranges::find(decisions_, logged.layerOf != 0 ? logged.layerOf : logged.play, &Decision::play);
    const Decision& first = root == decisions_.end() ? logged : *root;
    PlayKey key{.frame = first.frame, .cue = first.cue, .emitter = first.emitter};
    AlikePlays alike(key);
    for (const Decision& decision : decisions_) alike.add(decision);
    key.rank = std::distance(alike.numbers().begin(), alike.numbers().lower_bound(first.play));
    if (first.play == logged.play) return key;

    key.below = {logged.cue, logged.partOf};
    std::unordered_set<std::uint64_t> earlier;
    for (const Decision& decision : decisions_)
        if (decision.layerOf == first.play && decision.play < logged.play && key.below->fits(decision))
            earlier.insert(decision.play);
    key.below->rank = earlier.size();
    if (const auto forgotten = forgotten_.find(first.play); forgotten != forgotten_.end())
        for (const PlayKey::Below& below : forgotten->second) key.below->rank += below.fits(logged) ? below.rank : 0;
    return key;
}

} // namespace cuestack
