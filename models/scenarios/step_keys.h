#pragma once

#include "engine/catalog/catalog.h"
#include "engine/json/json.h"

#include <QString>

/// A step's keys as one line that is quick to type: `owner=me, on=false, values={surface=grass}`.
namespace cuestack {

/// `parseKeys` reads it back unchanged.
QString keysText(const Json& object);
/// Takes JSON's own spelling too. Throws `EditRefused`.
Json parseKeys(const QString& typed);

/// Throws `EditRefused` with the first thing that the scenario reader says of this step in `after`, but not in
/// `before`.
void refuseNewFaults(const Json& before, const Json& after, int step, const Catalog& catalog);

} // namespace cuestack
