#pragma once

#include <QString>

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace cuestack {

/// Where each sound goes in an export, by its path as the project writes it. Every place is below `media/`, is legal
/// on every system, and differs from the others even on a disk that ignores letter case.
std::map<std::string, std::string> placeMedia(const std::set<std::string>& paths,
                                              const std::filesystem::path& projectFolder);

/// The same for two paths that a disk on Windows or macOS could take for one.
QString caselessKey(const QString& path);

} // namespace cuestack
