#pragma once

class QWidget;

namespace cuestack {

/// Opens the manual that is installed with the editor at its contents page, in a window of its own.
void showManual(QWidget* parent);

} // namespace cuestack
