#pragma once

#include "ui/stacks/card_commands.h"
#include "ui/stacks/card_drag.h"
#include "ui/widgets/number_drag.h"

namespace cuestack {

/// A card of tracks for each stack, with its keys and mouse.
class StackCards : public CardTable {
    Q_OBJECT

public:
    explicit StackCards(Workspace& workspace, QWidget* parent = nullptr);

    CardCommands& commands() { return commands_; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override { commands_.showMenu(*event); }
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
    using Carried = CardDrag::Carried;

    std::function<void()> commandFor(const QKeyEvent& key);
    bool startsNumberInCell(const QKeyEvent& key) const;
    void endDrag();

    CardCommands commands_;
    CardDrag drag_;
    QPersistentModelIndex hovered_;
    QPersistentModelIndex pressed_;
    QPoint pressedAt_;
    std::optional<NumberDrag> numberDrag_;
};

} // namespace cuestack
