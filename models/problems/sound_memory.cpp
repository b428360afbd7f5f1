#include "models/problems/sound_memory.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/files/project_files.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>
#include <QtEndian>

namespace cuestack {
namespace {

// A cache file holds this tag, the project's path, and then a record for each sound.
constexpr quint32 memoryTag = 0x43534D01;

QDir memoryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/fingerprints"};
}

QString shortDigest(const std::filesystem::path& path) {
    return digestOf(pathToUtf8(path)).toHex().left(16);
}

QString cacheNameOf(const std::filesystem::path& projectFile) {
    return shortDigest(projectFile.filename()) + '-' + shortDigest(projectFile.parent_path());
}

} // namespace

std::optional<Fingerprint> fingerprintOf(const std::filesystem::path& file) {
    constexpr qint64 blocks = 8;
    constexpr qint64 blockBytes = 2048;
    QFile in(pathToQt(file));
    if (!in.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) return std::nullopt;
    const qint64 bytes = in.size();
    QCryptographicHash hash(QCryptographicHash::Md5);
    if (bytes <= blocks * blockBytes)
        hash.addData(in.read(bytes));
    else
        for (qint64 block = 0; block < blocks && in.seek((bytes - blockBytes) * block / (blocks - 1)); ++block)
            hash.addData(in.read(blockBytes));
    if (in.error() != QFile::NoError) return std::nullopt;
    return Fingerprint{bytes, qFromBigEndian<quint64>(hash.resultView().data())};
}

SoundMemory::SoundMemory(std::filesystem::path projectFile) : projectFile_(std::move(projectFile)) {
    const QDir folder = memoryFolder();
    if (load(folder.filePath(cacheNameOf(projectFile_)))) return;
    for (const QString& name :
         folder.entryList({shortDigest(projectFile_.filename()) + "-*"}, QDir::Files, QDir::Time)) {
        hasNews_ = load(folder.filePath(name));
        if (hasNews_) return;
    }
}

bool SoundMemory::load(const QString& cacheFile) {
    QFile file(cacheFile);
    if (!file.open(QIODevice::ReadOnly)) return false;
    QDataStream stream(&file);
    stream.setVersion(QDataStream::Qt_6_0);
    quint32 tag = 0;
    QString owner;
    stream >> tag;
    if (tag != memoryTag) return false;
    stream >> owner;
    if (owner != pathToQt(projectFile_) && QFileInfo::exists(owner)) return false;
    while (!stream.atEnd()) {
        QByteArray path;
        Known known;
        stream >> path >> known.modified >> known.fingerprint.bytes >> known.fingerprint.digest;
        if (stream.status() != QDataStream::Ok) break;
        known_[path.toStdString()] = known;
    }
    return true;
}

std::optional<Fingerprint> SoundMemory::recall(const std::string& path) const {
    const auto known = known_.find(path);
    return known == known_.end() ? std::nullopt : std::optional(known->second.fingerprint);
}

void SoundMemory::note(const std::string& path, std::filesystem::file_time_type modified) {
    const auto ticks = static_cast<qint64>(modified.time_since_epoch().count());
    if (const auto known = known_.find(path); known != known_.end() && known->second.modified == ticks) return;
    if (const auto fingerprint = fingerprintOf(storedPath(projectFile_.parent_path() / pathFromUtf8(path)))) {
        known_[path] = {ticks, *fingerprint};
        hasNews_ = true;
    }
}

void SoundMemory::store() {
    if (!std::exchange(hasNews_, false)) return;
    QSaveFile file(memoryFolder().filePath(cacheNameOf(projectFile_)));
    if (!memoryFolder().mkpath(".") || !file.open(QIODevice::WriteOnly)) return;
    QDataStream stream(&file);
    stream.setVersion(QDataStream::Qt_6_0);
    stream << memoryTag << pathToQt(projectFile_);
    for (const auto& [path, known] : known_)
        stream << QByteArray::fromStdString(path) << known.modified << known.fingerprint.bytes
               << known.fingerprint.digest;
    if (file.flush()) file.commit();
}

} // namespace cuestack
