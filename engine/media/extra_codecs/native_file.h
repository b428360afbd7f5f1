#pragma once

#include "engine/media/codecs/audio_file.h"

#include <sndfile.h>

// Opens files for libsndfile, from any thread.
namespace cuestack {

struct CloseSoundFile {
    void operator()(SNDFILE* file) const { sf_close(file); }
};
using SoundFile = std::unique_ptr<SNDFILE, CloseSoundFile>;

struct UnrecognisedFormat : AudioFileError {
    UnrecognisedFormat() : AudioFileError("it is not a WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3 file") {}
};

// These throw `AudioFileError`.
/// `sf_open`, which on Windows takes a Unicode path only through a call of its own.
SoundFile openSoundFile(const std::filesystem::path& path, int mode, SF_INFO& info);
/// For reading. `file` must outlive the result.
SoundFile openSoundFile(InputFile& file, SF_INFO& info);

} // namespace cuestack
