#include "models/scenes/scene_follower.h"

#include "models/document/file_transaction.h"
#include "models/scenes/name_changes.h"

namespace cuestack {

SceneFollower::SceneFollower(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::changed, this, &SceneFollower::follow);
    connect(&document, &Document::aboutToReset, this, &SceneFollower::noteUnsaved);
    connect(&document, &Document::reset, this, [this] {
        takeBackUnsaved(unsaved_ && unsaved_->folder == document_.folder() ? &document_.catalog() : nullptr);
    });
}

SceneFollower::~SceneFollower() {
    noteUnsaved();
    takeBackUnsaved(nullptr);
}

void SceneFollower::follow(const Catalog& before) {
    if (!isAnythingRenamed(before, document_.catalog())) return;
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

void SceneFollower::noteUnsaved() {
    if (isAnythingRenamed(document_.savedCatalog(), document_.catalog()))
        unsaved_ = Unsaved{document_.folder(), document_.catalog(), document_.savedCatalog()};
}

void SceneFollower::takeBackUnsaved(const Catalog* opened) {
    if (const std::optional<Unsaved> left = std::exchange(unsaved_, std::nullopt)) {
        NameChanges back(left->edited, left->saved);
        const auto savedName = [&](std::string_view kind, const std::string& name) {
            const std::string saved = back.follow(kind, name);
            return saved != name && opened && hasName(*opened, kind, name) ? name : saved;
        };
        rewrite(left->folder, [&](const QString& scene, const std::string& text) {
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
