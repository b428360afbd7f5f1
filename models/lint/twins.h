#pragma once

#include "models/lint/sound_print.h"

#include <unordered_map>

namespace cuestack {

struct PrintedFile {
    const std::string* path = nullptr;
    std::uintmax_t bytes = 0;
    const SoundPrint* print = nullptr;
};

/// The file to keep, of those that hold one sound.
struct Twin {
    std::string path;
    double louderDb = 0;  ///< Than the file that repeats it.
    bool isExact = false; ///< Else one has been through a lossy codec.
};

/// By the path of each file that repeats another.
using Twins = std::unordered_map<std::string, Twin>;

Twins findTwins(std::vector<PrintedFile> files, const std::filesystem::path& folder);

} // namespace cuestack
