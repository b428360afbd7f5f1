#pragma once

#include "models/base/progress.h"
#include "models/formats/file_kind.h"
#include "models/import/sounds/found_sounds.h"

#include <QHash>

namespace cuestack {

struct SourceFile {
    std::filesystem::path file; ///< Absolute.
    std::filesystem::path belowSource;
    bool isNamed = false; ///< By the user, as against found in a folder.
    FileKind kind = FileKind::Unknown;
};

/// The files, and those below the folders, in natural order and not yet sniffed. In a folder, hidden files and exports
/// are passed over. Throws `FormatError` past the limit of files.
std::vector<SourceFile> findSourceFiles(const std::vector<std::filesystem::path>& sources,
                                        const std::filesystem::path& projectFolder, const Progress& progress);

/// One that cannot be read counts as audio, whose reader names the cause.
FileKind sniff(const std::filesystem::path& file);

/// Throws `FormatError`, at once for a file past the limit.
QByteArray readSourceFile(const std::filesystem::path& file, int limitMib);

/// Finds the files that others name, as a disk that ignores letter case would. It lists each folder once.
class FileFinder {
public:
    /// `written` may have either kind of slash.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder, QString written);

private:
    QHash<QString, QHash<QString, QString>> listings_; ///< Each folder's names, by their folded form.
};

} // namespace cuestack
