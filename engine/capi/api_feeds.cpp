#include "engine/capi/engine_table.h"
#include "engine/media/feed.h"

using namespace cuestack;
using namespace cuestack::library;

cuestack_result cuestack_feed(cuestack_play_handle play, const float* samples, size_t frames, size_t* taken) {
    give(taken, 0);
    return withSession(play.engine, [&](Session& session) {
        Feed* feed = session.engine().feedOf(session.engine().handleOf(play.number));
        if (!feed) throw Refusal(CUESTACK_BAD_HANDLE, "the play is over, or is not a feed");
        if (!samples && frames > 0) throw Refusal(CUESTACK_BAD_ARGUMENT, "the samples are NULL");
        const std::size_t count = feed->write({samples, frames * feed->format().channels});
        give(taken, count);
        // A game that does not ask how many were taken must still learn of the loss.
        if (count < frames && !taken)
            throw Refusal(CUESTACK_QUEUE_FULL, "the feed is full, so some frames were left out");
    });
}
