#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <variant>

namespace cuestack {

template <class Record>
struct IdType {
    enum class Id : std::uint32_t {};
};

/// Records have ids in memory and names on disk. An id survives a rename, and an undo brings it back.
template <class Record>
using IdOf = typename IdType<Record>::Id;

template <class... Records>
struct KindList {
    using AnyId = std::variant<std::monostate, IdOf<Records>...>;
};

/// Every kind of record that a catalog has a table of, in the order saved. Each needs a `Schema`.
using Kinds = KindList<struct Bank, struct Cue, struct Folder, struct Falloff, struct Stack, struct Bus,
                       struct Parameter, struct Snapshot, struct Score, struct Instrument, struct Trigger>;

/// One record of any kind, or with `monostate` the project itself.
using Subject = Kinds::AnyId;

/// Calls `visit(std::type_identity<Record>)` for each kind.
template <class Visit>
constexpr void forEachKind(const Visit& visit) {
    [&]<class... Records>(KindList<Records...>) { (visit(std::type_identity<Records>()), ...); }(Kinds());
}

/// Calls `visit(std::type_identity<Record>, id)`, unless the subject is the project.
template <class Visit>
void visitSubject(const Subject& subject, const Visit& visit) {
    forEachKind([&]<class Record>(std::type_identity<Record> kind) {
        if (const auto* id = std::get_if<IdOf<Record>>(&subject)) visit(kind, *id);
    });
}

using BankId = IdOf<Bank>;
using CueId = IdOf<Cue>;
using FolderId = IdOf<Folder>;
using FalloffId = IdOf<Falloff>;
using StackId = IdOf<Stack>;
using BusId = IdOf<Bus>;
using ParameterId = IdOf<Parameter>;
using SnapshotId = IdOf<Snapshot>;
using ScoreId = IdOf<Score>;
using InstrumentId = IdOf<Instrument>;
/// Triggers have no names, and their order decides which wins, so a trigger's id is its place in the list.
using TriggerId = IdOf<Trigger>;

/// Ids are dense, so a vector can hold something for each cue.
constexpr std::size_t slotOf(CueId id) {
    return static_cast<std::size_t>(id);
}

/// As the editor, problems and the log count them.
constexpr std::size_t numberOf(TriggerId id) {
    return static_cast<std::size_t>(id) + 1;
}

inline constexpr BusId masterBusId{0};
inline constexpr const char* masterBusName = "master";

} // namespace cuestack
