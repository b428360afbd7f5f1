#include "models/edits/field_edits.h"

#include "engine/base/limits.h"
#include "engine/catalog/queries/bus_graph.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"

namespace cuestack {
namespace {

template <class Record>
std::string spellingIn(const RecordTable<Record>& table, const std::string& name, const QString& kind) {
    if (const auto id = findRecord(table, name)) return table[*id].name;
    std::vector<std::string_view> names;
    table.forEach([&](auto, const Record& record) { names.emplace_back(record.name); });
    const std::string nearest = nearestName(name, names);
    throw EditRefused(QObject::tr("There is no %1 %2.").arg(kind, toQt(inQuotes(name))) +
                      (nearest.empty() ? QString() : QObject::tr(" Did you mean %1?").arg(toQt(inQuotes(nearest)))));
}

} // namespace

bool exists(const Catalog& catalog, const Subject& subject) {
    if (const auto* id = std::get_if<CueId>(&subject)) return catalog.cues.find(*id) != nullptr;
    if (const auto* id = std::get_if<BankId>(&subject)) return catalog.banks.find(*id) != nullptr;
    if (const auto* id = std::get_if<StackId>(&subject)) return catalog.stacks.find(*id) != nullptr;
    if (const auto* id = std::get_if<BusId>(&subject)) return catalog.buses.find(*id) != nullptr;
    if (const auto* id = std::get_if<ParameterId>(&subject)) return catalog.parameters.find(*id) != nullptr;
    if (const auto* id = std::get_if<SnapshotId>(&subject)) return catalog.snapshots.find(*id) != nullptr;
    if (const auto* id = std::get_if<ScoreId>(&subject)) return catalog.scores.find(*id) != nullptr;
    if (const auto* id = std::get_if<InstrumentId>(&subject)) return catalog.instruments.find(*id) != nullptr;
    if (const auto* id = std::get_if<TriggerId>(&subject)) return catalog.triggers.find(*id) != nullptr;
    return false;
}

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

Entry resolved(const Catalog& catalog, const FieldInfo& field, Entry entry) {
    std::string* name = std::get_if<std::string>(&entry.value);
    if (name && field.target == &kindOf<Bus>) *name = spellingIn(catalog.buses, *name, QObject::tr("bus"));
    if (name && field.target == &kindOf<Parameter>)
        *name = spellingIn(catalog.parameters, *name, QObject::tr("parameter"));
    if (name && field.target == &kindOf<Score>) *name = spellingIn(catalog.scores, *name, QObject::tr("score"));
    if (name && field.target == &kindOf<Stack>) {
        if (field.unsetLabel && sameName(*name, field.unsetLabel) && !catalog.findStack(*name)) return {};
        *name = spellingIn(catalog.stacks, *name, QObject::tr("stack"));
    }
    return entry;
}

void setClipField(Clip& clip, const Field<Clip>& field, const Entry& entry) {
    setField(clip, field, entry);
    if (field.unit != Unit::Frames) return;
    if (clip.endFrame && clip.startFrame >= *clip.endFrame)
        throw EditRefused(QObject::tr("Start must come before End."));
    if (clip.loopStartFrame && clip.loopEndFrame && *clip.loopStartFrame >= *clip.loopEndFrame)
        throw EditRefused(QObject::tr("Loop start must come before Loop end."));
}

void fitDefault(Parameter& parameter, bool defaultWasSet) {
    if (parameter.min >= parameter.max) throw EditRefused(QObject::tr("Minimum must be below Maximum."));
    const double fitted = std::clamp(parameter.defaultValue, parameter.min, parameter.max);
    if (defaultWasSet && fitted != parameter.defaultValue)
        throw EditRefused(QObject::tr("Default must be from %1 to %2.")
                              .arg(toQt(numberText(parameter.min)), toQt(numberText(parameter.max))));
    parameter.defaultValue = fitted;
}

void refuseBusCycle(const Catalog& draft, BusId bus) {
    const Bus& record = draft.buses[bus];
    if (bus == masterBusId && record.parent != masterBusName)
        throw EditRefused(QObject::tr("The master bus has no parent."));
    if (bus != masterBusId && draft.findBus(record.parent) != draft.parentOf(bus))
        throw EditRefused(QObject::tr("%1 would feed itself through %2.").arg(toQt(record.name), toQt(record.parent)));
    const BusGraph graph(draft);
    if (bus == masterBusId || !graph.reaches(*draft.parentOf(bus), bus)) return;
    draft.buses.forEach([&](BusId id, const Bus& sender) {
        for (const Send& send : sender.sends)
            if (const auto target = draft.findBus(send.bus);
                target && graph.reaches(*draft.parentOf(bus), id) && graph.reaches(*target, bus))
                throw EditRefused(QObject::tr("%1 would feed itself through the send from %2 to %3.")
                                      .arg(toQt(record.name), toQt(sender.name), toQt(send.bus)));
    });
}

} // namespace cuestack
