#pragma once

#include <QString>

#include <fluidsynth.h>

#include <filesystem>
#include <memory>

namespace cuestack {

/// Throws `std::runtime_error` with a sentence that names it.
[[noreturn]] void refuseFont(const std::filesystem::path& soundFont, const QString& why);

/// FluidSynth at the engine's rate, with no effects. A new one for each job, since only then are its samples the same
/// each time.
class FluidSynth {
public:
    FluidSynth();

    /// Returns the SoundFont's id. Throws as `refuseFont` does.
    int load(const std::filesystem::path& soundFont);
    fluid_synth_t* get() const { return synth_.get(); }

private:
    std::unique_ptr<fluid_settings_t, decltype(&delete_fluid_settings)> settings_{nullptr, delete_fluid_settings};
    std::unique_ptr<fluid_synth_t, decltype(&delete_fluid_synth)> synth_{nullptr, delete_fluid_synth};
};

} // namespace cuestack
