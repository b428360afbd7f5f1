#pragma once

#include "models/export/media_encoding.h"

#include <QString>

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace cuestack {

/// Hands out paths below a root that are legal on every system. Folders that differ only in case become one; files get
/// a number.
class PlaceTree {
public:
    explicit PlaceTree(QString root) : root_(std::move(root)) {}

    QString add(const QString& wantedPath);

private:
    struct Entry {
        QString path;
        bool isFolder = false;
    };

    QString claim(const QString& parent, const QString& name, bool isFolder);

    QString root_;
    std::map<QString, Entry> entries_;
};

struct MediaUse {
    std::string path; ///< As the project writes it.
    MediaForm form;

    auto operator<=>(const MediaUse&) const = default;
};

/// Where each sound goes in an export. Every place is below `media/`, is legal on every system, and differs from the
/// others even on a disk that ignores letter case.
std::map<MediaUse, std::string> placeMedia(const std::set<MediaUse>& uses, const std::filesystem::path& projectFolder);

/// The same for two paths that a disk on Windows or macOS could take for one.
QString caselessKey(const QString& path);

} // namespace cuestack
