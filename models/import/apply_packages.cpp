#include "engine/base/text.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/files/project_files.h"
#include "models/import/import_draft.h"
#include "models/import/offers/imported_labels.h"
#include "models/import/sounds/cue_memory.h"
#include "models/parts/part_access.h"

namespace cuestack {
namespace {

/// What an import calls a cue, whatever folder its source is in. NetHack's cues are their files, and only get names
/// here.
std::string labelOf(const std::string& format, const std::string& source, const std::string& name) {
    return format + '\n' + foldCase(pathToUtf8(pathFromUtf8(source).filename())) + '\n' +
           (format == netHackFormat ? "" : foldCase(name));
}

/// A score's track is another one once a recording replaces its XMI.
std::string lastingNameOf(const std::string& format, const std::filesystem::path& source, const std::string& name) {
    return format == trackFormat ? name + pathToUtf8(source.extension()) : name;
}

class PackageApplier {
public:
    PackageApplier(ImportDraft& draft, const std::vector<const Package*>& packages)
        : draft_(draft), catalog_(draft.catalog) {
        catalog_.cues.forEach([&](CueId id, const Cue& cue) {
            forEachPart(cue, [&](const Cue& part, const PartPath& path) {
                if (const ImportMemory memory = importMemoryIn(part.unknown); !memory.format.empty())
                    imported_[labelOf(memory.format, memory.source, memory.name)].emplace(memory.source,
                                                                                          Place{id, path});
            });
        });
        // A cue whose own source is in this import is not for a namesake to take over.
        for (const Package* package : packages) {
            sources_.insert(pathOf(package->source));
            for (const IncomingCue& cue : package->cues)
                if (const auto own = alikeTo(cue).find(pathOf(cue.source)); own != alikeTo(cue).end())
                    claimed_.insert(own->second);
        }
    }

    void apply(const Package& package) {
        package_ = &package;
        placeOf_.clear();
        nameOf_.clear();
        for (const Parameter& parameter : package.parameters) bring(parameter);
        // Every cue has its id before any is filled in, since one may be a layer of another.
        std::set<CueId> made;
        for (const IncomingCue& incoming : package.cues) {
            const Place place = findOrMake(incoming, made);
            placeOf_[foldCase(incoming.record.name)] = place;
            nameOf_[place.first] = lastingNameOf(incoming.format, incoming.source, incoming.record.name);
        }
        banks_ = banksOpenFirst(catalog_);
        for (const IncomingCue& incoming : package.cues) {
            const Place place = placeOf_.at(foldCase(incoming.record.name));
            if (applied_.insert(place).second) fillCue(place, incoming, made.contains(place.first));
        }
        for (const Incoming<Stack>& stack : package.stacks) applyNamed(stack);
        for (const Incoming<Score>& score : package.scores) applyNamed(score);
        if (!package.triggers.empty()) applyTriggers();
    }

private:
    /// A cue, or the part that the designer has made of one.
    using Place = std::pair<CueId, PartPath>;

    std::string pathOf(const std::filesystem::path& source) const { return pathInProject(source, draft_.folder); }

    void note(std::string message) { draft_.note(package_->source, 0, std::move(message)); }

    /// By source.
    std::map<std::string, Place>& alikeTo(const IncomingCue& cue) {
        return imported_[labelOf(cue.format, pathToUtf8(cue.source), cue.record.name)];
    }

    bool isGone(const std::string& source) const {
        std::error_code ignored;
        return !std::filesystem::exists(draft_.folder / pathFromUtf8(source), ignored);
    }

    /// The package's own source, or where that was before it or the project moved.
    bool isOwnSource(const std::string& source) const {
        return !source.empty() && (source == pathOf(package_->source) ||
                                   (pathFromUtf8(source).filename() == package_->source.filename() && isGone(source)));
    }

    static bool hasSameSounds(const ImportMemory& memory, const IncomingCue& incoming) {
        return std::ranges::equal(memory.clips, incoming.clips, [](const PlacedSound& old, const IncomingClip& clip) {
            return old.file.empty() || !clip.sound || old.digest == clip.sound->digest;
        });
    }

    /// Of several that came from files of this name, the one with the same sounds.
    std::optional<Place> findMoved(const IncomingCue& incoming) {
        std::optional<Place> moved;
        for (const auto& [source, place] : alikeTo(incoming))
            if (const Cue* cue = findPart(catalog_, {place.first, place.second});
                cue && !claimed_.contains(place) && isGone(source)) {
                if (hasSameSounds(importMemoryIn(cue->unknown), incoming)) return place;
                if (!moved) moved = place;
            }
        return moved;
    }

    Place findOrMake(const IncomingCue& incoming, std::set<CueId>& made) {
        const std::string source = pathOf(incoming.source);
        if (const auto own = alikeTo(incoming).find(source); own != alikeTo(incoming).end()) return own->second;
        const std::optional<Place> moved = findMoved(incoming);
        const Place place = moved ? *moved : Place{findNamesakeOrMake(incoming, made), {}};
        claimed_.insert(place);
        return alikeTo(incoming)[source] = place;
    }

    CueId findNamesakeOrMake(const IncomingCue& incoming, std::set<CueId>& made) {
        const std::string& name = incoming.record.name;
        if (incoming.keepsSettings || incoming.keepsClips)
            if (const auto exported = draft_.names().find(name, banksOpenFirst(catalog_))) return *exported;
        const bool hasOwnBank = !draft_.isBankChosen && package_->ownBank;
        const BankId bank = draft_.bankNamed(hasOwnBank ? *package_->ownBank : draft_.bankName);
        const auto namesake = [&](const std::string& wanted) { return draft_.names().find(wanted, std::array{bank}); };
        std::optional<CueId> id = namesake(name);
        if (id && (claimed_.contains({*id, {}}) || !canTakeOver(catalog_.cues[*id], incoming))) id.reset();
        if (!id) {
            const std::string free = freeName(name, [&](const std::string& wanted) {
                const std::optional<CueId> other = namesake(wanted);
                return other &&
                       (withoutAudioExtension(wanted) == wanted || sameName(catalog_.cues[*other].name, wanted));
            });
            if (free != name)
                note("another source gave the bank a cue " + inQuotes(name) + ", so this one is " + inQuotes(free));
            if (const auto first = hasOwnBank ? std::nullopt : draft_.names().find(free, banksBefore(bank)))
                note("the cue " + inQuotes(free) + " is hidden by a namesake in the bank " +
                     inQuotes(catalog_.banks[catalog_.cues[*first].bank].name));
            id = catalog_.cues.nextId();
            draft_.storeCue(*id, {.name = free, .bank = bank, .folder = draft_.folderNamed(draft_.cueFolder)});
            made.insert(*id);
        }
        return *id;
    }

    std::vector<BankId> banksBefore(BankId bank) const {
        std::vector<BankId> banks = banksOpenAtStart(catalog_);
        banks.erase(std::ranges::find(banks, bank), banks.end());
        return banks;
    }

    /// A namesake is the same cue unless another source that is still there gave it other sounds. In 0 A.D. it always
    /// is, since a mod replaces a group by its name.
    bool canTakeOver(const Cue& cue, const IncomingCue& incoming) const {
        const ImportMemory memory = importMemoryIn(cue.unknown);
        if (memory.format.empty()) return cue.parts.empty() == incoming.record.parts.empty() || awaitsSound(cue);
        return memory.format == incoming.format &&
               (memory.format == soundGroupFormat || isGone(memory.source) || hasSameSounds(memory, incoming));
    }

    void noteTakeOver(const ImportMemory& memory, const std::string& name) {
        if (!memory.source.empty() && !isOwnSource(memory.source))
            note("it replaces what " + memory.source + " gave to " + inQuotes(name));
    }

    std::string lastingName(const std::string& written) {
        const std::optional<CueId> id = draft_.names().find(written, banks_);
        if (!id) return written;
        if (nameOf_.contains(*id)) return nameOf_.at(*id);
        const ImportMemory memory = importMemoryIn(catalog_.cues[*id].unknown);
        return memory.name.empty() ? catalog_.cues[*id].name
                                   : lastingNameOf(memory.format, pathFromUtf8(memory.source), memory.name);
    }

    template <class Record>
    void merge(Record& mine, const Incoming<Record>& incoming, ImportMemory& memory, const std::string& name) {
        const CueNaming naming{[this](const std::string& written) {
                                   const auto cue = placeOf_.find(foldCase(written));
                                   return cue == placeOf_.end() ? written : catalog_.cues[cue->second.first].name;
                               },
                               [this](const std::string& written) { return foldCase(lastingName(written)); }};
        if (const std::vector<std::string> keys = mergeSettings(mine, incoming.record, memory, naming); !keys.empty())
            note(inQuotes(name) + " keeps your " + listedNames(keys) + ", where the source now gives another");
        memory.format = package_->format;
        memory.source = pathOf(package_->source);
        memory.name = name;
        memory.kept = incoming.kept;
    }

    /// The project's own keeps its settings.
    void bring(const Parameter& parameter) {
        const std::optional<ParameterId> own = catalog_.find<Parameter>(parameter.name);
        if (!own)
            addRecord(catalog_, parameter);
        else if (!catalog_.parameters[*own].labels.empty())
            ensureLabels(catalog_, parameter.name, parameter.labels);
    }

    /// Its parts are one setting, with the files that they get here. One whose file is missing loses that clip.
    Incoming<Cue> withPartsPlaced(const IncomingCue& incoming, Cue& cue, ImportMemory& memory) {
        Incoming<Cue> placed{incoming.record, incoming.kept};
        forEachPart(placed.record, [&](Cue& part, const PartPath&) {
            for (Clip& clip : std::exchange(part.clips, {})) {
                const auto sound = incoming.soundsOfParts.find(clip.file);
                const auto take =
                    sound == incoming.soundsOfParts.end() ? std::nullopt : draft_.placeOnce(sound->second, memory);
                if (!take) continue;
                rememberTake(*take, memory, cue);
                part.clips.emplace_back(std::move(clip)).file = take->file;
            }
        });
        return placed;
    }

    void fillCue(const Place& place, const IncomingCue& incoming, bool isNew) {
        const CueId id = place.first;
        Cue whole = catalog_.cues[id];
        Cue* part = partAt(whole, place.second);
        if (!part || (incoming.keepsSettings && !isNew)) return draft_.storeCue(id, std::move(whole));
        Cue& cue = *part;
        ImportMemory memory = importMemoryIn(cue.unknown);
        if (incoming.format == soundGroupFormat) noteTakeOver(memory, whole.name);
        merge(cue, withPartsPlaced(incoming, cue, memory), memory, incoming.record.name);
        memory.format = incoming.format;
        memory.source = pathOf(incoming.source);
        if (!incoming.keepsClips || isNew) mergeClips(cue, incoming.clips, memory, draft_.place, draft_.folder);
        rememberImport(cue.unknown, memory);
        // A conversion that fails leaves nothing of a source that is only that sound.
        if (isNew && cue.clips.empty() && package_->format.empty())
            draft_.dropNewCue(id);
        else
            draft_.storeCue(id, std::move(whole), !isNew);
    }

    template <class Record>
    void applyNamed(const Incoming<Record>& incoming) {
        const std::string& name = incoming.record.name;
        RecordTable<Record>& table = tableOf<Record>(catalog_);
        std::optional<typename Record::Id> own;
        std::optional<typename Record::Id> namesake;
        const std::optional<typename Record::Id> found = findRecord(table, name);
        table.forEach([&](auto id, const Record& record) {
            const ImportMemory memory = importMemoryIn(record.unknown);
            if (sameName(memory.name, name) && isOwnSource(memory.source)) own = id;
            if (id == found && !sources_.contains(memory.source)) namesake = id;
        });
        if (!own) own = namesake;
        const Record* before = own ? table.find(*own) : nullptr;
        if constexpr (std::is_same_v<Record, Stack>) {
            if (!own) own = addRecord(catalog_, Stack{.name = name});
        } else {
            if (!own) own = addRecord(catalog_, Record{.name = name});
        }
        Record record = table[*own];
        if (!before && record.name != name)
            note("the name " + inQuotes(name) + " is taken, so it is " + inQuotes(record.name));
        ImportMemory memory = importMemoryIn(record.unknown);
        noteTakeOver(memory, record.name);
        merge(record, incoming, memory, name);
        // A stack file has no use for it, and a game may read that file.
        if (catalog_.shape == Shape::Project) rememberImport(record.unknown, memory);
        draft_.count(before, record);
        table.set(*own, std::move(record));
    }

    /// Each one's place in `list`, by its source's pattern. One that the source has dropped goes, unless it was edited.
    std::map<std::string, std::size_t> matchTriggers(std::vector<Trigger>& list) {
        std::set<std::string> patterns;
        for (const Incoming<Trigger>& incoming : package_->triggers)
            patterns.insert(incoming.record.message.value_or(""));
        std::erase_if(list, [&](const Trigger& trigger) {
            const ImportMemory memory = importMemoryIn(trigger.unknown);
            if (!isOwnSource(memory.source) || patterns.contains(memory.name)) return false;
            const bool isEdited = hasEditedSettings(trigger, memory);
            note("the source no longer has " + inQuotes(memory.name) +
                 (isEdited ? "; you edited its trigger, so that stays" : ", so its trigger is removed"));
            draft_.tallied->updated += isEdited ? 0 : 1;
            return !isEdited;
        });
        std::map<std::string, std::size_t> places;
        for (std::size_t place = 0; place < list.size(); ++place)
            if (const ImportMemory memory = importMemoryIn(list[place].unknown); isOwnSource(memory.source))
                places.emplace(memory.name, place);
        for (std::size_t place = 0; place < list.size(); ++place)
            if (const Trigger& trigger = list[place];
                trigger.message && !sources_.contains(importMemoryIn(trigger.unknown).source))
                places.emplace(*trigger.message, place);
        std::erase_if(places, [&](const auto& entry) { return !patterns.contains(entry.first); });
        return places;
    }

    /// Order decides which trigger wins. The designer's stands until the source's own changes.
    void applyTriggers() {
        std::vector<Trigger> list = catalog_.triggers.records();
        const std::map<std::string, std::size_t> places = matchTriggers(list);
        std::vector<std::size_t> slotsInOrder;
        std::vector<int> remembered;
        for (const Incoming<Trigger>& incoming : package_->triggers)
            if (const auto place = places.find(incoming.record.message.value_or("")); place != places.end()) {
                slotsInOrder.push_back(place->second);
                remembered.push_back(importMemoryIn(list[place->second].unknown).place);
            }
        if (!std::ranges::is_sorted(remembered)) std::ranges::sort(slotsInOrder);

        // A new trigger goes just before the next one of its source that the project has.
        std::map<std::size_t, std::vector<Trigger>> bySlot;
        std::size_t matched = 0;
        int number = 0;
        for (const Incoming<Trigger>& incoming : package_->triggers) {
            const std::string pattern = incoming.record.message.value_or("");
            const Trigger* before = places.contains(pattern) ? &list[places.at(pattern)] : nullptr;
            Trigger trigger = before ? *before : Trigger{.message = pattern};
            ImportMemory memory = importMemoryIn(trigger.unknown);
            merge(trigger, incoming, memory, pattern);
            memory.place = ++number;
            rememberImport(trigger.unknown, memory);
            draft_.count(before, trigger);
            bySlot[matched < slotsInOrder.size() ? slotsInOrder[matched] : list.size()].push_back(std::move(trigger));
            matched += before ? 1 : 0;
        }
        std::vector<Trigger> merged;
        for (std::size_t slot = 0; slot <= list.size(); ++slot)
            if (const auto own = bySlot.find(slot); own != bySlot.end())
                std::ranges::move(own->second, std::back_inserter(merged));
            else if (slot < list.size())
                merged.push_back(std::move(list[slot]));
        catalog_.triggers.assign(std::move(merged));
    }

    ImportDraft& draft_;
    Catalog& catalog_;
    std::map<std::string, std::map<std::string, Place>> imported_; ///< By label, then by source.
    std::set<std::string> sources_;
    std::set<Place> claimed_;
    std::set<Place> applied_;

    const Package* package_ = nullptr;
    std::vector<BankId> banks_;
    std::map<std::string, Place> placeOf_; ///< By the package's name in folded case.
    std::map<CueId, std::string> nameOf_;
};

} // namespace

void applyPackages(ImportDraft& draft, const std::vector<const Package*>& packages) {
    if (packages.empty()) return;
    PackageApplier applier(draft, packages);
    for (std::size_t index = 0; index < packages.size(); ++index) {
        draft.tallied = &draft.outcome.ofPackages[index];
        applier.apply(*packages[index]);
    }
    draft.tallied = &draft.outcome.tally;
}

} // namespace cuestack
