#pragma once

#include "models/document/document.h"

class QWidget;

namespace cuestack {

/// A track's target for each sound among these files and folders. It offers to copy those that lie outside the
/// project's folder, and names those that cannot be played. Empty when cancelled.
std::vector<std::string> targetsForFiles(QWidget* parent, const Document& document,
                                         const std::vector<std::filesystem::path>& sources);

} // namespace cuestack
