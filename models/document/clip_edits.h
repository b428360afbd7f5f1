#pragma once

#include "engine/base/part_path.h"
#include "models/document/document.h"

/// The clips of a cue or of a part. Their markers depend on settings that may be inherited, such as pitch and loop.
namespace cuestack {

/// The settings in effect there, with the clips that are written there.
Cue settingsOfClips(const Document& document, const CuePart& place);

/// Lets `change` work on those, and keeps what it does to the clips and the fades, as one undo step.
bool editClips(Document& document, const CuePart& place, const QString& undoText,
               const std::function<void(Cue&)>& change, Gesture gesture = Gesture::None);

} // namespace cuestack
