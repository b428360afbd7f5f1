#include "models/intake/found_sounds.h"

#include "engine/catalog/limits.h"
#include "engine/catalog/text.h"
#include "engine/catalog/unicode.h"
#include "models/edits/field_edits.h"
#include "models/qt_text.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

QString withoutTakeNumber(const QString& stem) {
    static const QRegularExpression take(
        R"((?:[ _.-]+(?:take|tk|var|v))?[ _.#-]*(?:\([0-9]+\)|[0-9]+|[0-9]{2,}[a-h])$)",
        QRegularExpression::CaseInsensitiveOption);
    return QString(stem).remove(take);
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
    for (ProposedCue& cue : cues) byName[matchKey(cue.name.toStdString())].push_back(&cue);
    for (const auto& [name, namesakes] : byName) prefixWithFolders(namesakes);
    std::set<std::string> taken;
    for (ProposedCue& cue : cues) {
        const std::string name =
            freeName(cue.name.toStdString(), [&](const std::string& n) { return taken.contains(matchKey(n)); });
        taken.insert(matchKey(name));
        cue.name = toQt(name);
    }
}

} // namespace

std::string FoundSound::identity() const {
    return pathToUtf8(file) + '\n' + part;
}

QString asCueName(const fs::path& part) {
    QString name = pathToQt(part);
    std::ranges::replace_if(
        name, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return name.simplified();
}

QString nameForTakes(const std::vector<FoundSound>& sounds) {
    static const QRegularExpression looseEnd("[ _.#(-]+$");
    // Takes may have come from systems that store an accent in different ways.
    const auto stemOf = [](const FoundSound& sound) {
        return toQt(composed(asCueName(sound.file.stem()).toStdString()));
    };
    const QString first = stemOf(sounds.front());
    QString name = first;
    if (sounds.size() > 1) {
        const QString unnumbered = withoutTakeNumber(first);
        name = unnumbered;
        for (const FoundSound& sound : sounds) {
            const QString stem = stemOf(sound);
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
        const QString key = groupsTakes ? toQt(matchKey(withoutTakeNumber(asCueName(sound.file.stem())).toStdString()))
                                        : pathToQt(sound.file);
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
