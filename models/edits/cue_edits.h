#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/edits/entry.h"

#include <QString>

#include <map>

/// In each of these, `names` indexes the draft as it was before the call.
namespace cuestack {

using Renames = std::map<CueId, std::string>;

/// The cues that these renames would leave sharing a name with another in their bank, in rising order.
std::vector<CueId> clashesOf(const Catalog& catalog, const NameIndex& names, const Renames& renames);
/// References follow, and each old name stays as an alias so that game code still finds the cue.
void renameCues(Catalog& draft, const NameIndex& names, const Renames& renames);

/// A cue with no clips, under the first free form of the name.
CueId addCue(Catalog& draft, const NameIndex& names, BankId bank, const std::string& wantedName);
/// With no bank, each copy stays in its original's. A copy keeps its name where that is free, and has no aliases.
std::vector<CueId> copyCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues,
                            std::optional<BankId> into);
void moveCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues, BankId into);
/// References go too, unless another bank has a cue of the same name, which then takes them over.
void removeCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues);

/// Of those that exist.
std::vector<std::string> namesOfCues(const Catalog& catalog, std::span<const CueId> cues);
/// The cue that a game gets instead of this one, though its bank is open.
std::optional<CueId> hiddenBy(const Catalog& catalog, const NameIndex& names, std::span<const BankId> openBanks,
                              CueId cue);

} // namespace cuestack
