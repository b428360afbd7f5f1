#include "models/export/pack_plan.h"

#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/packs/pack_catalog.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/export/cue_header.h"
#include "models/export/media_places.h"

namespace cuestack {
namespace {

/// Every pack holds the whole mix, so that one released later can bring a bus or a stack that the game lacks.
Catalog withCuesOf(const Catalog& exported, const std::set<BankId>& banks) {
    Catalog share = exported;
    exported.cues.forEach([&](CueId id, const Cue& cue) {
        if (!banks.contains(cue.bank)) share.cues.remove(id);
    });
    return share;
}

/// The other packs' banks stay, with no cues, to keep their places in the order of search.
Catalog mainShareOf(const Catalog& exported, const std::set<BankId>& banks) {
    Catalog share = withCuesOf(exported, banks);
    for (const BankId id : share.banks.ids())
        if (!banks.contains(id)) share.banks.update(id, [](Bank& bank) { bank.preload = false; });
    return share;
}

/// It has only the triggers of its own cues, or an old copy of it would undo changes to the others.
Catalog siblingShareOf(const Catalog& exported, const std::set<BankId>& banks) {
    Catalog share = withCuesOf(exported, banks);
    for (const BankId id : share.banks.ids())
        if (!banks.contains(id)) share.banks.remove(id);
    const NameIndex names(share);
    const std::vector<BankId> searched = share.inOrder<Bank>();
    std::vector<Trigger> triggers = share.triggers.records();
    std::erase_if(triggers,
                  [&](const Trigger& trigger) { return !trigger.cue || !names.find(*trigger.cue, searched); });
    share.triggers.assign(std::move(triggers));
    return share;
}

PackPlan planOnePack(const Catalog& share, const std::filesystem::path& file, Problems& problems) {
    PackPlan pack{
        .file = file,
        .texts = {{packCatalogName, writeProjectFile(share, WithComments::No)}, {"cues.h", writeCueHeader(share)}}};
    share.cues.forEach(
        [&](CueId, const Cue& cue) { forEachClip(cue, [&](const Clip& clip) { pack.media.insert(clip.file); }); });
    checkThatItReadsBack(pack.texts.front(), Shape::Project, problems);
    for (const Problem& problem : validatePacked(share, packCatalogName))
        if (problem.severity == Severity::Error)
            problems.push_back({.place = problem.place,
                                .message = "a game could not open " + pathToUtf8(file.filename()) +
                                           " without the other packs: " + problem.message});
    return pack;
}

} // namespace

std::vector<PackPlan> planPacks(const Catalog& exported, const std::filesystem::path& mainPack, Problems& problems) {
    struct Sibling {
        QString fileName;
        std::set<BankId> banks;
    };
    const QString mainName = pathToQt(mainPack.filename());
    std::set<BankId> mainBanks;
    std::map<QString, Sibling> siblings;
    for (const BankId id : exported.inOrder<Bank>()) {
        const Bank& bank = exported.banks[id];
        if (bank.pack.value_or("").empty()) {
            mainBanks.insert(id);
            continue;
        }
        const QString fileName = safeFileStem(toQt(bank.pack.value_or(""))) + pathToQt(mainPack.extension());
        siblings.try_emplace(caselessKey(fileName), Sibling{fileName}).first->second.banks.insert(id);
        if (caselessKey(fileName) == caselessKey(mainName))
            problems.push_back({.place = "bank " + inQuotes(bank.name),
                                .message = "its pack would be " + mainName.toStdString() +
                                           ", as the main pack is; give one of them another name"});
    }
    std::vector<PackPlan> packs{planOnePack(mainShareOf(exported, mainBanks), mainPack, problems)};
    for (const auto& [key, sibling] : siblings)
        packs.push_back(planOnePack(siblingShareOf(exported, sibling.banks),
                                    mainPack.parent_path() / pathFromQt(sibling.fileName), problems));
    return packs;
}

} // namespace cuestack
