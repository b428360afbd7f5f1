#pragma once

#include "tests/support/rig.h"

namespace cuestack::test {

inline ScoreStep playing(const std::string& cue, int chancePercent = 100) {
    return {.chancePercent = chancePercent, .cues = {cue}};
}

inline ScoreStep jumpTo(int step, int chancePercent = 100) {
    return {.kind = StepKind::Jump, .chancePercent = chancePercent, .to = step};
}

inline ScoreStep offer() {
    return {.kind = StepKind::Offer};
}

/// Each as `FRAME CUE`.
inline QStringList startsOf(const Rig& rig) {
    QStringList starts;
    for (const Decision& start : rig.decisionsOf(Event::Start))
        starts += QString("%1 %2").arg(start.frame).arg(start.cue.c_str());
    return starts;
}

/// The lines that concern no play, each as `FRAME EVENT SCORE REASON`.
inline QStringList scoreLogOf(const Rig& rig) {
    QStringList lines;
    for (const Decision& line : rig.decisions)
        if (line.play == 0)
            lines += QString("%1 %2 %3 %4")
                         .arg(line.frame)
                         .arg(nameOf(line.event), line.origin.score.c_str(), nameOf(line.reason));
    return lines;
}

} // namespace cuestack::test
