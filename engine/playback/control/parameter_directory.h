#pragma once

#include "engine/base/name_cache.h"
#include "engine/catalog/record_finder.h"
#include "engine/playback/control/outbox.h"

#include <unordered_map>

namespace cuestack::playback {

/// The controller's view of the parameters. A deleted one is kept, for the plays that still point to it.
class ParameterDirectory {
public:
    explicit ParameterDirectory(Outbox& outbox) : outbox_(outbox) {}

    /// True when a name may now find another parameter.
    bool update(const Catalog& catalog, const Catalog& before);
    bool set(const SetParameter& change, const When& at);
    std::optional<double> valueOf(std::string_view name) const;

    /// Both are null for an unknown name.
    struct Found {
        const Parameter* record = nullptr;
        const ParameterState* state = nullptr;
    };
    Found lookUp(std::string_view name) const;

    // These leave out what names no parameter.
    std::vector<BoundCurve> bind(const std::vector<Curve>& curves) const;
    /// Nothing when they are more than a play holds, or one is a label that its parameter lacks.
    std::optional<GivenValues> bind(const std::vector<ParameterValue>& values) const;
    /// Which of the two it was.
    Reason faultOf(const std::vector<ParameterValue>& refused) const;

private:
    struct Entry {
        ParameterState state;
        ParameterState asSent;
        Parameter record;
        Turn setAt;
        NameCache<std::optional<std::size_t>> placesOfLabels;

        /// Nothing for a label that the parameter lacks.
        std::optional<double> numberFor(double value, const std::string& label);
    };

    Entry* find(std::string_view name) const;

    Outbox& outbox_;
    /// A lookup notes what it has found.
    mutable std::unordered_map<ParameterId, Entry> entries_;
    RecordFinder<Parameter> finder_;
    mutable NameCache<Entry*> found_;
};

} // namespace cuestack::playback
