#include "models/scenarios/replay/setting.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/records.h"
#include "engine/catalog/unknown_name.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/scenarios/replay/decision_words.h"
#include "models/settings/ancestry.h"

#include <QObject>
#include <QRegularExpression>

namespace cuestack {
namespace {

/// The record itself, unless it is a cue and there is a path. Null for a part that it does not have.
template <class Record>
Record* holderIn(Record& record, const PartPath& part) {
    if constexpr (std::is_same_v<std::remove_const_t<Record>, Cue>)
        return partAt(record, part);
    else
        return &record;
}

/// Calls `visit(record)` with what holds the setting, if that exists. For the project it is the voices.
template <class Visit>
void visitOwner(const Catalog& catalog, const Setting& setting, const Visit& visit) {
    if (setting.subject == Subject()) visit(catalog.voices);
    visitSubject(setting.subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        if (const Record* record = tableOf<Record>(catalog).find(id))
            if (const Record* holder = holderIn(*record, setting.part)) visit(*holder);
    });
}

void store(Catalog& catalog, const Setting& setting, const Value& value, bool keepsDefault) {
    const auto change = [&]<class Record>(Record& record) {
        const Field<Record>& field = fieldOf<Record>(setting.field->key);
        keepsDefault ? field.set(record, value) : field.edit(record, value);
    };
    if (setting.subject == Subject()) change(catalog.voices);
    visitSubject(setting.subject, [&]<class Record>(std::type_identity<Record>, auto id) {
        tableOf<Record>(catalog).update(id, [&](Record& record) {
            if (Record* holder = holderIn(record, setting.part)) change(*holder);
        });
    });
}

/// Calls `visit(fields)` with the subject's table of them.
template <class Visit>
void visitFields(const Subject& subject, const Visit& visit) {
    if (subject == Subject()) visit(fieldsOf<VoiceLimits>());
    visitSubject(subject, [&]<class Record>(std::type_identity<Record>, auto) { visit(fieldsOf<Record>()); });
}

/// Takes `.parts.2` or `.tail` off the end, and gives that step.
std::optional<std::size_t> takeLastStep(std::string& name) {
    static const QRegularExpression step(R"(\.(?:parts\.(\d+)|(tail))$)", QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = step.match(toQt(name));
    const auto path = PartPath::parse(match.captured(match.lastCapturedIndex()).toLower().toStdString());
    if (!match.hasMatch() || !path) return std::nullopt;
    name.resize(name.size() - match.capturedLength());
    return path->steps().front();
}

/// `owner` is a path less its key.
Setting ownerAt(const std::string& owner, const Catalog& catalog) {
    const std::size_t dot = owner.find('.');
    const std::string table = foldCase(owner.substr(0, dot));
    std::string name = dot == std::string::npos ? "" : owner.substr(dot + 1);
    for (const KindInfo* kind : {&kindOf<Stack>, &kindOf<Cue>, &kindOf<Folder>, &kindOf<Bus>, &kindOf<Parameter>}) {
        if (table != kind->key) continue;
        const SubjectFinder find = finderOf(catalog, *kind);
        // A name may have dots, so the longest that is known wins.
        std::vector<std::size_t> steps;
        while (kind == &kindOf<Cue> && find(name) == Subject() && steps.size() < limits::partDepth) {
            const std::optional<std::size_t> step = takeLastStep(name);
            if (!step) break;
            steps.insert(steps.begin(), *step);
        }
        Setting found{find(name)};
        if (found.subject == Subject()) throw std::runtime_error(noSuch(kind->noun, name, catalog.namesOf(*kind)));
        for (const std::size_t step : steps) found.part = found.part.child(step);
        if (found.existsIn(catalog)) return found;
        throw std::runtime_error("the cue " + inQuotes(name) + " has no " + nameOfPart(found.part).toStdString());
    }
    throw std::runtime_error("a setting is stacks.NAME.KEY, or the same for cues, folders, buses or parameters, or "
                             "cues.NAME.parts.N.KEY, or voices.KEY");
}

} // namespace

Setting Setting::of(const Subject& subject, std::string_view key, const PartPath& part) {
    Setting setting{.subject = subject, .part = part};
    visitFields(subject, [&](auto fields) { setting.field = findField(fields, key); });
    return setting;
}

std::optional<Setting> Setting::behind(const Decision& decision, std::string_view key, const Catalog& catalog,
                                       LoggedSounds& sounds) {
    const std::vector<const SoundNode*> way = sounds.wayTo(decision);
    if (way.empty()) return std::nullopt;
    // Where each of them is written as a part, which for one that names a cue is not its source.
    std::vector<CuePart> written{way.front()->source};
    for (std::size_t depth = 1; depth < way.size(); ++depth) {
        const std::size_t step = decision.partOf->path.steps()[depth - 1];
        const Cue* above = partAt(catalog.cues[written.back().cue], written.back().path);
        const CuePart holder =
            step == PartPath::tail && above && !above->tail.empty() ? written.back() : way[depth - 1]->source;
        written.push_back({holder.cue, holder.path.child(step)});
    }
    const Ancestry ancestry(catalog, sounds.names(), sounds.inheritance());
    const std::size_t outermost = partsInherit(key) ? 0 : way.size() - 1;
    for (std::size_t depth = way.size(); depth-- > outermost;) {
        // A layer that plays as a part is written nowhere but as its cue.
        SettingsRef own{written[depth].cue, written[depth].path};
        if (!settingsAt(catalog, own)) own = {way[depth]->source.cue};
        const auto source = setsKey(*settingsAt(catalog, own), key) ? own : ancestry.sourceOf(own, key);
        if (source) return of(source->record, key, source->path);
    }
    return of(way[outermost]->source.cue, key, way[outermost]->source.path);
}

std::vector<Setting> Setting::numbersOf(const Subject& subject, const PartPath& part) {
    std::vector<Setting> settings;
    visitFields(subject, [&](auto fields) {
        for (const FieldInfo& field : fields)
            if (field.type == FieldType::Number || field.type == FieldType::Integer)
                settings.push_back({subject, &field, part});
    });
    return settings;
}

Setting Setting::numberAt(const std::string& path, const Catalog& catalog) {
    const std::size_t dot = path.rfind('.');
    const std::string key = dot == std::string::npos ? "" : path.substr(dot + 1);
    std::vector<std::string_view> keys;
    const Setting owner = sameName(path.substr(0, dot), "voices") ? Setting() : ownerAt(path.substr(0, dot), catalog);
    for (const Setting& setting : numbersOf(owner.subject, owner.part)) {
        if (sameName(setting.field->key, key)) return setting;
        keys.emplace_back(setting.field->key);
    }
    throw std::runtime_error(noSuch("numeric setting", key, keys));
}

bool Setting::existsIn(const Catalog& catalog) const {
    bool isThere = false;
    visitOwner(catalog, *this, [&](const auto& /*record*/) { isThere = true; });
    return isThere;
}

Value Setting::get(const Catalog& catalog) const {
    if (const Cue* own = settingsAt(catalog, {subject, part})) {
        const NameIndex names = part.empty() ? NameIndex() : NameIndex(catalog);
        const Inheritance inheritance(catalog);
        const Ancestry ancestry(catalog, names, inheritance);
        const Field<Cue>& ofCue = fieldOf<Cue>(field->key);
        return ofCue.get(holderOf(ofCue, *own, ancestry.inheritedBy({subject, part})));
    }
    Value value;
    visitOwner(catalog, *this,
               [&]<class Record>(const Record& record) { value = fieldOf<Record>(field->key).get(record); });
    return value;
}

void Setting::set(Catalog& catalog, const Value& value) const {
    store(catalog, *this, value, false);
    // A default must be marked as set where it would otherwise be inherited over.
    if (value == field->defaultValue && get(catalog) != value) store(catalog, *this, value, true);
}

void Setting::copy(Catalog& to, const Catalog& from) const {
    Value value;
    bool isSet = false;
    visitOwner(from, *this, [&]<class Record>(const Record& record) {
        value = fieldOf<Record>(field->key).get(record);
        isSet = record.setDefaults.has(field->bit);
    });
    if (existsIn(from)) store(to, *this, value, isSet);
}

std::string Setting::pathIn(const Catalog& catalog) const {
    const KindInfo* kind = kindOfSubject(subject);
    std::string path = kind ? kind->key + ('.' + nameOf(catalog, subject).toStdString()) : "voices";
    for (const std::size_t step : part.steps())
        path += step == PartPath::tail ? ".tail" : ".parts." + std::to_string(step + 1);
    return path + '.' + field->key;
}

QString Setting::ownerIn(const Catalog& catalog) const {
    const KindInfo* kind = kindOfSubject(subject);
    if (!kind) return QObject::tr("the voices");
    QString record = QObject::tr("the %1 %2").arg(kind->noun, nameOf(catalog, subject));
    if (part.empty()) return record;
    return (part == PartPath().child(PartPath::tail) ? QObject::tr("the %1 of %2") : QObject::tr("%1 of %2"))
        .arg(nameOfPart(part), record);
}

QString Setting::titleIn(const Catalog& catalog) const {
    return subject == Subject() ? QObject::tr("%1 under Voices").arg(field->label)
                                : QObject::tr("%1 of %2").arg(field->label, ownerIn(catalog));
}

} // namespace cuestack
