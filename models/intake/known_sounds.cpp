#include "models/intake/known_sounds.h"

#include "engine/catalog/text.h"
#include "models/qt_text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>

#include <set>

namespace cuestack {
namespace {

/// Less the numbers at its end, since a copy gets one where its name was taken.
QString nameSharedWithCopies(const QString& file) {
    static const QRegularExpression numbers("(_[0-9]+)+$");
    return QFileInfo(file).completeBaseName().remove(numbers).toCaseFolded();
}

/// Empty when it cannot be read.
QByteArray digestOfSound(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result()
                                                                                             : QByteArray();
}

} // namespace

void markKnownSounds(std::vector<FoundSound>& sounds, const Catalog& catalog,
                     const std::filesystem::path& projectFolder, const IntakeProgress& progress) {
    using Players = std::map<BankId, CueId>;
    std::map<QString, Players> played;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        for (const Clip& clip : cue.clips)
            played[pathToQt((projectFolder / pathFromUtf8(clip.file)).lexically_normal())].emplace(cue.bank, id);
    });
    std::set<QString> names;
    for (const FoundSound& sound : sounds) names.insert(nameSharedWithCopies(pathToQt(sound.file)));

    // Only files that agree in name and size are read, and each of them once.
    struct Lookalikes {
        QStringList unread;
        std::map<QByteArray, Players> byDigest;
    };
    std::map<std::pair<QString, qint64>, Lookalikes> lookalikes;
    for (const auto& [file, players] : played) {
        if (!progress(0, 0)) return;
        if (const QString name = nameSharedWithCopies(file); names.contains(name))
            lookalikes[{name, QFileInfo(file).size()}].unread += file;
    }
    qint64 done = 0;
    for (FoundSound& sound : sounds) {
        if (!progress(done++, std::ssize(sounds))) return;
        const QString file = pathToQt(sound.file);
        if (const auto same = played.find(file); same != played.end()) {
            sound.playedBy = same->second;
            continue;
        }
        const auto alike = lookalikes.find({nameSharedWithCopies(file), QFileInfo(file).size()});
        if (alike == lookalikes.end()) continue;
        for (const QString& other : std::exchange(alike->second.unread, {})) {
            if (!progress(done, std::ssize(sounds))) return;
            alike->second.byDigest[digestOfSound(other)].insert(played[other].begin(), played[other].end());
        }
        if (const QByteArray digest = digestOfSound(file); !digest.isEmpty())
            sound.playedBy = alike->second.byDigest[digest];
    }
}

} // namespace cuestack
