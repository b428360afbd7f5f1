#pragma once

#include "models/tables/stack_rows.h"
#include "ui/widgets/edge_scroll.h"
#include "ui/widgets/number_drag.h"

#include <QTableView>

namespace cuestack {

/// A card of tracks for each stack. It is a table underneath, so only the rows in sight cost anything.
/// Its commands are in card_commands.cpp, its mouse handling in card_mouse.cpp and its selection in card_selection.cpp.
class StackCards : public QTableView {
    Q_OBJECT

public:
    explicit StackCards(Workspace& workspace, QWidget* parent = nullptr);

    StackRows& rows() const { return *rows_; }
    /// The selected stack, or the one whose track the selected cue was picked from.
    std::optional<StackId> currentStack() const { return currentStack_; }

    /// Adds one and opens its name for typing.
    void newStack();
    /// Enters what is being typed in a cell, if anything is.
    void finishTyping();

signals:
    void currentStackChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void commitData(QWidget* editor) override;
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    using Kind = StackRows::Kind;
    enum class Carried { Nothing, Tracks, Stack, Sounds };

    void fitColumns();
    void followSelection();
    void bringIntoView(StackId stack);
    std::optional<StackRows::Row> currentRow() const;
    void findCurrentStack();
    /// Makes the selected tracks' cues, or else the current row's stack, what the rest of the window is about.
    void publishSelection();
    void highlightRows(int first, std::size_t count = 1);
    /// Highlights and publishes them.
    void selectRows(int first, std::size_t count = 1);
    /// With no row highlighted, the track under the cursor.
    std::vector<TrackRef> selectedTracks() const;
    std::function<void()> commandFor(const QKeyEvent& key);
    bool startsNumberInCell(const QKeyEvent& key) const;

    /// Does what a click or Return means in this cell.
    void activate(const QModelIndex& index);
    void startTyping(const QModelIndex& index);
    void playOrStop(StackId stack);
    void makeCue(TrackRef track);
    void duplicateCurrent();
    void deleteCurrent();
    void nudgeCurrent(int step);
    void placeTracks(TrackRef to, bool copies);
    void placeStack(StackId stack, std::size_t before);
    /// With no place, they make a new stack.
    void addTargets(std::optional<TrackRef> at, const std::vector<std::string>& targets);
    void addCues(std::optional<TrackRef> at, const std::vector<CueId>& cues);
    /// With no sources, it asks for them.
    void addFiles(std::optional<TrackRef> at, const std::vector<std::filesystem::path>& sources);
    void chooseFiles(StackId stack);

    /// Nothing below the last card.
    std::optional<TrackRef> trackPlaceAt(int y) const;
    std::size_t stackPlaceAt(int y) const;
    void carry(Carried carried, QPoint pointer);
    void endDrag();
    void paintDropLine(QPainter& painter) const;

    Workspace& workspace_;
    StackRows* rows_;
    std::optional<StackId> currentStack_;
    bool isPublishing_ = false;
    QPersistentModelIndex hovered_;
    QPersistentModelIndex pressed_;
    QPoint pressedAt_;
    std::optional<NumberDrag> numberDrag_;
    Carried carried_ = Carried::Nothing;
    QPoint pointer_;
    EdgeScroll edgeScroll_;
};

} // namespace cuestack
