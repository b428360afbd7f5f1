#pragma once

#include <QByteArray>

namespace cuestack {

/// A tag of the same size, in which each letter of a folder in a path is `_`. That goes for the notes of a picture in
/// it too, but never for its pixels, which can pass for a short path.
QByteArray withFoldersBlanked(QByteArray tag);

} // namespace cuestack
