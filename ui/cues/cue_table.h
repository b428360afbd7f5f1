#pragma once

#include "models/tables/cue_table_model.h"
#include "ui/widgets/number_drag.h"

#include <QTableView>

class QMenu;

namespace cuestack {

class ColumnChooser;
class RowSelection;

/// The cues as rows, with their settings editable in place. Its selected rows are the workspace's selected cues.
class CueTable final : public QTableView {
    Q_OBJECT

public:
    explicit CueTable(Workspace& workspace);

    CueTableModel& cues() { return model_; }
    QMenu* columnMenu() const;
    void editName();

    void keyboardSearch(const QString& /*search*/) override {} // Letters are commands; the filter does this job.

signals:
    /// The designer moved to this one cue, by mouse or key.
    void picked(cuestack::CueId cue);
    void playRequested(cuestack::CueId cue);

protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index, const QEvent* event) const override;
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void suitColumns();
    void addResetCommand();
    void publishSelection();
    void showSelection(bool dropsHidden);
    std::vector<CueId> selectedCues() const;
    bool startsTyping(const QEvent& key) const;
    Value valueAt(const QModelIndex& index) const;
    void openCell(const QModelIndex& index);
    void chooseName(const QModelIndex& index);
    void dragCues();

    Workspace& workspace_;
    CueTableModel model_;
    RowSelection* rows_ = nullptr;
    ColumnChooser* columns_ = nullptr;
    bool isSyncing_ = false;
    int cursorColumn_ = cueColumnIndex("name");
    QPersistentModelIndex pressed_;
    QPoint pressedAt_;
    bool keepsSelection_ = false;
    bool isToggling_ = false;
    std::optional<NumberDrag> numberDrag_;
};

} // namespace cuestack
