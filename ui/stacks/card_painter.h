#pragma once

#include "models/tables/stack_rows.h"

class QPainter;
class QTableView;

namespace cuestack {

inline constexpr int cardRowHeight = 26;
/// Taken from the bottom of each card's last row, so that all rows are one height and any can be found at once.
inline constexpr int cardGap = 6;

/// Where a cell's text or editor goes.
QRect cellContent(const QRect& cell, StackRows::Kind kind, int column);

/// Paints the rows that a view shows as cards.
class CardPainter {
public:
    CardPainter(const QTableView& view, const StackRows& rows, Workspace& workspace, QPainter& painter)
        : view_(view), rows_(rows), workspace_(workspace), painter_(painter) {}

    void paint(const QModelIndex& hovered, std::optional<StackId> current);

private:
    void paintCard(StackId stack, bool isCurrent);
    void paintRow(int row, const QModelIndex& hovered);
    void paintCell(const QModelIndex& index, bool isHovered);
    void paintGrip(QPoint centre);
    void paintSound(TrackRef track, const QRect& area);
    void fillRounded(const QRectF& rect, const QBrush& fill, const QPen& outline, double radius);

    const QTableView& view_;
    const StackRows& rows_;
    Workspace& workspace_;
    QPainter& painter_;
};

} // namespace cuestack
