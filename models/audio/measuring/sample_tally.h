#pragma once

#include "models/audio/measuring/measurements.h"

namespace cuestack {

/// Sums up a passage's samples as they go by, in memory that does not grow with their number.
class SampleTally {
public:
    SampleTally(int rateHz, Frames firstFrame);

    /// `right` is empty for mono.
    void add(std::span<const float> left, std::span<const float> right);
    /// Writes the peaks, onset, offset, mono share and flat tops.
    void finish(Measurements& into) const;

private:
    struct Side {
        float peak = 0;
        double energy = 0;
        double sum = 0;
        double sumBeforeBlock = 0;
        int blocks = 0;
        int positiveBlocks = 0;
        float last = 0;
        Frames heldFrames = 0; ///< Of the flat top that the last sample is part of.
    };
    struct Rise {
        Frames frame = 0;
        float level = 0;
    };

    void addSample(Side& side, float sample);
    void followFlatTop(Side& side, float sample);
    float offsetOf(const Side& side) const;

    Frames firstFrame_;
    Frames frame_;
    Frames blockFrames_;
    Frames shortestFlatTop_;
    Frames leftInBlock_;
    std::array<Side, 2> sides_;
    double crossEnergy_ = 0;
    Rise peak_;
    std::vector<Rise> rises_; ///< Each time the peak so far has grown by a tenth of a decibel.
    int flatTops_ = 0;
    Frames longestFlatTop_ = 0;
    Frames longestFlatTopFrame_ = 0;
};

} // namespace cuestack
