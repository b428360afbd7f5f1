#pragma once

#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/references.h"

#include <QStringList>

/// Where a record is used.
namespace cuestack {

/// The key of the list that a use stands in, or else of its setting.
std::string_view keyOf(const Use& use);

/// Each use of a name that finds this record.
void forEachUseOf(const Catalog& catalog, const Subject& record, const UseVisit& visit);
/// Each once, in the order saved. With a key, only those that use it in that list or setting.
std::vector<Subject> usersOf(const Catalog& catalog, const Subject& record, std::string_view key = {});

/// The same, of one kind.
template <class User>
std::vector<IdOf<User>> usersOf(const Catalog& catalog, const Subject& record, std::string_view key = {}) {
    std::vector<IdOf<User>> ids;
    for (const Subject& user : usersOf(catalog, record, key))
        if (const auto* id = std::get_if<IdOf<User>>(&user)) ids.push_back(*id);
    return ids;
}

/// The cues that are heard on this bus, in this stack or with this falloff, by a setting of their own, of a part or of
/// a folder.
std::vector<CueId> cuesUsing(const Catalog& catalog, const Subject& record);

/// Such as `track 2 of the stack work`.
QString describeUse(const Catalog& catalog, const Use& use);
/// Where these cues are used, but for by each other: a line each, such as `axe: track 2 of the stack work`.
QStringList usesOfCues(const Catalog& catalog, const NameIndex& names, const std::vector<CueId>& cues);

/// What becomes of a use of a cue: its new text, or nothing to remove it.
using CueUseRewrite = std::function<std::optional<std::string>(CueId cue, const std::string& written)>;
/// `names` indexes the draft as it was when the uses were written.
void rewriteUsesOfCues(Catalog& draft, const NameIndex& names, const CueUseRewrite& rewrite);

} // namespace cuestack
