#pragma once

#include "models/audio/peaks/peak_scan.h"
#include "models/base/job_queue.h"

#include <QCache>
#include <QDeadlineTimer>
#include <QTimer>

#include <map>

namespace cuestack {

/// The shapes of audio files, found in the background. Ask while painting, and paint again on `ready`: a file that
/// is no longer asked for has left the screen, and its work is dropped.
class PeakStore : public QObject {
    Q_OBJECT

public:
    struct Options {
        QString cacheFolder; ///< Empty for the user's cache location.
        qint64 diskBytes = 256 << 20;
        qsizetype memoryBytes = 32 << 20;      ///< For outlines, and as much again for details.
        std::chrono::milliseconds slice{60};   ///< How long a scan keeps a worker from newer requests.
        std::chrono::milliseconds trust{2000}; ///< Peaks that are asked for later than this have their file checked.
    };

    PeakStore() : PeakStore(Options()) {}
    explicit PeakStore(const Options& options);

    /// Enough for a thumbnail. Returns at once with what is known, which may be null, and asks for the rest.
    PeaksPtr outline(const std::filesystem::path& file) { return ask(file, false); }
    /// The same at full resolution, and ahead of all outlines.
    PeaksPtr detail(const std::filesystem::path& file) { return ask(file, true); }
    /// The file changed on disk.
    void forget(const std::filesystem::path& file);

    bool isBusy() const { return !requests_.empty(); }

signals:
    /// More is known of some file. At most 30 times a second.
    void ready();
    void forgotten(const std::filesystem::path& file);

private:
    static constexpr int workers = 2;

    struct Known {
        PeaksPtr peaks;
        QString version;
        QDeadlineTimer trusted;
    };
    struct Request {
        std::shared_ptr<PeakScan> scan;
        bool wantsDetail = false;
        bool isRunning = false;
        bool hasRun = false;
        std::uint64_t order = 0; ///< Of the latest asking.
        std::uint64_t round = 0; ///< The count of `ready` signals at the latest asking.
    };

    PeaksPtr ask(const std::filesystem::path& file, bool wantsDetail);
    void checkVersion(const std::filesystem::path& file, Known& known);
    void remember(QCache<QString, Known>& cache, const QString& key, const PeakScan& scan, const PeaksPtr& peaks);
    void dispatch();
    void receive(const QString& key, const PeakScan* scan, const PeaksPtr& detail, const PeaksPtr& outline);
    void announce();
    void announceSoon();

    std::chrono::milliseconds slice_;
    std::chrono::milliseconds trust_;
    PeakDiskCache disk_;
    QCache<QString, Known> outlines_;
    QCache<QString, Known> details_;
    std::map<QString, Request> requests_;
    std::uint64_t order_ = 0;
    std::uint64_t round_ = 0;
    int running_ = 0;
    QTimer dispatchTimer_;
    QTimer readyTimer_;
    JobQueue jobs_{JobQueue::Priority::Normal, workers};
};

} // namespace cuestack
