#pragma once

#include "models/audio/conversion/audio_conversion.h"
#include "models/audio/conversion/audio_wrapping.h"

namespace cuestack {

/// Whether a file plays as it is, has to be converted, or is no use. Import and `check` both go by this.
struct SoundReading {
    std::optional<AudioInfo> info;         ///< What the engine makes of it, if it plays at all.
    std::string flaw;                      ///< Why it does not play, or not exactly. Empty when it does.
    std::optional<ForeignSound> converted; ///< Where conversion cures the flaw.
};

SoundReading readSoundFile(const std::filesystem::path& file, WrappingLook look);

/// For a file that neither its name nor its first bytes tell of.
bool holdsForeignSound(const std::filesystem::path& file, const std::string& head);

} // namespace cuestack
