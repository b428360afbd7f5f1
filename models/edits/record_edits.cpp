#include "models/edits/record_edits.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/references.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/trigger_edits.h"
#include "models/edits/uses.h"

namespace cuestack {
namespace {

// Each edit is a template for any named kind, and then the kinds that differ. A kind with no name needs its own.

template <Named Record>
Subject addCopy(Catalog& draft, const std::filesystem::path& /*folder*/, IdOf<Record> id, const Record& original) {
    const auto copy = addRecord(draft, original);
    if constexpr (Ranked<Record>) {
        const auto order = draft.inOrder<Record>();
        moveRecord(draft, copy, std::ranges::find(order, id) - order.begin() + 1);
    }
    return copy;
}

Subject addCopy(Catalog& draft, const std::filesystem::path& folder, BankId id, const Bank& original) {
    const BankId copy = addBank(draft, folder, original.name);
    copyCues(draft, NameIndex(), cuesInBank(draft, id), copy); // No cue's name is taken in a new bank.
    return copy;
}

Subject addCopy(Catalog& draft, const std::filesystem::path& /*folder*/, CueId id, const Cue& /*original*/) {
    return copyCues(draft, NameIndex(draft), {id}, std::nullopt).front();
}

Subject addCopy(Catalog& draft, const std::filesystem::path& /*folder*/, TriggerId id, const Trigger& /*original*/) {
    const int place = static_cast<int>(id);
    insertTriggers(draft, place + 1, copiesOfTriggers(draft, {place}));
    return TriggerId(place + 1);
}

Subject addCopy(Catalog& /*draft*/, const std::filesystem::path& /*folder*/, BusId /*id*/, const Bus& /*original*/) {
    throw EditRefused(QObject::tr("A bus cannot be duplicated. Add one in the Mixer."));
}

Subject addCopy(Catalog& /*draft*/, const std::filesystem::path& /*folder*/, ParameterId /*id*/,
                const Parameter& /*original*/) {
    throw EditRefused(QObject::tr("A parameter cannot be duplicated. Add one with + under Parameters."));
}

/// A cue or a folder whose bus or stack has gone must not fall back on that of a folder above it.
void keepOverrides(Catalog& draft, const Catalog& before, const KindInfo& removed) {
    const auto field = std::ranges::find(fieldsOf<Cue>(), &removed, &FieldInfo::target);
    if (draft.folders.size() == 0 || field == fieldsOf<Cue>().end()) return;
    const Catalog after = draft;
    const NameIndex noNames;
    const Inheritance inheritance(before);
    const Ancestry ancestry(before, noNames, inheritance);
    const auto keep = [&](auto id, const Cue* old, const Cue* now) {
        if (!old || !now || field->get(*old) == field->get(*now)) return;
        changeSettings(draft, {id},
                       [&](Cue& cue) { setCueField(cue, *field, {field->get(*now)}, ancestry.inheritedBy({id})); });
    };
    after.cues.forEachChange(before.cues, keep);
    after.folders.forEachChange(before.folders, keep);
}

template <Named Record>
void removeFrom(Catalog& draft, RecordTable<Record>& table, IdOf<Record> id) {
    const SubjectFinder find = finderOf(draft, kindOf<Record>);
    const Catalog before = draft;
    if (doUsesFollow(draft, kindOf<Record>))
        rewriteUses(draft, kindOf<Record>, [&](const Use& use) {
            return find(use.name) == Subject(id) ? std::nullopt : std::optional(use.name);
        });
    keepOverrides(draft, before, kindOf<Record>);
    table.remove(id);
}

void removeFrom(Catalog& draft, RecordTable<Folder>& /*table*/, FolderId id) {
    removeFolder(draft, id);
}

/// Its users keep its points, so that none sounds different.
void removeFrom(Catalog& draft, RecordTable<Falloff>& table, FalloffId id) {
    const RecordFinder find(table);
    for (const Subject& user : usersOf(draft, id))
        changeSettings(draft, {user}, [&](Cue& whole) {
            forEachPart(whole, [&](Cue& part, const PartPath&) {
                if (part.falloffName && find.find(*part.falloffName) == id) giveFalloffPoints(part, table[id].points);
            });
        });
    table.remove(id);
}

void removeFrom(Catalog& draft, RecordTable<Cue>& /*table*/, CueId id) {
    removeCues(draft, NameIndex(draft), {id});
}

void removeFrom(Catalog& draft, RecordTable<Trigger>& /*table*/, TriggerId id) {
    removeTriggers(draft, {static_cast<int>(id)});
}

} // namespace

void moveRecord(Catalog& draft, const Subject& subject, std::size_t place) {
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Ranked<Record>) {
            auto order = draft.inOrder<Record>();
            if (std::erase(order, id) == 0) return;
            order.insert(order.begin() + static_cast<std::ptrdiff_t>(std::min(place, order.size())), id);
            putInOrder<Record>(draft, order);
        }
    });
}

Subject duplicateRecord(Catalog& draft, const std::filesystem::path& folder, const Subject& subject) {
    Subject copy;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        copy = addCopy(draft, folder, id, tableOf<Record>(draft)[id]);
    });
    return copy;
}

void removeRecord(Catalog& draft, const Subject& subject) {
    if (!exists(draft, subject)) return;
    if (isPermanent(subject)) throw EditRefused(QObject::tr("The master bus cannot be deleted."));
    if (const auto* bank = std::get_if<BankId>(&subject))
        if (const std::vector<CueId> cues = cuesInBank(draft, *bank); !cues.empty())
            removeCues(draft, NameIndex(draft), cues);
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        removeFrom(draft, tableOf<Record>(draft), id);
    });
}

} // namespace cuestack
