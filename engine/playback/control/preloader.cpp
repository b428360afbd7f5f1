#include "engine/playback/control/preloader.h"

#include <algorithm>
#include <unordered_set>

namespace cuestack::playback {

template <class Visit>
void Preloader::forEachSound(const CueSpec& whole, const Visit& visit) const {
    whole.forEachSpec([&](const CueSpec& spec) {
        if (spec.id == whole.id || reaches_(whole, spec)) forEachOwnSound(spec, visit);
    });
}

void Preloader::nudge(const CueSpec& spec, bool isForPlay) {
    // Or each line of a thousand would bring back all that had been evicted of the rest.
    constexpr std::size_t mostClips = 32;
    // Only the audio thread knows which it will draw, and many heads would outweigh the compressed files.
    constexpr std::size_t mostToDecode = 4;
    std::size_t clips = 0;
    spec.forEachSpec([&](const CueSpec& each) { clips += each.joined ? 1 : each.media.size(); });
    if (clips > mostClips) return;
    bool hasBegun = skippedBeforeBatch_.has_value();
    forEachSound(spec, [&](const std::shared_ptr<Media>& media, Frames /*from*/) {
        if (media->state() == Media::State::Absent && !std::exchange(hasBegun, true)) media_.beginPreloads();
    });
    forEachSound(spec, [&](const std::shared_ptr<Media>& media, Frames from) {
        media_.preload(*media, from, isForPlay && clips <= mostToDecode);
    });
}

void Preloader::add(const CueSpec& spec) {
    beginBatch();
    forEachSound(spec, [&](const std::shared_ptr<Media>& media, Frames from) {
        media->isReleased = false;
        sounds_.push_back({media, from});
    });
    if (passSounds() && cues_.empty()) skippedBeforeBatch_.reset();
}

void Preloader::addLater(CueId cue) {
    beginBatch();
    cues_.push_back(cue);
}

void Preloader::beginBatch() {
    if (skippedBeforeBatch_) return;
    skippedBeforeBatch_ = media_.statistics().skippedPreloads;
    media_.beginPreloads();
}

bool Preloader::passSounds() {
    while (!sounds_.empty() && media_.preload(*sounds_.front().media, sounds_.front().startFrame)) sounds_.pop_front();
    return sounds_.empty();
}

void Preloader::feed() {
    if (skippedBeforeBatch_ && media_.statistics().skippedPreloads > *skippedBeforeBatch_) {
        sounds_.clear();
        cues_.clear();
    }
    // Cues whose sounds are all cached never fill the queue.
    for (int cuesLeft = 256; passSounds() && !cues_.empty() && cuesLeft > 0; --cuesLeft) {
        compile_(cues_.front());
        cues_.pop_front();
    }
    if (isEmpty()) skippedBeforeBatch_.reset();
}

void Preloader::drop(const std::function<bool(CueId)>& isDropped) {
    std::erase_if(cues_, isDropped);
    std::erase_if(sounds_, [](const Sound& sound) -> bool { return sound.media->isReleased; });
}

BankLoading Preloader::loadingOf(std::span<const CueId> cues,
                                 const std::function<const CueSpec*(CueId)>& specOf) const {
    // Asked first, so that a sound which loads meanwhile is never taken for one that nobody asked for.
    MediaSet pending = media_.pending();
    for (const Sound& sound : sounds_)
        if (sound.media->state() == Media::State::Absent) pending.insert(sound.media.get());
    const std::unordered_set<CueId> waiting(cues_.begin(), cues_.end());
    BankLoading bank{.cues = cues.size()};
    double settledCues = 0;
    for (const CueId cue : cues) {
        const CueSpec* spec = specOf(cue);
        int sounds = 0;
        int loading = 0;
        int loaded = 0;
        int failed = 0;
        if (spec)
            forEachSound(*spec, [&](const std::shared_ptr<Media>& media, Frames from) {
                ++sounds;
                if (pending.contains(media.get()) || MediaCache::awaitsHead(*media, from))
                    ++loading;
                else if (const Media::State state = media->state(); state != Media::State::Absent)
                    ++(state == Media::State::Ready ? loaded : failed);
            });
        const bool isSettled = spec && loaded + failed == sounds;
        settledCues += isSettled ? 1 : static_cast<double>(loaded + failed) / std::max(sounds, 1);
        if (loading > 0 || (!isSettled && waiting.contains(cue)))
            ++bank.loading;
        else if (failed > 0)
            ++bank.failed;
        else if (isSettled)
            ++bank.loaded;
    }
    bank.progress = cues.empty() ? 1 : settledCues / static_cast<double>(cues.size());
    return bank;
}

} // namespace cuestack::playback
