#pragma once

#include "ui/widgets/background_task.h"

namespace cuestack {

/// `runWithProgress` for work that returns false when cancelled and may throw `std::runtime_error`, whose cause is
/// then shown under `failure`. True when the work was done.
bool runFileTask(QWidget* parent, const QString& label, const QString& failure,
                 const std::function<bool(const TaskProgress&)>& work);

} // namespace cuestack
