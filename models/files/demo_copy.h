#pragma once

#include <QString>

namespace cuestack {

/// The project file of the user's own copy of the demo, whether or not it has been made.
QString demoCopyFile();

/// Makes that copy, whole or not at all, over any that is there. Files the user added stay. Throws `FileError`.
void copyDemo(const QString& installedFolder);

} // namespace cuestack
