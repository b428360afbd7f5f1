#include "models/edits/name_edits.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/list_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"

#include <set>

namespace cuestack {
namespace {

/// A stack file keeps its notes beside its stacks, under keys of their own.
bool isNameReserved(const Catalog& catalog, const KindInfo& kind, const std::string& name) {
    const auto isNote = [&](const Json& note) { return sameName(note.key, name); };
    return &kind == &kindOf<Stack> && (name == reservedStackName || (catalog.shape == Shape::StackFile &&
                                                                     std::ranges::any_of(catalog.unknown, isNote)));
}

/// A list that names each record once may hold the new name already, finding nothing. That element gives way.
void clearWayFor(Catalog& draft, const Subject& subject, const std::string& newName) {
    const KindInfo& kind = *kindOfSubject(subject);
    const SubjectFinder find = finderOf(draft, kind);
    std::set<std::pair<Subject, std::string_view>> lists;
    forEachUseOf(draft, subject, [&](const Use& use) {
        if (use.element && use.element->list.shape == ListShape::Set) lists.emplace(use.user, keyOf(use));
    });
    if (lists.empty()) return;
    rewriteUses(draft, kind, [&](const Use& use) {
        const bool isInTheWay =
            lists.contains({use.user, keyOf(use)}) && find(use.name) == Subject() && namesMatch(use.name, newName);
        return isInTheWay ? std::nullopt : std::optional(use.name);
    });
}

/// Has each reference lead to the record that it led to in `before`. A name that is given up is not left in use.
void keepReferences(Catalog& draft, const Catalog& before, const Subject& changed) {
    const KindInfo& kind = *kindOfSubject(changed);
    if (!doUsesFollow(draft, kind)) return;
    const Catalog after = draft;
    const SubjectFinder findBefore = finderOf(before, kind);
    const SubjectFinder findAfter = finderOf(after, kind);
    const bool isRenamed = nameOf(before, changed) != nameOf(after, changed);
    rewriteUses(draft, kind, [&](const Use& use) {
        const Subject record = findBefore(use.name);
        const bool isStale = record != Subject() && ((isRenamed && record == changed) || findAfter(use.name) != record);
        return isStale ? nameOf(after, record).toStdString() : use.name;
    });
}

template <Named Record>
void takeName(RecordTable<Record>& table, IdOf<Record> id, const std::string& name) {
    const RecordTable<Record> before = table;
    const std::string& old = before[id].name;
    before.forEach([&](auto other, const Record& record) {
        if (other == id || sameName(old, name)) return;
        if (namesMatch(record.name, name))
            throw EditRefused(QObject::tr("There is already %1 %2.")
                                  .arg(toQt(withArticle(kindOf<Record>.noun)), quotedText(record.name)));
        // An old name must lead to the record that last had it.
        table.update(other, [&](Record& fellow) {
            std::erase_if(fellow.aliases, [&](const std::string& alias) { return sameName(alias, old); });
        });
    });
    table.update(id, [&](Record& record) { giveName(record, name); });
}

/// Whether the two may not share a name.
template <Named Record>
bool areFellows(const Record& /*a*/, const Record& /*b*/) {
    return true;
}

bool areFellows(const Cue& a, const Cue& b) {
    return a.bank == b.bank;
}

} // namespace

std::string checkedName(const QString& typed) {
    const QString trimmed = typed.trimmed();
    std::string name = trimmed.toStdString();
    if (name.empty()) throw EditRefused(QObject::tr("A name cannot be empty."));
    if (name.size() > limits::nameBytes)
        throw EditRefused(QObject::tr("A name can be at most %1 bytes long.").arg(limits::nameBytes));
    if (std::ranges::any_of(trimmed, [](QChar c) { return c.category() == QChar::Other_Control; }))
        throw EditRefused(QObject::tr("A name cannot hold tabs, line breaks or other control characters."));
    return name;
}

std::string freeName(const std::string& name, const std::function<bool(const std::string&)>& isTaken) {
    if (!isTaken(name)) return name;
    for (int number = 2;; ++number) {
        const std::string candidate = name + '_' + std::to_string(number);
        if (!isTaken(candidate)) return checkedName(toQt(candidate));
    }
}

std::string freeName(const Catalog& catalog, const KindInfo& kind, const std::string& name) {
    return freeName(checkedName(toQt(name)), [&](const std::string& candidate) {
        return findSubject(catalog, kind, candidate) != Subject() || isNameReserved(catalog, kind, candidate);
    });
}

void renameRecord(Catalog& draft, const Subject& subject, const QString& typedName) {
    const std::string name = checkedName(typedName);
    if (const auto* cue = std::get_if<CueId>(&subject)) return renameCues(draft, NameIndex(draft), {{*cue, name}});
    if (const auto* folder = std::get_if<FolderId>(&subject); folder && exists(draft, subject))
        return moveFolder(draft, *folder, typedName);
    if (!aliasesOf(draft, subject) || toQt(name) == nameOf(draft, subject)) return;
    if (isPermanent(subject)) throw EditRefused(QObject::tr("The master bus keeps its name."));
    if (isNameReserved(draft, *kindOfSubject(subject), name))
        throw EditRefused(QObject::tr("%1 has another meaning in a stack file.").arg(quotedText(name)));
    clearWayFor(draft, subject, name);
    const Catalog before = draft;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Named<Record>) takeName(tableOf<Record>(draft), id, name);
    });
    keepReferences(draft, before, subject);
}

void addAlias(Catalog& draft, const Subject& subject, const QString& typedName) {
    const std::string alias = checkedName(typedName);
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Named<Record>) {
            RecordTable<Record>& table = tableOf<Record>(draft);
            table.forEach([&](auto other, const Record& record) {
                if (areFellows(record, table[id]) && matchOf(record, alias).isFound())
                    throw EditRefused(
                        QObject::tr("The %1 already answers to %2.").arg(toQt(placeOf(draft, other)), toQt(alias)));
            });
            table.update(id, [&](Record& record) { record.aliases.push_back(alias); });
        }
    });
}

void removeAlias(Catalog& draft, const NameIndex& names, const Subject& subject, std::size_t index) {
    const Catalog before = draft;
    const std::vector<std::string>* aliases = aliasesOf(before, subject);
    if (!aliases || index >= aliases->size()) return;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Named<Record>) removeElement(draft, id, aliasListOf<Record>.member, index);
    });
    if (!std::holds_alternative<CueId>(subject)) return keepReferences(draft, before, subject);
    const std::string& alias = (*aliases)[index];
    rewriteUsesOfCues(draft, names, [&](CueId cue, const std::string& written) {
        const bool usesIt = namesMatch(written, alias) || namesMatch(withoutAudioExtension(written), alias);
        return Subject(cue) == subject && usesIt ? before.cues[cue].name : written;
    });
}

} // namespace cuestack
