#pragma once

#include "engine/catalog/checks/cue_survey.h"
#include "engine/catalog/checks/parameter_checks.h"

#include <bitset>

namespace cuestack {

/// The rules of a cue and of the parts that are written in it. A cue that a part names is checked by itself.
class CueChecker {
public:
    CueChecker(const Catalog& catalog, CueSurvey& survey) : survey_(survey), cases_(catalog.parameters) {}

    void check(CueId id, const Cue& cue, const Reporter& report);

private:
    using Modes = std::bitset<static_cast<std::size_t>(ClipMode::Scatter) + 1>;

    /// Returns the modes in which it and what lies below it play their parts.
    Modes checkParts(const Cue& written, const SurveyedPart& surveyed, const Reporter& report);
    void checkMode(const Cue& written, const SurveyedPart& surveyed, const Reporter& report);
    void checkNesting(CueId id, const Cue& cue, const Reporter& report);

    CueSurvey& survey_;
    CaseChecker cases_;
};

} // namespace cuestack
