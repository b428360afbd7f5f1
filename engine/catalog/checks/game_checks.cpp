#include "engine/catalog/checks/game_checks.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/score_flow.h"
#include "engine/catalog/queries/trigger_index.h"

#include <fmt/format.h>

#include <set>

namespace cuestack {
namespace {

class ScoreChecker {
public:
    ScoreChecker(const Catalog& catalog, CueSurvey& survey) : catalog_(catalog), survey_(survey) {}

    std::vector<Finding> run() {
        catalog_.scores.forEach([&](ScoreId id, const Score& score) {
            if (!calmest_ || score.priority > catalog_.scores[*calmest_].priority) calmest_ = id;
        });
        catalog_.scores.forEach([&](ScoreId id, const Score& score) {
            if (checkSteps(id, score)) checkFlow(id, score);
        });
        checkTempos();
        return std::move(findings_);
    }

private:
    void report(Severity severity, ScoreId id, std::optional<std::size_t> step, std::string message) {
        const Score& score = catalog_.scores[id];
        findings_.push_back({severity, id, step ? fmt::format("step {}", *step + 1) : "",
                             (step ? score.steps[*step].line : score.line).number, std::move(message)});
    }

    /// False when one is incomplete, and so the flow would mislead.
    bool checkSteps(ScoreId id, const Score& score) {
        const std::size_t before = findings_.size();
        for (std::size_t index = 0; index < score.steps.size(); ++index) {
            const ScoreStep& step = score.steps[index];
            if (step.takesCues() && step.cues.empty()) report(Severity::Error, id, index, "has no cue to play");
            if (step.kind == StepKind::Jump && targetOf(step, score.steps.size()) == score.steps.size())
                report(Severity::Error, id, index, fmt::format("must jump to a step from 1 to {}", score.steps.size()));
        }
        return findings_.size() == before;
    }

    /// Beats are those of the track that is cut in on, so the setting that is missing is on another score's cue.
    void checkTempos() {
        std::vector<ScoreId> waiters = catalog_.scores.ids();
        std::erase_if(waiters, [&](ScoreId id) {
            return catalog_.scores[id].sync != Sync::Beat && catalog_.scores[id].sync != Sync::Bar;
        });
        std::ranges::stable_sort(waiters, {}, [&](ScoreId id) { return catalog_.scores[id].priority; });
        std::set<CueId> named;
        catalog_.scores.forEach([&](ScoreId id, const Score& score) {
            const auto other = std::ranges::find_if(waiters, [&](ScoreId waiter) { return waiter != id; });
            if (other == waiters.end() || catalog_.scores[*other].priority > score.priority) return;
            const Score& waiter = catalog_.scores[*other];
            for (const ScoreStep& step : score.steps)
                for (const std::string& name : step.cues)
                    if (const std::optional<CueId> cue = survey_.nesting.find(name);
                        cue && named.insert(*cue).second && !survey_.ofCue(*cue).settings.tempoBpm)
                        findings_.push_back(
                            {Severity::Warning, *cue, "tempo_bpm", catalog_.cues[*cue].line.number,
                             fmt::format("has no Tempo, so the score {} cuts in on it at once, not on the next {}",
                                         inQuotes(waiter.name), waiter.sync == Sync::Bar ? "bar" : "beat")});
        });
    }

    bool alwaysLoops(const ScoreStep& step) const {
        return std::ranges::all_of(step.cues, [&](const std::string& name) {
            const std::optional<CueId> id = survey_.nesting.find(name);
            return id && survey_.loopingOf(survey_.ofCue(*id)).always;
        });
    }

    void checkFlow(ScoreId id, const Score& score) {
        // The steps after a loop still decide whether it hands over, though their tracks never come.
        const ScoreFlow written(score, [](const ScoreStep&) { return false; });
        const ScoreFlow heard(score, [&](const ScoreStep& step) { return alwaysLoops(step); });
        const ScoreFlow direct(score, [](const ScoreStep&) { return true; });
        std::optional<std::size_t> spinning;
        std::optional<std::size_t> unheard;
        std::optional<std::size_t> holding;
        bool plays = false;
        for (std::size_t index = score.steps.size(); index-- > 0;) {
            const ScoreStep& step = score.steps[index];
            if (written.spinsAt(index) && !spinning) spinning = index;
            if (!beginsTrack(step) || step.chancePercent == 0) continue;
            if (!heard.isReached[index]) unheard = index;
            if (heard.isReached[index] && !(alwaysLoops(step) ? direct : written).canHandOver[index + 1])
                holding = index;
            plays = plays || heard.isReached[index];
        }
        const Score& calmest = catalog_.scores[*calmest_];
        if (spinning)
            report(Severity::Error, id, spinning, "from here the score goes round without playing anything");
        else if (!plays)
            report(Severity::Warning, id, {}, "can never play a cue");
        else if (unheard)
            report(Severity::Warning, id, unheard,
                   written.isReached[*unheard] ? "never plays, since a cue before it loops"
                                               : "never plays, since no step leads to it");
        if (!spinning && holding && calmest.priority > score.priority)
            report(Severity::Warning, id, holding,
                   fmt::format("no offer or stop follows, so a calmer score such as {} never gets in",
                               inQuotes(calmest.name)));
    }

    const Catalog& catalog_;
    CueSurvey& survey_;
    std::optional<ScoreId> calmest_;
    std::vector<Finding> findings_;
};

/// Equal for two triggers that match the same.
std::string matchKeyOf(const Trigger& trigger, const EventValues& conditions) {
    std::string key = trigger.message ? (trigger.ignoreCase ? 'i' : 'm') + *trigger.message : 'e' + *trigger.event;
    for (const auto& [name, value] : conditions) (((key += '\0') += name) += '\0') += value;
    return key;
}

/// A later trigger that matches whenever this one does. Only the usual kinds are looked for, to keep it linear.
std::optional<TriggerId> overrulerOf(const Trigger& trigger, const std::unordered_map<std::string, TriggerId>& later) {
    const EventValues conditions = valuesOf(trigger.when);
    std::vector<EventValues> looser{{}, conditions};
    for (const auto& condition : conditions) {
        looser.push_back({condition});
        looser.emplace_back(conditions).erase(condition.first);
    }
    for (const EventValues& values : looser)
        if (const auto found = later.find(matchKeyOf(trigger, values)); found != later.end()) return found->second;
    for (const bool ignoreCase : {false, true})
        if (const auto found = later.find(matchKeyOf({.message = ".*", .ignoreCase = ignoreCase}, {}));
            trigger.message && found != later.end())
            return found->second;
    return std::nullopt;
}

std::optional<std::string> faultOfTrigger(const Trigger& trigger) {
    if (trigger.message && trigger.event) return R"(has both "message" and "event"; keep one)";
    if (!trigger.message && !trigger.event) return "has no message pattern and no event name";
    if (!trigger.message) return std::nullopt;
    if (!trigger.when.empty()) return R"(a message carries no values, so "when" is only for an event)";
    const std::optional<std::string> fault = faultOf(Pattern{*trigger.message, trigger.ignoreCase});
    return fault ? std::optional("bad pattern: " + *fault) : std::nullopt;
}

/// An event's name is matched exactly, so a slip in it is silent. `spellings` holds those seen, by their folded case.
std::optional<std::string> slipInEvent(const std::string& event,
                                       std::unordered_map<std::string, std::string>& spellings) {
    if (event.starts_with(' ') || event.ends_with(' '))
        return fmt::format("the event {} has a space at one end, which the game must send too", inQuotes(event));
    const std::string& other = spellings.try_emplace(foldCase(event), event).first->second;
    if (other == event) return std::nullopt;
    return fmt::format("{} and {} are different events, since letter case counts", inQuotes(event), inQuotes(other));
}

} // namespace

std::vector<Finding> checkScores(const Catalog& catalog, CueSurvey& survey) {
    return ScoreChecker(catalog, survey).run();
}

std::vector<Finding> checkTriggers(const Catalog& catalog) {
    std::vector<Finding> findings;
    std::unordered_map<std::string, TriggerId> later;
    std::unordered_map<std::string, std::string> spellings;
    for (std::size_t place = catalog.triggers.size(); place-- > 0;) {
        const auto id = static_cast<TriggerId>(place);
        const Trigger& trigger = catalog.triggers[id];
        if (std::optional<std::string> fault = faultOfTrigger(trigger)) {
            findings.push_back({Severity::Error, id, "", trigger.line.number, std::move(*fault)});
            continue;
        }
        if (std::optional<std::string> slip = trigger.event ? slipInEvent(*trigger.event, spellings) : std::nullopt)
            findings.push_back({Severity::Warning, id, "", trigger.line.number, std::move(*slip)});
        if (const std::optional<TriggerId> winner = overrulerOf(trigger, later))
            findings.push_back(
                {Severity::Warning, id, "", trigger.line.number,
                 fmt::format("never wins, since trigger {} matches too and the last match wins; move it below that one",
                             numberOf(*winner))});
        later.emplace(matchKeyOf(trigger, valuesOf(trigger.when)), id);
    }
    std::ranges::reverse(findings);
    return findings;
}

} // namespace cuestack
