#pragma once

#include "models/document/document.h"

class QLineEdit;

namespace cuestack {

/// Offers the project's cue names as the field is typed in. In a list, it completes the name after the last comma.
void completeCueNames(QLineEdit* line, const Document& document);

} // namespace cuestack
