#include "engine/playback/control/feed_directory.h"

#include "engine/media/media_cache.h"

namespace cuestack::playback {
namespace {

/// What the log has for its cue, if it names none, and for its file.
constexpr const char* feedName = "(feed)";

} // namespace

AddPlay FeedDirectory::requestFor(const OpenFeed& open) {
    const bool hasCue = !open.play.cue.empty();
    AddPlay request = hasCue ? requests_.of(open.play) : requests_.missing(Reason::NoClips, feedName, open.play);
    if (request.spec->fault != Reason::None && request.spec->fault != Reason::NoClips) return request;

    const auto spec = std::make_shared<CueSpec>(*request.spec);
    spec->fault = Reason::None;
    spec->isFeed = true;
    spec->cue.clips = {{.file = feedName}};
    spec->media = {media_.requestFeed({open.rateHz, open.channels, open.bufferMs, open.capacityMs})};
    // No two feeds are one sound, for a stack to merge.
    spec->clipKeys = {Random(hashOfName(feedName)).bits(++opened_)};
    spec->joined.reset();
    if (!hasCue || open.bus) {
        spec->bus = buses_.stateFor(open.bus.value_or(masterBusName));
        request.source = nullptr; // Or an edit of the cue would move it back.
    }
    outbox_.retire(spec);
    request.spec = spec;
    request.clip = 0;
    request.trims.loop = true;
    return request;
}

void FeedDirectory::add(std::uint64_t play, const CueSpec& spec) {
    if (spec.isFeed) feeds_.emplace(play, spec.media.front());
}

Feed* FeedDirectory::find(std::uint64_t play) const {
    const auto found = feeds_.find(play);
    return found == feeds_.end() ? nullptr : found->second->loaded->feed.get();
}

void FeedDirectory::forgetClosed(const PlayLedger& ledger) {
    std::erase_if(feeds_, [&](const auto& feed) { return ledger.isDone(feed.first); });
}

} // namespace cuestack::playback
