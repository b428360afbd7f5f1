#pragma once

#include "models/workspace/workspace.h"

#include <QAbstractTableModel>

namespace cuestack {

/// What a game might send, as the designer types it, with what the project would answer. Its rows are a pasted log.
class Trials final : public QAbstractTableModel {
    Q_OBJECT

public:
    /// A message is its text, an event is `name surface=grass`, and a line is `Its text | gender=female`.
    enum class Kind { Message, Event, Line };
    enum Columns { TextColumn, VerdictColumn, ColumnCount };
    static constexpr qsizetype mostRows = 100'000;

    struct Verdict {
        Subject winner; ///< A trigger, a cue, or nothing.
        QString sentence;
        bool isMistyped = false;
    };

    explicit Trials(Workspace& workspace, QObject* parent = nullptr);

    void setKind(Kind kind);
    Verdict judge(const QString& typed) const;
    /// Sends it to the engine, as the game would.
    void play(const QString& typed);

    /// A row for each line that is not blank. False, with nothing changed, when there are too many.
    bool setLog(const QString& text);
    const QString& textAt(int row) const { return lines_.at(row); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// The project or the kind changed, so any verdict may have.
    void verdictsChanged();

private:
    void announce();
    Verdict verdictOn(std::optional<TriggerId> id) const;

    Workspace& workspace_;
    Kind kind_ = Kind::Message;
    QStringList lines_;
    // Brought up to date only when something is tried.
    mutable TriggerIndex triggers_;
    mutable LineIndex lineIndex_;
};

} // namespace cuestack
