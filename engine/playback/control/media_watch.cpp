#include "engine/playback/control/media_watch.h"

#include "engine/media/media_plan.h"

#include <unordered_set>

namespace cuestack::playback {

void MediaWatch::follow(std::span<const Decision> decisions, const EngineStatus& status, const PlayLedger& ledger) {
    lookForChangedStreams(status.frame, ledger);
    if (!isLive_) return;
    for (const Decision& decision : decisions) keepMediaReady(decision);
    lookForMissingFiles(status);
}

void MediaWatch::keepMediaReady(const Decision& decision) {
    const bool fileFailed = decision.reason == Reason::StreamLost || decision.reason == Reason::Unreadable;
    if (fileFailed) renew(decision.cueId, decision.cue);
    if (fileFailed && !decision.emitter.empty()) failedOnEmitters_.emplace(decision.cueId, decision.cue);
    if (decision.event != Event::Start || !decision.track) return;
    const StackDirectory::Entry* stack = stacks_.find(decision.stack);
    if (const CueSpecPtr& opening = stack ? openingTracks_[stack->id] : nullptr) renew(opening->id, opening->cue.name);
}

/// An emitter logs a missing file once, and then waits for it in silence.
void MediaWatch::lookForMissingFiles(const EngineStatus& status) {
    if (status.emitters == 0 && status.pendingCommands == 0) failedOnEmitters_.clear();
    const Frames second = status.frame / outputRateHz;
    if (std::exchange(lookedAtSecond_, second) == second) return;
    for (const auto& [id, name] : failedOnEmitters_) renew(id, name);
}

/// Often enough that most of what a stream has read ahead is left, and at once when a read has failed.
void MediaWatch::lookForChangedStreams(Frames frame, const PlayLedger& ledger) {
    const std::uint64_t failedReads = media_.failedReads();
    const bool hasFailed = std::exchange(failedReads_, failedReads) != failedReads;
    // A score's next track is no play yet. Offline, nothing may depend on how far the streamer is.
    if (hasFailed && isLive_) cues_.noteBrokenStreams();
    if (!hasFailed && frame < lookedAtStreams_ + streamLeadFrames / 5) return;
    lookedAtStreams_ = frame;
    std::unordered_set<CueId> seen;
    std::unordered_set<std::string_view> seenFiles;
    ledger.forEachCue([&](std::optional<CueId> id, const std::string& name) {
        if (id ? seen.insert(*id).second : seenFiles.insert(name).second) cues_.renewIfChanged(id, name);
    });
}

} // namespace cuestack::playback
