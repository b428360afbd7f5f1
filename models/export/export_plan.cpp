#include "models/export/export_plan.h"

#include "engine/base/limits.h"
#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/catalog/checks/validation.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/references.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/audio/layout/pruner.h"
#include "models/base/file_error.h"
#include "models/export/catalog_schema.h"
#include "models/export/cue_header.h"
#include "models/export/media_places.h"
#include "models/export/outside_paths.h"
#include "models/export/public_names.h"

namespace cuestack {
namespace {

constexpr const char* catalogFileName = "catalog.json";
constexpr const char* stacksFileName = "stacks.json";
constexpr const char* schemaFileName = "catalog.schema.json";

/// Searched last, as a path is tried only after every cue.
BankId addTrackBank(Catalog& catalog) {
    Bank bank{.name = "tracks"};
    for (int copy = 2; catalog.find<Bank>(bank.name); ++copy) bank.name = "tracks_" + std::to_string(copy);
    catalog.banks.forEach([&](BankId, const Bank& other) { bank.rank = std::max(bank.rank, other.rank + 1); });
    return catalog.banks.add(bank);
}

/// A file moves when it is exported, so a track, step or trigger that named one needs a cue of that name to find it.
void addTrackCues(Catalog& catalog, const std::filesystem::path& projectFile, Problems& problems) {
    const NameIndex names(catalog);
    const std::vector<BankId> openBanks = banksOpenAtStart(catalog);
    std::optional<BankId> bank;
    std::map<std::string, std::string> added;
    const auto add = [&](const Subject& user, int line, const std::string& name) {
        std::error_code ignored;
        if (names.find(name, openBanks) ||
            !std::filesystem::is_regular_file(storedPath(projectFile.parent_path() / pathFromUtf8(name)), ignored))
            return;
        const auto [first, isNew] = added.emplace(foldCase(name), name);
        if (isNew) {
            if (!bank) bank = addTrackBank(catalog);
            catalog.cues.add({.name = name, .bank = *bank, .clips = {{.file = name}}});
        } else if (first->second != name) {
            problems.push_back({.file = pathToUtf8(projectFile.filename()),
                                .line = line,
                                .place = placeOf(catalog, user),
                                .message = "the files " + inQuotes(first->second) + " and " + inQuotes(name) +
                                           " would be one cue, since names ignore letter case; rename one",
                                .subject = user});
        }
    };
    forEachSoundUse(catalog, [&](const Use& use) { add(use.user, use.line, use.name); });
}

void makeOneFile(Catalog& catalog) {
    // A stack file's notes stay with its stacks.
    if (catalog.shape == Shape::StackFile) catalog.unknown.clear();
    catalog.shape = Shape::Project;
    catalog.scenarioFolder = defaultScenarioFolder;
    catalog.exportFolder = defaultExportFolder;
    catalog.dismissed.clear();
    for (const BankId id : catalog.banks.ids()) catalog.banks.update(id, [](Bank& bank) { bank.file.reset(); });
}

void nameSchema(Catalog& catalog) {
    Json schema = Json::ofString(schemaFileName);
    schema.key = "$schema";
    catalog.unknown.insert(catalog.unknown.begin(), schema);
}

/// Gives each clip the loop that it takes from its file, so that no tag or chunk needs to be kept or read.
void resolveLoops(Catalog& catalog, const std::filesystem::path& projectFolder) {
    std::map<std::string, AudioInfo> files;
    const auto resolve = [&](Clip& clip) {
        if (clip.loopStartFrame || clip.loopEndFrame) return;
        const auto [known, isNew] = files.try_emplace(clip.file);
        const std::filesystem::path path = projectFolder / pathFromUtf8(clip.file);
        try {
            if (isNew) {
                AudioFile file(path);
                if (file.info().frames == 0 || file.info().loop) file.measure();
                known->second = file.info();
            }
        } catch (const AudioFileError& error) {
            throw FileError("read", path, error.what());
        }
        if (const auto region = known->second.loop ? playback::regionOf(clip, known->second) : std::nullopt) {
            clip.loopStartFrame = region->loopStart;
            clip.loopEndFrame = region->loopEnd;
        }
    };
    for (const CueId id : catalog.cues.ids()) catalog.cues.update(id, [&](Cue& cue) { forEachClip(cue, resolve); });
}

void moveMedia(Catalog& catalog, const std::filesystem::path& projectFolder, ExportHolder holder, ExportPlan& plan) {
    const auto formOf = holder == ExportHolder::Pack ? formInPack : formInBank;
    std::map<std::pair<BankId, std::string>, MediaUse> useInBank;
    std::set<MediaUse> uses;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        forEachClip(cue, [&](const Clip& clip) {
            const auto [use, isNew] = useInBank.try_emplace({cue.bank, clip.file});
            if (!isNew) return;
            use->second = {clip.file, formOf(catalog.banks[cue.bank], projectFolder / pathFromUtf8(clip.file))};
            uses.insert(use->second);
        });
    });
    const std::map<MediaUse, std::string> places = placeMedia(uses, projectFolder);
    for (const auto& [use, place] : places) {
        plan.media.emplace(place, storedPath(projectFolder / pathFromUtf8(use.path)));
        if (use.form.encoding != BankEncoding::Copy) plan.encodings.emplace(place, use.form);
    }
    for (const CueId id : catalog.cues.ids())
        catalog.cues.update(id, [&](Cue& cue) {
            forEachClip(cue, [&](Clip& clip) { clip.file = places.at(useInBank.at({cue.bank, clip.file})); });
        });
}

std::vector<ExportPlan::BankShare> sharesOfBanks(const SoundResolver& sounds, std::map<BankId, MemoryCost> costs) {
    const Catalog& exported = sounds.catalog();
    std::map<BankId, ExportPlan::BankShare> byId;
    Pruner pruner(sounds);
    std::set<std::pair<BankId, const Branch*>> branches;
    exported.cues.forEach([&](CueId id, const Cue& cue) {
        ExportPlan::BankShare& share = byId[cue.bank];
        ++share.report.cues;
        const auto addClips = [&](const Cue& holder) {
            for (const Clip& clip : holder.clips) share.media.insert(clip.file);
        };
        const ResolvedSound sound = pruner.soundOf(id);
        sound.forEachClipHolder([&](const Cue& holder, const CuePart&) { addClips(holder); });
        for (const auto& [node, branch] : sound.branches)
            if (branches.emplace(cue.bank, branch->sameMedia).second)
                forEachOwnNode(pruner.treeAt(branch->sameMedia->firstPlace),
                               [&](const SoundNode& part) { addClips(part.settings); });
    });
    std::vector<ExportPlan::BankShare> shares;
    for (const BankId id : exported.inOrder<Bank>()) {
        ExportPlan::BankShare& share = shares.emplace_back(std::move(byId[id]));
        share.report.name = exported.banks[id].name;
        share.report.encoding = exported.banks[id].encoding;
        share.report.sounds = static_cast<int>(share.media.size());
        share.report.memory = costs[id];
    }
    return shares;
}

} // namespace

void checkThatItReadsBack(const ExportPlan::Text& text, Shape shape, Problems& problems) {
    ReadProject read = readProject(text.path, [&](const std::string& path) {
        if (path != text.path) throw std::runtime_error("it is checked apart");
        if (text.bytes.size() > limits::jsonFileBytes)
            throw std::runtime_error("it would be over the limit of " + std::to_string(limits::jsonFileBytes >> 20) +
                                     " MiB");
        return text.bytes;
    });
    if (read.catalog && read.catalog->shape == shape) return;
    const auto error = std::ranges::find(read.problems, Severity::Error, &Problem::severity);
    problems.push_back({.place = error == read.problems.end() ? "" : error->place,
                        .message = "a game could not read the exported " + text.path + ": " +
                                   (error == read.problems.end() ? "it would not be a stack file" : error->message)});
}

ExportPlan planExport(const Catalog& catalog, const std::filesystem::path& projectFile, const SoundSizes& sizes,
                      Problems& problems, ExportHolder holder) {
    ExportPlan plan;
    Catalog exported = flattened(catalog);
    const std::filesystem::path projectFolder = std::filesystem::absolute(projectFile).parent_path();
    addTrackCues(exported, projectFile, problems);
    renameOutsidePaths(exported, projectFolder);
    cleanUnknownKeys(exported);
    const std::string stacks = writeStackFile(exported, WithComments::No);
    makeOneFile(exported);
    holder == ExportHolder::Pack ? resolveLoops(exported, projectFolder) : nameSchema(exported);
    const NameIndex names(exported);
    const SoundResolver sounds(exported, names);
    // While the clips still have the paths that `sizes` knows them by.
    std::map<BankId, MemoryCost> costs = MemoryLedger::ofAll(sounds, sizes).banks();
    moveMedia(exported, projectFolder, holder, plan);
    plan.banks = sharesOfBanks(sounds, std::move(costs));
    plan.cues = static_cast<int>(exported.cues.size());
    if (holder == ExportHolder::Pack) {
        plan.catalog = exported;
        return plan;
    }

    plan.texts.push_back({schemaFileName, writeCatalogSchema()});
    plan.texts.push_back({"cues.h", writeCueHeader(exported)});
    plan.texts.push_back({stacksFileName, stacks});
    checkThatItReadsBack(plan.texts.back(), Shape::StackFile, problems);
    plan.texts.push_back({catalogFileName, writeProjectFile(exported, WithComments::No)});
    checkThatItReadsBack(plan.texts.back(), Shape::Project, problems);
    return plan;
}

} // namespace cuestack
