#pragma once

#include "engine/catalog/record_table.h"
#include "engine/catalog/records.h"

#include <filesystem>

namespace cuestack {

inline constexpr int formatVersion = 1;

enum class Shape {
    Project,
    StackFile, ///< Only its stacks are its own; everything else is borrowed from a `catalog.json` beside it.
};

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
    VoiceLimits voices;
    MediaLimits media;
    UnknownKeys unknown;

    std::vector<BankId> banksInOrder() const;
    std::vector<StackId> stacksInOrder() const;

    // Like cue names, these ignore ASCII letter case.
    std::optional<BankId> findBank(std::string_view name) const;
    std::optional<StackId> findStack(std::string_view name) const;
    std::optional<BusId> findBus(std::string_view name) const;
    std::optional<ParameterId> findParameter(std::string_view name) const;
    std::optional<SnapshotId> findSnapshot(std::string_view name) const;

    /// None for the master bus. A bus whose parent is unknown, or that is part of a cycle, feeds the master.
    std::optional<BusId> parentOf(BusId bus) const;

    bool operator==(const Catalog&) const = default;
};

} // namespace cuestack
