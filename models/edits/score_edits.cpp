#include "models/edits/score_edits.h"

#include "models/edits/record_edits.h"

#include <numeric>
#include <set>

namespace cuestack {
namespace {

std::vector<std::size_t> everyStepOf(const Score& score) {
    std::vector<std::size_t> indexes(score.steps.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    return indexes;
}

} // namespace

ScoreId addScore(Catalog& draft, const std::string& wantedName, const std::vector<std::string>& cues) {
    Score score{.name = wantedName};
    for (const std::string& cue : cues)
        score.steps.insert(score.steps.end(), {{.cues = {cue}}, {.kind = StepKind::Offer}});
    if (!cues.empty()) score.steps.push_back({.kind = StepKind::Jump, .to = 1});
    return addRecord(draft, std::move(score));
}

void insertSteps(Score& score, std::size_t before, const std::vector<ScoreStep>& steps) {
    score.steps.insert(score.steps.end(), steps.begin(), steps.end());
    std::vector<std::size_t> order = everyStepOf(score);
    std::rotate(order.begin() + static_cast<std::ptrdiff_t>(before), order.end() - std::ssize(steps), order.end());
    rearrange(score.steps, order);
}

void removeSteps(Score& score, const std::vector<std::size_t>& indexes) {
    std::vector<std::size_t> kept = everyStepOf(score);
    const std::set<std::size_t> gone(indexes.begin(), indexes.end());
    std::erase_if(kept, [&](std::size_t index) { return gone.contains(index); });
    rearrange(score.steps, kept);
}

void swapSteps(Score& score, std::size_t a, std::size_t b) {
    std::vector<std::size_t> order = everyStepOf(score);
    std::swap(order.at(a), order.at(b));
    rearrange(score.steps, order);
}

void setStepField(Score& score, std::size_t index, const Field<ScoreStep>& field, const Entry& entry) {
    ScoreStep& step = score.steps.at(index);
    setField(step, field, entry);
    if (step.kind != StepKind::Pick)
        step.cues.resize(std::min<std::size_t>(step.cues.size(), step.takesCues() ? 1 : 0));
    step.to = step.kind == StepKind::Jump ? std::optional(step.to.value_or(1)) : std::nullopt;
    if (field.key == std::string_view("to") && std::cmp_greater(step.to.value_or(0), score.steps.size()))
        throw EditRefused(QObject::tr("A jump must go to a step from 1 to %1.").arg(score.steps.size()));
}

void setStepCues(ScoreStep& step, std::vector<std::string> cues) {
    if (cues.size() > 1) step.kind = StepKind::Pick;
    step.cues = std::move(cues);
}

} // namespace cuestack
