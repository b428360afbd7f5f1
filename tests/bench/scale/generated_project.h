#pragma once

#include <filesystem>

namespace cuestack::bench {

/// Writes a project of 20 banks, 40 stacks and 8 buses into `folder`, and returns its file. Each cue has a few
/// settings and a sound file of its own.
std::filesystem::path generateProject(const std::filesystem::path& folder, int cues);

} // namespace cuestack::bench
