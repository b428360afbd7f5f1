#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Where an import's sounds go. The bank gets the new cues, and how firmly it was named decides whether a cue in
/// another bank may take a sound instead.
struct Destination {
    enum class Bank {
        Default, ///< Any cue that has had the sound, or that has its name, takes it.
        Offered, ///< A name alone is not enough, as each language's bank may have the same ones.
        Chosen,  ///< Only the bank's own cues do.
    };

    std::optional<BankId> bank; ///< Nothing for one that does not exist yet.
    Bank named = Bank::Default;

    /// How the sound stands with the cue that would take it. Null when it is new.
    const KnownTake* knownTakeOf(const FoundSound& sound) const;
    /// The cue that takes sounds of this name.
    std::optional<CueId> cueNamed(const QString& name, const Catalog& catalog, const NameIndex& names) const;
    /// The proposed name, or with a folder's in front where the cue of that name was made from other sounds, as for
    /// `grass/step_01` after `wood/step_01`.
    QString nameFor(const ProposedCue& cue, const Catalog& catalog, const NameIndex& names) const;
};

/// Finds a cue by its name or alias, in any bank. Both must outlive it.
CueFinder cueFinderOf(const Catalog& catalog, const NameIndex& names);

} // namespace cuestack
