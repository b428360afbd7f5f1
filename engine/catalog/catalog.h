#pragma once

#include "engine/catalog/game_records.h"
#include "engine/catalog/record_table.h"

#include <filesystem>
#include <map>
#include <set>
#include <tuple>

namespace cuestack {

inline constexpr int formatVersion = 2;
inline constexpr const char* defaultScenarioFolder = "scenarios";
inline constexpr const char* defaultExportFolder = "export";

enum class Shape {
    Project,
    StackFile, ///< Only its stacks are its own; everything else is borrowed from a `catalog.json` beside it.
};

/// What each dismissed warning is about, by its kind.
using Dismissals = std::map<std::string, std::set<std::string>>;

/// One revision of a project. Copies are cheap and share their records.
struct Catalog {
    /// Holds only the master bus.
    Catalog();

    Shape shape = Shape::Project;
    RecordTable<Bank> banks;
    RecordTable<Cue> cues;
    RecordTable<Stack> stacks;
    RecordTable<Bus> buses;
    RecordTable<Parameter> parameters;
    RecordTable<Snapshot> snapshots;
    RecordTable<Score> scores;
    RecordTable<Instrument> instruments;
    RecordTable<Trigger> triggers;
    VoiceLimits voices;
    MediaLimits media;
    std::string scenarioFolder = defaultScenarioFolder; ///< A path from the project's folder.
    std::string exportFolder = defaultExportFolder;     ///< The same.
    Dismissals dismissed;
    UnknownKeys unknown;
    Comments comments; ///< Those of the project file that stand in no record.

    std::vector<BankId> banksInOrder() const;
    std::vector<StackId> stacksInOrder() const;

    // By name or alias, as `findRecord` does.
    std::optional<BankId> findBank(std::string_view name) const;
    std::optional<StackId> findStack(std::string_view name) const;
    std::optional<BusId> findBus(std::string_view name) const;
    std::optional<ParameterId> findParameter(std::string_view name) const;
    std::optional<SnapshotId> findSnapshot(std::string_view name) const;
    std::optional<ScoreId> findScore(std::string_view name) const;
    std::optional<InstrumentId> findInstrument(std::string_view name) const;

    std::vector<Trigger> triggerList() const;
    void setTriggers(std::vector<Trigger> list);

    /// None for the master bus. A bus whose parent is unknown, or that is part of a cycle, feeds the master.
    std::optional<BusId> parentOf(BusId bus) const;

    bool operator==(const Catalog&) const = default;
};

/// The table of one kind of record, const if the catalog is.
template <class Record>
auto& tableOf(auto& catalog) {
    using Table = std::conditional_t<std::is_const_v<std::remove_reference_t<decltype(catalog)>>,
                                     const RecordTable<Record>, RecordTable<Record>>;
    return std::get<Table&>(std::tie(catalog.banks, catalog.cues, catalog.stacks, catalog.buses, catalog.parameters,
                                     catalog.snapshots, catalog.scores, catalog.instruments, catalog.triggers));
}

} // namespace cuestack
