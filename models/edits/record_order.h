#pragma once

#include "engine/catalog/catalog.h"

namespace cuestack {

/// Moves each record that is new to its list since `before` to its place by name. Two branches that each add one then
/// change different lines, and merge. Banks, stacks and triggers keep the order that the designer gave them.
/// One that was never saved moves again when it is renamed.
void placeNewRecords(const Catalog& saved, const Catalog& before, Catalog& draft);

} // namespace cuestack
