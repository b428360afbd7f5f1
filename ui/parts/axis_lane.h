#pragma once

#include "ui/parts/part_lane.h"

namespace cuestack {

/// A lane along the range of the holder's parameter. A drag in its heading moves the parameter, for listening.
class AxisLane : public PartLane {
public:
    using PartLane::PartLane;

    double fit(double width, const QFontMetrics& metrics) override;
    void paintHeading(QPainter& painter, const QRectF& band) const override;
    Grip gripAt(const PartRow* row, double x) final;

protected:
    virtual Grip gripInRow(const PartRow& row, double x) = 0;

    void paintValueNow(QPainter& painter, const QRectF& band) const;
    /// Rounded, and held to the range.
    double moved(double value, double pixels, bool isFine) const;
    double nudged(double value, int direction, Qt::KeyboardModifiers modifiers) const;

    PlotAxis axis;

private:
    bool isSetByHand() const;
    double valueNow() const;
};

} // namespace cuestack
