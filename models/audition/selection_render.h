#pragma once

#include "engine/catalog/catalog.h"

#include <functional>

namespace cuestack {

/// Renders cues one after another to a WAV, each once through, as Space plays them. The file appears whole or not
/// at all. `keepsGoing` is asked often; the result is false when it said no. Throws `std::runtime_error`.
bool renderCuesToWav(const Catalog& catalog, const std::filesystem::path& projectFolder, const std::vector<CueId>& cues,
                     const std::filesystem::path& wavFile, const std::function<bool(std::size_t cuesDone)>& keepsGoing);

} // namespace cuestack
