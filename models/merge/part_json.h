#pragma once

#include "engine/json/json.h"

#include <array>
#include <set>

/// What a merge must know of cues and parts as JSON, beyond their schema.
namespace cuestack {

/// A cue or a part has only one of these.
inline constexpr std::array<std::string_view, 3> soundKeys{"clips", "parts", "cue"};

/// Which of them it has. Empty for none.
std::string_view soundKeyOf(const Json& part);

/// What a part is known again by, having no name: its labels, and the files and cues that it plays, each at its depth.
std::set<std::string> cluesOfPart(const Json& part);

/// Whether another part has taken the place of `base`. One that only plays another file or cue is still the same.
bool isAnotherPart(const Json& base, const Json& side);

} // namespace cuestack
