#pragma once

#include "models/edits/field_edits.h"

namespace cuestack {

/// Under the wanted name or the nearest free one.
ParameterId addParameter(Catalog& draft, const std::string& wantedName);
/// Its curves go with it.
void removeParameter(Catalog& draft, ParameterId parameter);

/// Stretches its curves from the range that `drawnFor` has to its own.
void rescaleCurves(Catalog& draft, ParameterId parameter, const Parameter& drawnFor);

/// The cues, then the buses, that have a curve on it.
std::vector<Subject> followersOf(const Catalog& catalog, ParameterId parameter);

} // namespace cuestack
