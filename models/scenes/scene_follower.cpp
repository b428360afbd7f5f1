#include "models/scenes/scene_follower.h"

#include "models/document/file_transaction.h"
#include "models/scenes/name_changes.h"

#include <deque>

namespace cuestack {

SceneFollower::SceneFollower(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::changed, this, &SceneFollower::follow);
    connect(&document, &Document::saved, this, [this] { unsaved_.clear(); });
    connect(&document, &Document::reset, this, [this] { takeBackUnsaved(false); });
}

SceneFollower::~SceneFollower() {
    takeBackUnsaved(true);
}

void SceneFollower::follow(const Catalog& before) {
    if (!isAnythingRenamed(before, document_.catalog())) return;
    renamedFile_ = document_.savedFile();
    if (!unsaved_.empty() && unsaved_.back().before == document_.catalog() && unsaved_.back().after == before)
        unsaved_.pop_back();
    else
        unsaved_.push_back({before, document_.catalog()});
    // A project with no scenes pays nothing for these.
    std::optional<NameChanges> forth;
    std::optional<NameChanges> back;
    rewrite(document_.folder(), [&](const QString& scene, const std::string& text) {
        if (!forth) {
            forth.emplace(before, document_.catalog());
            back.emplace(document_.catalog(), before);
        }
        std::string next = withSceneNames(text, std::bind_front(&NameChanges::follow, &*forth));
        if (auto original = originals_.extract({scene, text, next})) next = std::move(original.mapped());
        if (const std::string undone = withSceneNames(next, std::bind_front(&NameChanges::follow, &*back));
            undone != text)
            originals_[{scene, next, undone}] = text;
        return next;
    });
    emit followed();
}

void SceneFollower::takeBackUnsaved(bool isClosing) {
    if (const std::vector<Rename> renames = std::exchange(unsaved_, {}); !renames.empty()) {
        const std::filesystem::path folder = renamedFile_.parent_path();
        std::deque<NameChanges> newestFirst;
        const auto savedName = [&](std::string_view kind, const std::string& name) {
            if (newestFirst.empty())
                for (const Rename& rename : renames) newestFirst.emplace_front(rename.after, rename.before);
            std::string saved = name;
            for (NameChanges& back : newestFirst) saved = back.follow(kind, saved);
            // The project that is open now may share the scenes and have the new name, as a copy beside the old does.
            const Catalog& opened = document_.catalog();
            const bool stays = saved != name && !isClosing && document_.folder() == folder &&
                               hasName(opened, kind, name) &&
                               (document_.savedFile() != renamedFile_ || !hasName(opened, kind, saved));
            return stays ? name : saved;
        };
        rewrite(folder, [&](const QString& scene, const std::string& text) {
            const std::string next = withSceneNames(text, savedName);
            const auto original = originals_.find({scene, text, next});
            return original == originals_.end() ? next : original->second;
        });
    }
    originals_.clear();
}

void SceneFollower::rewrite(const std::filesystem::path& folder,
                            const std::function<std::string(const QString&, const std::string&)>& change) {
    try {
        FileTransaction::finishInterrupted(sceneFolderOf(folder));
        std::optional<FileTransaction> transaction;
        for (const auto& [scene, text] : sceneTextsIn(folder)) {
            const std::string next = change(scene, text);
            if (next == text) continue;
            if (!transaction) transaction.emplace(sceneFolderOf(folder));
            transaction->write(throughLinks(sceneFileOf(folder, scene)), next);
        }
        if (transaction) transaction->commit();
    } catch (const FileError& error) {
        // Queued, so that the edit does not wipe the message.
        const QString why = tr("The scenes could not follow a rename: %1.").arg(error.what());
        QMetaObject::invokeMethod(
            this, [this, why] { emit document_.refused(why); }, Qt::QueuedConnection);
    }
}

} // namespace cuestack
