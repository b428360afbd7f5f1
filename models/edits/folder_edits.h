#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

/// A folder's name is its path, such as `weapons/guns`.
namespace cuestack {

/// Makes the folders of many paths, at a cost that does not grow with how many there are.
class FolderMaker {
public:
    explicit FolderMaker(Catalog& draft) : draft_(draft), existing_(draft.folders) {}

    /// The folder at this path, made with any above it that are missing. An old name leads to the folder that had it.
    /// Nothing for an empty path.
    std::optional<FolderId> ensure(std::string_view path);

private:
    std::optional<FolderId> find(const std::string& path) const;

    Catalog& draft_;
    RecordFinder<Folder> existing_;
    std::unordered_map<std::string, FolderId> made_; ///< By match key.
};

/// `FolderMaker::ensure`, for one path.
std::optional<FolderId> ensureFolder(Catalog& draft, std::string_view path);

/// Gives a record to each folder that cues name and the project does not list. They sound as before.
void listFoldersOfCues(Catalog& draft);

/// Such as `guns` for `weapons/guns`, or `small/guns` for `weapons/small/guns` within `weapons`.
std::string pathWithin(std::string_view path, std::string_view outer);
/// Either may be empty.
std::string joinedPath(std::string_view outer, std::string_view inner);

/// With none, they leave their folders.
void moveCuesToFolder(Catalog& draft, const std::vector<CueId>& cues, std::optional<FolderId> folder);
/// Renames or moves it. The folders below it and all their cues follow, and each old path becomes an alias.
void moveFolder(Catalog& draft, FolderId folder, const QString& typedPath);
/// Its cues and the folders in it go to the folder above.
void removeFolder(Catalog& draft, FolderId folder);

} // namespace cuestack
