#pragma once

#include "models/document/document.h"

namespace cuestack {

/// Empty when the subject names nothing.
QString nameOf(const Catalog& catalog, const Subject& subject);
/// Renames any record, with all that refers to it, as one undo step.
bool rename(Document& document, const Subject& subject, const QString& name);

} // namespace cuestack
