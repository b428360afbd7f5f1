#pragma once

#include "models/import/scan_context.h"

/// Each fills in a package that has its `source` and `belowSource`, and throws `std::runtime_error` when the file
/// brings nothing.
namespace cuestack {

void readGroupPackage(Package& package, ScanContext& context);
void readDreamFactoryPackage(Package& package, ScanContext& context);
/// A raw sample file or an XMI file.
void readTrackPackage(Package& package, FileKind kind, ScanContext& context);
void readMusPackage(Package& package, ScanContext& context);
void readNetHackPackage(Package& package, ScanContext& context);
void readStackPackage(Package& package, ScanContext& context);
void readSheetPackage(Package& package, ScanContext& context);

/// The nearest folder called `audio` above a file, which in a 0 A.D. mod is where names begin.
std::optional<std::filesystem::path> audioFolderAbove(const std::filesystem::path& file);

inline Json keptMember(const QString& key, const QString& text) {
    return {.type = Json::Type::String, .text = text.toStdString(), .key = key.toStdString()};
}

} // namespace cuestack
