#pragma once

#include "engine/media/media.h"

#include <map>
#include <thread>

namespace cuestack {

/// The thread that reads the pages which streams ask for, and frees those that they have left behind. It does nothing
/// else, so that no stream waits behind the load of a whole sound.
class Streamer {
public:
    explicit Streamer(LoadQueues& queues) : queues_(queues), thread_(&Streamer::run, this) {}
    ~Streamer();
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;

    std::size_t streamCount() const { return streamCount_; }

private:
    /// A stream with work under way, which pins its media.
    struct Stream {
        std::vector<Page*> pagesToFree;
        int pagesAsked = 0;
    };

    void run();
    void serve(Page& page);
    void fill(Page& page) const;
    void freeSpentPages();

    LoadQueues& queues_;
    std::map<Media*, Stream> streams_;
    std::vector<Page*> asked_;
    std::atomic<std::size_t> streamCount_ = 0;
    std::atomic<bool> isClosing_ = false;
    std::thread thread_;
};

} // namespace cuestack
