#pragma once

#include "engine/catalog/files/project_reader.h"
#include "models/base/progress.h"

#include <QByteArray>

#include <map>

namespace cuestack {

inline constexpr const char* projectSuffix = ".cuestack.json";

/// What files held, by their path from the project's folder.
using FileDigests = std::map<std::string, QByteArray>;
using FileTexts = std::map<std::string, std::string>;

QByteArray digestOf(std::string_view bytes);
/// Empty for a file that cannot be read.
QByteArray digestOnDisk(const std::filesystem::path& file);

Problems errorsAmong(Problems problems);

/// Finishes a save or an export that was interrupted there, then reads the project. The files are all from
/// before another program's save, or all from after it. Throws `Cancelled`.
ReadProject openProjectFiles(const std::filesystem::path& projectFile, FileDigests* digests = nullptr,
                             const Progress& progress = {});

/// The files that a catalog is saved in, as paths from its folder. An unreadable bank's is not among them.
std::vector<std::string> filesOf(const Catalog& catalog, const std::string& projectFileName);

/// The files that a catalog was read from, or would be if they were there and sound.
std::vector<std::string> filesReadFor(const Catalog& catalog, const std::string& projectFileName);

/// The new text of each file whose content differs between two revisions, and of each in `forced`.
FileTexts changedFiles(const Catalog& saved, const Catalog& now, const std::string& projectFileName,
                       const std::set<std::string>& forced = {});

/// Changes a project's files as one: `texts` are written and `removed` go. Throws `FileError`, with the old files
/// whole, also when the result would be too large to open again.
void writeProjectFiles(const Catalog& catalog, const std::filesystem::path& projectFile, const FileTexts& texts,
                       const std::set<std::string>& removed = {});

/// How a project in `folder` refers to this file.
std::string pathInProject(const std::filesystem::path& file, const std::filesystem::path& folder);

/// `banks/NAME.json` or the like: a safe file name that neither the disk nor another bank has.
std::string freeBankFile(const Catalog& catalog, const std::filesystem::path& folder, std::string_view bankName);

/// The catalog as a separate copy in another place would hold it: the same sounds, and bank files of its own.
Catalog relocated(const Catalog& catalog, const std::filesystem::path& fromFolder,
                  const std::filesystem::path& toFolder);

} // namespace cuestack
