#pragma once

#include "engine/catalog/queries/name_index.h"
#include "models/merge/content.h"

namespace cuestack {

/// Renames a label, and keeps its old name as an alias. It takes over an alias of that name.
void giveLabel(Parameter& parameter, std::size_t place, const std::string& label);

/// Has all that uses a parameter's labels, or their places, follow an edit of the list. `before` is the parameter as
/// it was.
void followLabels(Content& draft, const NameIndex& names, ParameterId parameter, const Parameter& before);

/// Whether a switch, an action or a scenario gives the parameter this very label, which it need not have.
bool namesLabel(Content content, ParameterId parameter, const std::string& label);

} // namespace cuestack
