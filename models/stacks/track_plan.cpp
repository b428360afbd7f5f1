#include "models/stacks/track_plan.h"

#include "engine/catalog/queries/play_order.h"
#include "models/settings/ancestry.h"

namespace cuestack {

TargetProblems targetProblemsIn(const Problems& problems) {
    TargetProblems found;
    for (const Problem& problem : problems)
        if (std::holds_alternative<StackId>(problem.subject) &&
            (problem.kind == ProblemKind::MissingSound || problem.kind == ProblemKind::BadSound))
            found.try_emplace(problem.value, problem);
    return found;
}

std::vector<TrackPlan> planTracks(const Catalog& catalog, const NameIndex& names, const Inheritance& inheritance,
                                  const Stack& stack, const TargetProblems& problems) {
    const std::vector<BankId> openBanks = banksOpenAtStart(catalog);
    const std::vector<BankId> allBanks = banksOpenFirst(catalog);
    const Field<Cue>& priority = fieldOf<Cue>("priority");
    const Cue plainFile;
    std::vector<TrackPlan> plans;
    Stack found{.limit = stack.limit, .whenFull = stack.whenFull};
    std::vector<std::size_t> placeInStack;
    for (const Track& track : stack.tracks) {
        TrackPlan plan{.cue = names.find(track.target, openBanks)};
        if (!plan.cue) {
            plan.cue = names.find(track.target, allBanks);
            if (plan.cue)
                plan.outcome = TrackPlan::Outcome::BankClosed;
            else if (problems.contains(track.target))
                plan.outcome = TrackPlan::Outcome::Missing;
        }
        const Cue& cue = plan.cue ? catalog.cues[*plan.cue] : plainFile;
        plan.priority = track.priority.value_or(holderOf(priority, cue, inheritance.passedDownBy(cue.folder)).priority);
        if (plan.outcome == TrackPlan::Outcome::OverLimit) {
            found.tracks.push_back({.target = track.target, .priority = plan.priority});
            placeInStack.push_back(plans.size());
        }
        plans.push_back(plan);
    }
    std::size_t turn = 0;
    for (const std::size_t index : playOrder(catalog, names, found)) {
        plans[placeInStack[index]].outcome = TrackPlan::Outcome::Plays;
        plans[placeInStack[index]].turn = ++turn;
    }
    return plans;
}

} // namespace cuestack
