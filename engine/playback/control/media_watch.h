#pragma once

#include "engine/playback/control/cue_library.h"
#include "engine/playback/control/play_ledger.h"
#include "engine/playback/control/stack_directory.h"

namespace cuestack::playback {

/// Looks after sounds between commands, so that no command need: it has the files of streams and failed sounds checked,
/// keeps a playlist's next round ready, and frees what no play needs any more.
class MediaWatch {
public:
    MediaWatch(CueLibrary& cues, StackDirectory& stacks, MediaCache& media, bool isLive)
        : cues_(cues), stacks_(stacks), media_(media), isLive_(isLive) {}

    /// What the stack's next round begins with, or null.
    void setOpeningTrack(StackId stack, CueSpecPtr track) { openingTracks_[stack] = std::move(track); }
    /// After each poll.
    void follow(std::span<const Decision> decisions, const EngineStatus& status, const PlayLedger& ledger);

private:
    void keepNextRoundReady(const Decision& decision);
    void check(Media& media);
    void checkSoundsOf(const CueSpec& whole, MediaSet& seen);
    void reviewPlays(const PlayLedger& ledger);

    CueLibrary& cues_;
    StackDirectory& stacks_;
    MediaCache& media_;
    bool isLive_;
    std::unordered_map<StackId, CueSpecPtr> openingTracks_;
    Frames checkedFailedAtSecond_ = 0;
    Frames reviewedAt_ = 0;
};

} // namespace cuestack::playback
