#pragma once

#include "models/scenarios/replay/sweep.h"
#include "ui/widgets/plot_axis.h"

#include <QWidget>

namespace cuestack {

/// Lost plays, true peak and loudness against a setting, side by side. Left and Right step through the values.
class SweepPlot final : public QWidget {
    Q_OBJECT

public:
    static constexpr int panelCount = 3;

    SweepPlot();

    /// Forgets the points.
    void begin(double low, double high);
    void add(const SweepPoint& point);
    /// While it waits for its first point, it gives no advice.
    void setWaiting(bool isWaiting);
    /// Marks the value that the project has.
    void markPresent(std::optional<double> value);
    const std::vector<SweepPoint>& points() const { return points_; }
    const SweepPoint* chosen() const;
    QPointF pixelOf(int panel, const SweepPoint& point) const;

signals:
    void picked();
    void applyRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF areaOf(int panel) const;
    PlotAxis across(int panel) const;
    PlotAxis upward(int panel) const;
    void paintPanel(QPainter& painter, int panel) const;
    void pick(const SweepPoint& point);

    std::vector<SweepPoint> points_; ///< By value.
    double low_ = 0;
    double high_ = 1;
    bool isWaiting_ = false;
    std::optional<double> chosen_;
    std::optional<double> present_;
};

} // namespace cuestack
