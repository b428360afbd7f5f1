#include "engine/capi/catalog_file.h"

#include "engine/base/journal_name.h"
#include "engine/base/text.h"
#include "engine/capi/results.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace cuestack::library {

CatalogFile::~CatalogFile() {
    for (const std::weak_ptr<Pack>& opened : opened_)
        if (const std::shared_ptr<Pack> pack = opened.lock()) pack->close();
}

const std::filesystem::path& CatalogFile::noted(const std::filesystem::path& path) {
    return atRead_.insert_or_assign(path, files_.files().stampOf(path)).first->first;
}

std::optional<PackedCatalog> CatalogFile::read(Problems& problems) {
    return files_.isMemory() || isPackFile(files_.files(), path_) ? readAsPack(problems) : readPlain(problems);
}

std::optional<PackedCatalog> CatalogFile::readAsPack(Problems& problems) {
    atRead_.clear();
    const FileStamp stamp = atRead_.at(noted(path_));
    if (!known_ || known_->stamp != stamp || !files_.files().hasStamps()) {
        Problems found;
        std::optional<PackedCatalog> content = readPack(files_.files(), path_, check_, found);
        if (!content) {
            std::ranges::move(found, std::back_inserter(problems));
            return std::nullopt;
        }
        std::erase_if(opened_, std::mem_fn(&std::weak_ptr<Pack>::expired));
        opened_.push_back(content->pack);
        known_ = {stamp, std::move(*content), std::move(found)};
    }
    std::ranges::copy(known_->warnings, std::back_inserter(problems));
    return known_->content;
}

std::optional<PackedCatalog> CatalogFile::readPlain(Problems& problems) {
    atRead_.clear();
    known_.reset();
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
    const bool isSound = read.catalog && !hasErrors(read.problems);
    for (Problem& problem : read.problems) {
        problem.file = pathToUtf8(folder() / pathFromUtf8(problem.file));
        problems.push_back(std::move(problem));
    }
    if (!isSound) return std::nullopt;
    return PackedCatalog{nullptr, std::move(*read.catalog)};
}

bool CatalogFile::hasChangedAndSettled() {
    Stamps now;
    for (const auto& [path, stamp] : atRead_) now.emplace(path, files_.files().stampOf(path));
    const bool hasSettled = std::exchange(atLastLook_, now) == now;
    return hasSettled && now != atRead_;
}

} // namespace cuestack::library
