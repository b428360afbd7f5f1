#pragma once

#include <filesystem>

namespace cuestack {

/// The path in the Unicode form that each of its names has on disk. A Mac stores names decomposed and finds them in
/// either form; other systems keep what they are given and find only that. With no such file, the path as it is.
std::filesystem::path storedPath(const std::filesystem::path& path);

} // namespace cuestack
