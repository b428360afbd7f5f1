#pragma once

#include "engine/catalog/catalog.h"
#include "models/base/progress.h"
#include "models/export/bank_report.h"
#include "models/export/kept_file.h"

namespace cuestack {

struct ExportResult {
    Problems problems; ///< The project's, then the export's own. An error among them means that nothing changed.
    Problems losses;   ///< Those of them that tell of a sound which encoding did not keep whole.
    std::vector<KeptFile> kept; ///< Each is among the problems too, as a warning.
    bool done = false;
    bool cancelled = false;
    int cues = 0;
    int mediaFiles = 0;                       ///< In the export, whether copied now or found unchanged.
    qint64 bytes = 0;                         ///< The size of the whole export.
    int writtenFiles = 0;                     ///< Those that were not already right.
    std::vector<BankReport> banks;            ///< Only for a catalog.
    std::vector<std::filesystem::path> packs; ///< The main one first.
};

enum class ExportFormat { Catalog, SoundGroups, NetHack };

/// Writes the folder that a game ships, whole or not at all. docs/integration.md describes it.
/// It waits for any other writer in that folder. Its progress counts bytes of media.
ExportResult exportProject(const Catalog& catalog, const std::filesystem::path& projectFile,
                           const std::filesystem::path& outFolder, const Progress& progress = {},
                           ExportFormat format = ExportFormat::Catalog);

/// The same as one pack, with a sibling for each other pack that a bank names. With a `header`, it also writes there
/// the `cues.h` of them all.
ExportResult exportPacks(const Catalog& catalog, const std::filesystem::path& projectFile,
                         const std::filesystem::path& packFile, const Progress& progress = {},
                         const std::optional<std::filesystem::path>& header = {});

} // namespace cuestack
