#pragma once

#include <QProcessEnvironment>

#include <filesystem>
#include <optional>

namespace cuestack::test {

/// False on a system where a child cannot be traced, and the test should be skipped.
bool canTraceChildren();

/// For the child: its disk steps count from here.
void startCountingDiskSteps();

struct TracedRun {
    int diskSteps = 0; ///< System calls, on any thread, that make, write, rename or remove a file or a folder.
    bool wasKilled = false;
    int exitStatus = -1;
};

/// Runs this program again, and sends it SIGKILL once it has made `stepsAllowed` disk steps and begins another. Files
/// change only at such steps, so these are all the states that a kill can leave, whatever the machine's speed.
/// Only steps in `folder`, a canonical path, count: settings and caches are written at times of their own.
TracedRun runSelfTraced(const QStringList& arguments, const QProcessEnvironment& environment,
                        const std::filesystem::path& folder, std::optional<int> stepsAllowed);

} // namespace cuestack::test
