#pragma once

#include "models/export/export_plan.h"
#include "models/export/exporter.h"
#include "models/export/project_inputs.h"

namespace cuestack {

struct PackPlaces {
    std::filesystem::path mainPack; ///< Its siblings go beside it, with its extension.
    std::optional<std::filesystem::path> header;
    ProjectInputs inputs;
};

/// Shares a plan out among its packs, and writes all of them or none. `waiting` is for the folder's lock. It writes
/// nothing if it adds an error to the result. Throws `FileError` and `Cancelled`.
SoundBytes writePacks(const ExportPlan& plan, const PackPlaces& places, const Progress& waiting,
                      const Progress& progress, ExportResult& result);

} // namespace cuestack
