#pragma once

#include "tests/fuzz/targets/fuzz_targets.h"

namespace cuestack::test {

/// "pack" is the container. Its checksums stop most changes from going further, so "pack-catalog" and "pack-sound" put
/// their input in a pack that is whole.
std::vector<FuzzTarget> packTargets();

} // namespace cuestack::test
