#pragma once

#include "engine/catalog/catalog.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/export/bank_report.h"
#include "models/export/media_encoding.h"

#include <map>
#include <set>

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
        bool isMono = false; ///< Stereo becomes the mean of its sides.
    };

    struct BankShare {
        BankReport report; ///< But for its size on disk.
        std::set<std::string> media;
    };

    std::map<std::string, std::filesystem::path> media; ///< Each with the file it is made from.
    std::map<std::string, Render> renders;              ///< Those of the media that are cut from their files.
    std::map<std::string, MediaForm> encodings;         ///< Those that are encoded whole. The rest are copies.
    std::vector<BankShare> banks;
    std::vector<Text> texts; ///< `catalog.json` last. None for packs, which each have their own.
    int cues = 0;
    Catalog catalog; ///< Only for packs, which share it out.
};

/// The size that each of a plan's media came to.
using SoundBytes = std::map<std::string, qint64>;

/// Who reads an export: the full library from a folder, or any build of it from a pack.
enum class ExportHolder { Folder, Pack };

/// For a project with no errors. Writes nothing. The plan is of no use if it adds an error to `problems`.
ExportPlan planExport(const Catalog& catalog, const std::filesystem::path& projectFile, const SoundSizes& sizes,
                      Problems& problems, ExportHolder holder = ExportHolder::Folder);

/// Banks that fit their own files may not fit one, and a stack file cannot hold every stack name.
void checkThatItReadsBack(const ExportPlan::Text& text, Shape shape, Problems& problems);

// The same as `planExport` for a game's own format. What that cannot hold is added to `problems` as warnings.
ExportPlan planSoundGroups(const Catalog& project, const std::filesystem::path& projectFile, Problems& problems);
ExportPlan planNetHack(const Catalog& project, const std::filesystem::path& projectFile, Problems& problems);

} // namespace cuestack
