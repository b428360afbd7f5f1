#include "models/audio/peaks/peak_disk_cache.h"

#include "engine/base/stored_path.h"
#include "models/base/qt_text.h"

#include <QCryptographicHash>
#include <QDateTime>

#include <cstring>

namespace cuestack {
namespace {

/// Part of every key: raise it when an entry's layout or meaning changes.
constexpr int entryVersion = 1;
constexpr qint64 largestEntryBytes = 16 << 20;
constexpr auto entryHash = QCryptographicHash::Md5;

/// An entry is a digest of the rest, this header, and each channel's bins. It never leaves its machine.
struct EntryHeader {
    std::int64_t rateHz, fileChannels, frames, loopStart, loopEnd, binFrames;

    bool isSound() const {
        return rateHz >= minFileRateHz && rateHz <= maxFileRateHz && fileChannels >= 1 &&
               fileChannels <= maxFileChannels && frames >= 1 && frames <= maxDecodedSamples && loopStart >= 0 &&
               loopStart <= loopEnd && loopEnd <= frames && binFrames >= 1 && binFrames <= maxDecodedSamples;
    }
};

/// A small file still takes a whole block of the disk.
qint64 roomFor(qint64 bytes) {
    constexpr qint64 diskBlockBytes = 4096;
    return (bytes / diskBlockBytes + 1) * diskBlockBytes;
}

QByteArray entryOf(const Peaks& peaks) {
    const AudioInfo& info = peaks.info();
    const FrameRange loop = info.loop.value_or(FrameRange());
    const EntryHeader header{info.rateHz, info.fileChannels, info.frames,
                             loop.start,  loop.end,          peaks.finest().binFrames};
    QByteArray body(reinterpret_cast<const char*>(&header), sizeof(header));
    for (const std::vector<PeakBin>& bins : peaks.finest().channels)
        body.append(reinterpret_cast<const char*>(bins.data()), static_cast<qsizetype>(bins.size() * sizeof(PeakBin)));
    return QCryptographicHash::hash(body, entryHash) + body;
}

PeaksPtr peaksInEntry(const QByteArray& entry) {
    const int digestBytes = QCryptographicHash::hashLength(entryHash);
    EntryHeader header{};
    if (entry.size() < digestBytes + qsizetype{sizeof(header)}) return nullptr;
    const QByteArrayView body = QByteArrayView(entry).sliced(digestBytes);
    std::memcpy(&header, body.data(), sizeof(header));
    if (!entry.startsWith(QCryptographicHash::hash(body, entryHash)) || !header.isSound()) return nullptr;

    AudioInfo info{static_cast<int>(header.rateHz), static_cast<int>(header.fileChannels), header.frames};
    if (header.loopStart < header.loopEnd) info.loop = {header.loopStart, header.loopEnd};
    const auto bins = static_cast<std::size_t>((header.frames + header.binFrames - 1) / header.binFrames);
    const std::size_t channelBytes = bins * sizeof(PeakBin);
    if (static_cast<std::size_t>(body.size()) != sizeof(header) + info.channels() * channelBytes) return nullptr;
    PeakLevel level{.binFrames = header.binFrames};
    for (int channel = 0; channel < info.channels(); ++channel)
        std::memcpy(level.channels.emplace_back(bins).data(), body.data() + sizeof(header) + channel * channelBytes,
                    channelBytes);
    return std::make_shared<Peaks>(std::move(info), std::move(level), true);
}

} // namespace

QString PeakDiskCache::keyOf(const std::filesystem::path& file) {
    const std::filesystem::path stored = storedPath(file);
    std::error_code absent;
    const QString identity = QString("%1 %2 %3 ")
                                 .arg(entryVersion)
                                 .arg(std::filesystem::file_size(stored, absent))
                                 .arg(std::filesystem::last_write_time(stored, absent).time_since_epoch().count()) +
                             pathToQt(file);
    return QCryptographicHash::hash(identity.toUtf8(), entryHash).toHex();
}

QString PeakDiskCache::pathOf(const QString& key) const {
    return folder_ + '/' + key + ".peaks";
}

PeaksPtr PeakDiskCache::load(const QString& key) const {
    QFile file(pathOf(key));
    if (!file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) || file.size() > largestEntryBytes) return nullptr;
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    return peaksInEntry(file.readAll());
}

void PeakDiskCache::store(const QString& key, const Peaks& peaks) {
    const QByteArray entry = entryOf(peaks);
    if (roomFor(entry.size()) > budgetBytes_) return;
    const std::lock_guard lock(writing_);
    QDir().mkpath(folder_);
    makeRoom(roomFor(entry.size()));
    // The digest exposes a write that was cut short, so there is no need to wait for the disk.
    QFile file(pathOf(key));
    if (file.open(QIODevice::WriteOnly)) file.write(entry);
}

void PeakDiskCache::makeRoom(qint64 bytes) {
    if (!usedBytes_ || *usedBytes_ + bytes > budgetBytes_) {
        // Clearing a quarter more than is needed keeps these listings rare.
        const qint64 keptBytes = std::min(budgetBytes_ * 3 / 4, budgetBytes_ - bytes);
        usedBytes_ = 0;
        for (const QFileInfo& entry : QDir(folder_).entryInfoList({"*.peaks"}, QDir::Files, QDir::Time)) {
            const qint64 room = roomFor(entry.size());
            if (*usedBytes_ + room <= keptBytes || !QFile::remove(entry.filePath())) *usedBytes_ += room;
        }
    }
    *usedBytes_ += bytes;
}

} // namespace cuestack
