#pragma once

#include "engine/devices/live/live_output.h"
#include "ui/theme/theme.h"

/// What the designer chose last time, of the things needed before there is a window.
namespace cuestack {

Theme preferredTheme();
void preferTheme(Theme theme);

OutputChoice preferredOutput();
void preferOutput(const OutputChoice& choice);

} // namespace cuestack
