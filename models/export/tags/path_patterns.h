#pragma once

#include <QRegularExpression>

/// Finds paths in text by the text alone, so that an export is the same on every machine. A match runs from the start
/// of a path to the start of its last name, and captures the folders. A web address, a date and `AC/DC` are no paths.
namespace cuestack {

/// For text that may hold a game's own names. `/ui/click` is no path: it has neither an extension nor a known root.
const QRegularExpression& pathAmongNames();
/// For a sound's tags, where any root counts. A letter may be given as its bytes in UTF-8.
const QRegularExpression& pathInTag();

} // namespace cuestack
