#include "models/intake/sound_scan.h"

#include "engine/catalog/limits.h"
#include "engine/catalog/text.h"
#include "engine/media/audio_file.h"
#include "models/edits/field_edits.h"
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

QString withoutTakeNumber(const QString& stem) {
    static const QRegularExpression take(R"([ _.#-]*(\([0-9]+\)|[0-9]+)$)");
    return QString(stem).remove(take);
}

QString stemOf(const FoundSound& sound) {
    return pathToQt(sound.file.stem()).simplified();
}

QString folderNameOf(const ProposedCue& cue) {
    return pathToQt(cue.sounds.front().file.parent_path().filename()).simplified();
}

void makeNamesDistinct(std::vector<ProposedCue>& cues) {
    std::map<std::string, std::set<fs::path>> folders;
    for (const ProposedCue& cue : cues)
        folders[foldCase(cue.name.toStdString())].insert(cue.sounds.front().file.parent_path());
    std::set<std::string> taken;
    for (ProposedCue& cue : cues) {
        if (folders[foldCase(cue.name.toStdString())].size() > 1) cue.name = folderNameOf(cue) + '_' + cue.name;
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
            if (const QFileInfo file = entry.nextFileInfo(); looksLikeAudio(file)) add(file, base);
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

std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes) {
    std::vector<ProposedCue> cues;
    std::map<std::pair<fs::path, QString>, std::size_t> groups;
    for (const FoundSound& sound : sounds) {
        const QString key = groupsTakes ? withoutTakeNumber(stemOf(sound)).toCaseFolded() : pathToQt(sound.file);
        const auto [group, isNew] = groups.try_emplace({sound.file.parent_path(), key}, cues.size());
        if (isNew) cues.emplace_back();
        cues[group->second].sounds.push_back(sound);
    }
    for (ProposedCue& cue : cues) {
        const QString stem = stemOf(cue.sounds.front());
        cue.name = cue.sounds.size() > 1 ? withoutTakeNumber(stem) : stem;
        if (cue.name.isEmpty()) cue.name = folderNameOf(cue); // Takes called 1.wav, 2.wav...
    }
    makeNamesDistinct(cues);
    return cues;
}

} // namespace cuestack
