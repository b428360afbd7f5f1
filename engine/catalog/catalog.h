#pragma once

#include "engine/catalog/record_finder.h"
#include "engine/catalog/records.h"

#include <filesystem>
#include <map>
#include <set>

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

/// The table of one kind of record, const if the catalog is.
template <class Record, class AnyCatalog>
auto& tableOf(AnyCatalog& catalog) {
    using Base = typename Schema<Record>::Table;
    auto& [table] = static_cast<std::conditional_t<std::is_const_v<AnyCatalog>, const Base, Base>&>(catalog);
    return table;
}

/// A table for each kind, under the name that its schema gives: `banks`, `cues`, `stacks` and so on.
template <class AllKinds>
struct Tables;

template <class... Records>
struct Tables<KindList<Records...>> : Schema<Records>::Table... {
    bool operator==(const Tables& other) const { return ((tableOf<Records>(*this) == tableOf<Records>(other)) && ...); }
};

/// One revision of a project. Copies are cheap and share their records.
struct Catalog : Tables<Kinds> {
    /// Holds only the master bus.
    Catalog();

    Shape shape = Shape::Project;
    VoiceLimits voices;
    MediaLimits media;
    std::string scenarioFolder = defaultScenarioFolder; ///< A path from the project's folder.
    std::string exportFolder = defaultExportFolder;     ///< The same.
    Dismissals dismissed;
    UnknownKeys unknown;
    Comments comments; ///< Those of the project file that stand in no record.
    SetDefaults setDefaults;

    /// As they are listed and saved.
    template <class Record>
    std::vector<IdOf<Record>> inOrder() const {
        const RecordTable<Record>& table = tableOf<Record>(*this);
        std::vector<IdOf<Record>> ids = table.ids();
        if constexpr (Ranked<Record>) std::ranges::stable_sort(ids, {}, [&](auto id) { return table[id].rank; });
        return ids;
    }

    /// By name or alias. For a cue that a game would get, use `NameIndex`, which knows the banks.
    template <Named Record>
    std::optional<IdOf<Record>> find(std::string_view name) const {
        return findRecord(tableOf<Record>(*this), name);
    }

    /// The real names of a kind's records. Valid as long as those records are.
    std::vector<std::string_view> namesOf(const KindInfo& kind) const;

    /// None for the master bus. A bus whose parent is unknown, or that is part of a cycle, feeds the master.
    std::optional<BusId> parentOf(BusId bus) const;

    bool operator==(const Catalog&) const = default;
};

/// The project's own settings.
template <>
struct Schema<Catalog> {
    static Fields<Catalog> fields();
    static constexpr std::array otherKeys{"cuestack", "dismissed"};
};

/// Calls `visit(key, member)` for each group of the project's settings that has a key of its own.
template <class Visit>
void forEachSection(const Visit& visit) {
    visit("voices", &Catalog::voices);
    visit("media", &Catalog::media);
}

} // namespace cuestack
