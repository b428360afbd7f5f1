#pragma once

#include "models/workspace/trials.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace cuestack {

/// Where the designer types what a game would send, or pastes its log, to see what wins and hear it.
class TrialBox final : public QWidget {
    Q_OBJECT

public:
    explicit TrialBox(Workspace& workspace);

signals:
    /// What was just typed, chosen or played is won by this trigger, or by none.
    void won(std::optional<cuestack::TriggerId> trigger);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeLog();
    void takeLog(const QString& text);
    void showVerdict(const QString& text, bool pointsAtWinner);
    void play(const QString& text);
    void playNextMatch();

    Workspace& workspace_;
    Trials* trials_;
    QLineEdit* typed_;
    QLabel* verdict_;
    QTableView* rows_;
    QWidget* log_;
    QString judged_;
    QTimer pace_;
    int nextRow_ = 0;
    bool isKindChosen_ = false; ///< By the designer, in this project.
};

} // namespace cuestack
