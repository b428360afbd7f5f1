#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

/// A trigger's place in the list, from 0, is also its id.
namespace cuestack {

void insertTriggers(Catalog& draft, int before, const std::vector<Trigger>& added);
/// `places` rise.
void removeTriggers(Catalog& draft, const std::vector<int>& places);
void swapTriggers(Catalog& draft, int a, int b);

/// It keeps its text, and drops what the other sort has no use for.
void setTriggerKind(Trigger& trigger, bool isEvent);
/// Its event's name or its pattern. A space at either end of a pattern is part of it.
void setTriggerMatch(Trigger& trigger, const QString& typed);

/// They are the designer's own, and no import claims them.
std::vector<Trigger> copiesOfTriggers(const Catalog& catalog, const std::vector<int>& places);

} // namespace cuestack
