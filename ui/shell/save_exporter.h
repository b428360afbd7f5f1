#pragma once

#include "models/base/job_queue.h"
#include "models/document/document.h"
#include "models/export/exporter.h"

#include <QFutureWatcher>

#include <deque>

namespace cuestack {

/// Exports after each save, in the background, for the projects where that is switched on.
class SaveExporter final : public QObject {
    Q_OBJECT

public:
    /// An export that is still under way at its end is cancelled.
    explicit SaveExporter(const Document& document);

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
    struct Export {
        Catalog catalog;
        std::filesystem::path file;
        QString folder;
        ExportResult result;
    };

    void exportSaved(const Catalog& written);
    void startNext();
    void report();

    const Document& document_;
    QFutureWatcher<void> watcher_;
    std::optional<Export> running_; ///< The job's, until it has ended.
    std::deque<Export> due_;        ///< At most one for a folder.
    JobQueue jobs_;
};

} // namespace cuestack
