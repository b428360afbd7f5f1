#pragma once

#include "engine/media/codecs/decoder.h"

namespace cuestack {

/// libsndfile guesses the length of an MP3 with no LAME header, and stops reading there. Throws `AudioFileError`.
std::unique_ptr<Decoder> openMp3Decoder(std::unique_ptr<InputFile> file);

} // namespace cuestack
