#include "models/edits/field_edits.h"

#include "engine/catalog/queries/bus_graph.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"

namespace cuestack {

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

bool applies(const Field<Clip>& field, const Cue& cue) {
    if (&field == &fieldOf<Clip>("weight"))
        return cue.mode == ClipMode::Random ||
               std::ranges::any_of(cue.clips, [](const Clip& clip) { return clip.weight != 1; });
    return &field != &fieldOf<Clip>("loop") || cue.mode != ClipMode::Join;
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
