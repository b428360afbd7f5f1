#pragma once

#include "engine/scenario/scenario.h"

namespace cuestack {

/// The object that reads back as this action at this time. Plays are named by their labels, never by handles.
Json stepJson(const ScenarioStep::Action& action, double atMs, const Catalog& catalog);

} // namespace cuestack
