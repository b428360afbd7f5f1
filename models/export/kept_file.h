#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace cuestack {

/// A file of an earlier export that someone has edited since.
struct KeptFile {
    std::filesystem::path file;
    std::filesystem::path keptAs; ///< `file` itself, when the export no longer needs that name.

    /// What became of it. It follows the file's name.
    std::string message() const;
};

/// Where an edit goes: `stacks.edited.json` for `stacks.json`, or the first of `stacks.edited-2.json` and so on that is
/// free. A copy that already holds the same bytes serves again.
std::filesystem::path placeForEdit(const std::filesystem::path& file,
                                   const std::function<bool(const std::filesystem::path&)>& isReserved = {});

} // namespace cuestack
