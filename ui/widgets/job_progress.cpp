#include "ui/widgets/job_progress.h"

#include "models/base/job_queue.h"
#include "ui/widgets/controls.h"

#include <QEventLoop>
#include <QFutureWatcher>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QProgressDialog>
#include <QToolButton>

namespace cuestack {
namespace {

constexpr int unnoticedMs = 250;
constexpr int progressRefreshMs = 50;

/// Returns the text that goes with the bar.
QString showProgress(const QFuture<void>& job, const QString& label, QProgressBar& bar) {
    bar.setMaximum(job.progressMaximum());
    bar.setValue(std::min(job.progressValue(), bar.maximum()));
    const QString delay = job.progressText();
    return delay.isEmpty() ? label : delay;
}

} // namespace

void waitForJob(QWidget* parent, const QString& label, QFuture<void> job) {
    if (job.isFinished()) return job.waitForFinished();
    QEventLoop loop;
    QFutureWatcher<void> watcher;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    watcher.setFuture(job);
    QTimer timer;
    const auto endOfMoment = QObject::connect(&timer, &QTimer::timeout, &loop, &QEventLoop::quit);
    timer.start(unnoticedMs);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    QObject::disconnect(endOfMoment);

    if (!job.isFinished()) {
        QProgressDialog dialog(parent);
        auto* bar = new QProgressBar;
        const auto refresh = [&] { dialog.setLabelText(showProgress(job, label, *bar)); };
        dialog.setWindowTitle("Cuestack");
        dialog.setLabel(makeLabel());
        dialog.setBar(bar);
        refresh();
        dialog.setModal(true);
        const auto cancel = [&] {
            job.cancel();
            loop.quit();
        };
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, cancel);
        QObject::connect(&dialog, &QDialog::rejected, &loop, cancel);
        QObject::connect(&timer, &QTimer::timeout, &dialog, refresh);
        timer.start(progressRefreshMs);
        dialog.show();
        if (!job.isFinished()) loop.exec();
    }
    // Cancelled work may take a while to end, and the dialog no longer guards the window.
    if (!job.isFinished()) loop.exec(QEventLoop::ExcludeUserInputEvents);
    job.waitForFinished();
}

bool runWithProgress(QWidget* parent, const QString& label, const LongWork& work) {
    JobQueue queue;
    const QFuture<void> job = queue.start(work);
    waitForJob(parent, label, job);
    return !job.isCanceled();
}

bool runOrExplain(QWidget* parent, const QString& label, const QString& failure,
                  const std::function<bool(const Progress&)>& work) {
    bool isDone = false;
    try {
        runWithProgress(parent, label, [&](const Progress& progress) { isDone = work(progress); });
    } catch (const std::runtime_error& error) {
        tell(parent, failure, {error.what()});
    }
    return isDone;
}

Runner withProgress(QWidget* parent, const QString& label) {
    return [parent, label](const LongWork& work) {
        bool isDone = false;
        runWithProgress(parent, label, [&](const Progress& progress) {
            work(progress);
            isDone = true;
        });
        if (!isDone) throw Cancelled();
    };
}

JobBar::JobBar() : text_(makeLabel()), bar_(new QProgressBar) {
    text_->setAccessibleName(tr("Work in progress"));
    bar_->setTextVisible(false);
    bar_->setFixedSize(90, 10);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(text_);
    row->addWidget(bar_);
    row->addWidget(makeTextButton(tr("Cancel"), {}, [this] { job_.cancel(); }));
    connect(&refresh_, &QTimer::timeout, this, &JobBar::refresh);
}

void JobBar::follow(const QString& label, const QFuture<void>& job) {
    label_ = label;
    job_ = job;
    refresh_.start(isHidden() ? unnoticedMs : progressRefreshMs);
}

void JobBar::refresh() {
    setHidden(job_.isFinished());
    if (isHidden()) return refresh_.stop();
    text_->setText(showProgress(job_, label_, *bar_));
    refresh_.start(progressRefreshMs);
}

} // namespace cuestack
