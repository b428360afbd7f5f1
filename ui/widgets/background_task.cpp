#include "ui/widgets/background_task.h"

#include "ui/widgets/controls.h"

#include <QEventLoop>
#include <QFutureWatcher>
#include <QProgressDialog>
#include <QTimer>
#include <QtConcurrentRun>

namespace cuestack {

bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(const TaskProgress&)>& work) {
    constexpr int steps = 1000;
    constexpr int unnoticedMs = 250;
    constexpr int refreshMs = 50;
    std::atomic<int> step = -1;
    std::atomic<bool> isCancelled = false;
    const TaskProgress progress = [&](qint64 done, qint64 total) {
        step = total > 0 ? static_cast<int>(steps * done / total) : -1;
        return !isCancelled;
    };

    QEventLoop loop;
    QFutureWatcher<void> watcher;
    QObject::connect(&watcher, &QFutureWatcher<void>::finished, &loop, &QEventLoop::quit);
    watcher.setFuture(QtConcurrent::run([&] { work(progress); }));
    QTimer::singleShot(unnoticedMs, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);

    if (!watcher.isFinished()) {
        QProgressDialog dialog(parent);
        dialog.setWindowTitle("Cuestack");
        dialog.setLabel(makeLabel(label));
        dialog.setAutoReset(false);
        dialog.setModal(true);
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] { isCancelled = true; });
        QTimer refresh;
        QObject::connect(&refresh, &QTimer::timeout, &dialog, [&] {
            if (watcher.isFinished()) loop.quit();
            if (isCancelled) return;
            dialog.setMaximum(step < 0 ? 0 : steps);
            dialog.setValue(std::max(0, step.load()));
        });
        refresh.start(refreshMs);
        dialog.show();
        loop.exec();
    }
    watcher.waitForFinished();
    return !isCancelled;
}

} // namespace cuestack
