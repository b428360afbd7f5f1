#pragma once

#include "models/document/document.h"
#include "models/document/scene_texts.h"

namespace cuestack {

/// Keeps the names in the scene files in step with the project's. An undo is followed like any other rename, and a
/// rename that is never saved is taken back when the project is left. The document must outlive it.
class SceneFollower final : public QObject {
    Q_OBJECT

public:
    SceneFollower(Document& document, QObject* parent);
    ~SceneFollower() override;

signals:
    /// It has written to the open project's scenes.
    void followed();

private:
    struct Rename {
        Catalog before;
        Catalog after;
    };

    void follow(const Catalog& before);
    void takeBackUnsaved(bool isClosing);
    /// `change` gives a scene's new text from its name and its text.
    void rewrite(const std::filesystem::path& folder,
                 const std::function<std::string(const QString&, const std::string&)>& change);

    Document& document_;
    /// Since the last save, in order. Each is taken back by itself: across several edits a record cannot be recognised.
    std::vector<Rename> unsaved_;
    std::filesystem::path renamedFile_; ///< The project that they were made in.
    /// Renaming back does not always give the same text, as when a name was typed in another letter case, and an undo
    /// must. By the scene's name, its text, and what renaming back makes of that.
    std::map<std::tuple<QString, std::string, std::string>, std::string> originals_;
};

} // namespace cuestack
