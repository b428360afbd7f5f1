#include "models/import/sounds/sound_store.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/file_transaction.h"
#include "models/files/import_memory.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace cuestack {
namespace {

class SoundStore {
public:
    SoundStore(const std::filesystem::path& projectFolder, const Progress& progress)
        : folder_(projectFolder), transaction_(projectFolder, progress) {}

    void store(const FoundSound& sound, const Progress& progress, StoredSounds& stored) {
        std::filesystem::path content = sound.file;
        std::filesystem::path below = sound.belowSource;
        if (sound.convert) {
            if (!scratch_.isValid()) throw FileError("write in", pathFromQt(QDir::tempPath()), scratch_.errorString());
            content = pathFromQt(scratch_.filePath("converted.wav"));
            below.replace_extension(".wav");
            try {
                for (std::string& warning : sound.convert(content, progress))
                    stored.notes.push_back(
                        {.severity = Severity::Warning, .file = pathToUtf8(sound.file), .message = std::move(warning)});
            } catch (const std::runtime_error& error) {
                stored.notes.push_back({.file = pathToUtf8(sound.file), .place = sound.part, .message = error.what()});
                return;
            }
        }
        const std::string digest = shortDigestOfFile(content);
        if (digest.empty()) {
            stored.notes.push_back({.file = pathToUtf8(sound.file), .message = "it can no longer be read"});
            return;
        }
        const std::filesystem::path target = freePlace(below, digest);
        if (!QFileInfo::exists(pathToQt(target))) transaction_.copy(content, stored.filesMade.emplace_back(target));
        stored.byIdentity[sound.identity()] = {target, sound.convert ? sound.digest : digest};
    }

    void commit() { transaction_.commit(); }

private:
    std::filesystem::path freePlace(const std::filesystem::path& below, const std::string& digest) {
        const std::filesystem::path wanted = (*below.begin() == "audio" ? folder_ : folder_ / "audio") / below;
        const auto withStem = [&](const std::string& stem) {
            return wanted.parent_path() / pathFromUtf8(stem + pathToUtf8(wanted.extension()));
        };
        std::filesystem::path target = withStem(freeName(pathToUtf8(wanted.stem()), [&](const std::string& stem) {
            const QString path = pathToQt(withStem(stem));
            return claimed_.contains(path.toCaseFolded()) ||
                   (QFileInfo::exists(path) && shortDigestOfFile(withStem(stem)) != digest);
        }));
        claimed_.insert(pathToQt(target).toCaseFolded());
        return target;
    }

    std::filesystem::path folder_;
    FileTransaction transaction_;
    QTemporaryDir scratch_;
    std::set<QString> claimed_;
};

} // namespace

bool liesOutside(const FoundSound& sound, const std::filesystem::path& projectFolder) {
    const std::filesystem::path from = sound.file.lexically_relative(projectFolder);
    return from.empty() || *from.begin() == "..";
}

void StoredSounds::removeFilesMade() const {
    for (const std::filesystem::path& file : filesMade) QFile::remove(pathToQt(file));
}

std::optional<StoredSounds> storeSounds(const std::vector<FoundSound>& sounds,
                                        const std::filesystem::path& projectFolder, bool copies,
                                        const Progress& progress) {
    StoredSounds stored;
    std::optional<SoundStore> store;
    std::set<std::string> met;
    for (qint64 done = 0; done < std::ssize(sounds); ++done) {
        if (!progress.report(done, std::ssize(sounds))) return std::nullopt;
        const FoundSound& sound = sounds[static_cast<std::size_t>(done)];
        if (!met.insert(sound.identity()).second) continue;
        if (sound.convert || sound.isAlwaysCopied || (copies && liesOutside(sound, projectFolder)))
            (store ? *store : store.emplace(projectFolder, progress)).store(sound, progress, stored);
        else
            stored.byIdentity[sound.identity()] = {sound.file, {}};
    }
    if (progress.isCancelled()) return std::nullopt;
    if (store) store->commit();
    return stored;
}

} // namespace cuestack
