#pragma once

#include "models/problems/problem_fixes.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;
class QToolButton;

namespace cuestack {

class FindingButtons;
class ProblemListModel;

/// The project's problems, with buttons for the fixes that the selected ones have.
class ProblemsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Goes to the place of the next problem, and from the last to the first.
    void showNext();
    /// Looks for every missing file, and opens the dialog that relinks them.
    void relinkMissing();

private:
    QLayout* makeBar();
    void follow();
    void list(std::shared_ptr<const Problems> problems);
    void dismissSelected();
    void convertSelected();
    void showSummary();
    void offerFixes();
    void goTo(const QModelIndex& index);
    void fixSelected(Fix fix);
    void copySelected() const;
    std::vector<const Problem*> selected() const;
    std::vector<const AudioFinding*> selectedFindings() const;

    Workspace& workspace_;
    ProblemListModel* model_;
    QTableView* table_;
    QLabel* summary_;
    QLineEdit* filter_;
    QComboBox* grouping_;
    QToolButton* showsDismissed_;
    QToolButton* dismiss_;
    QToolButton* convert_;
    QToolButton* relink_;
    FindingButtons* findingButtons_;
    std::map<Fix, QToolButton*> fixButtons_;
    /// The problem that was shown has gone, and the current row already holds the next.
    bool hasMovedOn_ = false;
};

} // namespace cuestack
