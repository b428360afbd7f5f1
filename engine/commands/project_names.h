#pragma once

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/record_finder.h"
#include "engine/commands/key_reader.h"

#include <functional>

namespace cuestack {

/// All that a command or an expectation may name. It indexes a kind when that is first asked for, so the catalog must
/// outlive it and stay as it is.
class ProjectNames {
public:
    /// The check of a whole project finds unknown names by itself.
    enum class Checks { All, OnlyLabels };

    explicit ProjectNames(const Catalog& catalog, Checks checks = Checks::All) : catalog_(&catalog), checks_(checks) {}

    /// Refuses a name that the project lacks. It lets a cue's pass, since the log tells of a sound that is missing.
    void check(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const {
        if (&kind != &kindOf<Cue> && checks_ == Checks::All) checkRecord(keys, key, kind, name);
    }
    /// Refuses a label that the parameter lacks.
    void checkLabel(KeyReader& keys, const char* key, std::string_view parameter, std::string_view label) const;
    /// Null when there is none such.
    const Parameter* findParameter(std::string_view name) const;
    /// Fails `key` with the nearest name.
    void refuse(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const;
    /// In this bank or, with none, in any.
    std::optional<CueId> findCue(const std::string& name, std::string_view bankName = {}) const;

private:
    /// The names that have passed, which a game then sends again and again.
    using Passed = NameCache<std::monostate>;
    struct Index {
        const KindInfo* kind = nullptr;
        std::function<bool(std::string_view)> holds;
        Passed passed;
    };

    void checkRecord(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const;
    void checkNewName(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const;
    Index& indexOf(const KindInfo& kind) const;

    const Catalog* catalog_;
    Checks checks_;
    mutable std::vector<Index> indexes_;
    mutable NameCache<Passed> passedLabels_; ///< By parameter.
    mutable std::optional<NameIndex> cues_;
    mutable std::optional<RecordFinder<Parameter>> parameters_;
};

} // namespace cuestack
