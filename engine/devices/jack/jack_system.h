#pragma once

#include "engine/devices/live/sound_system.h"

namespace cuestack {

/// RtAudio's own way to JACK can end the process when the server stops.
SoundSystem jackSystem();

} // namespace cuestack
