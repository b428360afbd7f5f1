#include "models/scenarios/replay/play_history.h"

#include <map>

namespace cuestack {

PlayHistory historyOf(const PlayKey& play, const Replay& replay, MediaCache& media, const Progress& progress) {
    AlikePlays candidates(play);
    const std::set<std::uint64_t>& alike = candidates.numbers();
    std::map<std::uint64_t, PlayHistory> histories;
    bool isPastItsFrame = false;
    const auto onDecision = [&](const Decision& decision) {
        isPastItsFrame = decision.frame > play.frame;
        candidates.add(decision);
        // A layer may be refused before the play that brought it has logged anything.
        if (decision.frame == play.frame || alike.contains(decision.play - play.layer))
            histories[decision.play].push_back(decision);
    };
    const auto found = [&] {
        return play.rank < alike.size()
                   ? histories[*std::next(alike.begin(), static_cast<std::ptrdiff_t>(play.rank)) + play.layer]
                   : PlayHistory();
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
