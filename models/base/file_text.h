#pragma once

#include "models/base/byte_view.h"

#include <QString>

namespace cuestack {

/// UTF-8, or what its byte order mark says.
QString textOf(const QByteArray& bytes);
/// The same, for a file that is taken whole or not at all. Throws `FormatError` if it is in any other encoding.
QString strictTextOf(const QByteArray& bytes);
/// Names the cure.
FormatError unknownEncoding(int line);

} // namespace cuestack
