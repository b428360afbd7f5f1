#pragma once

#include "ui/waveform/wave_view.h"

namespace cuestack {

/// The whole file in a strip, with a frame round what the view shows. Dragging it scrolls the view.
class Overview : public QWidget {
    Q_OBJECT

public:
    Overview(const ShownClip& shown, const ClipPlayer& player, WaveView& view, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    QRect strip() const;
    TimeAxis wholeFile() const;

    const ShownClip& shown_;
    const ClipPlayer& player_;
    WaveView& view_;
    double gripFrames_ = 0; ///< From the view's middle to the pointer.
};

} // namespace cuestack
