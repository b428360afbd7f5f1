#pragma once

#include "models/audio/peaks/peaks.h"

#include <QDir>

#include <mutex>

namespace cuestack {

/// Finished peaks, kept between runs. It may lose anything at any time, and so reports no failure. For any thread.
class PeakDiskCache {
public:
    PeakDiskCache(QString folder, qint64 budgetBytes) : folder_(std::move(folder)), budgetBytes_(budgetBytes) {}

    /// Names the file as it is now: its path, size and time of change.
    static QString keyOf(const std::filesystem::path& file);

    /// Null when there is no such entry, or a damaged one.
    PeaksPtr load(const QString& key) const;
    /// Makes room by removing the entries that were used longest ago.
    void store(const QString& key, const Peaks& peaks);

private:
    QString pathOf(const QString& key) const;
    void makeRoom(qint64 bytes);

    const QString folder_;
    const qint64 budgetBytes_;
    std::mutex writing_;
    std::optional<qint64> usedBytes_; ///< Unknown until the folder has been listed.
};

} // namespace cuestack
