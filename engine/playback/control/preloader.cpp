#include "engine/playback/control/preloader.h"

namespace cuestack::playback {
namespace {

/// Calls `visit(media, startFrame)` for each sound that a play of the cue may start with.
template <class Visit>
void forEachSound(const CueSpec& whole, const Visit& visit) {
    whole.forEachSpec([&](const CueSpec& spec) {
        if (spec.joined) return visit(spec.joined, 0);
        for (std::size_t clip = 0; clip < spec.media.size(); ++clip)
            visit(spec.media[clip], spec.cue.clips[clip].startFrame);
    });
}

} // namespace

void Preloader::nudge(const CueSpec& spec) {
    // Or each line of a thousand would bring back all that had been evicted of the rest.
    constexpr std::size_t mostClips = 32;
    std::size_t clips = 0;
    spec.forEachSpec([&](const CueSpec& each) { clips += each.joined ? 1 : each.media.size(); });
    if (clips > mostClips) return;
    if (!skippedBeforeBatch_) media_.beginPreloads();
    forEachSound(spec, [&](const std::shared_ptr<Media>& media, Frames from) { media_.preload(*media, from); });
}

void Preloader::add(const CueSpec& spec) {
    beginBatch();
    forEachSound(spec, [&](const std::shared_ptr<Media>& media, Frames from) { sounds_.push_back({media, from}); });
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

} // namespace cuestack::playback
