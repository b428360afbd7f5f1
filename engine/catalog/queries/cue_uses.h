#pragma once

#include "engine/catalog/catalog.h"

#include <functional>

/// The one place that knows where scores, instruments and triggers name what they play: a cue, or a file by its path.
namespace cuestack {

struct CueUse {
    Subject subject;
    std::string part; ///< Such as `step 2` or `stinger`.
    int line = 0;
    const std::string& name;
};

void forEachCueUse(const Catalog& catalog, const std::function<void(const CueUse&)>& visit);

/// What becomes of a name: its new text, or nothing to remove it.
using NameRewrite = std::function<std::optional<std::string>(const Subject& user, const std::string& written)>;
/// A step that loses its last cue goes too, and so does a trigger that is left with nothing to do.
void rewriteCueUses(Catalog& draft, const NameRewrite& rewrite);

/// Rebuilds a score from the steps at these indexes, with each jump still leading to the step that it led to, or if
/// that is gone to the next that is left.
void rearrangeSteps(Score& score, const std::vector<std::size_t>& indexes);

} // namespace cuestack
