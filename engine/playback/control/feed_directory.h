#pragma once

#include "engine/playback/control/play_ledger.h"
#include "engine/playback/control/request_maker.h"

namespace cuestack::playback {

/// The sounds that the game supplies, by the numbers of their plays.
class FeedDirectory {
public:
    FeedDirectory(Outbox& outbox, RequestMaker& requests, BusDirectory& buses, MediaCache& media)
        : outbox_(outbox), requests_(requests), buses_(buses), media_(media) {}

    /// A play of its cue, or of none, with the feed for its only clip. It has no number yet.
    AddPlay requestFor(const OpenFeed& open);
    /// Once the request has its number. One that will be refused has no feed.
    void add(std::uint64_t play, const CueSpec& spec);
    Feed* find(std::uint64_t play) const;
    void forgetClosed(const PlayLedger& ledger);

private:
    Outbox& outbox_;
    RequestMaker& requests_;
    BusDirectory& buses_;
    MediaCache& media_;
    std::map<std::uint64_t, std::shared_ptr<Media>> feeds_;
    std::uint64_t opened_ = 0;
};

} // namespace cuestack::playback
