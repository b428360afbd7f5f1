#pragma once

#include "engine/catalog/catalog.h"
#include "models/audio/measuring/measurements.h"
#include "models/problems/audio/part_surroundings.h"
#include "models/problems/audio_finding.h"

#include <QString>

#include <map>
#include <set>
#include <unordered_set>

namespace cuestack {

/// Where findings are gathered.
class FindingList {
public:
    FindingList(std::shared_ptr<const Catalog> catalog, std::string projectFileName, std::size_t mostOfAKind)
        : catalog_(std::move(catalog)), projectFileName_(std::move(projectFileName)), mostOfAKind_(mostOfAKind) {}

    const Catalog& catalog() const { return *catalog_; }
    /// With its file, and its place after the subject's own.
    Problem warningOn(const Subject& subject, ProblemKind kind, std::string_view place, int line) const;

    /// One in a cue that a part names is listed only if that cue, played alone, is free of it.
    AudioFinding& add(AudioFinding finding);
    /// Some part names it, so its own findings are remembered. To remember every cue's would cost too much.
    void markNamed(CueId cue) { named_.insert(cue); }
    /// All of this cue's own findings are in, so those of cues that name it need not wait for `take`.
    void close(CueId cue) { closed_.insert(cue); }
    /// How many were added, less those that a named cue was known to have by itself.
    std::size_t countAdded() const { return added_; }
    /// With a warning if some were left out.
    AudioFindings take();

private:
    using Fault = std::tuple<CueId, PartPath, std::size_t, ProblemKind, Frames>;

    static Fault faultOf(const AudioFinding& finding);
    AudioFinding& list(AudioFinding finding);

    std::shared_ptr<const Catalog> catalog_;
    std::string projectFileName_;
    std::size_t mostOfAKind_;
    AudioFindings findings_;
    std::map<ProblemKind, std::size_t> counts_;
    AudioFinding leftOut_; ///< The latest of those that are not listed.
    std::set<Fault> ownFaults_;
    AudioFindings inNamedCues_;
    std::unordered_set<CueId> named_;
    std::unordered_set<CueId> closed_;
    std::size_t added_ = 0;
};

/// A cue, part or tail that has clips, within the cue that is judged.
struct ClipHolder {
    std::shared_ptr<const Cue> settings; ///< As it plays there.
    CuePart source;                      ///< Where its clips are written.
    CuePart place;
    Surroundings around;

    bool isInNamedCue() const { return source.cue != place.cue; }
};

/// One use of a sound, to be judged: a clip, or a file that a track or a rule names.
struct ClipUnderCheck {
    FindingList& list;
    Subject subject;
    const Clip& clip;
    const Measurements& heard;
    const ClipHolder* holder = nullptr; ///< Null for a file that is named directly.
    std::size_t index = 0;              ///< Among the holder's clips.
    std::string use;                    ///< Such as `track 2`, when it is no clip.

    const Cue* cue() const { return holder ? holder->settings.get() : nullptr; }
    double gainDb() const;
    /// With a moment's run-up.
    Spot spotAt(Frames frame) const;
    /// The message ends with the file's name. Remedies are dropped where there is no cue to make them in.
    AudioFinding& report(ProblemKind kind, const QString& fault, Spot spot,
                         std::vector<AudioRemedy> remedies = {}) const;
};

/// In range, and in tenths of a decibel.
double roundedGainDb(double gainDb);

} // namespace cuestack
