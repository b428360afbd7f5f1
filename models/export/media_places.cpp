#include "models/export/media_places.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/export/outside_paths.h"
#include "models/files/file_transaction.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

QString portableName(QString name) {
    static const QRegularExpression forbidden(R"([<>:"\\|?*\x00-\x1f]|[. ]$)");
    static const QRegularExpression windowsDevice(R"(^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$))",
                                                  QRegularExpression::CaseInsensitiveOption);
    // It would be taken for another file's temporary, and removed.
    if (name.endsWith(temporarySuffix, Qt::CaseInsensitive)) name += '_';
    return name.replace(forbidden, "_").replace(windowsDevice, R"(\1_)");
}

struct Sound {
    bool movesAway = false; ///< First, so that the sounds that can keep their own path choose before the others.
    std::string wantedPath;
    fs::path written; ///< For a sound from outside. It orders namesakes the same wherever the project lies.
    fs::path file;
    MediaForm form;

    bool operator<(const Sound& other) const {
        return std::tie(movesAway, wantedPath, written, file, form) <
               std::tie(other.movesAway, other.wantedPath, other.written, other.file, other.form);
    }
};

Sound soundAt(const std::string& written, const fs::path& projectFolder) {
    const std::string wanted = publicPathOf(written, projectFolder);
    const fs::path path = pathFromUtf8(written).lexically_normal();
    // Through a link, two paths that look alike can be two files.
    const fs::path file = fs::weakly_canonical(storedPath(projectFolder / pathFromUtf8(written)));
    if ((projectFolder / path).lexically_normal() != (projectFolder / pathFromUtf8(wanted)).lexically_normal())
        return {true, wanted, path, file};
    const QStringList names = toQt(wanted).split('/');
    const bool renamed = std::ranges::any_of(names, [](const QString& name) { return portableName(name) != name; });
    return {renamed, wanted, {}, file};
}

} // namespace

QString caselessKey(const QString& path) {
    return path.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString PlaceTree::add(const QString& wantedPath) {
    const QStringList names = wantedPath.split('/', Qt::SkipEmptyParts);
    QString path = root_;
    for (qsizetype index = 0; index < names.size(); ++index)
        path = claim(path, portableName(names[index]), index + 1 < names.size());
    return path;
}

QString PlaceTree::claim(const QString& parent, const QString& name, bool isFolder) {
    const qsizetype extension = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.size();
    for (int copy = 1;; ++copy) {
        const QString path =
            parent + '/' + (copy == 1 ? name : QString(name).insert(extension, QString("~%1").arg(copy)));
        const auto [entry, isNew] = entries_.try_emplace(caselessKey(path), Entry{path, isFolder});
        if (isNew || (isFolder && entry->second.isFolder)) return entry->second.path;
    }
}

std::map<MediaUse, std::string> placeMedia(const std::set<MediaUse>& uses, const fs::path& projectFolder) {
    std::map<Sound, std::vector<MediaUse>> spellings;
    for (const MediaUse& use : uses) {
        Sound sound = soundAt(use.path, projectFolder);
        if (use.form.encoding != BankEncoding::Copy)
            sound = {true, std::string(withoutAudioExtension(sound.wantedPath)) + use.form.extension(), sound.written,
                     sound.file, use.form};
        spellings[sound].push_back(use);
    }
    PlaceTree tree("media");
    std::map<MediaUse, std::string> places;
    for (const auto& [sound, written] : spellings) {
        const std::string place = tree.add(toQt(sound.wantedPath)).toStdString();
        for (const MediaUse& use : written) places[use] = place;
    }
    return places;
}

} // namespace cuestack
