#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

/// Warnings that the designer has judged and does not want to see again. They are saved with the project.
namespace cuestack {

/// As `check --json` and the project file name it.
const char* keyOfKind(ProblemKind kind);
/// As a heading names it.
QString labelOfKind(ProblemKind kind);

/// An error never is.
bool isDismissed(const Problem& problem, const Dismissals& dismissals);
void setDismissed(Catalog& draft, const Problem& problem, bool dismisses);
/// Takes the dismissed ones out, and returns them.
Problems takeDismissed(Problems& problems, const Dismissals& dismissals);

} // namespace cuestack
