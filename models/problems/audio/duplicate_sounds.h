#pragma once

#include "models/audio/measuring/sound_print.h"

#include <unordered_map>

namespace cuestack {

struct PrintedFile {
    const std::string* path = nullptr;
    std::uintmax_t bytes = 0;
    const SoundPrint* print = nullptr;
};

/// The file to keep, of those that hold one sound.
struct Duplicate {
    std::string path;
    double louderDb = 0;  ///< Than the file that repeats it.
    bool isExact = false; ///< Else one has been through a lossy codec.
};

/// By the path of each file that repeats another.
using DuplicateSounds = std::unordered_map<std::string, Duplicate>;

DuplicateSounds findDuplicates(std::vector<PrintedFile> files, const std::filesystem::path& folder);

} // namespace cuestack
