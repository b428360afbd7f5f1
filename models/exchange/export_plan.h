#pragma once

#include "engine/catalog/catalog.h"
#include "engine/media/audio_writer.h"

#include <map>

namespace cuestack {

/// Everything that an export holds. Paths are from its folder.
struct ExportPlan {
    struct Text {
        std::string path;
        std::string bytes;
    };

    /// A clip for a game that cannot trim, or cannot play the file as it is.
    struct Render {
        Clip clip;
        Encoding encoding = Encoding::Pcm16Wav;
    };

    std::map<std::string, std::filesystem::path> media; ///< Each with the file it is made from.
    std::map<std::string, Render> renders;              ///< For those of the media that are no plain copies.
    std::vector<Text> texts;                            ///< `catalog.json` last.
    int cues = 0;
};

/// For a project with no errors. Writes nothing. The plan is of no use if it adds an error to `problems`.
ExportPlan planExport(const Catalog& catalog, const std::filesystem::path& projectFile, Problems& problems);

// The same for a game's own format. What that cannot hold is added to `problems` as warnings.
ExportPlan planSoundGroups(const Catalog& catalog, const std::filesystem::path& projectFile, Problems& problems);
ExportPlan planNetHack(const Catalog& catalog, const std::filesystem::path& projectFile,
                       const std::filesystem::path& outFolder, Problems& problems);

} // namespace cuestack
