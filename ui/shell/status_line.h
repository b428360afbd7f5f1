#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/job_progress.h"

#include <QStatusBar>

class QLabel;
class QToolButton;

namespace cuestack {

/// The output with its latency and underruns, the latest message or refusal, and the count of problems.
class StatusLine final : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Workspace& workspace);

    void say(const QString& text);
    void showJob(const QString& label, const QFuture<void>& job) { job_->follow(label, job); }
    void showRecording(bool isRecording);

signals:
    void recordingStopRequested();
    void problemsRequested();
    void mixerRequested();

private:
    void showNotice(const QString& text, bool isRefusal);
    void showOutput();
    void showProblems();
    void showSilencing();

    Workspace& workspace_;
    QToolButton* output_;
    QLabel* mark_;
    QLabel* notice_;
    QToolButton* silencing_;
    QToolButton* problems_;
    QToolButton* recording_;
    JobBar* job_ = new JobBar;
    QTimer expiry_;
};

} // namespace cuestack
