#include "engine/playback/control/bank_list.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/name_index.h"

#include <unordered_set>

namespace cuestack::playback {
namespace {

std::size_t hashOfLastName(std::string_view path) {
    return std::hash<std::string_view>()(path.substr(path.find_last_of("/\\") + 1));
}

} // namespace

void BankList::update(const Catalog& catalog, const Catalog& before) {
    bool hasChanged = false;
    catalog.banks.forEachChange(before.banks, [&](BankId id, const Bank* old, const Bank* now) {
        hasChanged = true;
        if (!old || !now || old->open != now->open) commanded_.erase(id);
    });
    if (!hasChanged) return;

    std::vector<BankId> open = banksOpenAtStart(catalog);
    std::erase_if(open, [&](BankId id) { return commanded_.contains(id); });
    for (const BankId id : open_)
        if (commanded_.contains(id)) open.push_back(id);
    open_ = std::move(open);
}

void BankList::setOpen(BankId bank, bool open) {
    const auto place = std::ranges::find(open_, bank);
    if (open == (place != open_.end())) return;
    if (open)
        open_.push_back(bank);
    else
        open_.erase(place);
    commanded_.insert(bank);
}

BankSounds::Sounds BankSounds::soundsOf(const std::set<BankId>& banks, const Catalog& revision) const {
    Sounds sounds;
    if (banks.empty()) return sounds;
    forEachSpec_([&](const CueSpec& spec) {
        const Cue* cue = spec.id ? revision.cues.find(*spec.id) : nullptr;
        if (!cue || !banks.contains(cue->bank)) return;
        sounds.insert(spec.media.begin(), spec.media.end());
        if (spec.joined) sounds.insert(spec.joined);
    });
    return sounds;
}

/// Only those with the last name of one of these, since making a whole path of every clip would take most of the time.
std::set<BankSounds::HeldFile> BankSounds::heldFilesLike(const Sounds& sounds) const {
    std::unordered_set<std::size_t> lastNames;
    for (const auto& media : sounds) lastNames.insert(hashOfLastName(pathToUtf8(media->recipe.files.front())));
    std::set<BankId> holders = preloaded_;
    holders.insert(banks_.open().begin(), banks_.open().end());
    std::set<HeldFile> held;
    if (sounds.empty()) return held;
    catalog_.cues.forEach([&](CueId, const Cue& cue) {
        if (!holders.contains(cue.bank)) return;
        forEachClip(cue, [&](const Clip& clip) {
            if (lastNames.contains(hashOfLastName(clip.file)))
                held.emplace((folder_ / pathFromUtf8(clip.file)).lexically_normal(),
                             catalog_.banks[cue.bank].keepsCompressed);
        });
    });
    return held;
}

void BankSounds::release(const std::set<BankId>& banks, const Catalog& revision) {
    for (const BankId bank : banks) preloaded_.erase(bank);
    Sounds sounds = soundsOf(banks, revision);
    for (const std::weak_ptr<Media>& spared : std::exchange(spared_, {}))
        if (std::shared_ptr<Media> media = spared.lock()) sounds.insert(std::move(media));
    const std::set<HeldFile> held = heldFilesLike(sounds);
    for (const std::shared_ptr<Media>& media : sounds) {
        const Media::Recipe& recipe = media->recipe;
        const std::filesystem::path file = recipe.files.front().lexically_normal();
        // The cache has a file once for each way of holding it, and a join is its cue's alone.
        if (recipe.chunks.empty() && ((recipe.holding != Holding::Compressed && held.contains({file, false})) ||
                                      (recipe.holding != Holding::ByLength && held.contains({file, true}))))
            spared_.push_back(media);
        else
            media->isReleased = true;
    }
}

void BankSounds::retain(const std::set<BankId>& banks, const Catalog& revision) const {
    for (const std::shared_ptr<Media>& media : soundsOf(banks, revision)) media->isReleased = false;
}

} // namespace cuestack::playback
