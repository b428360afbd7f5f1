#include "engine/media/eviction_list.h"

#include "engine/media/media_lease.h"
#include "engine/media/media_plan.h"

#include <algorithm>

namespace cuestack {
namespace {

bool isSpare(const Media& media, std::uint64_t use) {
    return media.state() == Media::State::Ready && !media.presence.isPinned() && media.lastUse < use;
}

void takeSamples(Media& media, EvictionList::Evicted& evicted) {
    media.account(-static_cast<std::ptrdiff_t>(media.bytes));
    evicted.push_back(std::move(media.loaded));
}

} // namespace

void EvictionList::remove(Media& media, Evicted& evicted) {
    std::erase(sounds_, &media);
    takeSamples(media, evicted);
}

bool EvictionList::has(Room room, Room freed) const {
    return queues_.bytes + room.bytes <= budgetBytesOf(limits_) + freed.bytes &&
           sounds_.size() + room.sounds <= limits_.maxSounds + freed.sounds;
}

bool EvictionList::canMake(Room room, std::uint64_t use) const {
    Room freed;
    for (auto media = sounds_.begin(); media != sounds_.end() && !has(room, freed); ++media)
        if (isSpare(**media, use)) freed = {freed.bytes + (*media)->bytes, freed.sounds + 1};
    return has(room, freed);
}

void EvictionList::make(Room room, std::uint64_t use, Evicted& evicted) {
    if (has(room, {})) return;
    // The times are copied, since the audio thread goes on changing them.
    std::vector<std::pair<std::uint64_t, std::size_t>> spares;
    for (std::size_t index = 0; index < sounds_.size(); ++index)
        if (isSpare(*sounds_[index], use)) spares.emplace_back(sounds_[index]->lastUse, index);
    std::ranges::make_heap(spares, std::greater());
    // A large shelf gives up a few more, so that the next loads need no pass over it.
    const std::size_t fewest = sounds_.size() / 256;
    for (std::size_t count = 0; !spares.empty() && (count < fewest || !has(room, {0, count})); spares.pop_back()) {
        std::ranges::pop_heap(spares, std::greater());
        Media*& media = sounds_[spares.back().second];
        if (!media->presence.tryToEvict()) continue;
        takeSamples(*std::exchange(media, nullptr), evicted);
        ++count;
    }
    evictions_ += std::erase(sounds_, nullptr);
}

void EvictionList::trim(const MediaSet& needed, Evicted& evicted) {
    std::erase_if(sounds_, [&](Media* media) {
        if ((!media->isReleased && media->headTrimsLeft == 0) || needed.contains(media)) return false;
        if (media->isReleased && media->presence.tryToEvict()) {
            media->headTrimsLeft = 0;
            takeSamples(*media, evicted);
            return true;
        }
        if (media->state() != Media::State::Ready || media->headTrimsLeft == 0) return false;
        const int trimsLeft = --media->headTrimsLeft;
        if (trimsLeft == 0 && media->loaded->compressed) dropHeads(*media);
        return false;
    });
}

} // namespace cuestack
