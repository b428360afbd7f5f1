#pragma once

#include "engine/devices/live/sound_system.h"

// RtAudio would have to be linked to these libraries, and its way to PulseAudio ends the process when there is no sink.
namespace cuestack {

/// Throws `DeviceError` if the machine lacks it.
void loadPulseLibrary();
SoundSystem pulseSystem();
SoundSystem alsaSystem();

} // namespace cuestack
