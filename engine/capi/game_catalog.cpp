#include "engine/capi/game_catalog.h"

#include "engine/base/limits.h"
#include "engine/capi/results.h"
#include "engine/catalog/queries/cue_parts.h"

#include <algorithm>

namespace cuestack::library {
namespace {

template <class Content>
Content orRefusal(std::optional<Content> content, const Problems& problems) {
    if (!content) throw Refusal(CUESTACK_BAD_FILE, linesOf(problems, Severity::Error));
    return std::move(*content);
}

} // namespace

PackCheck readPackCheck(KeyReader& keys) {
    const bool verifies = keys.read<bool>({.key = "verify", .type = FieldType::Flag}).value_or(true);
    return verifies ? PackCheck::AtOpening : PackCheck::AtFirstUse;
}

bool readBorrows(KeyReader& keys) {
    return keys.read<bool>({.key = "borrow", .type = FieldType::Flag}).value_or(false);
}

AddedPack GameCatalog::join(const CatalogFile& file, std::optional<PackedCatalog> content, JoinedCatalog& joined,
                            Problems& problems, const AddedPack* before) const {
    return orRefusal(joined.add(orRefusal(std::move(content), problems), file.name(), main_.files().files(),
                                main_.folder(), problems, before),
                     problems);
}

GameCatalog::Reading GameCatalog::take(JoinedCatalog joined, const Problems& problems) {
    sounds_.mount(joined.mounts);
    joined_ = std::move(joined);
    return {joined_->catalog, linesOf(problems, Severity::Warning)};
}

GameCatalog::Reading GameCatalog::read() {
    Problems problems;
    // All are read before any is refused, or watching would find the unread ones changed again and again.
    std::vector<std::optional<PackedCatalog>> contents;
    contents.reserve(additions_.size());
    for (const Addition& addition : additions_) contents.push_back(addition.file->readAsPack(problems));
    PackedCatalog content = orRefusal(main_.read(problems), problems);
    if (mainContent_ && mainContent_->catalog.shape == Shape::Project && content.catalog.shape != Shape::Project)
        throw Refusal(CUESTACK_BAD_FILE, main_.name() + ": error: it has lost the key \"cuestack\"");
    JoinedCatalog joined(content);
    std::vector<AddedPack> packs;
    packs.reserve(additions_.size());
    for (std::size_t index = 0; index < contents.size(); ++index)
        packs.push_back(
            join(*additions_[index].file, std::move(contents[index]), joined, problems, &additions_[index].pack));

    mainContent_ = std::move(content);
    for (std::size_t index = 0; index < packs.size(); ++index) additions_[index].pack = std::move(packs[index]);
    return take(std::move(joined), problems);
}

GameCatalog::Reading GameCatalog::add(GameFiles files, const std::string& name, PackCheck check) {
    if (std::ranges::count(additions_, name, &Addition::name) > 0)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "the pack " + inQuotes(name) + " has been added already");
    if (additions_.size() == limits::addedPacks)
        throw Refusal(CUESTACK_BAD_ARGUMENT,
                      "the most packs that can be added is " + std::to_string(limits::addedPacks));
    auto file = std::make_unique<CatalogFile>(std::move(files), name, check);
    JoinedCatalog joined = *joined_;
    Problems problems;
    AddedPack pack = join(*file, file->readAsPack(problems), joined, problems);
    additions_.push_back({name, std::move(file), std::move(pack)});
    return take(std::move(joined), problems);
}

std::set<std::string> GameCatalog::remove(const std::string& name, const std::function<void(const Catalog&)>& letGo) {
    const auto addition = std::ranges::find(additions_, name, &Addition::name);
    if (addition == additions_.end()) {
        std::vector<std::string_view> names;
        names.reserve(additions_.size());
        for (const Addition& other : additions_) names.emplace_back(other.name);
        throw Refusal(CUESTACK_BAD_ARGUMENT,
                      "no pack " + inQuotes(name) + " has been added" + didYouMean(nearestName(name, names)));
    }
    std::set<std::string> files;
    addition->pack.catalog.cues.forEach(
        [&](CueId, const Cue& cue) { forEachClip(cue, [&](const Clip& clip) { files.insert(clip.file); }); });
    JoinedCatalog joined(*mainContent_);
    for (const Addition& other : additions_)
        if (&other != &*addition) joined.restore(other.pack);
    letGo(joined.catalog);
    take(std::move(joined), {});
    additions_.erase(addition);
    return files;
}

std::map<std::string, std::string> GameCatalog::packsOfBanks() const {
    std::map<std::string, std::string> packs;
    for (const Addition& addition : additions_)
        addition.pack.catalog.banks.forEach([&](BankId, const Bank& bank) { packs[bank.name] = addition.name; });
    return packs;
}

bool GameCatalog::hasChangedAndSettled() {
    bool hasChanged = main_.hasChangedAndSettled();
    for (const Addition& addition : additions_) hasChanged = addition.file->hasChangedAndSettled() || hasChanged;
    return hasChanged;
}

} // namespace cuestack::library
