#pragma once

#include "engine/catalog/queries/name_index.h"

namespace cuestack {

/// A problem of a record, before it is given its file and place.
struct Finding {
    Severity severity = Severity::Error;
    Subject subject;
    std::string part;
    int line = 0;
    std::string message;
    ProblemKind kind = ProblemKind::Content;
    std::string value;
};

/// Steps that are incomplete, scores that never play, spin or never hand over, and tracks with no beat to wait for.
std::vector<Finding> checkScores(const Catalog& catalog, const NameIndex& names);
/// Bad patterns, and triggers that can never win.
std::vector<Finding> checkTriggers(const Catalog& catalog);

} // namespace cuestack
