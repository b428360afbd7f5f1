#include "models/document/disk_watcher.h"

#include "engine/base/text.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/references.h"
#include "models/files/file_poller.h"

namespace cuestack {

class DiskWatcher::Polls {
public:
    struct News {
        bool hasProjectChanged = false;
        std::vector<std::filesystem::path> sounds;
    };

    explicit Polls(const std::filesystem::path& folder) : folder_(folder), sounds_(folder), soundFolders_(folder) {}

    /// The files may have changed since they were read, so each has its content checked once.
    void expect(const StoredProject& stored) {
        digests_ = stored.files();
        projectFiles_ = FilePoller(folder_);
        for (const auto& [path, digest] : digests_) {
            projectFiles_.add(path);
            projectFiles_.checked(path);
        }
        scenarioFolder_ = stored.content().catalog.scenarioFolder + '/';
        projectFiles_.add(scenarioFolder_);
        projectFiles_.checked(scenarioFolder_);
        hasNewScenarios_ = [stored] { return !stored.newScenariosOnDisk().empty(); };
    }

    void follow(const Catalog& catalog) {
        catalog.cues.forEachChange(followed_.cues,
                                   [&](CueId, const Cue* old, const Cue* cue) { replace(filesOf(old), filesOf(cue)); });
        // Any target may be a file, now or later.
        catalog.stacks.forEachChange(followed_.stacks, [&](StackId, const Stack* old, const Stack* stack) {
            replace(targetsOf(old), targetsOf(stack));
        });
        bool haveRulesChanged = false;
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if constexpr (!std::is_same_v<Record, Cue> && !std::is_same_v<Record, Stack>)
                haveRulesChanged = haveRulesChanged || (namesSounds(kindOf<Record>) &&
                                                        tableOf<Record>(catalog) != tableOf<Record>(followed_));
        });
        if (haveRulesChanged) replace(targetsOfRules(followed_), targetsOfRules(catalog));
        followed_ = catalog;
    }

    News look(const std::vector<std::string>& favoured, bool sweeps) {
        const std::size_t share = sweeps ? SIZE_MAX : 256;
        projectFiles_.lookAtNext(share);
        soundFolders_.lookAtNext(share);
        for (const std::string& folder : soundFolders_.settled()) sounds_.lookInside(folder);
        sounds_.lookAtNext(share);
        for (const std::string& path : favoured) sounds_.lookAt(path);

        News news;
        for (const std::string& path : sounds_.settled())
            news.sounds.push_back((folder_ / pathFromUtf8(path)).lexically_normal());
        for (const std::string& path : projectFiles_.settled())
            differs_ =
                differs_ || (path == scenarioFolder_ ? hasNewScenarios_()
                                                     : digestOnDisk(folder_ / pathFromUtf8(path)) != digests_[path]);
        // A checkout writes one file after another, and is reported once.
        news.hasProjectChanged = projectFiles_.isAtRest() && std::exchange(differs_, false);
        return news;
    }

private:
    using Paths = std::vector<std::string>;

    static Paths filesOf(const Cue* cue) {
        Paths files;
        if (cue) forEachClip(*cue, [&](const Clip& clip) { files.push_back(clip.file); });
        return files;
    }

    static Paths targetsOf(const Stack* stack) {
        Paths targets;
        if (stack) std::ranges::transform(stack->tracks, std::back_inserter(targets), &Track::target);
        return targets;
    }

    static Paths targetsOfRules(const Catalog& catalog) {
        Paths targets;
        forEachSoundUse(catalog, [&](const Use& use) {
            if (!std::holds_alternative<StackId>(use.user)) targets.push_back(use.name);
        });
        return targets;
    }

    static std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

    void replace(const Paths& old, const Paths& now) {
        if (old == now) return;
        for (const std::string& path : now) {
            soundFolders_.add(folderOf(path));
            sounds_.add(path);
        }
        for (const std::string& path : old) {
            soundFolders_.remove(folderOf(path));
            sounds_.remove(path);
        }
    }

    std::filesystem::path folder_;
    Catalog followed_;
    FileDigests digests_;
    std::string scenarioFolder_;
    std::function<bool()> hasNewScenarios_;
    FilePoller projectFiles_;
    FilePoller sounds_;
    FilePoller soundFolders_;
    bool differs_ = false;
};

DiskWatcher::DiskWatcher(const Document& document) : document_(document) {
    constexpr int tickMs = 400;
    timer_.setSingleShot(true);
    timer_.setInterval(tickMs);
    connect(&timer_, &QTimer::timeout, this, &DiskWatcher::tick);
    connect(&document, &Document::reset, this, &DiskWatcher::restart);
    connect(&document, &Document::storedChanged, this, &DiskWatcher::followSave);
    connect(&document, &Document::changed, this, [this] {
        if (polls_) jobs_.add([polls = polls_, now = document_.catalog()](const Job&) { polls->follow(now); });
    });
    if (document.isOpen()) restart();
}

void DiskWatcher::restart() {
    jobs_.cancelLatest();
    polls_ = freedInBackground(Polls(document_.folder()));
    jobs_.add([polls = polls_, now = document_.catalog()](const Job&) { polls->follow(now); });
    followSave();
    timer_.start();
}

void DiskWatcher::followSave() {
    jobs_.add([polls = polls_, stored = document_.stored()](const Job&) { polls->expect(stored); });
}

void DiskWatcher::tick() {
    jobs_.replace(
        [this, polls = polls_, favoured = favoured_, sweeps = std::exchange(wantsSweep_, false)](const Job& job) {
            job.deliver([this, news = polls->look(favoured, sweeps)] {
                // Time to settle is counted from the end of a look, however long it took.
                timer_.start();
                if (!news.sounds.empty()) emit soundsChanged(news.sounds);
                if (news.hasProjectChanged) emit projectChanged();
            });
        });
}

} // namespace cuestack
