#pragma once

#include "models/workspace/part_trail.h"
#include "ui/parts/row_painter.h"
#include "ui/widgets/edge_scroll.h"

#include <QAbstractScrollArea>

namespace cuestack {

class RowControls;

/// A row for each part of what is open, beside the lane that its mode asks for. Only the rows in view cost anything.
class PartRows final : public QAbstractScrollArea {
    Q_OBJECT

public:
    PartRows(ShownParts& shown, PartTrail& trail, const PartActivity& activity);

    const RowGeometry& rowGeometry() const { return geometry_; }
    /// For a drop at this height in the viewport: the step that it would stand before, or the tail, which it replaces.
    std::size_t stepForDrop(int y) const;
    /// A line where parts would land, or none.
    void showDropAt(std::optional<int> y);

    /// As a click with these modifiers does.
    void pick(std::size_t row, Qt::KeyboardModifiers modifiers);
    /// Above 1 is closer. What is at `x` stays there.
    void zoom(double factor, double x);
    void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture);
    void tick(const PartRow& row) { lane_->tick(row); }
    /// Puts the selected rows on the clipboard as tab-separated text, or all that are listed if none is selected.
    void copy() const;
    void paste();

signals:
    void filterWanted();

protected:
    bool viewportEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* /*event*/) override { viewport()->update(); }
    void focusOutEvent(QFocusEvent* /*event*/) override { viewport()->update(); }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Drag {
        Grip grip; ///< With no drag of its own, the rows are being reordered.
        QPointF pressedAt;
        std::optional<std::size_t> step;
        double x = 0;
        double pixels = 0;
        bool hasMoved = false;
        Gesture gesture = newGesture();
    };
    using MakeLane = decltype(&makeTimeLane);

    void refresh();
    void arrange();
    void placeControls();
    void reveal(std::size_t row);
    QString advice() const;

    const PartRow* rowAt(QPointF point) const;
    Grip gripAt(QPointF point) const;
    QString helpAt(QPointF point) const;

    ShownParts& shown_;
    PartTrail& trail_;
    const PartActivity& activity_;
    MakeLane makeLane_ = nullptr;
    std::unique_ptr<PartLane> lane_;
    RowGeometry geometry_;
    std::vector<RowControls*> controls_;
    std::optional<Drag> drag_;
    std::optional<int> dropY_;
    std::optional<std::size_t> revealed_;
    std::size_t anchor_ = 0; ///< The row that Shift extends from.
    double zoom_ = 1;
    EdgeScroll edgeScroll_;
};

} // namespace cuestack
