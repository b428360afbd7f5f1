#pragma once

#include "engine/playback/api/engine.h"
#include "engine/playback/shared/block_pool.h"
#include "engine/playback/shared/moves.h"

#include <readerwriterqueue.h>

#include <atomic>

namespace cuestack::playback {

/// All that the controller and the renderer both touch. Live, the queues are only given `try_enqueue`, which never
/// allocates.
struct ThreadChannel {
    ThreadChannel(const VoiceLimits& voices, std::size_t queuedPlays, bool reportsLandings);

    BlockPool pool; ///< The controller's. It is here so that it outlasts all that either half holds.
    moodycamel::ReaderWriterQueue<QueuedAction> commands;
    moodycamel::ReaderWriterQueue<QueuedMove> moves;
    moodycamel::ReaderWriterQueue<Report> reports;
    moodycamel::ReaderWriterQueue<Landing> landings;

    /// Commands under way are counted from the send to the landing. Past the room for plays and moves there is room for
    /// other scheduled commands, and past that for those that are due, so a stop always finds a way through.
    const std::size_t roomForPlays;
    const std::size_t roomForScheduled;
    const std::size_t roomForDue;
    /// Holds the usual decisions of all the plays and commands under way.
    const std::size_t roomForReports;

    /// How many of the commands ever queued the renderer may take.
    std::atomic<std::uint64_t> shownCommands = 0;
    /// How many of those it has taken.
    std::atomic<std::uint64_t> takenCommands = 0;

    // Written by the renderer after each quantum's reports.
    std::atomic<Frames> renderedFrames = 0;
    std::atomic<std::uint64_t> landedCommands = 0;
    std::atomic<std::uint64_t> lostReports = 0;

    /// The renderer owns the members below while this is false, and the controller while it is true.
    std::atomic<bool> statusIsFilled = false;
    EngineStatus status; ///< Lists only the busy stacks and buses, in no order.
    std::uint64_t landedAtStatus = 0;
    bool listsHeld = false; ///< Only once reports have been lost, since it costs a walk over every play.
    std::vector<std::uint64_t> heldAtStatus; ///< The numbers of the plays, rising.
};

std::unique_ptr<Renderer> makeRenderer(std::shared_ptr<ThreadChannel> channel, const VoiceLimits& voices,
                                       const EngineOptions& options);

} // namespace cuestack::playback
