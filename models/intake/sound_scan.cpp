#include "models/intake/sound_scan.h"

#include "engine/catalog/limits.h"
#include "engine/catalog/text.h"
#include "engine/media/audio_file.h"
#include "models/edits/field_edits.h"
#include "models/exchange/export_folder.h"
#include "models/qt_text.h"
#include "models/tables/text_keys.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

/// Formats that cannot be played are picked up too, so that they are named rather than passed over.
bool looksLikeAudio(const QFileInfo& file) {
    const std::string name = file.fileName().toStdString();
    return !name.starts_with('.') &&
           (withoutAudioExtension(name) != name ||
            QStringList{"m4a", "aac", "wma", "mid", "midi"}.contains(file.suffix(), Qt::CaseInsensitive));
}

/// An export inside the searched folder holds copies of the sounds around it.
bool isExportedCopy(const QFileInfo& file, const QFileInfo& searched) {
    const QString path = file.filePath();
    for (qsizetype at = searched.filePath().size(); (at = path.indexOf("/media/", at)) >= 0; ++at)
        if (at > searched.filePath().size() && QFileInfo::exists(path.left(at + 1) + exportManifestName)) return true;
    return false;
}

QString withoutTakeNumber(const QString& stem) {
    static const QRegularExpression take(
        R"((?:[ _.-]+(?:take|tk|var|v))?[ _.#-]*(?:\([0-9]+\)|[0-9]+|[0-9]{2,}[a-h])$)",
        QRegularExpression::CaseInsensitiveOption);
    return QString(stem).remove(take);
}

/// A file's name may hold what a cue's may not.
QString asCueName(const fs::path& part) {
    QString name = pathToQt(part);
    std::ranges::replace_if(
        name, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return name.simplified();
}

/// Of the folder that holds the sound or, with `levelsUp`, of one above it.
QString folderNameOf(const FoundSound& sound, int levelsUp = 0) {
    fs::path folder = sound.file.parent_path();
    for (int level = 0; level < levelsUp; ++level) folder = folder.parent_path();
    return asCueName(folder.filename());
}

/// Puts in front the nearest folder that tells these namesakes apart.
void prefixWithFolders(const std::vector<ProposedCue*>& namesakes) {
    constexpr int levelsTried = 6;
    int bestLevel = 0;
    std::size_t mostNames = 1;
    for (int level = 0; level < levelsTried && mostNames < namesakes.size(); ++level) {
        std::set<QString> names;
        for (const ProposedCue* cue : namesakes) names.insert(folderNameOf(cue->sounds.front(), level));
        if (names.size() <= mostNames) continue;
        mostNames = names.size();
        bestLevel = level;
    }
    if (mostNames == 1) return;
    for (ProposedCue* cue : namesakes) cue->name = folderNameOf(cue->sounds.front(), bestLevel) + '_' + cue->name;
}

void makeNamesDistinct(std::vector<ProposedCue>& cues) {
    std::map<std::string, std::vector<ProposedCue*>> byName;
    for (ProposedCue& cue : cues) byName[foldCase(cue.name.toStdString())].push_back(&cue);
    for (const auto& [name, namesakes] : byName) prefixWithFolders(namesakes);
    std::set<std::string> taken;
    for (ProposedCue& cue : cues) {
        const std::string name =
            freeName(cue.name.toStdString(), [&](const std::string& n) { return taken.contains(foldCase(n)); });
        taken.insert(foldCase(name));
        cue.name = toQt(name);
    }
}

} // namespace

SoundScan scanSounds(const std::vector<fs::path>& sources, const IntakeProgress& progress) {
    std::map<std::pair<std::string, fs::path>, FoundSound> found;
    const auto add = [&](const QFileInfo& file, const fs::path& base) {
        const fs::path path = pathFromQt(file.absoluteFilePath());
        found.try_emplace({naturalKey(pathToUtf8(path)), path}, FoundSound{path, path.lexically_relative(base)});
    };
    for (const fs::path& source : sources) {
        const QFileInfo info(QDir::cleanPath(QFileInfo(pathToQt(source)).absoluteFilePath()));
        const fs::path base = pathFromQt(info.absolutePath());
        if (!info.isDir() && !info.fileName().startsWith("._")) add(info, base);
        for (QDirIterator entry(info.filePath(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
            if (const QFileInfo file = entry.nextFileInfo(); looksLikeAudio(file) && !isExportedCopy(file, info))
                add(file, base);
            if (!progress(0, 0)) return {};
            if (found.size() > limits::cues)
                return {{}, {Document::tr("More than the limit of %1 sounds at once.").arg(limits::cues)}};
        }
    }
    SoundScan scan;
    qint64 done = 0;
    for (const auto& [key, sound] : found) {
        if (!progress(done++, static_cast<qint64>(found.size()))) return {};
        try {
            const AudioFile header(sound.file);
            scan.sounds.push_back(sound);
        } catch (const AudioFileError& error) {
            scan.refusals += pathToQt(sound.belowSource) + ": " + error.what();
        }
    }
    return scan;
}

QString nameForTakes(const std::vector<FoundSound>& sounds) {
    static const QRegularExpression looseEnd("[ _.#(-]+$");
    const QString first = asCueName(sounds.front().file.stem());
    QString name = first;
    if (sounds.size() > 1) {
        const QString unnumbered = withoutTakeNumber(first);
        name = unnumbered;
        for (const FoundSound& sound : sounds) {
            const QString stem = asCueName(sound.file.stem());
            while (!stem.startsWith(name, Qt::CaseInsensitive)) name.chop(1);
        }
        // Only whole words make a name: "sword" and "shield" have nothing in common.
        while (!name.isEmpty() && name != unnumbered && name.back().isLetter() && first[name.size()].isLower())
            name.chop(1);
        name.remove(looseEnd);
        if (name.isEmpty()) name = unnumbered;
    }
    if (name.isEmpty()) name = folderNameOf(sounds.front()); // Takes called 1.wav, 2.wav...
    return name.isEmpty() ? QStringLiteral("sound") : name;
}

std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes) {
    std::vector<std::vector<FoundSound>> sets;
    std::map<std::pair<fs::path::string_type, QString>, std::size_t> placeOfSet;
    for (const FoundSound& sound : sounds) {
        const QString key =
            groupsTakes ? withoutTakeNumber(asCueName(sound.file.stem())).toCaseFolded() : pathToQt(sound.file);
        const auto [place, isNew] = placeOfSet.try_emplace({sound.file.parent_path().native(), key}, sets.size());
        if (isNew) sets.emplace_back();
        sets[place->second].push_back(sound);
    }
    std::vector<ProposedCue> cues;
    for (const std::vector<FoundSound>& set : sets) {
        // More than a cue can hold are numbered lines, not takes of one sound.
        if (set.size() <= limits::clipsPerCue)
            cues.push_back({nameForTakes(set), set});
        else
            for (const FoundSound& sound : set) cues.push_back({nameForTakes({sound}), {sound}});
    }
    makeNamesDistinct(cues);
    return cues;
}

} // namespace cuestack
