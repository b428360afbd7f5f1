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

AddedPack GameCatalog::join(CatalogFile& file, JoinedCatalog& joined, Problems& problems) const {
    PackedCatalog content = orRefusal(file.readAsPack(problems), problems);
    return orRefusal(joined.add(std::move(content), file.name(), main_.files().files(), main_.folder(), problems),
                     problems);
}

JoinedCatalog GameCatalog::joinedWithout(const Addition* leftOut) const {
    JoinedCatalog joined(*mainContent_);
    for (const Addition& addition : additions_)
        if (&addition != leftOut) joined.restore(addition.pack);
    return joined;
}

GameCatalog::Reading GameCatalog::read() {
    Problems problems;
    PackedCatalog content = orRefusal(main_.read(problems), problems);
    if (mainContent_ && mainContent_->catalog.shape == Shape::Project && content.catalog.shape != Shape::Project)
        throw Refusal(CUESTACK_BAD_FILE, main_.name() + ": error: it has lost the key \"cuestack\"");
    JoinedCatalog joined(content);
    std::vector<AddedPack> packs;
    packs.reserve(additions_.size());
    for (const Addition& addition : additions_) packs.push_back(join(*addition.file, joined, problems));

    mainContent_ = std::move(content);
    for (std::size_t index = 0; index < packs.size(); ++index) additions_[index].pack = std::move(packs[index]);
    sounds_.mount(std::move(joined.mounts));
    return {std::move(joined.catalog), linesOf(problems, Severity::Warning)};
}

GameCatalog::Reading GameCatalog::add(GameFiles files, const std::string& name, PackCheck check) {
    if (std::ranges::count(additions_, name, &Addition::name) > 0)
        throw Refusal(CUESTACK_BAD_ARGUMENT, "the pack " + inQuotes(name) + " has been added already");
    if (additions_.size() == limits::addedPacks)
        throw Refusal(CUESTACK_BAD_ARGUMENT,
                      "the most packs that can be added is " + std::to_string(limits::addedPacks));
    auto file = std::make_unique<CatalogFile>(std::move(files), name, check);
    JoinedCatalog joined = joinedWithout(nullptr);
    Problems problems;
    AddedPack pack = join(*file, joined, problems);
    additions_.push_back({name, std::move(file), std::move(pack)});
    sounds_.mount(std::move(joined.mounts));
    return {std::move(joined.catalog), linesOf(problems, Severity::Warning)};
}

void GameCatalog::remove(const std::string& name,
                         const std::function<void(const Catalog&, const std::set<std::string>&)>& letGo) {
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
    JoinedCatalog joined = joinedWithout(&*addition);
    letGo(joined.catalog, files);
    sounds_.mount(std::move(joined.mounts));
    additions_.erase(addition);
}

bool GameCatalog::hasChangedAndSettled() {
    bool hasChanged = main_.hasChangedAndSettled();
    for (const Addition& addition : additions_) hasChanged = addition.file->hasChangedAndSettled() || hasChanged;
    return hasChanged;
}

} // namespace cuestack::library
