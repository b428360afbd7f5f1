#include "engine/catalog/catalog.h"

#include "engine/catalog/record_finder.h"

namespace cuestack {
namespace {

template <class Record>
std::vector<typename Record::Id> idsByRank(const RecordTable<Record>& table) {
    auto ids = table.ids();
    std::ranges::stable_sort(ids, {}, [&](auto id) { return table[id].rank; });
    return ids;
}

} // namespace

Catalog::Catalog() {
    buses.set(masterBusId, {.name = masterBusName});
}

std::vector<BankId> Catalog::banksInOrder() const {
    return idsByRank(banks);
}

std::vector<StackId> Catalog::stacksInOrder() const {
    return idsByRank(stacks);
}

std::optional<BankId> Catalog::findBank(std::string_view name) const {
    return findRecord(banks, name);
}

std::optional<StackId> Catalog::findStack(std::string_view name) const {
    return findRecord(stacks, name);
}

std::optional<BusId> Catalog::findBus(std::string_view name) const {
    return findRecord(buses, name);
}

std::optional<ParameterId> Catalog::findParameter(std::string_view name) const {
    return findRecord(parameters, name);
}

std::optional<SnapshotId> Catalog::findSnapshot(std::string_view name) const {
    return findRecord(snapshots, name);
}

std::optional<ScoreId> Catalog::findScore(std::string_view name) const {
    return findRecord(scores, name);
}

std::optional<InstrumentId> Catalog::findInstrument(std::string_view name) const {
    return findRecord(instruments, name);
}

std::vector<Trigger> Catalog::triggerList() const {
    std::vector<Trigger> list;
    list.reserve(triggers.size());
    triggers.forEach([&](TriggerId, const Trigger& trigger) { list.push_back(trigger); });
    return list;
}

void Catalog::setTriggers(std::vector<Trigger> list) {
    for (std::size_t place = 0; place < list.size(); ++place) triggers.set(TriggerId(place), std::move(list[place]));
    while (triggers.size() > list.size()) triggers.remove(TriggerId(triggers.size() - 1));
}

std::optional<BusId> Catalog::parentOf(BusId bus) const {
    if (bus == masterBusId) return std::nullopt;
    const auto named = [&](BusId child) { return findBus(buses[child].parent).value_or(masterBusId); };
    BusId ancestor = named(bus);
    for (std::size_t steps = 0; steps < buses.size() && ancestor != masterBusId; ++steps) {
        if (ancestor == bus) return masterBusId;
        ancestor = named(ancestor);
    }
    return named(bus);
}

} // namespace cuestack
