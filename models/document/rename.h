#pragma once

#include "models/document/document.h"

namespace cuestack {

/// Renames any record, with all that refers to it, as one undo step.
bool rename(Document& document, const Subject& subject, const QString& name);

} // namespace cuestack
