#pragma once

#include "engine/catalog/queries/name_index.h"

#include <QStringList>

#include <functional>
#include <set>

/// Every place where a catalog names its cues.
namespace cuestack {

/// What becomes of a reference to a cue: its new text, or nothing to remove it.
using ReferenceRewrite = std::function<std::optional<std::string>(CueId cue, const std::string& written)>;

/// `names` indexes the draft as it was when the references were written.
void rewriteCueReferences(Catalog& draft, const NameIndex& names, const ReferenceRewrite& rewrite);

/// Where these cues are used, a line each, such as `axe: track 2 of the stack work`.
QStringList usesOfCues(const Catalog& catalog, const NameIndex& names, const std::vector<CueId>& cues);

} // namespace cuestack
