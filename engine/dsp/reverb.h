#pragma once

#include "engine/dsp/block.h"
#include "engine/dsp/slew.h"

#include <algorithm>
#include <optional>
#include <span>

namespace cuestack {

/// A feedback network of sixteen delay lines, behind a pre-delay and four all-passes a side. Undamped, it gives noise
/// back at the power that it came in with, whatever the decay. Large, so it lives on the heap.
class Reverb {
public:
    struct Settings {
        double decayMs = 1000; ///< To fall 60 dB, at low frequencies.
        double predelayMs = 0;
        double dampingHz = 6000; ///< Where the decay takes half as long.
        float dry = 0;

        /// From the last sound in until the tail is 90 dB down, where it is cut.
        Frames tailFrames() const noexcept;
    };

    /// With no settings it takes no more sound in, and lets all pass while its tail rings out.
    void set(const std::optional<Settings>& settings, bool atOnce) noexcept;

    bool isOn() const noexcept { return feed_.target > 0 || rings(); }
    bool rings() const noexcept { return framesToSilence_ > 0 || feed_.isMoving() || dry_.isMoving(); }
    void process(StereoBlock& block, int offset, int count) noexcept;

private:
    static constexpr std::size_t lineCount = 16;
    static constexpr std::size_t allpassCount = 4;
    using Run = std::array<float, quantumFrames>;

    /// Indexed by a count of frames that only rises.
    template <std::size_t size>
    struct Ring {
        float& operator[](std::size_t frame) noexcept { return samples[frame % size]; }
        void read(std::size_t frame, std::span<float> to) const noexcept {
            const std::size_t beforeWrap = std::min(to.size(), size - frame % size);
            std::copy_n(samples.begin() + frame % size, beforeWrap, to.begin());
            std::copy_n(samples.begin(), to.size() - beforeWrap, to.begin() + beforeWrap);
        }
        void write(std::size_t frame, std::span<const float> from) noexcept {
            const std::size_t beforeWrap = std::min(from.size(), size - frame % size);
            std::copy_n(from.begin(), beforeWrap, samples.begin() + frame % size);
            std::copy(from.begin() + beforeWrap, from.end(), samples.begin());
        }

        std::array<float, size> samples{};
    };
    struct Memory {
        std::array<Ring<16384>, 2> predelays;
        std::array<std::array<Ring<512>, allpassCount>, 2> allpasses;
        std::array<Ring<4096>, lineCount> lines;
        std::array<float, lineCount> damped{};
    };

    void diffuse(std::size_t side, Run& samples, int count) noexcept;
    /// Turns each side's input into its output.
    void circulate(std::array<Run, 2>& sides, int count) noexcept;
    void forget() noexcept;

    Memory memory_;
    std::array<float, lineCount> feedback_{};
    std::array<float, lineCount> damping_{};
    float inputGain_ = 0;
    std::size_t predelayFrames_ = 0;
    std::size_t frame_ = 0;
    Frames tailFrames_ = 0;
    Frames framesToSilence_ = 0;
    Slew feed_;
    Slew dry_{1, 1};
};

} // namespace cuestack
