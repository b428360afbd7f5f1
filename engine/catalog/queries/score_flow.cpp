#include "engine/catalog/queries/score_flow.h"

namespace cuestack {
namespace {

using StepLinks = std::vector<std::vector<std::size_t>>;

std::vector<bool> reachedFrom(std::vector<std::size_t> open, const StepLinks& links) {
    std::vector<bool> isReached(links.size());
    while (!open.empty()) {
        const std::size_t step = open.back();
        open.pop_back();
        if (isReached[step]) continue;
        isReached[step] = true;
        open.insert(open.end(), links[step].begin(), links[step].end());
    }
    return isReached;
}

} // namespace

ScoreFlow::ScoreFlow(const Score& score, const std::function<bool(const ScoreStep&)>& holds) {
    const std::size_t end = score.steps.size();
    StepLinks forward(end + 1);
    StepLinks backward(end + 1);
    std::vector<std::size_t> tracks;
    std::vector<std::size_t> offers{end};
    const auto link = [&](std::size_t from, std::size_t to) {
        forward[from].push_back(to);
        backward[to].push_back(from);
    };
    for (std::size_t index = 0; index < end; ++index) {
        const ScoreStep& step = score.steps[index];
        if (step.chancePercent < 100) link(index, index + 1);
        if (step.chancePercent == 0) continue;
        if (beginsTrack(step)) tracks.push_back(index);
        if (step.kind == StepKind::Offer) offers.push_back(index);
        if (step.kind == StepKind::Jump)
            link(index, targetOf(step, end));
        else if (step.kind == StepKind::Stop)
            link(index, end);
        else if (!beginsTrack(step) || !holds(step))
            link(index, index + 1);
    }
    isReached = reachedFrom(score.randomStart && !tracks.empty() ? tracks : std::vector<std::size_t>{0}, forward);
    canPlay = reachedFrom(tracks, backward);
    canStop = reachedFrom({end}, backward);
    canHandOver = reachedFrom(offers, backward);
}

} // namespace cuestack
