#include "models/edits/subjects.h"

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"

namespace cuestack {
namespace {

template <class Id>
Subject orNothing(std::optional<Id> id) {
    return id ? Subject(*id) : Subject();
}

} // namespace

const KindInfo* kindOfSubject(const Subject& subject) {
    const KindInfo* kind = nullptr;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) { kind = &kindOf<Record>; });
    return kind;
}

bool exists(const Catalog& catalog, const Subject& subject) {
    bool isThere = false;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        isThere = tableOf<Record>(catalog).find(id) != nullptr;
    });
    return isThere;
}

bool isRanked(const Subject& subject) {
    bool hasRank = false;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) { hasRank = Ranked<Record>; });
    return hasRank;
}

bool isPermanent(const Subject& subject) {
    return subject == Subject() || subject == Subject(masterBusId);
}

QString nameOf(const Catalog& catalog, const Subject& subject) {
    QString name;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        const Record* record = tableOf<Record>(catalog).find(id);
        if (!record) return;
        if constexpr (Named<Record>)
            name = toQt(record->name);
        else
            name = titleOf(kindOf<Record>) + ' ' + QString::number(static_cast<std::size_t>(id) + 1);
    });
    return name;
}

const std::vector<std::string>* aliasesOf(const Catalog& catalog, const Subject& subject) {
    const std::vector<std::string>* aliases = nullptr;
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, [[maybe_unused]] auto id) {
        if constexpr (Named<Record>)
            if (const Record* record = tableOf<Record>(catalog).find(id)) aliases = &record->aliases;
    });
    return aliases;
}

QString titleOf(const KindInfo& kind) {
    return capitalised(kind.noun);
}

QString counted(qint64 count, const KindInfo& kind) {
    return counted(count, kind.noun, kind.key);
}

std::vector<Subject> recordsOf(const Catalog& catalog, const KindInfo& kind) {
    std::vector<Subject> records;
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        for (const auto id : catalog.inOrder<Record>()) records.emplace_back(id);
    });
    return records;
}

Subject findSubject(const Catalog& catalog, const KindInfo& kind, const std::string& name) {
    if (&kind == &kindOf<Cue>) return finderOf(catalog, kind)(name);
    Subject found;
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) found = orNothing(catalog.find<Record>(name));
    });
    return found;
}

SubjectFinder finderOf(const Catalog& catalog, const KindInfo& kind) {
    SubjectFinder find = [](const std::string&) { return Subject(); };
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (std::is_same_v<Record, Cue>)
            find = [names = NameIndex(catalog), banks = banksOpenFirst(catalog)](const std::string& name) {
                return orNothing(names.find(name, banks));
            };
        else if constexpr (Named<Record>)
            find = [finder = RecordFinder(tableOf<Record>(catalog))](const std::string& name) {
                return orNothing(finder.find(name));
            };
    });
    // Neighbouring cues mostly name the same bus or stack.
    return [find = std::move(find), lastName = std::string(), last = Subject()](const std::string& name) mutable {
        if (name != lastName) last = find(lastName = name);
        return last;
    };
}

} // namespace cuestack
