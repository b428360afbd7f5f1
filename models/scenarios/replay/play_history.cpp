#include "models/scenarios/replay/play_history.h"

#include <algorithm>
#include <map>

namespace cuestack {

PlayHistory historyOf(const PlayKey& play, const Replay& replay, MediaCache& media, const Progress& progress) {
    AlikePlays candidates(play);
    const std::set<std::uint64_t>& alike = candidates.numbers();
    // By the play that was asked for, and then by their own numbers.
    std::map<std::uint64_t, std::map<std::uint64_t, PlayHistory>> histories;
    bool isPastItsFrame = false;
    const auto onDecision = [&](const Decision& decision) {
        isPastItsFrame = decision.frame > play.frame;
        candidates.add(decision);
        const bool fits = play.below ? play.below->fits(decision) : decision.layerOf == 0;
        const std::uint64_t asked = play.below ? decision.layerOf : decision.play;
        // A layer may be refused before the play that brought it has logged anything.
        if (fits && !isAside(decision) && (decision.frame == play.frame || alike.contains(asked)))
            histories[asked][decision.play].push_back(decision);
    };
    const auto found = [&] {
        if (play.rank >= alike.size()) return PlayHistory();
        const auto& plays = histories[*std::next(alike.begin(), static_cast<std::ptrdiff_t>(play.rank))];
        const auto rank = static_cast<std::ptrdiff_t>(play.below ? play.below->rank : 0);
        return rank < std::ssize(plays) ? std::next(plays.begin(), rank)->second : PlayHistory();
    };
    const auto isUndecided = [&] {
        if (!isPastItsFrame) return true;
        const PlayHistory history = found();
        return play.rank < alike.size() && (history.empty() || !closesPlay(history.back().event));
    };
    replay.run(media, {.onDecision = onDecision,
                       .keepsGoing = [&] { return !progress.isCancelled() && isUndecided(); },
                       .silent = true});
    return found();
}

} // namespace cuestack
