#pragma once

#include <QByteArray>

#include <filesystem>
#include <map>
#include <string>

namespace cuestack {

/// What an export wrote, by each file's path from its folder. That is how the next one knows an edit.
struct ExportManifest {
    using Digests = std::map<std::string, QByteArray>;

    Digests files;   ///< The MD5 of each.
    Digests recipes; ///< For those that were encoded, what `recipeOf` gave.

    QByteArray bytes() const;
};

/// Empty when nothing was exported to this folder.
ExportManifest readExportManifest(const std::filesystem::path& folder);

/// Its MD5. Throws `FileError`.
QByteArray digestOfFile(const std::filesystem::path& file);
/// Whether a file still holds what a manifest says was written.
bool isAsExported(const std::filesystem::path& file, const QByteArray& digest);
/// Stands for what a file holds and how it is to be encoded. Throws `FileError`.
QByteArray recipeOf(const std::filesystem::path& source, const std::string& settings);

} // namespace cuestack
