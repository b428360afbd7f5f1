#include "ui/widgets/file_task.h"

#include "ui/widgets/controls.h"

#include <optional>

namespace cuestack {

bool runFileTask(QWidget* parent, const QString& label, const QString& failure,
                 const std::function<bool(const TaskProgress&)>& work) {
    bool isDone = false;
    std::optional<QString> cause;
    runWithProgress(parent, label, [&](const TaskProgress& progress) {
        try {
            isDone = work(progress);
        } catch (const std::runtime_error& error) {
            cause = error.what();
        }
    });
    if (cause) tell(parent, failure, {*cause});
    return isDone;
}

} // namespace cuestack
