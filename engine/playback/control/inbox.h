#pragma once

#include "engine/playback/control/name_suggester.h"
#include "engine/playback/control/play_ledger.h"
#include "engine/playback/control/stack_directory.h"

#include <functional>

namespace cuestack::playback {

/// The controller's end of what the renderer tells: it spells reports out as decisions, and keeps the status.
class Inbox {
public:
    using TakeAction = std::function<void(const Report&)>;

    Inbox(ThreadChannel& channel, const StackDirectory& stacks, NameSuggester& suggester, TakeAction takeAction = {})
        : channel_(channel), stacks_(stacks), suggester_(suggester), takeAction_(std::move(takeAction)) {}

    /// Logs the drop of a play that never reached the renderer.
    void addQueueFull(const AddPlay& request);
    /// Logs a line that there was no room to send by way of the renderer.
    void addTurnedAway(Report report);
    std::vector<Decision> poll(const Catalog& catalog, std::uint64_t sentCommands);
    void noteMedia(const MediaStatistics& media) { status_.media = media; }
    const EngineStatus& status() const { return status_; }
    PlayLedger& ledger() { return ledger_; }
    const PlayLedger& ledger() const { return ledger_; }

private:
    void takeStatus(const Catalog& catalog);
    Decision spellOut(const Report& report) const;
    std::string nearestFor(const CueSpec& spec) const;

    ThreadChannel& channel_;
    const StackDirectory& stacks_;
    NameSuggester& suggester_;
    TakeAction takeAction_;
    EngineStatus status_;
    std::vector<std::pair<std::uint64_t, const EngineStatus::Voice*>> voiceOrder_; ///< Scratch.
    PlayLedger ledger_{channel_.pool};
    std::optional<std::vector<std::uint64_t>> heldAtStatus_;
    std::uint64_t landedAtStatus_ = 0;
    std::vector<Report> turnedAway_;
    std::uint64_t lostTurnedAway_ = 0;
    Frames loggedUntil_ = 0;
};

} // namespace cuestack::playback
