#pragma once

#include "models/tables/step_table.h"

#include <QWidget>

class QLabel;

namespace cuestack {

class RuleView;

/// One score's steps, with the buttons that add, remove and move them.
class StepsPage final : public QWidget {
    Q_OBJECT

public:
    explicit StepsPage(Workspace& workspace);

    void showScore(std::optional<ScoreId> score);

private:
    void insert(const QString& undoText, const std::vector<ScoreStep>& steps);
    void add(StepKind kind);
    void duplicate();
    void remove();
    void shift(int places);

    Workspace& workspace_;
    StepTable* steps_;
    RuleView* view_;
    QLabel* title_;
    std::optional<ScoreId> score_;
};

} // namespace cuestack
