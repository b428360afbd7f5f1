#pragma once

#include "models/base/byte_view.h"

#include <vector>

namespace cuestack {

/// Of a MIDI file or an XMI sequence, once its loops are played out.
inline constexpr int longestMidiMinutes = 30;

struct XmiSequence {
    std::string midi;             ///< A standard MIDI file.
    bool loopsForEver = false;    ///< That loop is played once.
    bool usesGameControl = false; ///< Branches, callbacks, locks or patch banks, which are left out.
};

bool isXmi(std::string_view head);

/// One at least. Throws `FormatError`.
std::vector<XmiSequence> readXmi(std::string_view bytes);

} // namespace cuestack
