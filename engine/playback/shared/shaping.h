#pragma once

#include "engine/catalog/records.h"
#include "engine/playback/shared/own_values.h"

/// What parameters and space do to a sound.
namespace cuestack::playback {

/// The controller makes one for each parameter and keeps it while the engine lives. From then on it is the audio
/// thread's.
struct ParameterState {
    struct Rules {
        double min = 0;
        double max = 1;
        bool fromDistance = false;

        bool operator==(const Rules&) const = default;
    };

    Rules rules;
    double value = 0;
};

struct BoundCurve {
    const ParameterState* parameter = nullptr;
    Curve curve;
};

/// What a play passes on to its layers.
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

struct Shaping {
    // These add to the settings.
    double gainDb = 0;
    double pan = 0;
    double pitchSt = 0;
    std::optional<double> lowpassHz;
    double falloff = 1;

    bool operator==(const Shaping&) const = default;
};

Shaping shapingOfBus(std::span<const BoundCurve> curves) noexcept;
Shaping shapingOfPlay(const Cue& cue, std::span<const BoundCurve> curves, const Placement& placement,
                      const OwnValues& values, const Listener& listener) noexcept;

} // namespace cuestack::playback
