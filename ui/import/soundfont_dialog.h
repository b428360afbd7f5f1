#pragma once

#include "models/workspace/workspace.h"

class QWidget;

namespace cuestack {

/// In the settings: the one last used for an instrument, which also plays imported MIDI.
inline constexpr const char* soundFontKey = "instruments/soundFont";

/// Asks for a SoundFont and one of its programs, renders its notes, and adds their cues and the instrument as one edit.
void makeInstrumentFromSoundFont(QWidget* parent, Workspace& workspace);

} // namespace cuestack
