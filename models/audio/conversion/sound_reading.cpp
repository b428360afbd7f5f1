#include "models/audio/conversion/sound_reading.h"

#include "models/audio/conversion/foreign_decoder.h"

namespace cuestack {

SoundReading readSoundFile(const std::filesystem::path& file, WrappingLook look) {
    SoundReading reading;
    try {
        reading.flaw = wrappingOf(*diskFiles().open(file), look).flaw;
        AudioFile audio(file);
        // Some wrappings open well, and then give nothing.
        float left = 0;
        float right = 0;
        if (reading.flaw.empty() || audio.read({&left, 1}, {&right, 1}) == 1) reading.info = audio.info();
    } catch (const NoConversionHelps& error) {
        return {.flaw = error.what()};
    } catch (const AudioFileError& error) {
        if (reading.flaw.empty()) reading.flaw = error.what();
    }
    if (reading.flaw.empty()) return reading;
    // The engine's advice to import it is no cause.
    const std::size_t advice = reading.flaw.find("; import it");
    try {
        if (diskFiles().isFile(file)) reading.converted = probeForeignSound(file);
        reading.flaw = reading.flaw.substr(0, advice);
    } catch (const AudioFileError& error) {
        if (advice != std::string::npos) reading.flaw = error.what();
    }
    return reading;
}

bool holdsForeignSound(const std::filesystem::path& file, const std::string& head) {
    try {
        return isKnownToFfmpeg(head) && !probeForeignSound(file).hasVideo;
    } catch (const AudioFileError&) {
        return false;
    }
}

} // namespace cuestack
