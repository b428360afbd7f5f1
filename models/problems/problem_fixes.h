#pragma once

#include "engine/base/part_path.h"
#include "models/document/document.h"

#include <unordered_map>

namespace cuestack {

enum class Fix { CorrectCase, UseSuggestion, Remove };

bool canFix(const Problem& problem, Fix fix);
/// What the fix would do to this problem, as a button says it.
QString fixText(const Catalog& catalog, const Problem& problem, Fix fix);
/// Makes the fix wherever it applies, as one undo step. A problem that has gone meanwhile is passed over.
bool fixProblems(Document& document, const std::vector<const Problem*>& problems, Fix fix);

/// New paths by old ones.
using Relinks = std::unordered_map<std::string, std::string>;
/// Has every clip and track follow, as one undo step. Nothing else about them changes.
bool relinkSounds(Document& document, const Relinks& relinks);

/// The part of its cue that the problem is about. Empty for the cue itself.
PartPath partPathOf(const Problem& problem);
/// Which of that part's clips it is about, if any.
std::optional<std::size_t> clipIndexOf(const Problem& problem);

} // namespace cuestack
