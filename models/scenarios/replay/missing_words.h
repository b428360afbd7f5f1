#pragma once

#include "engine/playback/api/decision.h"

#include <filesystem>

namespace cuestack {

/// For a `missing` line of the log. That event also stands for sounds that are there but cannot be played.
std::string sentenceOnMissing(const Decision& decision, const std::filesystem::path& projectFolder);

} // namespace cuestack
