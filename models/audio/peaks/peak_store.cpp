#include "models/audio/peaks/peak_store.h"

#include "models/base/qt_text.h"

#include <QStandardPaths>

namespace cuestack {
namespace {

constexpr std::size_t outlineBins = 1024;
/// More than any screen shows.
constexpr std::size_t mostRequests = 512;
/// A request lapses once this many `ready` signals have passed without its being repeated.
constexpr std::uint64_t patienceRounds = 2;
constexpr int readyIntervalMs = 33;

QString peakFolder(const QString& chosen) {
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/peaks" : chosen;
}

QString storeKey(const std::filesystem::path& file) {
    return pathToQt(file.lexically_normal());
}

} // namespace

PeakStore::PeakStore(const Options& options)
    : slice_(options.slice), trust_(options.trust), disk_(peakFolder(options.cacheFolder), options.diskBytes),
      outlines_(options.memoryBytes), details_(options.memoryBytes) {
    dispatchTimer_.setSingleShot(true);
    readyTimer_.setSingleShot(true);
    connect(&dispatchTimer_, &QTimer::timeout, this, &PeakStore::dispatch);
    connect(&readyTimer_, &QTimer::timeout, this, &PeakStore::announce);
}

PeaksPtr PeakStore::ask(const std::filesystem::path& file, bool wantsDetail) {
    const QString key = storeKey(file);
    Known* known = (wantsDetail ? details_ : outlines_).object(key);
    if (known && known->peaks->isComplete()) {
        if (known->trusted.hasExpired()) checkVersion(file, *known);
        return known->peaks;
    }

    Request& request = requests_[key];
    if (!request.scan) request.scan = std::make_shared<PeakScan>(file, disk_);
    request.wantsDetail |= wantsDetail;
    request.order = ++order_;
    request.round = round_;
    if (requests_.size() > mostRequests)
        requests_.erase(std::ranges::min_element(requests_, {}, [](const auto& entry) { return entry.second.order; }));
    // After the painting is over, when all that is on screen has been asked for.
    if (!dispatchTimer_.isActive()) dispatchTimer_.start(0);
    return known ? known->peaks : nullptr;
}

// Nobody watches a file while no clip names it, so nobody may have called `forget`.
void PeakStore::checkVersion(const std::filesystem::path& file, Known& known) {
    known.trusted.setRemainingTime(trust_);
    jobs_.add([this, file, version = known.version](const Job& job) {
        if (PeakDiskCache::keyOf(file) != version) job.deliver([this, file] { forget(file); });
    });
}

void PeakStore::remember(QCache<QString, Known>& cache, const QString& key, const PeakScan& scan,
                         const PeaksPtr& peaks) {
    // Something too large for the cache would be dropped, and so scanned again for ever.
    cache.insert(key, new Known{peaks, scan.version(), QDeadlineTimer(trust_)},
                 std::min(static_cast<qsizetype>(peaks->bytes()), cache.maxCost()));
}

void PeakStore::forget(const std::filesystem::path& file) {
    const QString key = storeKey(file);
    requests_.erase(key);
    outlines_.remove(key);
    details_.remove(key);
    emit forgotten(file.lexically_normal());
    announceSoon();
}

void PeakStore::dispatch() {
    // A file that has had a slice is a long one, and gives way to those that may be short.
    const auto urgency = [](const auto& entry) {
        const Request& request = entry.second;
        return std::tuple(!request.isRunning, request.wantsDetail, !request.hasRun, request.order);
    };
    while (running_ < workers) {
        const auto next = std::ranges::max_element(requests_, {}, urgency);
        if (next == requests_.end() || next->second.isRunning) return;
        next->second.isRunning = next->second.hasRun = true;
        ++running_;
        jobs_.add([this, key = next->first, scan = next->second.scan](const Job& job) {
            const PeaksPtr detail = scan->advance(slice_);
            const PeaksPtr outline = std::make_shared<Peaks>(detail->coarsened(outlineBins));
            job.deliver([this, key, scan, detail, outline] { receive(key, scan.get(), detail, outline); });
        });
    }
}

void PeakStore::receive(const QString& key, const PeakScan* scan, const PeaksPtr& detail, const PeaksPtr& outline) {
    --running_;
    const auto found = requests_.find(key);
    if (found != requests_.end() && found->second.scan.get() == scan) {
        found->second.isRunning = false;
        remember(outlines_, key, *scan, outline);
        if (found->second.wantsDetail) remember(details_, key, *scan, detail);
        if (detail->isComplete()) requests_.erase(found);
    }
    announceSoon();
    dispatch();
}

void PeakStore::announceSoon() {
    if (!readyTimer_.isActive()) readyTimer_.start(readyIntervalMs);
}

void PeakStore::announce() {
    ++round_;
    std::erase_if(requests_, [this](const auto& entry) { return entry.second.round + patienceRounds < round_; });
    emit ready();
}

} // namespace cuestack
