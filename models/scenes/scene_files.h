#pragma once

#include "models/document/document.h"

#include <QFileSystemWatcher>

namespace cuestack {

/// The scenario files in the folder `scenarios` beside the project, and the one that is chosen. An edit is written at
/// once, and is a step on the project's undo stack.
class SceneFiles : public QObject {
    Q_OBJECT

public:
    explicit SceneFiles(Document& document);

    /// Without `.json`, sorted.
    const QStringList& names() const { return names_; }
    std::filesystem::path fileOf(const QString& name) const;

    /// Empty when there is none.
    const QString& chosen() const { return chosen_; }
    void choose(const QString& name);
    /// The chosen file's content. Null while it cannot be read as an object.
    const Json* json() const { return json_ ? &*json_ : nullptr; }
    /// What reading it met.
    const Problems& readProblems() const { return readProblems_; }

    // These act on the chosen file. A refusal is told through the document, and gives false.
    /// `change` may throw `EditRefused`.
    bool edit(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture = Gesture::None);
    bool rename(const QString& name);
    bool remove();

    enum class Undo { Possible, NotNow };
    /// Under this name or the first free one like it, and chooses it.
    bool add(const QString& name, const Json& scenario, Undo undo = Undo::Possible);

signals:
    /// The list, the choice or a file's content.
    void changed();

private:
    friend class SceneRevision;
    /// By name. Nothing stands for no file.
    using Texts = std::map<QString, std::optional<std::string>>;

    bool commit(const QString& undoText, const Texts& before, const Texts& after, Gesture gesture = Gesture::None);
    bool replace(const Texts& expected, const Texts& next);
    std::optional<std::string> textOnDisk(const QString& name) const;
    /// Of the chosen file, as `NAME.json.bak`.
    bool keepCopy();
    void look();

    Document& document_;
    QFileSystemWatcher watcher_;
    QStringList names_;
    QString chosen_;
    std::optional<std::string> text_;
    std::optional<Json> json_;
    bool hasComments_ = false;
    Problems readProblems_;
};

} // namespace cuestack
