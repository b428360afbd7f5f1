#pragma once

#include "engine/catalog/records.h"
#include "engine/commands/commands.h"
#include "engine/playback/api/decision.h"

#include <set>

namespace cuestack::test {

/// Replays a log. Empty when it is in order, each play closed once, and the voices never passed their limits.
inline std::string faultInLog(const std::vector<Decision>& decisions, const VoiceLimits& voices) {
    std::set<std::uint64_t> held;
    std::set<std::uint64_t> started;
    std::set<std::uint64_t> sounding;
    std::set<std::uint64_t> closed;
    Frames frame = 0;
    for (const Decision& decision : decisions) {
        const auto fault = [&](const char* what) { return what + toJsonLine(decision); };
        const std::uint64_t play = decision.play;
        if (std::exchange(frame, decision.frame) > decision.frame) return fault("out of order: ");
        if (play == 0) continue;
        if (closed.contains(play)) return fault("after its close: ");
        if (closesPlay(decision.event)) {
            if (decision.event == Event::End && !held.contains(play) && decision.reason == Reason::None)
                return fault("never started: ");
            held.erase(play);
            sounding.erase(play);
            closed.insert(play);
            continue;
        }
        held.insert(play);
        if (decision.event == Event::Start && !started.insert(play).second) return fault("started twice: ");
        if ((decision.event == Event::Start && !decision.file.empty()) || decision.event == Event::Real)
            sounding.insert(play);
        if (decision.event == Event::Virtual || decision.event == Event::Wait || decision.reason == Reason::Tail ||
            decision.reason == Reason::LoopEnd)
            sounding.erase(play);
        if (std::ssize(held) > voices.logical || std::ssize(sounding) > voices.physical) return fault("past a limit: ");
    }
    if (!held.empty()) return "a play never closed";
    // The numbers that commands take run on without a gap.
    for (const std::uint64_t play : closed)
        if (play != 1 && play < firstOwnPlayNumber && !closed.contains(play - 1)) return "a play is not in the log";
    return "";
}

} // namespace cuestack::test
