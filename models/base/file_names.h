#pragma once

#include <QString>

namespace cuestack {

/// A cue's name as the stem of a file that every file system takes, in the folder that was meant.
QString safeFileStem(const QString& name);

} // namespace cuestack
