#pragma once

#include "tests/app/cli/program.h"

namespace cuestack::test {

struct CappedOutcome {
    Outcome outcome;
    double cpuSeconds = 0;
};

/// False on a system that does not enforce the caps, and the test should be skipped.
bool canCapChildren();

/// Runs the command line in 1 GB of address space. The system ends it once all its threads together have used this
/// much processor time, which a busy machine does not shorten as it would a time on the clock.
CappedOutcome runCappedCli(const Scratch& folder, const QStringList& arguments, int cpuSeconds);

} // namespace cuestack::test
