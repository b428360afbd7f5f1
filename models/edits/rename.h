#pragma once

#include "models/document/document.h"

namespace cuestack {

/// Empty when the subject names nothing.
QString nameOf(const Catalog& catalog, const Subject& subject);
/// Renames a cue, bank, stack or bus, with all that refers to it, as one undo step.
bool rename(Document& document, const Subject& subject, const QString& name);

} // namespace cuestack
