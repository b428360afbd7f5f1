#pragma once

#include "engine/catalog/catalog.h"

/// A trigger's place in the list, from 0, is also its id.
namespace cuestack {

void insertTriggers(Catalog& draft, int before, const std::vector<Trigger>& added);
/// `places` rise.
void removeTriggers(Catalog& draft, const std::vector<int>& places);
void swapTriggers(Catalog& draft, int a, int b);

/// They are the designer's own, and no import claims them.
std::vector<Trigger> copiesOfTriggers(const Catalog& catalog, const std::vector<int>& places);
int countTriggersAsking(const Catalog& catalog, ScoreId score);

} // namespace cuestack
