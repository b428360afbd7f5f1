#pragma once

#include "models/document/document.h"
#include "models/export/exporter.h"

#include <QFutureWatcher>

#include <atomic>
#include <deque>

namespace cuestack {

/// Exports after each save, in the background, for the projects where that is switched on.
class SaveExporter final : public QObject {
    Q_OBJECT

public:
    explicit SaveExporter(const Document& document);
    /// An export that is still under way is cancelled.
    ~SaveExporter() override;

    bool isOn() const;
    /// Remembered for the open project.
    void setOn(bool isOn);
    /// Waits for the exports that are due, so that another may have the folder. A long wait can be cancelled.
    void finish(QWidget* parent);

signals:
    void exported(const QString& line);
    void failed(const QString& why);
    void keptEdits(const std::vector<KeptFile>& files, const QString& folder);

private:
    struct Job {
        Catalog catalog;
        std::filesystem::path file;
        QString folder;
    };

    void exportSaved();
    void startNext();
    void report();

    const Document& document_;
    QFutureWatcher<ExportResult> watcher_;
    std::optional<Job> running_;
    std::atomic<bool> isCancelled_ = false;
    std::deque<Job> due_; ///< At most one for a folder.
};

} // namespace cuestack
