#pragma once

#include "engine/catalog/project_reader.h"
#include "models/document/file_transaction.h"
#include "models/exchange/project_inputs.h"

#include <QByteArray>

#include <functional>
#include <map>

namespace cuestack {

/// The MD5 of each file that the last export to this folder wrote, by its path from there. Empty when there was none.
std::map<std::string, QByteArray> readExportManifest(const std::filesystem::path& folder);

/// Whether a file still holds what a manifest says was written.
bool isAsExported(const std::filesystem::path& file, const QByteArray& digest);

/// Stands for what a file holds and how it is to be encoded. Throws `FileError`.
QByteArray recipeOf(const std::filesystem::path& source, const std::string& settings);

/// The folder of an export, which may also hold files of the user's. A manifest there lists the export's own, and
/// only those are ever replaced or removed. Nothing changes before `commit`. Every function throws `FileError`.
class ExportFolder {
public:
    /// Told the size of each block read. It may throw, to give up.
    using OnBytes = std::function<void(qint64)>;

    ExportFolder(const std::filesystem::path& folder, ProjectInputs inputs);

    // Paths are from the folder. A file that is already right is left untouched.
    /// Returns its size.
    qint64 copy(const std::filesystem::path& source, const std::string& path, const OnBytes& onBytes);
    void write(const std::string& path, const std::string& bytes);
    /// Its size, if the last export made it from this recipe and it is still as it was written.
    std::optional<qint64> keepIfMadeFrom(const std::string& path, const QByteArray& recipe);
    /// After `copy`. An empty recipe is none.
    void noteMadeFrom(const std::string& path, const QByteArray& recipe);
    /// Call it for every path first, so that a wrong folder is refused before any media is read.
    void claim(const std::string& path);

    /// Also removes the last export's files that this one lacks. Returns warnings.
    Problems commit();
    int writtenFiles() const { return writtenFiles_; }

private:
    using Digests = std::map<std::string, QByteArray>;

    std::filesystem::path full(const std::string& path) const;
    std::optional<std::filesystem::path> linkOnTheWay(const std::string& path) const;
    void checkOwnership(const std::string& path) const;
    bool isStale(const std::string& path, const QByteArray& digest, Problems& warnings) const;

    std::filesystem::path folder_;
    ProjectInputs inputs_;
    FileTransaction transaction_;
    Digests before_;
    Digests now_;
    Digests recipesBefore_;
    Digests recipesNow_;
    int writtenFiles_ = 0;
    std::multimap<QString, std::string> beforeIgnoringCase_;
};

} // namespace cuestack
