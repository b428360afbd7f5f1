#pragma once

#include "engine/base/frames.h"

#include <QElapsedTimer>
#include <QWidget>

#include <array>

namespace cuestack {

/// A stereo peak meter from -60 to 0 dB, with held peaks and a clip light that stays on until it is clicked.
class LevelMeter : public QWidget {
    Q_OBJECT

public:
    LevelMeter(Qt::Orientation orientation, const QString& name);

    /// Call it steadily: the bars fall by the time between calls.
    void showPeak(StereoFrame peak);
    /// The louder side's held peak, such as "-8.4 dB".
    QString heldText() const;

    bool hasClipped() const { return hasClipped_; }
    void clearClipLight();

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    static constexpr double floorDb = -60;

    struct Side {
        double levelDb = floorDb;
        double heldDb = floorDb;
        double heldSeconds = 0;
    };

    Qt::Orientation orientation_;
    std::array<Side, 2> sides_;
    bool hasClipped_ = false;
    QElapsedTimer sinceLast_;
};

} // namespace cuestack
