#pragma once

#include "models/document/document.h"
#include "models/problems/audio_finding.h"

namespace cuestack {

inline constexpr std::array allRemedyKinds{
    AudioFixKind::MoveMarkers, AudioFixKind::Fade,         AudioFixKind::SetGain,    AudioFixKind::SetPartGain,
    AudioFixKind::HighPass,    AudioFixKind::UseDuplicate, AudioFixKind::RemoveClip, AudioFixKind::MakeCue};

/// Null when it has none of that kind.
const AudioRemedy* remedyOf(const AudioFinding& finding, AudioFixKind kind);
/// What the remedy would do, as a button says it.
QString remedyText(const AudioFinding& finding, const AudioRemedy& remedy);
/// Makes the remedy of this kind wherever there is one, as one undo step. A finding whose cue has been edited since it
/// was judged is passed over, and if all are the edit is refused.
bool applyRemedies(Document& document, const std::vector<const AudioFinding*>& findings, AudioFixKind kind);

} // namespace cuestack
