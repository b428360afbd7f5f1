#pragma once

#include "engine/catalog/records.h"
#include "engine/media/media.h"
#include "engine/playback/api/decision.h"
#include "engine/playback/api/random.h"
#include "engine/playback/shared/queue_node.h"
#include "engine/playback/shared/shaping.h"

namespace cuestack::playback {

struct ActionList;
struct BusState;

/// One revision of a cue, with its names resolved. It never changes, and only the controller frees it.
/// A file that is played by its path, and a name that found nothing, get one too.
struct CueSpec {
    Cue cue;
    std::optional<CueId> id;
    std::vector<std::shared_ptr<Media>> media; ///< One for each clip.
    std::shared_ptr<Media> joined;             ///< All of them end to end, when the cue is a join.
    std::vector<std::uint64_t> clipKeys;       ///< The same for clips of any cues that are the same cut of one file.
    std::vector<BoundCurve> curves;
    std::shared_ptr<const ActionList> actions; ///< Null for none.
    BusState* bus = nullptr;
    Random random;
    Reason fault = Reason::None; ///< Why it cannot be played.
    std::string unknownStack;    ///< As the command named it, when that is the fault.
};

using CueSpecPtr = std::shared_ptr<const CueSpec>;

/// What outlasts a cue's revisions. The controller keeps it while the engine lives; the audio thread alone uses it.
struct CueState {
    CueSpecPtr latest;
    std::uint64_t requests = 0;
    std::optional<std::size_t> clipDrawn; ///< By the last request.
    std::optional<std::size_t> clipAdmitted;
    std::optional<std::size_t> clipStarted;
    std::optional<Frames> admittedAt;
    PlayQueue plays; ///< Those that count toward its limit, oldest first.
};

} // namespace cuestack::playback
