#pragma once

#include "engine/catalog/curve_records.h"

namespace cuestack {

/// Passes a bus's output to another as well as to its parent.
struct Send {
    std::string bus;
    double gainDb = 0;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Send&) const = default;
};

template <>
struct Schema<Send> {
    static constexpr const char* noun = "send";
    static Fields<Send> fields();
    static constexpr auto keyedBy = &Send::bus;
    static constexpr auto references =
        std::tuple(referenceTo<Bus>(&Send::bus, {.key = "bus", .onDelete = OnDelete::RemoveElement}));
};

/// Lowers the bus that holds it while a play sounds on another.
struct Duck {
    std::string bus;
    double gainDb = -12;
    double attackMs = 50;
    double holdMs = 0;
    double releaseMs = 500;
    double thresholdDb = -60;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Duck&) const = default;
};

template <>
struct Schema<Duck> {
    static constexpr const char* noun = "duck";
    static Fields<Duck> fields();
    static constexpr auto keyedBy = &Duck::bus;
    static constexpr auto references =
        std::tuple(referenceTo<Bus>(&Duck::bus, {.key = "bus", .onDelete = OnDelete::RemoveElement}));
};

struct Bus {
    using Id = BusId;

    std::string name;
    std::string parent = masterBusName; ///< Ignored on the master bus.
    double gainDb = 0;
    bool mute = false;
    std::vector<Curve> curves;
    std::optional<double> highpassHz;
    std::optional<double> lowpassHz;
    std::optional<double> reverbDecayMs; ///< With none, it has no reverb.
    double reverbPredelayMs = 0;
    double reverbDampingHz = 6000;
    double reverbDryDb = silenceDb;
    std::optional<double> limiterCeilingDb; ///< With none, it has no limiter.
    double limiterReleaseMs = 100;
    std::vector<Send> sends;
    std::vector<Duck> duckedBy;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Bus&) const = default;
};

template <>
struct Schema<Bus> {
    struct Table {
        RecordTable<Bus> buses;
    };
    static constexpr KindInfo kind{
        .key = "buses", .noun = "bus", .limit = limits::buses, .whenUnknown = ProblemKind::UnknownBus};
    static Fields<Bus> fields();
    static constexpr auto lists = listsOf(curveListOf(&Bus::curves),
                                          listOf(&Bus::sends, {.key = "sends",
                                                               .noun = "send",
                                                               .plural = "buses",
                                                               .counted = "sends on a bus",
                                                               .limit = limits::sendsPerBus,
                                                               .shape = ListShape::Set}),
                                          listOf(&Bus::duckedBy, {.key = "ducked_by",
                                                                  .noun = "duck",
                                                                  .plural = "buses",
                                                                  .counted = "ducks on a bus",
                                                                  .limit = limits::ducksPerBus,
                                                                  .shape = ListShape::Set}));
    static constexpr auto references =
        std::tuple(referenceTo<Bus>(&Bus::parent, {.key = "parent", .onDelete = OnDelete::UseParent}));
};

/// What a snapshot does to one bus.
struct SnapshotLevel {
    std::string bus;
    double gainDb = 0;
    std::optional<double> lowpassHz;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const SnapshotLevel&) const = default;
};

template <>
struct Schema<SnapshotLevel> {
    static constexpr const char* noun = "snapshot level";
    static Fields<SnapshotLevel> fields();
    static constexpr auto keyedBy = &SnapshotLevel::bus;
    static constexpr auto references =
        std::tuple(referenceTo<Bus>(&SnapshotLevel::bus, {.key = "bus", .onDelete = OnDelete::RemoveElement}));
};

/// Changes to the mix that the game switches on and off.
struct Snapshot {
    using Id = SnapshotId;

    std::string name;
    double fadeMs = 0;
    std::optional<std::string> group;
    std::vector<SnapshotLevel> buses;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Snapshot&) const = default;
};

template <>
struct Schema<Snapshot> {
    struct Table {
        RecordTable<Snapshot> snapshots;
    };
    static constexpr KindInfo kind{.key = "snapshots", .noun = "snapshot", .limit = limits::snapshots};
    static Fields<Snapshot> fields();
    static constexpr auto lists = listsOf(listOf(&Snapshot::buses, {.key = "buses",
                                                                    .noun = "bus",
                                                                    .plural = "buses",
                                                                    .counted = "buses in a snapshot",
                                                                    .limit = limits::buses,
                                                                    .shape = ListShape::Set,
                                                                    .saved = Saved::Always,
                                                                    .isByName = true}));
};

} // namespace cuestack
