#include "engine/capi/catalog_file.h"

#include "engine/base/journal_name.h"
#include "engine/base/text.h"
#include "engine/capi/results.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"

#include <utility>

namespace cuestack::library {

CatalogFile::Reading CatalogFile::read() {
    atRead_.clear();
    const auto noted = [&](const std::filesystem::path& path) {
        return atRead_.insert_or_assign(path, files_.files().stampOf(path)).first->first;
    };
    // An export that changes only a sound leaves the catalog alone, but not its list of files.
    noted(folder() / exportManifestName);
    const auto refuseUnfinished = [&] {
        if (files_.files().isFile(folder() / journalName))
            throw Refusal(
                CUESTACK_BAD_FILE,
                pathToUtf8(path_) +
                    ": a save or an export there is unfinished; if it was interrupted, open this file in Cuestack");
    };
    noted(folder() / journalName);
    noted(path_);
    refuseUnfinished();
    const std::string name = pathToUtf8(path_.filename());
    ReadProject read = readProject(
        name, [&](const std::string& path) { return files_.readText(noted(folder() / pathFromUtf8(path))); });
    refuseUnfinished(); // It may have begun between two of the files.
    if (read.catalog && !hasErrors(read.problems))
        std::ranges::move(validate(*read.catalog, NameIndex(*read.catalog), name), std::back_inserter(read.problems));
    for (Problem& problem : read.problems) problem.file = pathToUtf8(folder() / pathFromUtf8(problem.file));
    if (!read.catalog || hasErrors(read.problems))
        throw Refusal(CUESTACK_BAD_FILE, linesOf(read.problems, Severity::Error));
    return {std::move(*read.catalog), linesOf(read.problems, Severity::Warning)};
}

bool CatalogFile::hasChangedAndSettled() {
    Stamps now;
    for (const auto& [path, stamp] : atRead_) now.emplace(path, files_.files().stampOf(path));
    const bool hasSettled = std::exchange(atLastLook_, now) == now;
    return hasSettled && now != atRead_;
}

} // namespace cuestack::library
