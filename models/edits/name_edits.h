#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/base/edit_refused.h"

#include <functional>

/// Names and aliases, for every kind of record.
namespace cuestack {

/// The key that marks a project. A stack of this name would make a stack file unreadable, and every export has one.
inline constexpr std::string_view reservedStackName = "cuestack";

/// The name without the space around it, if a record may have it.
std::string checkedName(const QString& typed);

/// `name`, or else the first of `name_2`, `name_3`... that is free.
std::string freeName(const std::string& name, const std::function<bool(const std::string&)>& isTaken);
/// The same, for a new record. A name that another record once had is not free, since a game may use it.
std::string freeName(const Catalog& catalog, const KindInfo& kind, const std::string& name);

/// A stack file's cues are borrowed and never written, so they do not follow its stacks.
inline bool doUsesFollow(const Catalog& catalog, const KindInfo& kind) {
    return catalog.shape == Shape::Project || &kind != &kindOf<Stack>;
}

/// The old name becomes an alias, and the new one stops being one.
template <Named Record>
void giveName(Record& record, const std::string& name) {
    const std::string old = std::exchange(record.name, name);
    if (sameName(old, name)) return;
    std::erase_if(record.aliases,
                  [&](const std::string& alias) { return sameName(alias, name) || sameName(alias, old); });
    record.aliases.push_back(old);
}

/// Whatever refers to the record follows. Refuses another record's name, but may take over its alias.
/// `renameCues` is quicker for cues.
void renameRecord(Catalog& draft, const Subject& subject, const QString& typedName);

/// Refuses a name that finds this record already, or another of its kind; for a cue, another in its bank.
void addAlias(Catalog& draft, const Subject& subject, const QString& typedName);
/// Whatever used the alias gets the record's name. `names` indexes the draft as it was before the call.
void removeAlias(Catalog& draft, const NameIndex& names, const Subject& subject, std::size_t index);

} // namespace cuestack
