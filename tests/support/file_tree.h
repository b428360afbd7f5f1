#pragma once

#include <QStringList>

#include <filesystem>
#include <map>

namespace cuestack::test {

/// All that is below a folder, by its path from there: a file's bytes, "folder", or "link to" and its target.
using FileTree = std::map<std::string, std::string>;

/// Links are not followed.
FileTree fileTreeOf(const std::filesystem::path& folder);
/// The paths that only one has, or that hold something else.
QStringList differingPaths(const FileTree& one, const FileTree& other);

} // namespace cuestack::test
