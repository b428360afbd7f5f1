#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace cuestack {

class RuleView;

/// Adds, renames, moves and removes the labels of the selected parameter.
class LabelEditor final : public QWidget {
    Q_OBJECT

public:
    explicit LabelEditor(Workspace& workspace);

    void showList(const Parameter& parameter);

private:
    void add();
    void shift(int places);
    void remove();
    void enableButtons();

    Workspace& workspace_;
    RuleView* view_;
    QLineEdit* typed_;
    QToolButton* up_;
    QToolButton* down_;
    QToolButton* remove_;
};

} // namespace cuestack
