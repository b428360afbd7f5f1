#pragma once

#include "models/audition/audition.h"

#include <QToolButton>

namespace cuestack {

/// The master's integrated loudness and highest true peak, since it was last clicked.
QToolButton* makeLoudnessReadout(Audition& audition);

} // namespace cuestack
