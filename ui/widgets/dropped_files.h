#pragma once

#include <QStringList>

#include <functional>

class QMimeData;
class QObject;

namespace cuestack {

/// The local files and folders being dragged.
QStringList draggedFiles(const QMimeData* data);

/// A dialog opened during a drop would hold up the program that the drag came from.
void afterDrop(QObject* context, std::function<void()> work);

} // namespace cuestack
