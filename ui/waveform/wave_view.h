#pragma once

#include "ui/waveform/clip_player.h"
#include "ui/waveform/marker_handles.h"
#include "ui/waveform/ruler.h"

#include <QWidget>

namespace cuestack {

/// The ruler, the markers and the lanes.
class WaveView : public QWidget {
    Q_OBJECT

public:
    /// On either side of the wave, so that a marker at the file's edge can be taken hold of.
    static constexpr int margin = 8;

    WaveView(ShownClip& shown, ClipPlayer& player, QWidget* parent = nullptr);

    const TimeAxis& axis() const { return axis_; }
    QRectF lanes() const;
    /// While there is a wave.
    MarkerHandles handles() const;
    /// What is said in place of a wave, or empty.
    QString notice() const;
    /// Whether the designer is at work on this clip, and would not want another shown.
    bool isInUse() const { return drag_ || shown_.chosen() || !axis_.showsAll(); }

    /// Whether a close view is still drawn from peaks.
    bool isReadingSamples() const { return shown_.samples().isBusy(); }

    RulerUnit rulerUnit() const { return unit_; }
    void setRulerUnit(RulerUnit unit);
    void setFitsHeight(bool fits);
    /// About the chosen marker, or else the cursor, or else the middle.
    void zoom(double factor);
    void zoomToFit();
    void centreOn(double frame);

signals:
    /// Of the axis or the ruler's unit.
    void viewChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        std::optional<Marker> marker; ///< With none, the view itself is dragged.
        double pressX = 0;
        double x = 0;
        double pointerFrame = 0;
        double markerFrame = 0;
        bool isFine = false;
        bool hasMoved = false;
        Gesture gesture = newGesture();
    };

    QFont smallFont() const;
    QRectF band(int row) const;
    void fitAxisToFile();
    void showView();
    void reveal(Frames frame);
    void followPlayhead();
    void paintPositions(QPainter& painter) const;

    void dragMarker();
    void scrollUnderDrag();
    void nudge(int direction, const QKeyEvent& event);
    void chooseNext(int direction);
    QString toolTipAt(QPointF point) const;

    ShownClip& shown_;
    ClipPlayer& player_;
    TimeAxis axis_;
    RulerUnit unit_ = RulerUnit::Time;
    bool fitsHeight_ = false;
    bool wasPlayheadInView_ = false;
    std::optional<Drag> drag_;
    Gesture nudging_ = Gesture::None;
    QTimer edgeTimer_;
};

} // namespace cuestack
