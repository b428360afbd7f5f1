#pragma once

#include "engine/base/thread.h"
#include "engine/catalog/catalog.h"

#include <functional>
#include <set>

namespace cuestack {

/// Lists the files of an export, and changes whenever one of them does.
inline constexpr const char* exportManifestName = ".cuestack-export";

/// The bytes of a file, by its path from the project's folder. Throws `std::runtime_error` with the cause.
using FileSource = std::function<std::string(const std::string& path)>;

/// Reads a project, bank or scenario file from disk; one past the size limit is refused unread.
/// Throws `std::runtime_error` with the cause, which does not repeat the path.
std::string readJsonFile(const std::filesystem::path& path);

struct ReadProject {
    /// Absent when the project file itself has errors. A bank file with errors gives an `unreadable` bank.
    std::optional<Catalog> catalog;
    /// What reading met: syntax, repairs, types and ranges. `validate` finds the rest.
    Problems problems;
    /// Bank files take their format from the project file, so the next save must write all of them together.
    bool isOlderFormat = false;
};

/// Reads a project, an exported catalog or a stack file, and the bank files it names.
ReadProject readProject(const std::filesystem::path& projectFile);
/// With `Threading::Own`, bank files are parsed on a second thread.
ReadProject readProject(const std::string& fileName, const FileSource& source, Threading threading = Threading::Pumped);

/// Reads stacks alone, as a file of that shape holds them. Nothing when it has errors.
std::optional<Catalog> readStackText(std::string_view text, const std::string& fileName, Problems& problems,
                                     Shape shape = Shape::StackFile);

} // namespace cuestack
