#pragma once

#include "models/document/document.h"
#include "models/lint/audio_finding.h"

namespace cuestack {

inline constexpr std::array allRemedyKinds{RemedyKind::MoveMarkers, RemedyKind::Fade,    RemedyKind::SetGain,
                                           RemedyKind::HighPass,    RemedyKind::UseTwin, RemedyKind::RemoveClip,
                                           RemedyKind::MakeCue};

/// Null when it has none of that kind.
const AudioRemedy* remedyOf(const AudioFinding& finding, RemedyKind kind);
/// What the remedy would do, as a button says it.
QString remedyText(const AudioFinding& finding, const AudioRemedy& remedy);
/// Makes the remedy of this kind wherever there is one, as one undo step. A finding whose cue has been edited since it
/// was judged is passed over, and if all are the edit is refused.
bool applyRemedies(Document& document, const std::vector<const AudioFinding*>& findings, RemedyKind kind);

} // namespace cuestack
