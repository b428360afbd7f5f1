#include "models/problems/sound_finder.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/files/project_path.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/files/project_files.h"
#include "models/problems/project_check.h"
#include "models/problems/similar_names.h"
#include "models/problems/sound_memory.h"

#include <QDir>

#include <unordered_set>

namespace cuestack {
namespace {

constexpr std::size_t mostCandidates = 8;

std::string lastPartOf(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

std::string bareNameOf(const std::string& path) {
    return std::string(withoutAudioExtension(lastPartOf(path)));
}

/// `grass/step.wav`: takes in different folders often share a name.
std::string lastTwoPartsOf(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? path : lastPartOf(path.substr(0, slash)) + path.substr(slash);
}

class SoundFinder {
public:
    SoundFinder(const Catalog& catalog, const std::filesystem::path& projectFile, const Progress& progress)
        : folder_(projectFile.parent_path()), memory_(projectFile), progress_(progress) {
        SoundSurvey survey;
        std::unordered_set<std::string> listed;
        for (const Problem& problem : checkSounds(catalog, NameIndex(catalog), projectFile, survey, {false}))
            if (namesMissingFile(problem) && listed.insert(problem.value).second) lost_.push_back({problem.value});
        for (const LostSound& sound : lost_)
            if (const std::optional<Fingerprint> known = memory_.recall(sound.path)) lostSizes_.insert(known->bytes);
        catalog.cues.forEach(
            [&](CueId, const Cue& cue) { forEachClip(cue, [&](const Clip& clip) { taken_.insert(clip.file); }); });
    }

    std::vector<LostSound> run(const QStringList& folders) {
        if (lost_.empty()) return {};
        for (const QString& folder : folders)
            if (!walk(pathToQt(seenFromFolder(pathFromQt(folder), folder_)))) return {};
        for (LostSound& sound : lost_) match(sound);
        doubtSharedNames();
        return guessByWords() ? std::move(lost_) : std::vector<LostSound>();
    }

private:
    struct File {
        std::string path;
        std::optional<Fingerprint> fingerprint; ///< Taken only where the size is that of a lost sound.
    };
    using Indexes = std::vector<std::size_t>;

    bool walk(const QDir& folder) {
        if (!walked_.insert(folder.canonicalPath()).second) return true;
        const auto kinds = QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot;
        for (const QFileInfo& entry : folder.entryInfoList(kinds, QDir::Name)) {
            if (progress_.isCancelled()) return false;
            const std::string name = entry.fileName().toStdString();
            if (name.starts_with('.')) continue;
            if (entry.isDir()) {
                // An export holds copies of the same sounds, which its next run may delete.
                const QDir inner(entry.filePath());
                if (!(inner.exists("catalog.json") && inner.exists("cues.h")) && !walk(inner)) return false;
            } else if (withoutAudioExtension(name) != name) {
                add(entry);
            }
        }
        return true;
    }

    void add(const QFileInfo& entry) {
        const std::filesystem::path absolute = pathFromQt(entry.absoluteFilePath());
        File file{pathInProject(absolute, folder_)};
        if (lostSizes_.contains(entry.size())) file.fingerprint = fingerprintOf(absolute);
        const auto enter = [&](Indexes& indexes) {
            if (indexes.size() < mostCandidates) indexes.push_back(files_.size());
        };
        if (file.fingerprint) enter(byContent_[*file.fingerprint]);
        enter(byFolderAndName_[matchKey(lastTwoPartsOf(file.path))]);
        enter(byName_[matchKey(lastPartOf(file.path))]);
        enter(byBareName_[matchKey(bareNameOf(file.path))]);
        files_.push_back(std::move(file));
    }

    void offer(LostSound& sound, const Indexes& indexes, Evidence evidence) const {
        for (const std::size_t index : indexes)
            if (sound.candidates.size() < mostCandidates &&
                std::ranges::find(sound.candidates, files_[index].path, &Candidate::path) == sound.candidates.end())
                sound.candidates.push_back({files_[index].path, evidence});
    }

    void match(LostSound& sound) {
        const Indexes& sameName = byName_[matchKey(lastPartOf(sound.path))];
        const Indexes& sameFolder = byFolderAndName_[matchKey(lastTwoPartsOf(sound.path))];
        const Indexes& named = sameFolder.empty() ? sameName : sameFolder;
        const std::optional<Fingerprint> known = memory_.recall(sound.path);
        if (known) {
            Indexes namedAndSame = named;
            std::erase_if(namedAndSame, [&](std::size_t index) { return files_[index].fingerprint != known; });
            offer(sound, namedAndSame, Evidence::SameContent);
            offer(sound, byContent_[*known], Evidence::SameContent);
            sound.isSure = namedAndSame.size() == 1 || sound.candidates.size() == 1;
        } else {
            sound.isSure = named.size() == 1 && !taken_.contains(files_[named[0]].path);
        }
        for (const Indexes* indexes : {&named, &sameName})
            offer(sound, *indexes, known ? Evidence::SameNameOtherContent : Evidence::SameName);
        offer(sound, byBareName_[matchKey(bareNameOf(sound.path))], Evidence::OtherFormat);
    }

    /// One file cannot be two lost ones on the strength of its name.
    void doubtSharedNames() {
        std::unordered_map<std::string, int> claims;
        for (const LostSound& sound : lost_)
            if (sound.isSure) ++claims[sound.candidates[0].path];
        for (LostSound& sound : lost_) {
            if (!sound.isSure) continue;
            const Candidate& best = sound.candidates[0];
            sound.isSure = best.evidence == Evidence::SameContent || claims[best.path] == 1;
            if (sound.isSure) taken_.insert(best.path);
        }
    }

    bool guessByWords() {
        constexpr std::size_t comparisons = 1'000'000;
        if (std::ranges::none_of(lost_, [](const LostSound& sound) { return sound.candidates.empty(); })) return true;
        SimilarNames spare;
        for (std::size_t index = 0; index < files_.size(); ++index)
            if (!taken_.contains(files_[index].path)) spare.add(index, bareNameOf(files_[index].path));
        const std::size_t effort = std::max(mostCandidates, comparisons / lost_.size());
        qint64 done = 0;
        for (LostSound& sound : lost_) {
            if (!progress_.report(done++, std::ssize(lost_))) return false;
            if (sound.candidates.empty())
                offer(sound, spare.like(bareNameOf(sound.path), effort), Evidence::SimilarName);
        }
        return true;
    }

    std::filesystem::path folder_;
    SoundMemory memory_;
    const Progress& progress_;
    std::vector<LostSound> lost_;
    std::unordered_set<qint64> lostSizes_;
    std::unordered_set<std::string> taken_; ///< Files that already stand for some sound.
    std::set<QString> walked_;
    std::vector<File> files_;
    std::map<Fingerprint, Indexes> byContent_;
    std::unordered_map<std::string, Indexes> byFolderAndName_;
    std::unordered_map<std::string, Indexes> byName_;
    std::unordered_map<std::string, Indexes> byBareName_;
};

} // namespace

std::vector<LostSound> findLostSounds(const Catalog& catalog, const std::filesystem::path& projectFile,
                                      const QStringList& folders, const Progress& progress) {
    return SoundFinder(catalog, projectFile, progress).run(folders);
}

} // namespace cuestack
