#pragma once

#include "engine/playback/api/decision.h"
#include "engine/playback/shared/own_values.h"

/// What parameters and space do to a sound.
namespace cuestack::playback {

struct BoundCurve {
    const ParameterState* parameter = nullptr;
    Curve curve;
    std::size_t depth = 0; ///< Of the part that it is set on, whose start its LFO or envelope counts from.
};

/// Where a part lies in a blend, between its neighbours.
struct BoundBlend {
    const ParameterState* parameter = nullptr;
    std::optional<double> below;
    double at = 0;
    std::optional<double> above;
    std::size_t depth = 0;

    double gainAt(double value) const noexcept;
};

/// What a play passes on to its layers and its parts.
struct Placement {
    double gainDb = 0;
    std::optional<Position> position;
    std::optional<double> distance; ///< Beats the position's.
    GivenValues values;
    // A phrase's, which add to those of each note.
    double pan = 0;
    double pitchSt = 0;

    bool operator==(const Placement&) const = default;
};

struct Listener {
    Position position;
    Position right{1, 0, 0}; ///< Of length 1.
};

/// All outside a play that its sound depends on, besides the parameters and the buses.
struct World {
    Listener listener;
    Frames now = 0;
    std::uint64_t revision = 1; ///< Rises whenever a command may have changed a level.
};

/// When a play and the parts above it started, less the time that they were paused.
class StartTimes {
public:
    /// The parts above it have started, or else start with it.
    void start(std::size_t depth, Frames now) noexcept {
        for (std::size_t level = std::min(known_, depth); level <= depth; ++level) startedAt_[level] = now;
        known_ = depth + 1;
    }
    void stop(Frames now) noexcept { stoppedAt_ = now; }
    void postpone(Frames frames) noexcept {
        for (Frames& start : std::span(startedAt_).first(known_)) start += frames;
    }
    PlayAge ageAt(std::size_t depth, Frames now) const noexcept {
        return {depth < known_ ? std::optional(now - startedAt_[depth]) : std::nullopt,
                stoppedAt_ == never ? std::nullopt : std::optional(now - stoppedAt_), seed};
    }

    std::uint64_t seed = 0; ///< The same for all the parts of one play.

private:
    std::size_t known_ = 0;
    Frames stoppedAt_ = never;
    std::array<Frames, limits::partDepth + 1> startedAt_{};
};

/// What one play makes of the parameters on one frame.
struct Readings {
    const OwnValues& own;
    const StartTimes& times;
    Frames now = 0;
    std::optional<double> distance;
    double directionPan = 0;

    /// Within its range. Only the value and its source are filled in.
    PartChoice read(const ParameterState& parameter, std::size_t depth) const noexcept;
    /// Works out the distance and the direction. `offset` counts from the position, or with none from the listener.
    void locate(Space space, const Placement& placement, const std::optional<Position>& offset,
                const Listener& listener) noexcept;
};

struct Shaping {
    // These add to the settings.
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
    std::optional<double> lowpassHz;
    // These are factors.
    double falloff = 1;
    double blend = 1;

    bool operator==(const Shaping&) const = default;
};

Shaping shapingOfBus(std::span<const BoundCurve> curves, Frames now) noexcept;
Shaping shapingOfPlay(std::span<const Point> falloff, std::span<const BoundCurve> curves,
                      std::span<const BoundBlend> blends, const Readings& readings) noexcept;

} // namespace cuestack::playback
