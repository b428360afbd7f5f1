#pragma once

#include "engine/base/frames.h"
#include "engine/base/problem.h"
#include "models/base/progress.h"

#include <filesystem>

namespace cuestack::cli {

/// Problems name files from the project's folder. From the working folder, a terminal or an editor can open them.
Problems fromWorkingFolder(Problems problems, const std::filesystem::path& projectFile);
/// To standard error, a line each.
void printProblems(const Problems& problems);
void printWarning(const std::string& message);

/// Such as "1.250 s".
std::string secondsText(Frames frames);

/// From now on Ctrl+C, or a request to terminate, only sets `isInterrupted`. A second one ends the program.
void catchInterrupts();
bool isInterrupted();
inline Progress untilInterrupted() {
    return Progress().until(isInterrupted);
}

/// Waits for a folder's lock until interrupted, and says so once it takes a while.
Progress waitsForOtherWriter(const std::filesystem::path& folder);

} // namespace cuestack::cli
