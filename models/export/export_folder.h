#pragma once

#include "engine/catalog/files/project_reader.h"
#include "models/base/progress.h"
#include "models/export/kept_file.h"
#include "models/export/project_inputs.h"
#include "models/files/export_manifest.h"
#include "models/files/file_transaction.h"

#include <functional>
#include <map>

namespace cuestack {

/// The folder of an export, which may also hold files of the user's. A manifest there lists the export's own, and
/// only those are ever replaced or removed. What someone edited is kept under another name, and is then the user's.
/// Nothing changes before `commit`, and no other export gets in until then. Every function throws `FileError`.
class ExportFolder {
public:
    /// Told the size of each block read. It may throw, to give up.
    using OnBytes = std::function<void(qint64)>;

    ExportFolder(const std::filesystem::path& folder, ProjectInputs inputs, const Progress& progress);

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

    /// Also removes the last export's files that this one lacks.
    std::vector<KeptFile> commit();
    int writtenFiles() const { return static_cast<int>(written_.size()); }

private:
    std::filesystem::path full(const std::string& path) const;
    std::optional<std::filesystem::path> linkOnTheWay(const std::string& path) const;
    void checkOwnership(const std::string& path) const;
    void keepEdit(const std::string& path, std::vector<KeptFile>& kept);
    void removeLeftovers(std::vector<KeptFile>& kept);

    std::filesystem::path folder_;
    ProjectInputs inputs_;
    FileTransaction transaction_;
    ExportManifest before_;
    ExportManifest now_;
    std::vector<std::string> written_;
    std::set<QString> claimedIgnoringCase_;
    std::multimap<QString, std::string> beforeIgnoringCase_;
};

} // namespace cuestack
