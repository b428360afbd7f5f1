#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/checks/finding.h"

#include <unordered_map>

namespace cuestack {

/// Its range, its labels, and its keys that do nothing.
void checkParameter(const Parameter& parameter, const Reporter& report);
void checkCurves(const std::vector<Curve>& curves, const Reporter& report);

/// Checks the parts of switches and blends against the parameters that they follow.
class CaseChecker {
public:
    explicit CaseChecker(const RecordTable<Parameter>& parameters) : parameters_(parameters), finder_(parameters) {}

    // A name that finds no parameter is passed over.
    void checkSwitch(const std::string& parameter, const std::vector<Cue>& parts, const Reporter& report);
    void checkBlend(const std::string& parameter, const std::vector<Cue>& parts, const Reporter& report) const;

private:
    struct Labels {
        std::vector<std::string_view> all;
        std::unordered_map<std::string, std::size_t> places; ///< By their folded case.
    };

    /// Reports one that is unknown.
    std::optional<std::size_t> placeOf(const std::string& label, ParameterId id, const Reporter& report);

    const RecordTable<Parameter>& parameters_;
    RecordFinder<Parameter> finder_;
    std::unordered_map<ParameterId, Labels> labels_;
};

} // namespace cuestack
