#pragma once

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/record_finder.h"
#include "engine/scenario/key_reader.h"

#include <functional>

namespace cuestack {

/// The names of one kind of record, with their aliases.
class KnownNames {
public:
    template <class Record>
    KnownNames(const char* kind, const RecordTable<Record>& records)
        : kind_(kind),
          holds_([finder = RecordFinder(records)](std::string_view name) { return finder.find(name).has_value(); }) {
        records.forEach([&](auto /*id*/, const Record& record) { names_.push_back(record.name); });
    }

    // These read the key that is named after the kind.
    std::string required(KeyReader& keys) const;
    std::optional<std::string> optional(KeyReader& keys) const;
    /// For a name that was found under `key`.
    void check(KeyReader& keys, const char* key, const std::string& name) const;

private:
    const char* kind_;
    std::vector<std::string_view> names_;
    std::function<bool(std::string_view)> holds_;
};

/// All that a step or an expectation may name. The catalog must outlive it.
struct ProjectNames {
    explicit ProjectNames(const Catalog& catalog)
        : stack("stack", catalog.stacks), bus("bus", catalog.buses), bank("bank", catalog.banks),
          parameter("parameter", catalog.parameters), snapshot("snapshot", catalog.snapshots),
          score("score", catalog.scores), instrument("instrument", catalog.instruments), catalog_(&catalog) {}

    /// In this bank or, with none, in any.
    std::optional<CueId> findCue(const std::string& name, const std::optional<std::string>& bankName = {}) const;
    /// Fails `key` with the nearest name.
    void refuseCue(KeyReader& keys, const char* key, const std::string& name) const;

    KnownNames stack;
    KnownNames bus;
    KnownNames bank;
    KnownNames parameter;
    KnownNames snapshot;
    KnownNames score;
    KnownNames instrument;

private:
    const Catalog* catalog_;
    mutable std::optional<NameIndex> cues_; ///< Made when it is needed, which for most scenarios is never.
};

} // namespace cuestack
