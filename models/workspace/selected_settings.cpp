#include "models/workspace/selected_settings.h"

#include "models/base/qt_text.h"
#include "models/edits/entry.h"
#include "models/edits/subjects.h"

#include <QObject>

namespace cuestack {

QString sourceName(const Catalog& catalog, const SettingsRef& source) {
    const QString name = nameOf(catalog, source.record);
    if (source.path.empty()) return QString("%1 %2").arg(kindOfSubject(source.record)->noun, name);
    if (source.path == PartPath().child(PartPath::tail)) return QObject::tr("tail of %1").arg(name);
    return QObject::tr("part %1 of %2").arg(toQt(source.path.text()), name);
}

SelectedSettings::SelectedSettings(Ancestry ancestry, std::vector<SettingsRef> refs)
    : ancestry_(std::move(ancestry)), refs_(std::move(refs)) {
    const Catalog& catalog = ancestry_.catalog();
    members_.reserve(refs_.size());
    for (const SettingsRef& ref : refs_) {
        const Member member{settingsAt(catalog, ref), ancestry_.inheritedBy(ref)};
        if (members_.empty() || members_.back().inherited != member.inherited) inherited_.insert(member.inherited);
        members_.push_back(member);
        const SoundTraits traits = refs_.size() == 1 || !ref.path.empty()
                                       ? traitsOf(ancestry_, ref)
                                       : roughTraitsOf(catalog, *member.own, member.inherited);
        if (std::ranges::find(traits_, traits) == traits_.end()) traits_.push_back(traits);
    }
}

bool SelectedSettings::applies(std::string_view key) const {
    return std::ranges::any_of(traits_, [&](const SoundTraits& traits) { return cuestack::applies(key, traits); });
}

bool SelectedSettings::appliesUnder(const FieldInfo& field, std::string_view group) const {
    return std::ranges::any_of(traits_, [&](const SoundTraits& traits) {
        return groupOf(field, traits) == group && cuestack::applies(field.key, traits);
    });
}

Value SelectedSettings::valueIn(const Member& member, const Field<Cue>& field) {
    return shownValueOf(field, member.inherited ? holderOf(field, *member.own, member.inherited) : *member.own);
}

std::optional<Value> SelectedSettings::commonFalloff() const {
    const Field<Cue>& field = fieldOf<Cue>("falloff");
    const Value first = valueIn(members_.front(), field);
    const auto isAsFirst = [&](const Member& member) { return valueIn(member, field) == first; };
    return std::ranges::all_of(members_, isAsFirst) ? std::optional(first) : std::nullopt;
}

std::vector<std::optional<Value>> SelectedSettings::commonValues() const {
    const Fields<Cue> fields = fieldsOf<Cue>();
    std::vector<std::optional<Value>> values(fields.size());
    std::vector<std::size_t> common;
    for (std::size_t place = 0; place < fields.size(); ++place)
        if (applies(fields[place].key)) {
            values[place] = valueIn(members_.front(), fields[place]);
            common.push_back(place);
        }
    for (const Member& member : members_)
        std::erase_if(common, [&](std::size_t place) {
            if (valueIn(member, fields[place]) != *values[place]) values[place].reset();
            return !values[place];
        });
    return values;
}

Value SelectedSettings::resetValueOf(const Field<Cue>& field) const {
    const Cue* inherited = members_.empty() ? nullptr : members_.front().inherited;
    return inherited && !addsUp(field.key) ? field.get(*inherited) : field.defaultValue;
}

QString SelectedSettings::severalSources() const {
    return refs_.front().path.empty() ? QObject::tr("their folders") : QObject::tr("their cues or parents");
}

Provenance SelectedSettings::addendsOf(const Field<Cue>& field) const {
    Provenance provenance;
    const auto adds = [&](const Cue* cue) { return cue && field.get(*cue) != field.defaultValue; };
    if (inherited_.size() > 1) {
        if (std::ranges::any_of(inherited_, adds))
            provenance.lines.push_back({QObject::tr("%1 add to this").arg(capitalised(severalSources()))});
        return provenance;
    }
    const Catalog& catalog = ancestry_.catalog();
    for (const SettingsRef& source : ancestry_.sourcesOf(refs_.front()))
        if (const Cue* cue = settingsAt(catalog, source); adds(cue)) {
            const Value added = field.get(*cue);
            const char* sign = field.unit != Unit::Pan && std::get<double>(added) > 0 ? "+" : "";
            provenance.lines.push_back(
                {sign + QObject::tr("%1 from %2").arg(displayText(field, added), sourceName(catalog, source)), source});
        }
    const Member& first = members_.front();
    const auto isAsFirst = [&](const Member& member) { return field.get(*member.own) == field.get(*first.own); };
    if (!provenance.lines.empty() && std::ranges::all_of(members_, isAsFirst))
        provenance.lines.push_back(
            {QObject::tr("Total %1").arg(displayText(field, settingOf(field, *first.own, first.inherited)))});
    return provenance;
}

Provenance SelectedSettings::provenanceOf(std::string_view key) const {
    if (members_.empty()) return {};
    const Field<Cue>* field = findField(fieldsOf<Cue>(), key);
    if (addsUp(key)) return addendsOf(*field);
    const auto sets = [&](const Cue* cue) { return cue && (field ? setsField(*cue, *field) : setsKey(*cue, key)); };
    if (std::ranges::none_of(inherited_, sets)) return {};

    std::size_t inheriting = 0;
    std::size_t overriding = 0;
    std::unordered_set<const Cue*> asked;
    std::vector<SettingsRef> sources;
    for (std::size_t place = 0; place < members_.size(); ++place) {
        const Member& member = members_[place];
        if (!sets(member.inherited)) continue;
        ++(sets(member.own) ? overriding : inheriting);
        if (sources.size() > 1 || !asked.insert(member.inherited).second) continue;
        const std::optional<SettingsRef> source = ancestry_.sourceOf(refs_[place], key);
        if (source && (sources.empty() || sources.front() != *source)) sources.push_back(*source);
    }
    // A switch's or a blend's parts are laid out for the parameter that it names, so no other is one to return to.
    if (sources.empty() || (overriding > 0 && key == "parameter")) return {};
    using State = Provenance::State;
    const State state = overriding > 0                  ? State::Overrides
                        : inheriting == members_.size() ? State::Inherited
                                                        : State::Own;
    const QString text = overriding == members_.size() ? QObject::tr("overrides %1")
                         : overriding > 0              ? QObject::tr("some override %1")
                         : state == State::Inherited   ? QObject::tr("from %1")
                                                       : QObject::tr("some from %1");
    if (sources.size() > 1) return {state, {{text.arg(severalSources())}}};
    return {state, {{text.arg(sourceName(ancestry_.catalog(), sources.front())), sources.front()}}};
}

} // namespace cuestack
