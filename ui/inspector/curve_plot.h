#pragma once

#include "models/curves/selected_curves.h"
#include "models/workspace/workspace.h"
#include "ui/widgets/plot_axis.h"

#include <QWidget>

namespace cuestack {

/// One curve. Drag a point, double-click to add or remove one; Left and Right choose a point, Up and Down move it,
/// Insert adds one and Delete removes it.
class CurvePlot final : public QWidget {
    Q_OBJECT

public:
    /// Makes a change of the shown curve one undo step.
    using Edit = std::function<bool(const QString& undoText, const SelectedCurves::Change&, Gesture)>;

    CurvePlot(Workspace& workspace, Edit edit);

    /// A curve that `selected` is heard with. With none it shows the advice. Call again after every edit.
    void showCurve(const std::optional<CurveRef>& curve, const SettingsRef& selected, const QString& advice);
    std::size_t chosen() const { return chosen_; }
    QPointF pixelOf(Point point) const;

signals:
    void chosenChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const std::vector<Point>& points() const { return pointsOf(workspace_.catalog(), *curve_); }
    std::optional<ParameterId> parameter() const;
    /// Empty unless its parameter has some.
    std::span<const std::string> labels() const;
    void fitAxes();
    QRectF plotArea() const;
    Point pointAt(QPointF pixel) const;
    std::optional<std::size_t> pointNear(QPointF pixel) const;
    QPolygonF line() const;
    void paintGrid(QPainter& painter) const;
    /// Where the parameter stands, or where this cue's sounds are on the stage.
    void paintReadings(QPainter& painter) const;

    void choose(std::size_t index);
    void add(Point point);
    void moveChosen(Point to, Gesture gesture);
    void removeChosen();

    Workspace& workspace_;
    Edit edit_;
    std::optional<CurveRef> curve_;
    SettingsRef selected_;
    QString advice_;
    std::size_t chosen_ = 0;
    PlotAxis xAxis_;
    PlotAxis yAxis_;
    struct Drag {
        QPointF pressedAt;
        Point from;
        Gesture gesture = newGesture();
        bool hasMoved = false;
    };
    std::optional<Drag> drag_;
    Gesture keyGesture_ = Gesture::None;
};

} // namespace cuestack
