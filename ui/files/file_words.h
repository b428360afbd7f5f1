#pragma once

#include "engine/base/problem.h"

#include <QStringList>

namespace cuestack {

/// Each error as `file:line: error: place: cause`.
QStringList errorLines(const Problems& problems);
/// With a capital and a full stop.
QString asSentence(const std::exception& error);

} // namespace cuestack
