#include "engine/devices/pumped_output.h"

namespace cuestack {

PumpedOutput::PumpedOutput(StandIn& standIn)
    : standIn_(standIn), gate_([&standIn](std::span<StereoFrame> out) { standIn.pull(out); }) {}

void PumpedOutput::choose(const std::optional<OutputChoice>& choice) {
    isSilent_ = choice.has_value();
}

void PumpedOutput::pump(OutputClock::time_point now) {
    // A game that was stopped, or held up for one long frame, has not stopped taking its sound.
    constexpr OutputMs longestCountedWait(100);

    const OutputClock::time_point last = lastPump_.value_or(now);
    if (!isSilent_ || !lastPump_) nullOutput_.startAt(now);
    lastPump_ = now;
    nullOutput_.forgiveGap(last, now);
    NullOutput::render(gate_, nullOutput_.takeDue(now));
    standIn_.look(now - last, std::min<OutputMs>(now - last, longestCountedWait));
}

std::optional<LiveStatistics> PumpedOutput::statistics() const {
    if (!isSilent_) return std::nullopt;
    return LiveStatistics{{.state = OutputStatus::State::Silent}, gate_.statistics()};
}

} // namespace cuestack
