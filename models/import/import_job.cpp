#include "models/import/import_job.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/files/project_files.h"
#include "models/import/offers/offer_finder.h"
#include "models/import/sounds/destination.h"
#include "models/import/sounds/folder_planner.h"

namespace cuestack {
namespace {

ImportOutcome applyChoice(Catalog& catalog, const ImportChoice& choice, const std::filesystem::path& projectFolder,
                          PlaceSound place) {
    ImportDraft draft(catalog, projectFolder, choice.bank, std::move(place));
    ImportOutcome& outcome = draft.outcome;
    draft.isBankChosen = choice.isBankChosen;
    draft.cueFolder = choice.folder;
    outcome.ofPackages.resize(choice.packages.size());
    applyPackages(draft, choice.packages);
    applyTakes(draft, choice.cues);
    // Last, so that a sheet can set up the cues that come in with it.
    for (std::size_t index = 0; index < choice.packages.size(); ++index) {
        ImportTally& tally = outcome.ofPackages[index];
        draft.tallied = &tally;
        if (const Package& package = *choice.packages[index]; package.sheet)
            applySheet(draft, package.source, *package.sheet);
        outcome.tally += tally;
    }
    std::ranges::sort(outcome.cues);
    outcome.cues.erase(std::ranges::unique(outcome.cues).begin(), outcome.cues.end());
    return std::move(outcome);
}

} // namespace

std::string defaultImportBank(const Catalog& catalog) {
    // A bank that is named as a file is that file's.
    for (const BankId id : banksOpenAtStart(catalog))
        if (const Bank& bank = catalog.banks[id]; !bank.unreadable && bank.name.find('.') == std::string::npos)
            return bank.name;
    return "main";
}

ImportChoice chooseAllNew(ImportScan& scan, const Catalog& catalog, const std::optional<std::string>& bank,
                          int& unchanged, ImportOptions options) {
    ImportChoice choice{.bank = bank.value_or(defaultImportBank(catalog)), .isBankChosen = bank.has_value()};
    for (const Package& package : scan.packages) choice.packages.push_back(&package);
    const Destination target{catalog.find<Bank>(choice.bank),
                             bank ? Destination::Bank::Chosen : Destination::Bank::Default};
    const NameIndex names(catalog);
    std::vector<ProposedCue> cues = proposeCues(scan.sounds, options.groupsTakes, cueFinderOf(catalog, names));
    std::vector<PartOffer> offers = options.groupsTakes ? findOffers(cues, catalog, names) : std::vector<PartOffer>();
    const auto isDeclined = [&](const PartOffer& offer) {
        return !offer.isUpdate && !(offer.isPlain && options.makesParts);
    };
    for (const PartOffer& offer : offers)
        if (offer.isPlain && isDeclined(offer))
            scan.notes.push_back(
                {.severity = Severity::Warning,
                 .message = QObject::tr("with --parts, %1 cues would be one, %2, which %3")
                                .arg(QString::number(offer.apart.size()), quotedText(offer.whole.name.toStdString()),
                                     describe(offer.whole.layout))
                                .toStdString()});
    std::erase_if(offers, isDeclined);
    const FolderPlanner folders(scan.sounds, catalog, {});
    for (ProposedCue& cue : withOffersTaken(std::move(cues), offers)) {
        cue.name = target.nameFor(cue, catalog, names);
        if (options.makesFolders) cue.folder = folders.folderOf(cue.sounds);
        for (FoundSound& sound : std::exchange(cue.sounds, {})) {
            const KnownTake* known = target.knownTakeOf(sound);
            if (!known) {
                cue.sounds.push_back(std::move(sound));
                continue;
            }
            const KnownTake take = *known;
            if (!cue.home) cue.home = take.cue;
            if (take.state == KnownTake::State::Changed) {
                sound.updates = take;
                cue.sounds.push_back(std::move(sound));
            } else if (take.state == KnownTake::State::Removed) {
                scan.notes.push_back({.severity = Severity::Warning,
                                      .file = pathToUtf8(sound.file),
                                      .message = "it was removed from the cue " +
                                                 inQuotes(catalog.cues[take.cue].name) + ", and stays out"});
            }
        }
        if (!cue.home) cue.home = target.cueNamed(cue.name, catalog, names);
        if (cue.sounds.empty())
            ++unchanged;
        else
            choice.cues.push_back(std::move(cue));
    }
    return choice;
}

ImportTrial tryImport(Catalog catalog, const ImportChoice& choice, const std::filesystem::path& projectFolder) {
    ImportTrial trial;
    trial.outcome = applyChoice(catalog, choice, projectFolder, [&](const FoundSound& sound) {
        trial.neededSounds.push_back(sound);
        const std::string source = pathInProject(sound.file, projectFolder);
        return PlacedSound{source, sound.digest, sound.part.empty() ? source : source + '#' + sound.part};
    });
    return trial;
}

ImportOutcome applyImport(Catalog& draft, const ImportChoice& choice, const std::filesystem::path& projectFolder,
                          const StoredSounds& stored) {
    ImportOutcome outcome =
        applyChoice(draft, choice, projectFolder, [&](const FoundSound& sound) -> std::optional<PlacedSound> {
            const auto place = stored.byIdentity.find(sound.identity());
            if (place == stored.byIdentity.end()) return std::nullopt;
            return PlacedSound{pathInProject(sound.file, projectFolder), place->second.digest,
                               pathInProject(place->second.file, projectFolder)};
        });
    outcome.notes.insert(outcome.notes.begin(), stored.notes.begin(), stored.notes.end());
    return outcome;
}

} // namespace cuestack
