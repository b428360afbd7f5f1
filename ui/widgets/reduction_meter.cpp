#include "ui/widgets/reduction_meter.h"

#include "engine/catalog/records.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <cmath>

namespace cuestack {

ReductionMeter::ReductionMeter(const QString& name, const QString& help) {
    describeControl(this, name, help + tr("\nThe bar reaches the bottom at 24 dB."));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    sinceLast_.start();
}

void ReductionMeter::showGain(float gain) {
    constexpr double returnDbPerSecond = 60;
    const double held = reductionDb_ - returnDbPerSecond * static_cast<double>(sinceLast_.restart()) / 1000;
    const double db = std::clamp(std::max(-20 * std::log10(double{gain}), held), 0.0, -silenceDb);
    if (std::exchange(reductionDb_, db) == db) return;
    setAccessibleDescription(tr("%1 dB down").arg(db, 0, 'f', 1));
    update();
}

void ReductionMeter::paintEvent(QPaintEvent* /*event*/) {
    constexpr double rangeDb = 24;
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.8);
    painter.setFont(small);
    painter.setPen(colors().dimText);
    painter.drawText(rect(), Qt::AlignHCenter | Qt::AlignBottom, accessibleName().left(1));
    QRectF bar(1, 0, width() - 2, height() - QFontMetrics(small).height());
    painter.fillRect(bar, currentTheme() == Theme::Dark ? colors().field : colors().outline);
    bar.setHeight(bar.height() * std::min(reductionDb_ / rangeDb, 1.0));
    painter.fillRect(bar, colors().warning);
}

} // namespace cuestack
