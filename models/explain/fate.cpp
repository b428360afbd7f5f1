#include "models/explain/fate.h"

#include <map>

namespace cuestack {

Fate fateOf(const PlayKey& play, const Scene& scene, MediaCache& media, const KeepsGoing& keepsGoing) {
    AlikePlays candidates(play);
    const std::set<std::uint64_t>& alike = candidates.numbers();
    std::map<std::uint64_t, Fate> fates;
    bool isPastItsFrame = false;
    const auto onDecision = [&](const Decision& decision) {
        isPastItsFrame = decision.frame > play.frame;
        candidates.add(decision);
        // A layer may be refused before the play that brought it has logged anything.
        if (decision.frame == play.frame || alike.contains(decision.play - play.layer))
            fates[decision.play].push_back(decision);
    };
    const auto found = [&] {
        return play.rank < alike.size()
                   ? fates[*std::next(alike.begin(), static_cast<std::ptrdiff_t>(play.rank)) + play.layer]
                   : Fate();
    };
    const auto isUndecided = [&] {
        if (!isPastItsFrame) return true;
        const Fate fate = found();
        return play.rank < alike.size() && (fate.empty() || !closesPlay(fate.back().event));
    };
    scene.replay(
        media, {.onDecision = onDecision, .keepsGoing = [&] { return keepsGoing() && isUndecided(); }, .silent = true});
    return found();
}

} // namespace cuestack
