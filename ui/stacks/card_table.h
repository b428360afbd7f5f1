#pragma once

#include "models/tables/stack_rows.h"

#include <QTableView>

namespace cuestack {

/// The table underneath the cards, so that only the rows in sight cost anything. It keeps its own selection and the
/// window's in step.
class CardTable : public QTableView {
    Q_OBJECT

public:
    using Kind = StackRows::Kind;

    CardTable(Workspace& workspace, QWidget* parent);

    StackRows& rows() const { return *rows_; }
    /// The selected stack, or the one whose track the selected cue was picked from.
    std::optional<StackId> currentStack() const { return currentStack_; }
    std::optional<StackRows::Row> currentRow() const;
    /// With no row highlighted, the track under the cursor.
    std::vector<TrackRef> selectedTracks() const;

    void bringIntoView(StackId stack);
    void highlightRows(int first, std::size_t count = 1);
    /// Makes the selected tracks' cues, or else the current row's stack, what the rest of the window is about.
    void publishSelection();
    /// Highlights and publishes them.
    void selectRows(int first, std::size_t count = 1);

    void startTyping(const QModelIndex& index);
    /// Enters what is being typed in a cell, if anything is.
    void finishTyping();

signals:
    void currentStackChanged();

protected:
    bool event(QEvent* event) override;
    void commitData(QWidget* editor) override;
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

    Workspace& workspace_;
    StackRows* rows_;

private:
    void fitColumns();
    void followSelection();
    void findCurrentStack();

    std::optional<StackId> currentStack_;
    bool isPublishing_ = false;
};

} // namespace cuestack
