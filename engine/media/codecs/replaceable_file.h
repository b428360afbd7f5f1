#pragma once

#include <cstdio>
#include <filesystem>

// An export replaces files that a game is streaming. On Windows that needs care from both.
namespace cuestack {

/// As `fopen` for reading, but the file can still be replaced or removed. Null, with `errno` set, when it fails.
std::FILE* openReplaceable(const std::filesystem::path& path);

/// As `std::filesystem::rename`, also over a file that `openReplaceable` holds open.
void replaceFile(const std::filesystem::path& from, const std::filesystem::path& to, std::error_code& error);

} // namespace cuestack
