#pragma once

#include "engine/base/frames.h"
#include "engine/catalog/records.h"
#include "engine/playback/shared/sound_laws.h"

#include <memory>
#include <vector>

namespace cuestack::playback {

/// How far a play has got, for the parameters that move by themselves. A bus has the engine's age.
struct PlayAge {
    std::optional<Frames> sinceStart; ///< None before it starts.
    std::optional<Frames> sinceStop;
    std::uint64_t seed = 0;
};

/// A play holds a label by a number that no edit changes. This gives each number's place among the labels now. It is
/// null while the two are the same.
using LabelPlaces = std::shared_ptr<const std::vector<std::size_t>>;

/// The controller makes one for each parameter and keeps it while the engine lives. From then on it is the audio
/// thread's. Its movement is a function of the frame, so block size cannot change it.
struct ParameterState {
    /// In place of a fade's frames.
    static constexpr Frames atOwnRates = -1;

    struct Rules {
        double min = 0;
        double max = 1;
        bool fromDistance = false;
        bool hasLabels = false;
        // A frame's share of the rate. 0 is at once.
        double risePerFrame = 0;
        double fallPerFrame = 0;
        ParameterSource source = ParameterSource::Game;
        LfoShape lfoShape = LfoShape::Sine;
        double turnsPerFrame = 0;
        std::uint64_t seed = 0;
        Frames attackFrames = 0;
        Frames decayFrames = 0;
        double sustain = 1;
        Frames releaseFrames = 0;

        static Rules of(const Parameter& parameter);

        bool isModulator() const noexcept { return source != ParameterSource::Game; }
        bool followsTime() const noexcept { return isModulator() || risePerFrame > 0 || fallPerFrame > 0; }
        double clamped(double value) const noexcept { return std::clamp(value, min, max); }
        /// Where a value that left `from` for `to` has got after so many frames. A command's `fade` replaces the rates.
        double moved(double from, double to, Frames frames, Frames fade) const noexcept;
        /// How long it takes to get there.
        Frames framesToMove(double from, double to, Frames fade) const noexcept;
        /// For a modulator. Before a play starts it is in the middle of an LFO and at the top of an envelope, so that
        /// the play is judged by how loud it will be.
        double modulated(const PlayAge& age) const noexcept;

        bool operator==(const Rules&) const = default;
    };

    Rules rules;
    double value = 0; ///< Where it is heading.
    double from = 0;
    Frames since = -1; ///< When it left `from`. Below 0 it has never moved.
    LabelPlaces labelPlaces;
    Frames fade = atOwnRates;

    bool followsTime() const noexcept { return fade > 0 || rules.followsTime(); }
    Frames settledAt() const noexcept { return since + rules.framesToMove(from, value, fade); }
    /// What a play's own value stands for.
    double meaningOf(double own) const noexcept {
        if (!labelPlaces) return own;
        const double number = std::clamp(own, 0.0, static_cast<double>(labelPlaces->size() - 1));
        return static_cast<double>((*labelPlaces)[static_cast<std::size_t>(number)]);
    }
    double at(Frames now) const noexcept {
        return since < 0 ? rules.clamped(value) : rules.moved(from, value, now - since, fade);
    }
};

} // namespace cuestack::playback
