#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/import/package.h"
#include "models/import/source_files.h"

#include <set>

namespace cuestack {

/// The project that an import is for.
struct ImportTarget {
    Catalog catalog;
    std::filesystem::path projectFile; ///< Absolute. It need not exist yet.
    std::filesystem::path soundFont;

    std::filesystem::path folder() const { return projectFile.parent_path(); }
};

/// What the readers of packages share during one scan.
class ScanContext {
public:
    ScanContext(const ImportTarget& target, const std::vector<SourceFile>& files) : target(target), files(files) {}

    /// A file that is one sound, of any kind. Throws `std::runtime_error` with the cause when it is none.
    FoundSound soundOf(const SourceFile& source);
    /// Every sequence of an XMI file. Throws as `soundOf` does.
    std::vector<FoundSound> sequencesOf(const SourceFile& source);
    /// A file that a package names, which so is no cue of its own. One that cannot be played is noted.
    /// `written` is how the package names it, which gives its copy a place.
    std::optional<FoundSound> claim(const std::filesystem::path& file, const QString& written);
    bool isClaimed(const std::filesystem::path& file) const;

    /// Of something that is not carried over as it is.
    void note(const std::filesystem::path& file, const Remark& remark);
    /// The same words about many files make one note.
    void noteOnce(const std::filesystem::path& file, const Remark& remark);
    /// Of a file that does not come in.
    void refuse(const std::filesystem::path& file, const std::runtime_error& error);
    Problems takeNotes();

    /// The project's cue of this name or alias, in any bank.
    const Cue* findCue(const std::string& name);
    /// An export wrote it, and it has not changed since. It has edits baked in, which must not be applied twice.
    bool isUntouchedExport(const std::filesystem::path& file);
    /// Whether a clip of the project is this file, be it there or not. A file that is, is claimed.
    bool isPlayed(const std::filesystem::path& file);

    const ImportTarget& target;
    const std::vector<SourceFile>& files;
    FileFinder finder;

private:
    struct Repeats {
        std::size_t note = 0;
        int others = 0;
    };

    FoundSound midiSound(const SourceFile& source, std::string midi) const;

    std::map<std::filesystem::path::string_type, std::optional<FoundSound>> claimed_;
    std::map<std::string, Repeats> repeats_;
    Problems notes_;
    std::optional<NameIndex> names_;
    std::map<std::filesystem::path, std::map<std::string, QByteArray>> manifests_; ///< By folder.
    std::optional<std::set<std::filesystem::path::string_type>> played_;
    std::set<std::filesystem::path::string_type> playedAndNamed_;
};

/// Of samples at 16 bits or fewer, which so lose nothing.
void writePcm16(const std::filesystem::path& wav, const std::vector<std::int16_t>& samples, int rateHz);

} // namespace cuestack
