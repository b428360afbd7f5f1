#pragma once

#include "models/files/import_memory.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Finds where in one cue its new takes belong, and makes the parts that they need.
class TakePlacer {
public:
    /// `older` are the takes that the cue has had. The draft gets the parameters and labels.
    TakePlacer(Catalog& draft, Cue& cue, const std::vector<PlacedSound>& older);

    /// The cue or the part that is to get the clip, until the next call. Null when the cue has no place for it. Throws
    /// `EditRefused`.
    Cue* holderOf(const FoundSound& sound, const CueLayout& layout);

private:
    Cue* besideItsFellows(const FoundSound& sound);
    Cue* caseOf(const QStringList& labels, const QStringList& parameters);
    Cue* stageOf(const QString& stage);

    Catalog& draft_;
    Cue& cue_;
    std::multimap<QStringList, PlacedSound> older_; ///< By the words of their names.
};

} // namespace cuestack
