#pragma once

#include "ui/parts/part_lane.h"

#include <QWidget>

namespace cuestack {

/// A scatter from above: the ring that its shots fall in, and those that have just fallen.
class ScatterRing final : public QWidget {
    Q_OBJECT

public:
    ScatterRing(ShownParts& shown, const PartActivity& activity);

    QPointF centre() const;
    double pixelsOf(double distance) const;
    QSize sizeHint() const override { return {236, 72}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Shot {
        Position offset;
        bool isPlaying = true;
    };
    struct Drag {
        bool isInner = false;
        double reach = 0; ///< The scale stays, or the ring would not follow the pointer.
        Gesture gesture = newGesture();
    };

    /// The distance at the plot's edge.
    double reach() const;
    void followShots();
    void setRadius(bool isInner, double distance, double step, Gesture gesture);

    ShownParts& shown_;
    const PartActivity& activity_;
    std::vector<Shot> shots_; ///< The oldest first.
    std::optional<Drag> drag_;
    Gesture keyGesture_ = Gesture::None;
};

} // namespace cuestack
