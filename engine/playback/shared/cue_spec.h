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
struct CueSpec;
struct CueState;
struct StackState;

using CueSpecPtr = std::shared_ptr<const CueSpec>;

/// What `set_cue` has replaced of a cue's own settings.
struct CueOverrides {
    std::optional<double> gainDb;
    std::optional<double> pan;
    std::optional<bool> loop;
};

/// A spec with all that a request for it points to.
struct BoundSpec {
    CueSpecPtr spec;
    CueState* cue = nullptr;    ///< Its draws and limits, which all uses of one cue share. Null for a file or a fault.
    CueState* source = nullptr; ///< Only its `latest` is used. Null for a spec that no edit reaches.
    const CueOverrides* overrides = nullptr;
    StackState* stack = nullptr;
    bool async = true;
    CueSpecPtr whileClosed; ///< If its bank is closed: the fault that any play but a preview gets instead.
};

/// One revision of a cue or of a part, with its names resolved. It never changes, and only the controller frees it.
/// A file that is played by its path, and a name that found nothing, get one too.
///
/// A part's spec holds all that it takes from above: the sums of gain, pan and pitch, and every curve and blend. So a
/// part sounds, and fades out, with no look at the tree.
struct CueSpec {
    Cue cue;
    std::optional<CueId> id;
    std::uint64_t revision = 0;                ///< Higher for a later one.
    std::vector<std::shared_ptr<Media>> media; ///< One for each clip.
    std::shared_ptr<Media> joined;             ///< All of them end to end, when the cue is a join.
    std::vector<std::uint64_t> clipKeys;       ///< The same for clips of any cues that are the same cut of one file.
    std::vector<BoundCurve> curves;
    std::vector<BoundBlend> blends;
    std::shared_ptr<const ActionList> actions; ///< Null for none.
    BusState* bus = nullptr;
    bool isFeed = false; ///< Its one clip is sound that the game supplies.
    Random random;
    Reason fault = Reason::None; ///< Why it cannot be played.
    std::string unknownStack;    ///< As the command named it, when that is the fault.

    // What lies below it.
    std::vector<BoundSpec> parts;
    std::vector<BoundSpec> tail;
    std::vector<BoundSpec> layers;
    std::uint32_t fixedPlays = 0; ///< How many plays come with each request for it, at any depth.
    bool isOnlyLayers = false;    ///< Or a phrase. It has no start of its own in the log.
    bool mayLoop = false;
    const ParameterState* parameter = nullptr; ///< That its switch or blend follows.
    std::string parameterName;
    std::vector<std::string> labels;

    // What it is to those above.
    std::optional<CuePart> partOf;
    PartPath writtenAt;
    std::vector<std::size_t> whenLabels; ///< Among those of its switch.
    bool takesLoop = true;               ///< A command that has the whole loop reaches it.
    bool takesPriority = true;           ///< It has none of its own.
    bool keepsTime = false;              ///< Others depend on its length, so with no voice it turns virtual.
    double ownGainDb = 0;                ///< Its cue's share of the sum, which `set_cue` replaces.
    double ownPan = 0;
    double stopFadeMs = 0; ///< The outermost fade-out that is set.

    std::size_t depth() const noexcept { return partOf ? partOf->path.steps().size() : 0; }
    /// Whether all its parts come with it. Otherwise they are chosen as it plays.
    bool hasFixedParts() const noexcept { return cue.mode == ClipMode::Together || cue.mode == ClipMode::Blend; }

    /// Calls `visit(const CueSpec&)` for it and for all below it.
    template <class Visit>
    void forEachSpec(const Visit& visit) const {
        visit(*this);
        for (const auto* list : {&parts, &tail, &layers})
            for (const BoundSpec& below : *list) below.spec->forEachSpec(visit);
    }
};

/// What outlasts a cue's revisions. The controller keeps it while the engine lives; the audio thread alone uses it.
struct CueState {
    CueSpecPtr latest;
    std::uint64_t requests = 0;
    // These are parts, for a cue that picks one.
    std::optional<std::size_t> clipDrawn; ///< By the last request.
    std::optional<std::size_t> clipAdmitted;
    std::optional<std::size_t> clipStarted;
    std::optional<Frames> admittedAt;
    PlayQueue plays; ///< Those that count toward its limit, oldest first.
};

} // namespace cuestack::playback
