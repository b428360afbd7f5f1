#pragma once

#include "models/document/document.h"

namespace cuestack {

/// The document's scenarios, and the one that is chosen.
class ScenarioFiles : public QObject {
    Q_OBJECT

public:
    explicit ScenarioFiles(Document& document);

    /// Without `.json`, sorted.
    const QStringList& names() const { return names_; }

    /// Empty when there is none.
    const QString& chosen() const { return chosen_; }
    void choose(const QString& name);
    /// The chosen scenario. Null while it cannot be read as an object.
    const Json* json() const { return json_ ? &*json_ : nullptr; }
    /// What reading it met.
    const Problems& readProblems() const { return readProblems_; }

    // These act on the chosen scenario. A refusal is told through the document, and gives false.
    /// `change` may throw `EditRefused`.
    bool edit(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture = Gesture::None);
    bool rename(const QString& name);
    bool remove();

    /// Under this name or the first free one like it, and chooses it.
    bool add(const QString& name, const Json& scenario);

signals:
    /// The list, the choice or a scenario's content.
    void changed();

private:
    void follow(const Scenarios& before);
    /// Returns whether anything is new.
    bool look();

    Document& document_;
    QStringList names_;
    QString chosen_;
    std::optional<QByteArray> text_;
    std::optional<Json> json_;
    Problems readProblems_;
};

/// One of `scenarios`, or else of those whose files could not be read, with why.
std::optional<Json> readScenario(const QString& name, const Scenarios& scenarios,
                                 const QMap<QString, QString>& unreadable, Problems& problems);

} // namespace cuestack
