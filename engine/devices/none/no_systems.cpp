#include "engine/devices/live/sound_system.h"

namespace cuestack {

std::vector<SoundSystem> builtInSystems() {
    return {};
}

SoundSystem automaticSystem() {
    throw DeviceError("This build has no sound system.");
}

} // namespace cuestack
