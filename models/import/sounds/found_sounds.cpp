#include "models/import/sounds/found_sounds.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/import/sounds/take_sets.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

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

/// The first take of a set may have made the cue that has its name. Otherwise such names are the cues' own.
bool namesOtherCues(const std::vector<FoundSound>& sounds, const TakeSet& set, const CueFinder& findCue) {
    std::set<CueId> cues;
    for (const std::size_t index : set.sounds) {
        const FoundSound& sound = sounds[index];
        const std::optional<CueId> cue = findCue ? findCue(sound.name()) : std::nullopt;
        if (!cue || namesMatch(sound.name().toStdString(), set.name.toStdString())) continue;
        if (std::ranges::none_of(sound.knownIn, [&](const auto& known) { return known.second.cue == *cue; }))
            return true;
        cues.insert(*cue);
    }
    return cues.size() > 1;
}

} // namespace

QString FoundSound::name() const {
    // Takes may have come from systems that store an accent in different ways.
    return toQt(
        composed((ownName.isEmpty() ? asCueName(hasNamesake ? file.filename() : file.stem()) : ownName).toStdString()));
}

std::string FoundSound::identity() const {
    return pathToUtf8(file) + '\n' + part;
}

QString asCueName(const fs::path& part) {
    QString name = pathToQt(part);
    std::ranges::replace_if(
        name, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    return name.simplified();
}

QString commonNameOf(const QStringList& names) {
    static const QRegularExpression looseEnd("[ _.#(-]+$");
    const QString& first = names.front();
    QString uncounted = withoutCounter(first);
    const auto isTakeOfIt = [&](const QString& other) {
        return withoutCounter(other).compare(uncounted, Qt::CaseInsensitive) == 0;
    };
    if (std::ranges::all_of(names, isTakeOfIt)) return uncounted;
    QString name = first;
    for (const QString& other : names)
        while (!other.startsWith(name, Qt::CaseInsensitive)) name.chop(1);
    // Only whole words make a name: "sword" and "shield" have nothing in common.
    const auto goesOn = [&](QChar next) {
        return next.isLower() ? name.back().isLetter() : next.isDigit() && name.back().isDigit();
    };
    while (!name.isEmpty() && name != first && goesOn(first[name.size()])) name.chop(1);
    return name.remove(looseEnd);
}

QString nameForTakes(const std::vector<FoundSound>& sounds) {
    QStringList names;
    for (const FoundSound& sound : sounds) names += sound.name();
    QString name = names.size() == 1 ? names.front() : commonNameOf(names);
    if (name.isEmpty()) name = withoutCounter(names.front());
    if (name.isEmpty()) name = folderNameOf(sounds.front()); // Takes called 1.wav, 2.wav...
    return name.isEmpty() ? QStringLiteral("sound") : name;
}

std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes,
                                     const CueFinder& findCue) {
    std::map<std::size_t, ProposedCue> byFirstSound;
    std::vector<bool> isGrouped(sounds.size());
    for (const TakeSet& set : groupsTakes ? findTakeSets(sounds, findCue) : std::vector<TakeSet>()) {
        if (namesOtherCues(sounds, set, findCue)) continue;
        ProposedCue& cue = byFirstSound[std::ranges::min(set.sounds)];
        for (const std::size_t index : set.sounds) {
            cue.sounds.push_back(sounds[index]);
            isGrouped[index] = true;
        }
        cue.name = set.name.isEmpty() ? nameForTakes(cue.sounds) : set.name;
    }
    for (std::size_t index = 0; index < sounds.size(); ++index)
        if (!isGrouped[index]) byFirstSound[index] = {nameForTakes({sounds[index]}), {sounds[index]}};
    std::vector<ProposedCue> cues;
    cues.reserve(byFirstSound.size());
    for (auto& [first, cue] : byFirstSound) cues.push_back(std::move(cue));
    makeNamesDistinct(cues);
    return cues;
}

} // namespace cuestack
