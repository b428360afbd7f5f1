#pragma once

#include "models/base/progress.h"

#include <QFuture>
#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

/// Shows a job's progress, with Cancel, once it has taken more than a moment.
namespace cuestack {

/// Returns when the job has ended, and throws what it threw. The window keeps painting and playing, but takes no input.
void waitForJob(QWidget* parent, const QString& label, QFuture<void> job);

/// Runs `work` as a job, and waits likewise. False if it was cancelled.
bool runWithProgress(QWidget* parent, const QString& label, const LongWork& work);

/// The same for work that returns whether it did all, and may throw `std::runtime_error`, whose cause is then shown
/// under `failure`. True when the work was done.
bool runOrExplain(QWidget* parent, const QString& label, const QString& failure,
                  const std::function<bool(const Progress&)>& work);

/// The same for a model that does its own waiting. It throws `Cancelled` if the work was broken off.
Runner withProgress(QWidget* parent, const QString& label);

/// For a job that lets the designer work on. It hides once that has ended.
class JobBar final : public QWidget {
    Q_OBJECT

public:
    JobBar();

    void follow(const QString& label, const QFuture<void>& job);

private:
    void refresh();

    QLabel* text_;
    QProgressBar* bar_;
    QString label_;
    QFuture<void> job_;
    QTimer refresh_;
};

} // namespace cuestack
