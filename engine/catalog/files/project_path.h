#pragma once

#include <filesystem>

/// Paths as the system follows them, where `link/..` is the folder above the link's target.
namespace cuestack {

/// With no `.` or `..`, and the same file. Links stay, but for those that a `..` climbs out of.
std::filesystem::path withoutDots(const std::filesystem::path& absolute);

/// The file that this one links to, unless the sounds and banks that it names lie beside the link, as when a build
/// tool links each file by itself.
std::filesystem::path followProjectLink(const std::filesystem::path& projectFile);

/// The same, absolute and in its real folder, so that each project has one path. It need not exist yet.
std::filesystem::path realProjectFile(const std::filesystem::path& projectFile);

/// A file that a link leads into `realFolder` is named through that folder. Any other is only made absolute.
std::filesystem::path seenFromFolder(const std::filesystem::path& file, const std::filesystem::path& realFolder);

} // namespace cuestack
