#pragma once

#include "engine/media/codecs/files.h"

namespace cuestack {

/// Throws `AudioFileError` for what is often mistaken for a playable file, and says what it is instead:
/// an empty file, a Git LFS pointer, or a format such as M4A.
void refuseWhatIsNotAudio(InputFile& file);

} // namespace cuestack
