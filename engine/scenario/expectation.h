#pragma once

#include "engine/catalog/field.h"
#include "engine/playback/api/engine.h"

#include <limits>

namespace cuestack {

enum class Measure : std::uint8_t { PeakDb, TruePeakDb, Lufs, Voices, Count };

/// One entry of a scenario's `expect`: bounds on a measure of the mix, or of a part of it.
struct Expectation {
    Measure measure = Measure::PeakDb;
    std::optional<double> min;
    std::optional<double> max;
    // These narrow it. Names are spelt as the project spells them, and empty for any.
    std::optional<Event> event;
    std::optional<Reason> reason;
    std::string cue;
    PartPath part; ///< Of that cue.
    std::string bus;
    std::string stack;
    double fromMs = 0;
    std::optional<double> toMs;
    int line = 0;

    FrameRange stretch() const {
        return {framesFromMs(fromMs), toMs ? framesFromMs(*toMs) : std::numeric_limits<Frames>::max()};
    }
    bool isOfSamples() const { return measure != Measure::Voices && measure != Measure::Count; }
};

/// The keys of an entry, in the order in which they are written.
std::span<const FieldInfo> expectationFields();
const char* nameOf(Measure measure);

/// Nothing when they have errors. A slip could let a test pass, so an unknown key or name is an error too.
/// Only a test reads them: a scenario with a wrong `expect` still renders.
std::optional<std::vector<Expectation>> readExpectations(const Json& scenario, const std::string& fileName,
                                                         const Catalog& catalog, Problems& problems);

} // namespace cuestack
