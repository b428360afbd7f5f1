#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/edits/folder_edits.h"
#include "models/import/record_merge.h"

namespace cuestack {

/// Counts cues, stacks, scores and triggers.
struct ImportTally {
    int added = 0;
    int updated = 0;
    int unchanged = 0;

    int total() const { return added + updated + unchanged; }
    ImportTally& operator+=(const ImportTally& more) {
        added += more.added;
        updated += more.updated;
        unchanged += more.unchanged;
        return *this;
    }
    /// Such as "3 new, 1 updated".
    QString text() const;
};

struct ImportOutcome {
    ImportTally tally;
    std::vector<ImportTally> ofPackages; ///< In the order given.
    std::vector<CueId> cues;             ///< Those that are new or updated.
    Problems notes;
};

/// A draft while an import is being applied to it, with what the steps of that share.
class ImportDraft {
public:
    /// `bankName` gets the new cues, and is made when the first one needs it.
    ImportDraft(Catalog& catalog, std::filesystem::path projectFolder, std::string bankName, PlaceSound place);

    BankId bankNamed(const std::string& name);
    /// Lists the folders of a path that the project lacks. Gives what a cue in it is to name, or nothing for no path.
    std::optional<std::string> folderNamed(const std::string& path);
    /// The copy from last time stands while its source is the same, since the designer may have worked on it.
    std::optional<PlacedSound> placeOnce(const FoundSound& sound, const ImportMemory& memory) const;
    /// Stores a cue, new or changed.
    void storeCue(CueId id, Cue cue, bool counts = true);
    /// Takes back a cue that was stored as new.
    void dropNewCue(CueId id);
    /// Returns whether it is new or updated.
    template <class Record>
    bool count(const Record* before, Record now) {
        if (!before) {
            ++tallied->added;
            return true;
        }
        Record old = *before;
        forgetImport(old.unknown);
        forgetImport(now.unknown);
        const bool isUpdated = old != now;
        ++(isUpdated ? tallied->updated : tallied->unchanged);
        return isUpdated;
    }
    void note(const std::filesystem::path& file, int line, std::string message, Severity severity = Severity::Warning);

    const NameIndex& names();

    Catalog& catalog;
    const std::filesystem::path folder;
    const std::string bankName;
    const PlaceSound place;
    bool isBankChosen = false; ///< By the user, as `ImportChoice` has it.
    std::string cueFolder;     ///< As `ImportChoice` has it.
    ImportOutcome outcome;
    ImportTally* tallied = &outcome.tally; ///< Where `count` counts.

private:
    std::optional<FolderMaker> folders_;
    NameIndex names_;
    bool areNamesStale_ = true;
};

// The steps. Each notes what it has to leave out, and goes on.
void applyPackages(ImportDraft& draft, const std::vector<const Package*>& packages);
void applyTakes(ImportDraft& draft, const std::vector<ProposedCue>& cues);
void applySheet(ImportDraft& draft, const std::filesystem::path& source, const IncomingSheet& sheet);

} // namespace cuestack
