#pragma once

#include <QWidget>

#include <functional>

namespace cuestack {

/// Reports how far the work is; returns false once the designer has cancelled. A total of 0 means unknown.
using TaskProgress = std::function<bool(qint64 done, qint64 total)>;

/// Runs `work` on another thread and returns when it has, false if it was cancelled. The window keeps painting and
/// playing, and a progress dialog with Cancel appears if it takes more than a moment.
bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(const TaskProgress&)>& work);

} // namespace cuestack
