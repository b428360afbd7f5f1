#include "models/scenarios/replay/holders.h"

#include <algorithm>
#include <map>

namespace cuestack {
namespace {

struct Held {
    const Decision* first = nullptr;
    const Decision* turn = nullptr; ///< The decision with which it left its stack's queue.
    bool hasVoice = false;
    bool needsNoVoice = false;
    bool isOpen = true;
    bool wasAdmitted = false;
};

bool isQueued(const Decision& decision) {
    return decision.event == Event::Wait && (decision.reason == Reason::Turn || decision.reason == Reason::StackFull);
}

/// Every other play, as it stood when this was decided.
std::map<std::uint64_t, Held> playsBefore(const Decision& logged, const PlayLog& log) {
    std::map<std::uint64_t, Held> plays;
    for (const Decision& decision : log.decisions()) {
        if (decision.frame > logged.frame) break;
        if (decision.play == logged.play || decision.play == logged.by || isAside(decision)) continue;
        const std::uint64_t admission = decision.standing.admission;
        const bool wasAdmitted = admission != 0 && admission <= logged.standing.admissions;
        // A play that is admitted logs nothing until the frame's commands are over, while a refusal is logged at once.
        if (&decision > &logged && !wasAdmitted) continue;
        Held& held = plays.try_emplace(decision.play, Held{&decision}).first->second;
        held.wasAdmitted = wasAdmitted;
        if (&decision > &logged) continue;
        held.isOpen = !closesPlay(decision.event);
        if (!held.turn && !isQueued(decision)) held.turn = &decision;
        if (beginsToSound(decision.event)) held.hasVoice = true;
        if (startsWithoutVoice(decision)) held.needsNoVoice = true;
        if (decision.event == Event::Virtual) held.hasVoice = false;
    }
    return plays;
}

bool standsInTheWay(const Held& held, const Decision& logged, Reason reason, bool waits) {
    const Decision& play = *held.first;
    const bool sharesStack = held.wasAdmitted && play.stack == logged.stack;
    const bool sharesCue =
        held.wasAdmitted && play.cueId == logged.cueId && play.cue == logged.cue && play.writtenAt == logged.writtenAt;
    switch (reason) {
    case Reason::StackFull: return held.isOpen && sharesStack && (!waits || held.turn);
    case Reason::Turn: return held.isOpen && sharesStack && held.turn;
    case Reason::CueLimit: return held.isOpen && sharesCue;
    case Reason::OwnerLimit: return held.isOpen && sharesCue && play.standing.owner == logged.standing.owner;
    case Reason::NoVoice: return held.isOpen && held.hasVoice && !held.needsNoVoice;
    case Reason::LogicalFull: return held.isOpen;
    case Reason::NotLoudest: return held.isOpen && held.hasVoice && sharesStack && !play.emitter.empty();
    case Reason::Cooldown: return sharesCue;
    case Reason::Merged: return sharesStack && sharesCue && play.standing.clip == logged.standing.clip;
    default: return false;
    }
}

} // namespace

std::vector<const Decision*> holdersOf(const Decision& logged, const PlayLog& log) {
    const Reason reason = reasonBehind(logged, log);
    const bool waits = logged.event == Event::Wait || logged.reason == Reason::Expired;
    std::vector<Held> held;
    for (const auto& [number, play] : playsBefore(logged, log))
        if (standsInTheWay(play, logged, reason, waits)) held.push_back(play);
    std::ranges::stable_sort(held, {}, [](const Held& play) { return play.first->frame; });
    // Nothing gets a turn behind a play that holds the stack, so that one is the last to have had its own.
    if (reason == Reason::Turn) std::ranges::sort(held, {}, &Held::turn);
    if (!held.empty() && (reason == Reason::Turn || reason == Reason::Cooldown || reason == Reason::Merged))
        held = {held.back()};
    std::vector<const Decision*> holders;
    std::ranges::transform(held, std::back_inserter(holders), &Held::first);
    return holders;
}

Reason reasonBehind(const Decision& logged, const PlayLog& log) {
    Reason reason = logged.reason;
    if (reason == Reason::Expired)
        for (const Decision& decision : std::span(log.decisions().data(), &logged))
            if (decision.play == logged.play && decision.event == Event::Wait) reason = decision.reason;
    return reason;
}

} // namespace cuestack
