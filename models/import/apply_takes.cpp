#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/import/import_draft.h"
#include "models/import/offers/take_placer.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/sound_intake.h"

namespace cuestack {
namespace {

/// By name, then by alias. A cue that was imported into the bank and moved since comes last.
std::unordered_map<std::string, CueId> cuesAnsweringIn(const Catalog& catalog, const std::string& bankName) {
    const std::optional<BankId> bank = catalog.find<Bank>(bankName);
    std::vector<CueId> inBank;
    std::vector<CueId> moved;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (cue.bank == bank)
            inBank.push_back(id);
        else if (sameName(importMemoryIn(cue.unknown).bank, bankName))
            moved.push_back(id);
    });
    std::unordered_map<std::string, CueId> cues;
    for (const std::vector<CueId>* ids : {&inBank, &moved}) {
        for (const CueId id : *ids) cues.emplace(foldCase(catalog.cues[id].name), id);
        for (const CueId id : *ids)
            for (const std::string& alias : catalog.cues[id].aliases) cues.emplace(foldCase(alias), id);
    }
    // Only where no cue has that very spelling.
    for (const auto& [name, id] : std::map(cues.begin(), cues.end())) cues.emplace(matchKey(name), id);
    return cues;
}

struct DeliveredTake {
    const FoundSound* sound = nullptr;
    PlacedSound placed;
    const ProposedCue* proposed = nullptr;
};

void giveTempo(Cue& cue, const Tempo& tempo) {
    const auto fits = [](const char* key, double number) {
        return number >= fieldOf<Cue>(key).min && number <= fieldOf<Cue>(key).max;
    };
    if (cue.tempoBpm || !fits("tempo_bpm", tempo.bpm)) return;
    cue.tempoBpm = tempo.bpm;
    if (fits("beats_per_bar", tempo.beatsPerBar)) cue.beatsPerBar = tempo.beatsPerBar;
}

/// Only the designer knows whether `grass/step_01` is a take of what `wood/step_01` made.
void noteNamesake(ImportDraft& draft, const Cue& cue, const std::vector<PlacedSound>& older, const FoundSound& sound,
                  const PlacedSound& take) {
    const std::filesystem::path stem = pathFromUtf8(take.key).stem();
    const auto namesake = std::ranges::find_if(older, [&](const PlacedSound& other) {
        return other.key != take.key && pathFromUtf8(other.key).stem() == stem;
    });
    if (namesake != older.end())
        draft.note(sound.file, 0,
                   "it joins the cue " + inQuotes(cue.name) + " beside " + inQuotes(namesake->file) +
                       ", which came from elsewhere; split the cue if they are different sounds",
                   Severity::Warning);
}

/// Returns those that the cue has no place for.
std::vector<DeliveredTake> giveTakes(ImportDraft& draft, Cue& cue, const std::vector<DeliveredTake>& takes) {
    ImportMemory memory = importMemoryOf(cue);
    if (memory.bank.empty()) memory.bank = draft.bankName;
    const std::vector<PlacedSound> older = memory.takes;
    TakePlacer placer(draft.catalog, cue, older);
    std::vector<std::filesystem::path> ownFiles;
    std::vector<DeliveredTake> homeless;
    for (const DeliveredTake& delivered : takes) {
        const auto& [sound, take, proposed] = delivered;
        for (PlacedSound& known : memory.takes)
            if (sound->updates && known.key == sound->updates->replacedKey) known.key = take.key;
        const auto known = std::ranges::find(memory.takes, take.key, &PlacedSound::key);
        if (sound->convert) repointClips(cue, take.key, take.file);
        if (!partPlaying(cue, take.file) && (known == memory.takes.end() || !partPlaying(cue, known->file))) {
            Cue* holder = placer.holderOf(*sound, proposed->layout);
            if (!holder) {
                homeless.push_back(delivered);
                continue;
            }
            const std::filesystem::path file = (draft.folder / pathFromUtf8(take.file)).lexically_normal();
            if (holder == &cue)
                ownFiles.push_back(file);
            else
                addClips(*holder, {file}, draft.folder);
            if (!sound->updates && holder == &cue) noteNamesake(draft, cue, older, *sound, take);
        }
        if (sound->tempo) giveTempo(cue, *sound->tempo);
        rememberTake(take, memory, cue);
        rememberLayout(proposed->layout, memory);
    }
    addClips(cue, ownFiles, draft.folder);
    if (homeless.size() < takes.size()) rememberImport(cue, memory);
    return homeless;
}

/// Takes that the cue has no place for get a cue of their own, rather than being lost.
void deliver(ImportDraft& draft, CueId id, const std::string& name, const std::vector<DeliveredTake>& takes,
             std::size_t& nextSlot) {
    const Cue* old = draft.catalog.cues.find(id);
    Cue cue = old ? *old
                  : Cue{.name = name,
                        .bank = draft.bankNamed(draft.bankName),
                        .folder = draft.folderNamed(takes.front().proposed->folder)};
    const std::vector<DeliveredTake> homeless = giveTakes(draft, cue, takes);
    const std::string holder = cue.name;
    if (homeless.size() < takes.size()) draft.storeCue(id, std::move(cue));
    if (homeless.empty()) return;
    if (!old && homeless.size() == takes.size()) throw EditRefused(QObject::tr("It has no labels for its switch."));
    const std::string free = freeName(name, [&](const std::string& other) {
        return draft.names().find(other, draft.catalog.banks.ids()).has_value();
    });
    draft.note(homeless.front().sound->file, 0,
               "the cue " + inQuotes(holder) + " has no place for it, so it is in the new cue " + inQuotes(free));
    const auto next = static_cast<CueId>(nextSlot++);
    deliver(draft, next, free, homeless, nextSlot);
}

} // namespace

void applyTakes(ImportDraft& draft, const std::vector<ProposedCue>& cues) {
    if (cues.empty()) return;
    struct Delivery {
        std::string name;
        std::filesystem::path source;
        std::vector<DeliveredTake> takes;
    };
    std::map<CueId, Delivery> deliveries;
    std::unordered_map<std::string, CueId> answering = cuesAnsweringIn(draft.catalog, draft.bankName);
    std::size_t nextSlot = slotOf(draft.catalog.cues.nextId());
    for (const ProposedCue& proposed : cues)
        for (const FoundSound& sound : proposed.sounds) {
            const std::optional<PlacedSound> take = draft.place(sound);
            if (!take) continue;
            const std::string name = checkedName(proposed.name);
            std::optional<CueId> id = sound.updates ? std::optional(sound.updates->cue) : std::nullopt;
            const std::string key = answering.contains(foldCase(name)) ? foldCase(name) : matchKey(name);
            if (!id && !answering.contains(key)) id = proposed.home;
            if (!id || !draft.catalog.cues.find(*id)) {
                const auto [entry, isNew] = answering.try_emplace(key, CueId(nextSlot));
                nextSlot += isNew ? 1 : 0;
                id = entry->second;
            }
            deliveries.try_emplace(*id, Delivery{name, sound.file})
                .first->second.takes.push_back({&sound, *take, &proposed});
        }
    for (const auto& [id, delivery] : deliveries) {
        try {
            deliver(draft, id, delivery.name, delivery.takes, nextSlot);
        } catch (const EditRefused& refusal) {
            draft.note(delivery.source, 0, refusal.what(), Severity::Error);
        }
    }
}

} // namespace cuestack
