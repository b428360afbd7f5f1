#include "models/scenarios/replay/setting.h"

#include "engine/base/text.h"
#include "engine/catalog/records.h"
#include "engine/catalog/unknown_name.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"

#include <QObject>

namespace cuestack {
namespace {

/// Calls `visit(record)` with the subject's, which must exist. That of the project is its voices.
template <class Visit>
void visitOwner(const Catalog& catalog, const Subject& subject, const Visit& visit) {
    if (subject == Subject()) visit(catalog.voices);
    visitSubject(subject,
                 [&]<class Record>(std::type_identity<Record>, auto id) { visit(tableOf<Record>(catalog)[id]); });
}

/// Calls `visit(fields)` with the subject's table of them.
template <class Visit>
void visitFields(const Subject& subject, const Visit& visit) {
    if (subject == Subject()) visit(fieldsOf<VoiceLimits>());
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) { visit(fieldsOf<Record>()); });
}

/// `owner` is a path less its key.
Subject subjectAt(const std::string& owner, const Catalog& catalog) {
    const std::size_t dot = owner.find('.');
    const std::string table = foldCase(owner.substr(0, dot));
    const std::string name = dot == std::string::npos ? "" : owner.substr(dot + 1);
    for (const KindInfo* kind : {&kindOf<Stack>, &kindOf<Cue>, &kindOf<Bus>}) {
        if (table != kind->key) continue;
        if (const Subject found = findSubject(catalog, *kind, name); found != Subject()) return found;
        throw std::runtime_error(noSuch(kind->noun, name, catalog.namesOf(*kind)));
    }
    throw std::runtime_error("a setting is stacks.NAME.KEY, cues.NAME.KEY, buses.NAME.KEY or voices.KEY");
}

} // namespace

Setting Setting::of(const Subject& subject, std::string_view key) {
    Setting setting{subject};
    visitFields(subject, [&](auto fields) { setting.field = findField(fields, key); });
    return setting;
}

std::vector<Setting> Setting::numbersOf(const Subject& subject) {
    std::vector<Setting> settings;
    visitFields(subject, [&](auto fields) {
        for (const FieldInfo& field : fields)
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
    throw std::runtime_error(noSuch("numeric setting", key, keys));
}

Value Setting::get(const Catalog& catalog) const {
    Value value;
    visitOwner(catalog, subject,
               [&]<class Record>(const Record& record) { value = fieldOf<Record>(field->key).get(record); });
    return value;
}

void Setting::set(Catalog& catalog, const Value& value) const {
    const auto change = [&]<class Record>(Record& record) { fieldOf<Record>(field->key).edit(record, value); };
    if (subject == Subject()) change(catalog.voices);
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        tableOf<Record>(catalog).update(id, change);
    });
}

std::string Setting::pathIn(const Catalog& catalog) const {
    const KindInfo* kind = kindOfSubject(subject);
    return (kind ? kind->key + ('.' + nameOf(catalog, subject).toStdString()) : "voices") + '.' + field->key;
}

QString Setting::titleIn(const Catalog& catalog) const {
    const KindInfo* kind = kindOfSubject(subject);
    return kind ? QObject::tr("%1 of the %2 %3").arg(field->label, kind->noun, nameOf(catalog, subject))
                : QObject::tr("%1 under Voices").arg(field->label);
}

} // namespace cuestack
