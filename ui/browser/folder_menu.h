#pragma once

#include "models/document/document.h"

class QMenu;
class QWidget;

namespace cuestack {

/// "Move to folder": the project's folders, none, or one that is typed. `move` gets the path, which is empty for none.
QMenu* makeFolderMenu(QWidget* parent, const Document& document, const std::function<void(const QString& path)>& move);

} // namespace cuestack
