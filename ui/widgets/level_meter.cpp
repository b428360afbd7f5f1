#include "ui/widgets/level_meter.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <cmath>

namespace cuestack {

LevelMeter::LevelMeter(Qt::Orientation orientation, const QString& name) : orientation_(orientation) {
    describeControl(this, name, tr("Peak level, from -60 to 0 dB. A cross lights when it clips; click to clear it."));
    if (orientation == Qt::Horizontal)
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    else
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    sinceLast_.start();
}

QSize LevelMeter::sizeHint() const {
    const QSize size(180, 14);
    return orientation_ == Qt::Horizontal ? size : size.transposed();
}

void LevelMeter::showPeak(StereoFrame peak) {
    constexpr double fallDbPerSecond = 40;
    constexpr double holdSeconds = 1.5;
    const double seconds = static_cast<double>(sinceLast_.restart()) / 1000;
    bool moves = false;
    for (std::size_t index = 0; index < sides_.size(); ++index) {
        Side& side = sides_[index];
        const double peakDb = std::max(floorDb, 20 * std::log10(double{index == 0 ? peak.left : peak.right}));
        moves = moves || peakDb > floorDb || side.heldDb > floorDb;
        side.levelDb = std::max(peakDb, side.levelDb - fallDbPerSecond * seconds);
        side.heldSeconds += seconds;
        if (peakDb >= side.heldDb) side = {side.levelDb, peakDb, 0};
        if (side.heldSeconds > holdSeconds) side.heldDb = side.levelDb;
        hasClipped_ = hasClipped_ || peakDb > 0;
    }
    if (moves) update();
}

QString LevelMeter::heldText() const {
    const double heldDb = std::max(sides_[0].heldDb, sides_[1].heldDb);
    return heldDb <= floorDb ? QStringLiteral("-\u221e dB") : QString::number(heldDb, 'f', 1) + " dB";
}

void LevelMeter::mousePressEvent(QMouseEvent* /*event*/) {
    clearClipLight();
}

void LevelMeter::clearClipLight() {
    hasClipped_ = false;
    update();
}

void LevelMeter::paintEvent(QPaintEvent* /*event*/) {
    constexpr double loudDb = -6;
    QPainter painter(this);
    const QSize size = orientation_ == Qt::Horizontal ? this->size() : this->size().transposed();
    if (orientation_ == Qt::Vertical) painter.setTransform(QTransform().translate(0, height()).rotate(-90));
    const int thickness = size.height();
    const int span = size.width() - thickness - 2;
    const auto xOf = [&](double db) { return span * std::clamp(1 - db / floorDb, 0.0, 1.0); };
    const QColor& track = currentTheme() == Theme::Dark ? colors().field : colors().outline;

    for (std::size_t index = 0; index < sides_.size(); ++index) {
        const Side& side = sides_[index];
        const auto bar = [&](double from, double to) {
            return QRectF(from, index == 0 ? 0 : thickness / 2.0 + 1, to - from, thickness / 2.0 - 1);
        };
        painter.fillRect(bar(0, span), track);
        painter.fillRect(bar(0, xOf(side.levelDb)), colors().good);
        if (side.levelDb > loudDb) painter.fillRect(bar(xOf(loudDb), xOf(side.levelDb)), colors().warning);
        if (side.heldDb > floorDb) painter.fillRect(bar(xOf(side.heldDb) - 2, xOf(side.heldDb)), colors().text);
    }
    const QRect light(span + 2, 0, thickness, thickness);
    painter.fillRect(light, hasClipped_ ? colors().error : track);
    if (hasClipped_) themedIcon("close", &ThemeColors::onAccent).paint(&painter, light);
}

} // namespace cuestack
