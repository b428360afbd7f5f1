#pragma once

#include "engine/devices/live/log_file.h"
#include "engine/devices/live_statistics.h"
#include "models/audition/audition.h"

namespace cuestack {

/// The live figures of an audition, and the files that its log and those figures are written to.
class Diagnostics : public QObject {
    Q_OBJECT

public:
    enum class Record { Log, Statistics };

    Diagnostics(const Document& document, const Audition& audition);

    LiveStatistics live() const;
    std::vector<Statistic> figures() const { return live().figures(audition_.status()); }

    /// Replaces the file, unless the project uses it. Whatever goes wrong is told by `failed`.
    void startWriting(Record record, const std::filesystem::path& path);
    void stopWriting(Record record);
    bool isWriting(Record record) const { return writers_.contains(record); }

signals:
    /// Twice a second.
    void refreshed();
    void writingChanged();
    /// A file is closed, and holds all that was not dropped.
    void finished(const QString& summary);
    void failed(const QString& why);

private:
    struct Writer {
        std::filesystem::path path;
        std::unique_ptr<LogFile> file;
    };

    void refresh();
    void report(const Writer& closed);

    const Document& document_;
    const Audition& audition_;
    std::map<Record, Writer> writers_;
    std::vector<Writer> closing_;
    std::uint64_t droppedByClosedFiles_ = 0;
    int refreshes_ = 0;
    QTimer timer_;
};

} // namespace cuestack
