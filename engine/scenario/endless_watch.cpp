#include "engine/scenario/endless_watch.h"

#include <map>

namespace cuestack {

void EndlessWatch::add(const Decision& decision, bool isSettled) {
    if (decision.play == 0 || decision.event == Event::Action) return;
    if (decision.partOf && !open_.contains(decision.play))
        if (const auto above = open_.find(decision.standing.parent); above != open_.end()) {
            Open& parent = above->second;
            if (!isSettled) parent.begunParts.clear();
            const bool isAgain = isSettled && !parent.begunParts.insert(decision.partOf->path).second;
            parent.repeats = isSettled && !parent.isSwitch && !parent.stoppedAt && (parent.repeats || isAgain);
        }
    if (closesPlay(decision.event)) {
        open_.erase(decision.play);
        return;
    }
    const auto [entry, isNew] = open_.try_emplace(decision.play);
    Open& play = entry->second;
    if (isNew)
        play = {decision.cue, decision.layerOf != 0 ? decision.layerOf : decision.play, decision.standing.parent,
                decision.frame};
    play.isDelayed = decision.reason == Reason::Delay;
    play.hasParts = play.hasParts || (decision.event == Event::Start && decision.file.empty());
    play.isSwitch = play.isSwitch || (decision.event == Event::Choose && decision.reason != Reason::Drawn);
    if (decision.event != Event::Stopping) return;
    play.stoppedAt = play.stoppedAt.value_or(decision.frame);
    play.repeats = false;
}

/// A tail, which begins once the stop has come, is not.
bool EndlessWatch::isFinishing(const Open& play) const {
    if (play.stoppedAt) return true;
    for (auto above = open_.find(play.parent); above != open_.end(); above = open_.find(above->second.parent))
        if (above->second.stoppedAt > play.openedAt) return true;
    return false;
}

std::optional<std::string> EndlessWatch::endlessCue(std::span<const EngineStatus::Voice> voices) const {
    // By the play that was asked for.
    std::map<std::uint64_t, std::string> endless;
    for (const auto& [number, play] : open_)
        if (play.repeats && !isFinishing(play)) endless.emplace(play.asked, play.cue);
    const std::map<std::uint64_t, std::string> repeating = endless;
    for (const EngineStatus::Voice& voice : voices) {
        const auto found = open_.find(voice.play);
        if (found == open_.end()) continue;
        const Open& play = found->second;
        if (voice.loops && !isFinishing(play))
            endless.emplace(play.asked, play.cue);
        else if (!repeating.contains(play.asked))
            return std::nullopt;
    }
    for (const auto& [number, play] : open_)
        if ((play.isDelayed && !repeating.contains(play.asked)) || (play.hasParts && !endless.contains(play.asked)))
            return std::nullopt;
    return endless.empty() ? std::nullopt : std::optional(endless.begin()->second);
}

} // namespace cuestack
