#pragma once

#include "engine/scenario/project_names.h"
#include "engine/scenario/scenario.h"

namespace cuestack {

/// Why typed notes are refused: the engine would pass over a sharp or a slip in silence.
std::optional<std::string> faultOfNotes(std::string_view notes);

/// A step's command with its own keys. Nothing when `do` names none.
std::optional<ScenarioStep::Action> readAction(KeyReader& keys, const ProjectNames& names);

} // namespace cuestack
