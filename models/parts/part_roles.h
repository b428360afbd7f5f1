#pragma once

#include "models/parts/part_access.h"

/// A part's role is what it is to its holder: its labels or range in a switch, its place in a blend, and its weight.
namespace cuestack {

/// Gives `part` the role that `other` has.
void copyRole(Cue& part, const Cue& other);
void forgetRole(Cue& part);

/// Whether a switch takes it when no other part is for the value, if it is the first such.
inline bool isFallback(const Cue& part) {
    return part.when.empty() && !part.whenFrom && !part.whenBelow;
}

/// Shares a parameter out among all the parts of a switch or a blend. A label goes to the part that is named for it.
void shareOut(Cue& holder, ClipMode mode, const Parameter& parameter);
/// Finds room on the parameter for the parts at these steps, which are new.
void makeRoomFor(Cue& holder, const PartSteps& added, ClipMode mode, const Parameter& parameter);
/// Puts parts in the order of a blend, if every title tells it: by a word such as `idle` or `high`, or by a number.
void sortFromLowToHigh(std::vector<Cue>& parts);
/// Whether their places in a blend, or their ranges end to end, rise from the first to the last.
bool riseAlongParameter(std::span<const Cue> parts);
/// Gives `part` the place or the range that `other` has.
void copyPlace(Cue& part, const Cue& other);
/// One for each part: what sets its title apart from the others.
std::vector<std::string> labelsFor(const std::vector<Cue>& parts);

/// For each of a parameter's labels, the part that a switch takes, if any.
std::vector<std::optional<std::size_t>> casesOf(std::span<const Cue> parts, const Parameter& parameter);
/// Gives a part a label, which the other parts lose, or takes it away again.
void toggleLabel(Cue& holder, std::size_t part, const Parameter& parameter, const std::string& label);

} // namespace cuestack
