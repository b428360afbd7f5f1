#include "ui/shell/save_exporter.h"

#include "engine/catalog/queries/master_silence.h"
#include "models/base/qt_text.h"
#include "ui/files/file_words.h"
#include "ui/shell/exporting.h"
#include "ui/widgets/job_progress.h"

#include <QSettings>

namespace cuestack {
namespace {

constexpr const char* exportsOnSaveKey = "exportsOnSave";

} // namespace

SaveExporter::SaveExporter(const Document& document) : document_(document) {
    connect(&document, &Document::saved, this, &SaveExporter::exportSaved);
    connect(&watcher_, &QFutureWatcherBase::finished, this, &SaveExporter::report);
}

bool SaveExporter::isOn() const {
    return document_.isOpen() &&
           QSettings().value(exportsOnSaveKey).toStringList().contains(pathToQt(document_.file()));
}

void SaveExporter::setOn(bool isOn) {
    QStringList projects = QSettings().value(exportsOnSaveKey).toStringList();
    projects.removeAll(pathToQt(document_.file()));
    if (isOn) projects += pathToQt(document_.file());
    QSettings().setValue(exportsOnSaveKey, projects);
}

void SaveExporter::finish(QWidget* parent) {
    while (running_) {
        waitForJob(parent, tr("Exporting the last save…"), watcher_.future());
        report();
    }
}

void SaveExporter::exportSaved(const Catalog& written) {
    if (!isOn()) return;
    Export next{written, document_.savedFile(), exportFolderOf(document_)};
    // The one under way runs on, since the next then finds its encoding done.
    std::erase_if(due_, [&](const Export& older) { return older.folder == next.folder; });
    due_.push_back(std::move(next));
    if (!running_) startNext();
}

void SaveExporter::startNext() {
    if (due_.empty()) return;
    running_ = std::move(due_.front());
    due_.pop_front();
    watcher_.setFuture(jobs_.start([&next = *running_](const Job& job) {
        next.result = exportProject(next.catalog, next.file, pathFromQt(next.folder), job);
    }));
}

void SaveExporter::report() {
    if (!running_ || !watcher_.future().isFinished()) return;
    watcher_.waitForFinished();
    const ExportResult result = std::move(running_->result);
    const std::optional<MasterSilence> silence = silenceOfMaster(running_->catalog);
    const QString folder = std::exchange(running_, std::nullopt)->folder;
    if (result.cancelled)
        due_.clear();
    else if (!result.done)
        emit failed(tr("Saved, but not exported: %1").arg(errorLines(result.problems).value(0)));
    else if (silence)
        emit failed(tr("Saved and exported, but %1.").arg(silence->message));
    else if (!result.losses.empty())
        emit failed(tr("Saved and exported, but %1").arg(lossLines(result).front()));
    else
        emit exported(tr("Saved. %1").arg(exportedLine(result, folder)));
    startNext();
    if (!result.kept.empty()) emit keptEdits(result.kept, folder);
}

} // namespace cuestack
