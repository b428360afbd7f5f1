#include "engine/dsp/reverb.h"

#include <numbers>

namespace cuestack {
namespace {

/// Primes from 19 to 77 ms, so that no two lines' echoes keep meeting. Even lines are the left's. Each is longer than
/// a quantum, which lets a quantum be read before any of it is written.
constexpr std::array<std::size_t, 16> lineFrames{907,  997,  1201, 1093, 1319, 1447, 1747, 1597,
                                                 1913, 2099, 2531, 2309, 2777, 3041, 3673, 3343};
constexpr std::array<std::array<std::size_t, 4>, 2> allpassFrames{{{67, 109, 179, 283}, {73, 113, 167, 271}}};

/// Mixes every row into every other, and multiplies their power by their number.
template <class Rows>
void hadamard(Rows& rows, int count) noexcept {
    for (std::size_t reach = 1; reach < rows.size(); reach *= 2)
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if ((row & reach) != 0) continue;
            for (int frame = 0; frame < count; ++frame) {
                const float other = rows[row + reach][frame];
                rows[row + reach][frame] = rows[row][frame] - other;
                rows[row][frame] += other;
            }
        }
}

} // namespace

Frames Reverb::Settings::tailFrames() const noexcept {
    return framesFromMs(predelayMs + 1.5 * decayMs) + static_cast<Frames>(std::ranges::max(lineFrames));
}

void Reverb::set(const std::optional<Settings>& settings, bool atOnce) noexcept {
    feed_.target = settings ? 1 : 0;
    dry_.target = settings ? settings->dry : 1;
    if (atOnce) {
        feed_.value = feed_.target;
        dry_.value = dry_.target;
    }
    if (!settings) return;

    const double cosine = std::cos(2 * std::numbers::pi * settings->dampingHz / outputRateHz);
    double meanPower = 0;
    for (std::size_t line = 0; line < lineCount; ++line) {
        const double gain = std::pow(0.001, static_cast<double>(lineFrames[line]) /
                                                static_cast<double>(framesFromMs(settings->decayMs)));
        // The pole of a low-pass that loses as much again at the damping frequency.
        const double half = (1 - gain * gain * cosine) / (1 - gain * gain);
        damping_[line] = static_cast<float>(half - std::sqrt(half * half - 1));
        feedback_[line] = static_cast<float>(gain / std::sqrt(lineCount));
        meanPower += gain * gain / lineCount;
    }
    inputGain_ = static_cast<float>(std::sqrt((1 - meanPower) * 2 / lineCount));
    predelayFrames_ = static_cast<std::size_t>(framesFromMs(settings->predelayMs));
    const Frames tailFrames = settings->tailFrames();
    if (framesToSilence_ > 0) framesToSilence_ += std::max<Frames>(tailFrames - tailFrames_, 0);
    tailFrames_ = tailFrames;
}

void Reverb::process(StereoBlock& block, int offset, int count) noexcept {
    std::array<Run, 2> wet;
    bool hasInput = false;
    for (int frame = 0; frame < count; ++frame) {
        const float feed = feed_.next() * inputGain_;
        const float dry = dry_.next();
        wet[0][frame] = feed * block.left[offset + frame];
        wet[1][frame] = feed * block.right[offset + frame];
        hasInput |= wet[0][frame] != 0 || wet[1][frame] != 0;
        block.left[offset + frame] *= dry;
        block.right[offset + frame] *= dry;
    }
    if (hasInput) framesToSilence_ = tailFrames_ + count;
    if (framesToSilence_ <= 0) return;

    diffuse(0, wet[0], count);
    diffuse(1, wet[1], count);
    circulate(wet, count);
    addSamples(block, wet[0].data(), wet[1].data(), offset, count, {});
    frame_ += count;
    framesToSilence_ -= count;
    if (framesToSilence_ <= 0) forget();
}

void Reverb::diffuse(std::size_t side, Run& samples, int count) noexcept {
    constexpr float diffusion = 0.6F;
    for (int frame = 0; frame < count; ++frame) {
        const std::size_t now = frame_ + frame;
        memory_.predelays[side][now] = samples[frame];
        float sample = memory_.predelays[side][now - predelayFrames_];
        for (std::size_t stage = 0; stage < allpassCount; ++stage) {
            auto& allpass = memory_.allpasses[side][stage];
            const float delayed = allpass[now - allpassFrames[side][stage]];
            allpass[now] = sample + diffusion * delayed;
            sample = delayed - diffusion * allpass[now];
        }
        samples[frame] = sample;
    }
}

void Reverb::circulate(std::array<Run, 2>& sides, int count) noexcept {
    const std::array<Run, 2> in = sides;
    sides = {};
    // A line at a time: the lines lie a multiple of 4 KiB apart, so reading across them thrashes one set of the cache.
    std::array<Run, lineCount> rows;
    for (std::size_t line = 0; line < lineCount; ++line) {
        memory_.lines[line].read(frame_ - lineFrames[line], std::span(rows[line]).first(count));
        // Mixed signs, or the lines would add up in phase at low frequencies.
        const float sign = line % 3 == 0 ? -1 : 1;
        for (int frame = 0; frame < count; ++frame) sides[line % 2][frame] += sign * rows[line][frame];
    }
    std::array<float, lineCount> damped = memory_.damped;
    for (int frame = 0; frame < count; ++frame)
        for (std::size_t line = 0; line < lineCount; ++line) {
            const float sample = rows[line][frame];
            damped[line] = sample + damping_[line] * (damped[line] - sample);
            rows[line][frame] = damped[line] * feedback_[line];
        }
    memory_.damped = damped;
    hadamard(rows, count);
    for (std::size_t line = 0; line < lineCount; ++line) {
        for (int frame = 0; frame < count; ++frame) rows[line][frame] += in[line % 2][frame];
        memory_.lines[line].write(frame_, std::span(rows[line]).first(count));
    }
}

/// A part at a time, since a whole new `Memory` would not fit on an audio thread's stack.
void Reverb::forget() noexcept {
    for (auto& predelay : memory_.predelays) predelay.samples.fill(0);
    for (auto& line : memory_.lines) line.samples.fill(0);
    memory_.allpasses = {};
    memory_.damped = {};
}

} // namespace cuestack
