#pragma once

#include <filesystem>

/// Audio tools write the path of their session or source into a file's tags, which would tell of the designer's
/// folders.
namespace cuestack {

// Both throw `FileError`.
bool hasPathsInTags(const std::filesystem::path& sound);
/// Makes a copy in which each letter of those folders' names is `_`. Nothing moves, and every other tag and sample
/// stays.
void copyWithoutTagPaths(const std::filesystem::path& sound, const std::filesystem::path& copy);

} // namespace cuestack
