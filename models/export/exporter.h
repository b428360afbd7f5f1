#pragma once

#include "engine/catalog/catalog.h"
#include "models/export/bank_report.h"
#include "models/export/kept_file.h"

#include <QtGlobal>

#include <functional>

namespace cuestack {

struct ExportResult {
    Problems problems; ///< The project's, then the export's own. An error among them means that nothing changed.
    Problems losses;   ///< Those of them that tell of a sound which encoding did not keep whole.
    std::vector<KeptFile> kept; ///< Each is among the problems too, as a warning.
    bool done = false;
    bool cancelled = false;
    int cues = 0;
    int mediaFiles = 0;            ///< In the export, whether copied now or found unchanged.
    qint64 bytes = 0;              ///< The size of the whole export.
    int writtenFiles = 0;          ///< Those that were not already right.
    std::vector<BankReport> banks; ///< Only for a catalog.
};

enum class ExportFormat { Catalog, SoundGroups, NetHack };

/// Counts bytes of media. Returning false cancels.
using Progress = std::function<bool(qint64 done, qint64 total)>;

/// Writes the folder that a game ships, whole or not at all. docs/integration.md describes it.
/// It waits for any other writer in that folder. It may run on a worker thread, and calls `progress` there.
ExportResult exportProject(const Catalog& catalog, const std::filesystem::path& projectFile,
                           const std::filesystem::path& outFolder, const Progress& progress = {},
                           ExportFormat format = ExportFormat::Catalog);

} // namespace cuestack
