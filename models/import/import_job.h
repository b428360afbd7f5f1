#pragma once

#include "models/import/import_draft.h"
#include "models/import/import_scan.h"
#include "models/import/sounds/sound_store.h"

/// An import is a scan, a trial that tells which sounds it needs, `storeSounds`, and one edit.
namespace cuestack {

/// The part of a scan that is to come in, and where. The scan must outlive it.
struct ImportChoice {
    std::vector<ProposedCue> cues;
    std::vector<const Package*> packages;
    std::string bank;          ///< For new cues. It is made if needed.
    bool isBankChosen = false; ///< The user named it, so that it holds even for a source that is a bank itself.
    std::string folder;        ///< For the new cues of packages. A proposed cue has its own.
};

/// The bank for new cues when the user names none.
std::string defaultImportBank(const Catalog& catalog);

struct ImportOptions {
    bool groupsTakes = true;
    bool makesParts = false; ///< Takes the plain offers. Those that update a cue are taken anyway.
    bool makesFolders = false;
};

/// All that is new in a scan. With no `bank`, a sound that any bank has had is not new. Adds the sounds that are left
/// out to `unchanged` and the scan's notes.
ImportChoice chooseAllNew(ImportScan& scan, const Catalog& catalog, const std::optional<std::string>& bank,
                          int& unchanged, ImportOptions options = {});

struct ImportTrial {
    ImportOutcome outcome;
    std::vector<FoundSound> neededSounds;
};

// Both throw `EditRefused`.
ImportTrial tryImport(Catalog catalog, const ImportChoice& choice, const std::filesystem::path& projectFolder);
/// The outcome's notes begin with those of the sounds stored.
ImportOutcome applyImport(Catalog& draft, const ImportChoice& choice, const std::filesystem::path& projectFolder,
                          const StoredSounds& stored);

} // namespace cuestack
