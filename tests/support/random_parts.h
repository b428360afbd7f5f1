#pragma once

#include "engine/catalog/catalog.h"

#include <random>

namespace cuestack::test {

/// A project of cues `c0`, `c1` and so on, with parts, tails, layers, folders and overrides at random. Every clip has a
/// file of its own. Unless it `mayCycle`, a cue names only later ones.
Catalog randomPartsProject(std::mt19937& random, bool mayCycle = false);

} // namespace cuestack::test
