#pragma once

#include <QString>

class QWidget;

namespace cuestack {

/// Asks which program edits audio, and remembers it. False when cancelled.
bool chooseAudioEditor(QWidget* parent);
/// Asks which program first, if none has been chosen.
void openInAudioEditor(QWidget* parent, const QString& file);
void showFolder(QWidget* parent, const QString& folder);

} // namespace cuestack
