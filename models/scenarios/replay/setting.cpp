#include "models/scenarios/replay/setting.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/records.h"
#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {
namespace {

struct RecordKind {
    const char* table;
    const char* word;
};

/// Calls `visit(Record*, RecordKind)` with a null pointer of the subject's type.
template <class Visit>
auto withRecordType(const Subject& subject, const Visit& visit) {
    if (std::holds_alternative<StackId>(subject))
        return visit(static_cast<Stack*>(nullptr), RecordKind{"stacks", "stack"});
    if (std::holds_alternative<CueId>(subject)) return visit(static_cast<Cue*>(nullptr), RecordKind{"cues", "cue"});
    if (std::holds_alternative<BusId>(subject)) return visit(static_cast<Bus*>(nullptr), RecordKind{"buses", "bus"});
    if (std::holds_alternative<BankId>(subject)) return visit(static_cast<Bank*>(nullptr), RecordKind{"banks", "bank"});
    return visit(static_cast<VoiceLimits*>(nullptr), RecordKind{"voices", ""});
}

template <class Record>
const Record& recordOf(const Catalog& catalog, const Subject& subject) {
    if constexpr (std::is_same_v<Record, VoiceLimits>)
        return catalog.voices;
    else
        return tableOf<Record>(catalog)[std::get<typename Record::Id>(subject)];
}

[[noreturn]] void refuseUnknown(const std::string& what, const std::string& name,
                                const std::vector<std::string_view>& known) {
    const std::string nearest = nearestName(name, known);
    throw std::runtime_error("there is no " + what + ' ' + inQuotes(name) + didYouMean(nearest));
}

template <class Record>
Subject foundAmong(const RecordTable<Record>& records, std::optional<typename Record::Id> id, const char* what,
                   const std::string& name) {
    if (id) return *id;
    std::vector<std::string_view> known;
    records.forEach([&](auto /*id*/, const Record& record) { known.emplace_back(record.name); });
    refuseUnknown(what, name, known);
}

/// `owner` is a path less its key.
Subject subjectAt(const std::string& owner, const Catalog& catalog) {
    const std::size_t dot = owner.find('.');
    const std::string table = foldCase(owner.substr(0, dot));
    const std::string name = dot == std::string::npos ? "" : owner.substr(dot + 1);
    if (table == "stacks") return foundAmong(catalog.stacks, catalog.findStack(name), "stack", name);
    if (table == "buses") return foundAmong(catalog.buses, catalog.findBus(name), "bus", name);
    if (table == "cues")
        return foundAmong(catalog.cues, NameIndex(catalog).find(name, banksOpenFirst(catalog)), "cue", name);
    throw std::runtime_error("a setting is stacks.NAME.KEY, cues.NAME.KEY, buses.NAME.KEY or voices.KEY");
}

} // namespace

Setting Setting::of(const Subject& subject, std::string_view key) {
    return withRecordType(subject, [&]<class Record>(Record*, RecordKind) {
        return Setting{subject, &fieldOf<Record>(key)};
    });
}

std::vector<Setting> Setting::numbersOf(const Subject& subject) {
    std::vector<Setting> settings;
    withRecordType(subject, [&]<class Record>(Record*, RecordKind) {
        for (const Field<Record>& field : fieldsOf<Record>())
            if (field.type == FieldType::Number || field.type == FieldType::Integer)
                settings.push_back({subject, &field});
    });
    return settings;
}

Setting Setting::numberAt(const std::string& path, const Catalog& catalog) {
    const std::size_t dot = path.rfind('.');
    const std::string key = dot == std::string::npos ? "" : path.substr(dot + 1);
    std::vector<std::string_view> keys;
    const std::string owner = path.substr(0, dot);
    for (const Setting& setting : sameName(owner, "voices") ? numbersOf({}) : numbersOf(subjectAt(owner, catalog))) {
        if (sameName(setting.field->key, key)) return setting;
        keys.emplace_back(setting.field->key);
    }
    refuseUnknown("numeric setting", key, keys);
}

Value Setting::get(const Catalog& catalog) const {
    return withRecordType(subject, [&]<class Record>(Record*, RecordKind) {
        return fieldOf<Record>(field->key).get(recordOf<Record>(catalog, subject));
    });
}

void Setting::set(Catalog& catalog, const Value& value) const {
    withRecordType(subject, [&]<class Record>(Record*, RecordKind) {
        const auto change = [&](Record& record) { fieldOf<Record>(field->key).set(record, value); };
        if constexpr (std::is_same_v<Record, VoiceLimits>)
            change(catalog.voices);
        else
            tableOf<Record>(catalog).update(std::get<typename Record::Id>(subject), change);
    });
}

std::string Setting::pathIn(const Catalog& catalog) const {
    return withRecordType(subject, [&]<class Record>(Record*, RecordKind kind) {
        std::string path = kind.table;
        if constexpr (!std::is_same_v<Record, VoiceLimits>) (path += '.') += recordOf<Record>(catalog, subject).name;
        return path + '.' + field->key;
    });
}

QString Setting::titleIn(const Catalog& catalog) const {
    return withRecordType(subject, [&]<class Record>(Record*, RecordKind kind) {
        if constexpr (std::is_same_v<Record, VoiceLimits>)
            return QObject::tr("%1 under Voices").arg(field->label);
        else
            return QObject::tr("%1 of the %2 %3")
                .arg(field->label, kind.word, toQt(recordOf<Record>(catalog, subject).name));
    });
}

} // namespace cuestack
