#pragma once

#include "tests/support/scratch.h"

#include <functional>

namespace cuestack::test {

/// Writes the files of one case. Large ones are made only as their row runs.
using InputWriter = std::function<void(const Scratch&)>;

/// A table of `input`, `command`, `message`, `status` and `cpuSeconds`, with rows just past each limit and far past it.
/// The figures are the manual's, written out so that a change to a limit shows here.
void addLimitCases();
/// What the commands name besides a case's own files. None of it is past a limit.
void writeCommonInputs(const Scratch& scratch);

} // namespace cuestack::test
