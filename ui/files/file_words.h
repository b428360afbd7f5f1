#pragma once

#include "engine/catalog/problem.h"

#include <QStringList>

namespace cuestack {

/// Each error as `file:line: error: place: cause`.
QStringList errorLines(const Problems& problems);
/// With a capital and a full stop.
QString asSentence(const std::exception& error);
/// "a, b, c and 4 more".
QString listed(const std::vector<std::string>& files);

} // namespace cuestack
