#pragma once

#include "engine/playback/control/cue_library.h"
#include "engine/playback/control/play_ledger.h"
#include "engine/playback/control/stack_directory.h"

namespace cuestack::playback {

/// Renews the sounds that no command would: those of plays under way, and those that emitters and playlists start on
/// the audio thread.
class MediaWatch {
public:
    MediaWatch(CueLibrary& cues, StackDirectory& stacks, const MediaCache& media, bool isLive)
        : cues_(cues), stacks_(stacks), media_(media), isLive_(isLive) {}

    /// What the stack's next round begins with, or null.
    void setOpeningTrack(StackId stack, CueSpecPtr track) { openingTracks_[stack] = std::move(track); }
    /// After each poll.
    void follow(std::span<const Decision> decisions, const EngineStatus& status, const PlayLedger& ledger);

private:
    /// With no id, the name is a file's path.
    using Sound = std::pair<std::optional<CueId>, std::string>;

    void renew(std::optional<CueId> id, std::string_view name) { id ? cues_.renew(*id) : void(cues_.find(name, {})); }
    void keepMediaReady(const Decision& decision);
    void lookForMissingFiles(const EngineStatus& status);
    void lookForChangedStreams(Frames frame, const PlayLedger& ledger);

    CueLibrary& cues_;
    StackDirectory& stacks_;
    const MediaCache& media_;
    bool isLive_;
    std::unordered_map<StackId, CueSpecPtr> openingTracks_;
    std::set<Sound> failedOnEmitters_;
    Frames lookedAtSecond_ = 0;
    Frames lookedAtStreams_ = 0;
    std::uint64_t failedReads_ = 0;
};

} // namespace cuestack::playback
