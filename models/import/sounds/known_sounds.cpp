#include "models/import/sounds/known_sounds.h"

#include "engine/base/stored_path.h"
#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "models/base/qt_text.h"
#include "models/files/import_memory.h"
#include "models/files/project_files.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/take_sets.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <set>
#include <unordered_map>

namespace cuestack {
namespace {

QString foldedStem(const QString& file) {
    return toQt(matchKey(QFileInfo(file).completeBaseName().toStdString()));
}

/// The stems that a copy's source may have, since a copy gets a number where its name was taken.
std::set<QString> stemsOfSourceOf(const QString& copy) {
    static const QRegularExpression number("_[1-9][0-9]*$");
    return {foldedStem(copy), foldedStem(copy).remove(number)};
}

void markImportedSounds(std::vector<FoundSound>& sounds, const Catalog& catalog,
                        const std::filesystem::path& projectFolder, const Progress& progress) {
    std::unordered_map<std::string, FoundSound*> byKey;
    for (FoundSound& sound : sounds) byKey[pathInProject(sound.file, projectFolder)] = &sound;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        const ImportMemory memory = importMemoryOf(cue);
        for (const PlacedSound& take : memory.takes) {
            const auto found = byKey.find(take.key);
            if (found == byKey.end() || progress.isCancelled()) continue;
            FoundSound& sound = *found->second;
            if (sound.digest.empty() && !take.digest.empty()) sound.digest = shortDigestOfFile(sound.file);
            KnownTake known{id};
            if (!partPlaying(cue, take.file))
                known.state = KnownTake::State::Removed;
            else if (!take.digest.empty() &&
                     (take.digest != sound.digest ||
                      !QFileInfo::exists(pathToQt(storedPath(projectFolder / pathFromUtf8(take.file))))))
                known.state = KnownTake::State::Changed;
            sound.knownIn[cue.bank] = known;
            if (const auto bank = catalog.find<Bank>(memory.bank)) sound.knownIn.emplace(*bank, known);
        }
    });
}

/// A take that was removed from one cue may have gone to another, or been relinked.
void markPlayers(FoundSound& sound, const std::map<BankId, CueId>& players) {
    for (const auto& [bank, cue] : players)
        if (KnownTake& known = sound.knownIn.try_emplace(bank, KnownTake{cue}).first->second;
            known.state == KnownTake::State::Removed)
            known = {cue};
}

/// `delivery_2` follows `delivery_1`, but `wood` does not follow `grass`, nor `level_2` `level_1`.
bool followsFolder(const std::filesystem::path& folder, const std::filesystem::path& older) {
    static const QRegularExpression dressing(
        R"((?:level|lvl|stage|world|zone|room|floor|mission|chapter|episode|scene)\W*\d+(*SKIP)(*FAIL)|)"
        R"([\W\d_]+|(?<![a-z])(?:v|rev|new|old|final|fix(?:es|ed)?|redo|retakes?)(?![a-z]))");
    const auto plain = [](const std::filesystem::path& path) {
        return pathToQt(path.filename()).toLower().replace('_', ' ').remove(dressing);
    };
    return plain(folder) == plain(older);
}

/// Every folder from the dropped one down counts, so that `elf/vo` does not follow `orc/vo`.
bool followsFolders(const FoundSound& sound, std::filesystem::path older) {
    std::filesystem::path folder = sound.file.parent_path();
    const auto depth = std::max<std::ptrdiff_t>(1, std::ranges::distance(sound.belowSource.parent_path()));
    for (std::ptrdiff_t level = 0; level < depth; ++level) {
        if (folder == older) return true;
        if (!followsFolder(folder, older)) return false;
        folder = folder.parent_path();
        older = older.parent_path();
    }
    return true;
}

/// A take that comes again from another place, or in another format, has only its name to be known by.
void markRedeliveries(std::vector<FoundSound>& sounds, const Catalog& catalog,
                      const std::filesystem::path& projectFolder) {
    std::multimap<QString, FoundSound*> unknown;
    std::set<std::string> keys;
    for (FoundSound& sound : sounds) {
        keys.insert(pathInProject(sound.file, projectFolder));
        if (sound.knownIn.empty() && !sound.hasNamesake) unknown.emplace(foldedStem(pathToQt(sound.file)), &sound);
    }
    std::map<FoundSound*, std::vector<std::pair<CueId, PlacedSound>>> candidates;
    if (!unknown.empty())
        catalog.cues.forEach([&](CueId id, const Cue& cue) {
            for (const PlacedSound& take : importMemoryOf(cue).takes) {
                const auto [first, last] = unknown.equal_range(foldedStem(toQt(take.key)));
                if (first == last || keys.contains(take.key)) continue;
                const std::filesystem::path older =
                    (projectFolder / pathFromUtf8(take.key)).lexically_normal().parent_path();
                std::vector<FoundSound*> heirs;
                for (auto entry = first; entry != last; ++entry) {
                    const std::filesystem::path folder = entry->second->file.parent_path();
                    const bool isSameLine = cue.text && !isLanguageFolder(folder) && !isLanguageFolder(older);
                    if (isSameLine || followsFolders(*entry->second, older)) heirs.push_back(entry->second);
                }
                if (heirs.size() == 1) candidates[heirs.front()].emplace_back(id, take);
            }
        });
    for (const auto& [sound, takes] : candidates) {
        if (takes.size() > 1) continue;
        const auto& [id, take] = takes.front();
        const Cue& cue = catalog.cues[id];
        if (sound->digest.empty()) sound->digest = shortDigestOfFile(sound->file);
        using enum KnownTake::State;
        const bool isPlayed = partPlaying(cue, take.file) != nullptr;
        sound->knownIn[cue.bank] = {id,
                                    !isPlayed                      ? Removed
                                    : take.digest == sound->digest ? Played
                                                                   : Changed,
                                    take.key};
    }
}

} // namespace

void markKnownSounds(std::vector<FoundSound>& sounds, const Catalog& catalog,
                     const std::filesystem::path& projectFolder, const Progress& progress) {
    markImportedSounds(sounds, catalog, projectFolder, progress);
    using Players = std::map<BankId, CueId>;
    std::map<QString, Players> played;
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        forEachClip(cue, [&](const Clip& clip) {
            played[pathToQt(storedPath(projectFolder / pathFromUtf8(clip.file)).lexically_normal())].emplace(cue.bank,
                                                                                                             id);
        });
    });
    std::set<QString> names;
    for (const FoundSound& sound : sounds) names.insert(foldedStem(pathToQt(sound.file)));

    // Only files that agree in name and size are read, and each of them once.
    struct Lookalikes {
        QStringList unread;
        std::map<std::string, Players> byDigest;
    };
    std::map<std::pair<QString, qint64>, Lookalikes> lookalikes;
    for (const auto& [file, players] : played) {
        if (progress.isCancelled()) return;
        for (const QString& name : stemsOfSourceOf(file))
            if (names.contains(name)) lookalikes[{name, QFileInfo(file).size()}].unread += file;
    }
    qint64 done = 0;
    for (FoundSound& sound : sounds) {
        if (!progress.report(done++, std::ssize(sounds))) return;
        const QString file = pathToQt(sound.file);
        if (const auto same = played.find(file); same != played.end()) {
            markPlayers(sound, same->second);
            // A clip that plays the very file gets its conversion instead.
            for (const auto& [bank, cue] : same->second)
                if (sound.convert) sound.knownIn[bank] = {cue, KnownTake::State::Changed};
            continue;
        }
        const auto alike = lookalikes.find({foldedStem(file), QFileInfo(file).size()});
        if (alike == lookalikes.end()) continue;
        for (const QString& other : std::exchange(alike->second.unread, {})) {
            if (!progress.report(done, std::ssize(sounds))) return;
            alike->second.byDigest[shortDigestOfFile(pathFromQt(other))].insert(played[other].begin(),
                                                                                played[other].end());
        }
        if (sound.digest.empty()) sound.digest = shortDigestOfFile(sound.file);
        if (!sound.digest.empty()) markPlayers(sound, alike->second.byDigest[sound.digest]);
    }
    markRedeliveries(sounds, catalog, projectFolder);
}

} // namespace cuestack
