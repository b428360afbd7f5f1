#pragma once

#include "engine/media/media.h"

#include <map>

namespace cuestack {

/// Reads the pages which streams ask for, and frees those that they have left behind. It is apart from the loaders, so
/// that no stream waits behind the load of a whole sound.
class Streamer {
public:
    explicit Streamer(LoadQueues& queues) : queues_(queues) {}

    /// Reads the page that is needed soonest. False when none is asked for. For one thread at a time.
    bool step();
    std::size_t streamCount() const { return streamCount_; }

private:
    /// A stream with work under way, which pins its media.
    struct Stream {
        std::vector<Page*> pagesToFree;
        int pagesAsked = 0;
    };

    void serve(Page& page);
    void fill(Page& page) const;
    void freeSpentPages();

    LoadQueues& queues_;
    std::map<Media*, Stream> streams_;
    std::vector<Page*> asked_;
    std::atomic<std::size_t> streamCount_ = 0;
};

} // namespace cuestack
