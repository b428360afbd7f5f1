#include "models/edits/field_edits.h"

#include "engine/catalog/queries/bus_graph.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"

#include <cmath>

namespace cuestack {
namespace {

const List<Cue, Point>& falloffList = std::get<List<Cue, Point>>(Schema<Cue>::lists);

template <class Id>
void setSettingOfRecords(Catalog& draft, const std::vector<Id>& ids, const char* key, const Entry& entry,
                         const Catalog& origin) {
    std::vector<SettingsRef> refs;
    refs.reserve(ids.size());
    for (const Id id : ids) refs.push_back({id});
    const Catalog before = draft;
    const NameIndex noNames; // Only a part names a cue.
    const Inheritance inheritance(before);
    setSettingOfEach(draft, Ancestry(before, noNames, inheritance), refs, fieldOf<Cue>(key), entry, origin);
}

void unsetKey(Cue& cue, std::string_view key) {
    if (const Field<Cue>* field = findField(fieldsOf<Cue>(), key)) field->unset(cue);
    forEachList<Cue>([&](const auto& list) {
        if (list.key == key) list.unset(cue);
    });
    // A comment would keep it set, and so moves up to the record.
    if (!cue.comments.standBy(key)) return;
    Comments moved;
    const Comments within = cue.comments.within(key);
    for (const Comment& comment : within.all()) moved.add({.text = comment.text});
    cue.comments.setWithin(key, {});
    cue.comments = mergeComments({}, cue.comments, moved);
}

/// Those that this key is passed down to.
std::vector<SettingsRef> heirsAmong(std::vector<SettingsRef> refs, const Ancestry& ancestry, std::string_view key) {
    std::erase_if(refs, [&](const SettingsRef& ref) {
        const Cue* inherited = ancestry.inheritedBy(ref);
        return !inherited || !setsKey(*inherited, key);
    });
    return refs;
}

/// The cue's own share of a total.
Value ownShareOf(const FieldInfo& field, double total, double added) {
    if (field.unit == Unit::Decibels && total <= silenceDb) return total;
    if (field.unit == Unit::Decibels && added <= silenceDb)
        throw EditRefused(QObject::tr("Its folder is silent. Raise the folder's Gain first."));
    return std::clamp(std::round((total - added) * 1e9) / 1e9, field.min, field.max);
}

} // namespace

std::vector<Value> choicesOf(const FieldInfo& field, const Catalog& catalog) {
    std::vector<Value> choices;
    if (field.unsetLabel) choices.emplace_back();
    if (field.type == FieldType::Flag) choices.insert(choices.end(), {true, false});
    for (const Choice& choice : field.choices) choices.emplace_back(std::string(choice.key));
    if (picksRecord(field))
        for (const Subject& record : recordsOf(catalog, *field.target))
            choices.emplace_back(nameOf(catalog, record).toStdString());
    return choices;
}

Entry resolved(const Catalog& catalog, const FieldInfo& field, Entry entry) {
    const std::string* name = std::get_if<std::string>(&entry.value);
    if (!name || !picksRecord(field)) return entry;
    if (const Subject record = findSubject(catalog, *field.target, *name); record != Subject())
        return {nameOf(catalog, record).toStdString()};
    if (field.unsetLabel && sameName(*name, field.unsetLabel)) return {};
    const std::string nearest = nearestName(*name, catalog.namesOf(*field.target));
    throw EditRefused(QObject::tr("There is no %1 %2.").arg(field.target->noun, quotedText(*name)) +
                      (nearest.empty() ? QString() : QObject::tr(" Did you mean %1?").arg(quotedText(nearest))));
}

void setCueField(Cue& cue, const Field<Cue>& field, const Entry& entry, const Cue* inherited, const Cue* origin) {
    const bool isPassed = inherited && setsField(*inherited, field);
    const bool overrides = isPassed && !addsUp(field.key);
    if (entry.resets && overrides) return unsetKey(cue, field.key);
    Value value = applied(field, entry, field.get(holderOf(field, origin ? *origin : cue, inherited)));
    if (isPassed && !overrides && entry.isTotal && !entry.isOffset && !entry.resets)
        value = ownShareOf(field, std::get<double>(value), std::get<double>(field.get(*inherited)));
    if (field.target == &kindOf<Falloff>) falloffList.unset(cue);
    if (overrides)
        field.set(cue, value);
    else
        field.edit(cue, value);
}

void setSettingOfEach(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs,
                      const Field<Cue>& field, const Entry& entry, const Catalog& origin) {
    const Entry checked = resolved(draft, field, entry);
    changeSettingsOfEach(draft, refs, [&](Cue& cue, std::size_t place) {
        setCueField(cue, field, checked, ancestry.inheritedBy(refs[place]), settingsAt(origin, refs[place]));
    });
}

void setFieldOfEach(Catalog& draft, const std::vector<CueId>& ids, const Field<Cue>& field, const Entry& entry,
                    const Catalog& origin) {
    setSettingOfRecords(draft, ids, field.key, entry, origin);
}

void setFieldOfEach(Catalog& draft, const std::vector<FolderId>& ids, const Field<Folder>& field, const Entry& entry,
                    const Catalog& origin) {
    setSettingOfRecords(draft, ids, field.key, entry, origin);
}

void giveFalloffPoints(Cue& cue, std::vector<Point> points) {
    fieldOf<Cue>(falloffList.key).unset(cue);
    falloffList.set(cue, std::move(points));
}

void overrideKey(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs, std::string_view key) {
    const Field<Cue>* field = findField(fieldsOf<Cue>(), key);
    std::vector<SettingsRef> heirs = heirsAmong(refs, ancestry, key);
    std::erase_if(heirs, [&](const SettingsRef& ref) { return setsKey(*settingsAt(draft, ref), key); });
    changeSettingsOfEach(draft, heirs, [&](Cue& cue, std::size_t place) {
        const Cue& inherited = *ancestry.inheritedBy(heirs[place]);
        if (field && field->isSet(inherited)) return field->set(cue, field->get(inherited));
        forEachList<Cue>([&](const auto& list) {
            if (list.key == key) list.set(cue, inherited.*list.member);
        });
    });
}

void revertKey(Catalog& draft, const Ancestry& ancestry, const std::vector<SettingsRef>& refs, std::string_view key) {
    changeSettingsOfEach(draft, heirsAmong(refs, ancestry, key),
                         [&](Cue& cue, std::size_t /*place*/) { unsetKey(cue, key); });
}

void fitSettings(Clip& clip, const FieldInfo& changed) {
    if (changed.unit != Unit::Frames) return;
    if (clip.endFrame && clip.startFrame >= *clip.endFrame)
        throw EditRefused(QObject::tr("Start must come before End."));
    if (clip.loopStartFrame && clip.loopEndFrame && *clip.loopStartFrame >= *clip.loopEndFrame)
        throw EditRefused(QObject::tr("Loop start must come before Loop end."));
}

void fitSettings(Parameter& parameter, const FieldInfo& changed) {
    if (parameter.min >= parameter.max) throw EditRefused(QObject::tr("Minimum must be below Maximum."));
    const double fitted = std::clamp(parameter.defaultValue, parameter.min, parameter.max);
    if (&changed == &fieldOf<Parameter>("default") && fitted != parameter.defaultValue)
        throw EditRefused(QObject::tr("Default must be from %1 to %2.")
                              .arg(toQt(numberText(parameter.min)), toQt(numberText(parameter.max))));
    parameter.defaultValue = fitted;
}

void checkAgainstOthers(const Catalog& draft, BusId bus, const FieldInfo& changed) {
    if (!changed.target) return;
    const Bus& record = draft.buses[bus];
    if (bus == masterBusId && record.parent != masterBusName)
        throw EditRefused(QObject::tr("The master bus has no parent."));
    if (bus != masterBusId && draft.find<Bus>(record.parent) != draft.parentOf(bus))
        throw EditRefused(QObject::tr("%1 would feed itself through %2.").arg(toQt(record.name), toQt(record.parent)));
    const BusGraph graph(draft);
    if (bus == masterBusId || !graph.reaches(*draft.parentOf(bus), bus)) return;
    draft.buses.forEach([&](BusId id, const Bus& sender) {
        for (const Send& send : sender.sends)
            if (const auto target = draft.find<Bus>(send.bus);
                target && graph.reaches(*draft.parentOf(bus), id) && graph.reaches(*target, bus))
                throw EditRefused(QObject::tr("%1 would feed itself through the send from %2 to %3.")
                                      .arg(toQt(record.name), toQt(sender.name), toQt(send.bus)));
    });
}

} // namespace cuestack
