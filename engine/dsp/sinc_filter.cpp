#include "engine/dsp/sinc_filter.h"

#include "engine/base/frames.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace cuestack {
namespace {

// Frequencies here are in cycles per frame. tests/engine/mix/resampler_quality_test.cpp holds the results.

constexpr double kaiserBeta = 8.6;
/// Divided by the taps, how far below its cutoff a filter is within 0.1 dB, and how far above it is 60 dB down.
constexpr double passMargin = 1.85;
constexpr double stopMargin = 2.55;

/// In the output: 15 kHz two semitones up must pass, and what would fold back below 20 kHz must not.
constexpr double passEdge = 16840.0 / outputRateHz;
constexpr double stopEdge = (outputRateHz - 20000.0) / outputRateHz;

/// Between these steps nothing that a clip can hold folds back below 20 kHz, so the shortest filter serves.
constexpr double slowestShortStep = 0.8;
constexpr double fastestShortStep = stopEdge / 0.5;
/// Faster steps share a filter for each quarter of an octave.
constexpr double bandRatio = 1.191;
/// Interpolating between this many phases per output frame adds noise about 100 dB down.
constexpr int phasesPerFrame = 128;

/// std::cyl_bessel_i is missing from libc++, and several times slower than this series.
double besselI0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-9 * sum; ++k) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/// Scaled to sum to 1, so that a constant passes unchanged at every phase.
std::vector<double> weightsAt(const SincFilter& filter, double cutoff, double fraction) {
    std::vector<double> weights(filter.taps);
    for (int tap = 0; tap < filter.taps; ++tap) {
        const double distance = tap - filter.framesBehind() - fraction;
        weights[tap] = windowedSinc(distance, cutoff, filter.framesAhead(), kaiserBeta);
    }
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= sum;
    return weights;
}

SincFilter designFilter(int taps, int phases, double cutoff) {
    SincFilter filter{.taps = taps, .phases = phases};
    std::vector<double> weights = weightsAt(filter, cutoff, 0);
    for (int phase = 0; phase <= phases; ++phase) {
        std::vector<double> next = weightsAt(filter, cutoff, std::min(1.0, (phase + 1.0) / phases));
        for (int tap = 0; tap < taps; ++tap) {
            const int lane = tap % SincFilter::groupTaps;
            if (lane == 0) filter.groups.emplace_back();
            filter.groups.back().weights[lane] = static_cast<float>(weights[tap]);
            filter.groups.back().slopes[lane] = static_cast<float>(next[tap] - weights[tap]);
        }
        weights = std::move(next);
    }
    return filter;
}

struct StepBand {
    double fastestStep = 0;
    SincFilter filter;
};

StepBand designFastBand(double slowestStep) {
    const double fastestStep = std::min<double>(slowestStep * bandRatio, maxStepFrames);
    const double stop = stopEdge / fastestStep;
    const double fewestTaps = (passMargin + stopMargin) / (stop - passEdge / slowestStep);
    const int taps = static_cast<int>(std::ceil(fewestTaps / SincFilter::groupTaps)) * SincFilter::groupTaps;
    const int phases = static_cast<int>(std::ceil(phasesPerFrame / slowestStep));
    return {fastestStep, designFilter(taps, phases, stop - stopMargin / taps)};
}

std::vector<StepBand> designBands() {
    std::vector<StepBand> bands;
    // Slowing a clip brings the images of its top octave down into hearing, so it takes a steeper filter.
    bands.push_back({slowestShortStep, designFilter(32, phasesPerFrame, 0.466)});
    bands.push_back({fastestShortStep, designFilter(16, phasesPerFrame, 0.47)});
    while (bands.back().fastestStep < maxStepFrames) bands.push_back(designFastBand(bands.back().fastestStep));
    return bands;
}

} // namespace

double windowedSinc(double distance, double cutoff, double reach, double beta) {
    const double angle = 2 * std::numbers::pi * cutoff * distance;
    const double share = distance / reach;
    return (angle == 0 ? 1 : std::sin(angle) / angle) * besselI0(beta * std::sqrt(1 - share * share));
}

const SincFilter& sincFilterFor(double stepFrames) {
    // Never destroyed, like the engine's other tables: a game may exit while its engine mixes.
    static const auto& bands = *new std::vector(designBands());
    const auto serves = [stepFrames](const StepBand& band) { return stepFrames <= band.fastestStep; };
    return std::find_if(bands.begin(), bands.end() - 1, serves)->filter;
}

} // namespace cuestack
