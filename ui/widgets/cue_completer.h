#pragma once

#include "models/document/document.h"

class QLineEdit;

namespace cuestack {

enum class CueNames { One, List };

/// Offers the project's cue names as the field is typed in; in a list, for the name after the last comma. Choosing one
/// enters it, as Return would. A sole match is chosen already, and Esc keeps what was typed.
void completeCueNames(QLineEdit* line, const Document& document, CueNames count = CueNames::One);

} // namespace cuestack
