#include "ui/scenarios/scenario_plot.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plot_axis.h"

#include <QPainter>

namespace cuestack {
namespace {

constexpr double plotFloorDb = -42;

/// A step for each slice.
QPolygonF outlineOf(const MixFigures& mix, const PlotAxis& seconds,
                    const std::function<double(const MixFigures::Slice&)>& pixelOf) {
    QPolygonF outline;
    const double sliceSeconds = static_cast<double>(mix.frames) / outputRateHz / static_cast<double>(mix.slices.size());
    for (int index = 0; index < std::ssize(mix.slices); ++index)
        for (const int edge : {index, index + 1})
            outline << QPointF(seconds.pixelOf(edge * sliceSeconds), pixelOf(mix.slices[index]));
    return outline;
}

} // namespace

ScenarioPlot::ScenarioPlot(const Simulation& simulation) : simulation_(simulation) {
    describeControl(
        this, tr("Voices over time"),
        tr("The area is the voices, and the line the peak from -42 to 0 dB. Ticks below mark drops and steals."));
    setFixedHeight(4 * fontMetrics().height() + 8);
    connect(&simulation.results, &ScenarioResults::changed, this, qOverload<>(&QWidget::update));
    connect(&simulation.player, &ScenarioPlayer::playingChanged, this, qOverload<>(&QWidget::update));
    connect(&simulation.audition, &Audition::ticked, this, [this] {
        if (simulation_.player.isPlaying()) update();
    });
}

void ScenarioPlot::showSaved(bool showsSaved) {
    showsSaved_ = showsSaved;
    update();
}

void ScenarioPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors().field);
    const ScenarioResults::Chosen& result = simulation_.results.chosen();
    const std::optional<MixFigures>& mix = showsSaved_ && result.saved ? result.saved : result.edited;
    if (!mix || mix->frames == 0) return;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    const int line = painter.fontMetrics().height();
    const QRectF area =
        QRectF(rect()).adjusted(5 * painter.fontMetrics().horizontalAdvance("00") + 4, 4, -4.0 * line, -line - 4);
    // Both revisions share a scale, so that flipping shows the difference.
    const int mostVoices =
        std::max({result.edited ? result.edited->voices : 0, result.saved ? result.saved->voices : 0, 1});
    const PlotAxis seconds{0, static_cast<double>(mix->frames) / outputRateHz, false, area.left(), area.right()};
    const PlotAxis voices{0, static_cast<double>(mostVoices), false, area.bottom(), area.top()};
    const PlotAxis level{plotFloorDb, 0, false, area.bottom(), area.top()};

    for (const double tick : seconds.ticks(70)) {
        painter.fillRect(QRectF(seconds.pixelOf(tick), area.top(), 1, area.height()), colors().hover);
        painter.setPen(colors().dimText);
        painter.drawText(QPointF(seconds.pixelOf(tick), height() - 2), tr("%1 s").arg(tick));
    }
    painter.setPen(colors().accent);
    painter.drawText(QRectF(0, 2, area.left() - 6, line), Qt::AlignRight,
                     counted(mostVoices, tr("voice"), tr("voices")));
    painter.setPen(colors().dimText);
    painter.drawText(QRectF(area.right() + 6, 2, 4.0 * line, 2.0 * line), Qt::AlignLeft, tr("0 dB\npeak"));

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(simulation_.results.isCurrent() ? 1 : 0.5);
    QColor fill = colors().accent;
    fill.setAlphaF(0.55F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawPolygon(outlineOf(*mix, seconds, [&](const auto& slice) { return voices.pixelOf(slice.voices); })
                        << area.bottomRight() << area.bottomLeft());
    painter.setPen(QPen(colors().dimText, 1));
    painter.drawPolyline(outlineOf(*mix, seconds, [&](const auto& slice) {
        return level.pixelOf(std::clamp(decibelsOf(slice.peak), plotFloorDb, 0.0));
    }));
    const double sliceWidth = area.width() / static_cast<double>(mix->slices.size());
    for (int index = 0; index < std::ssize(mix->slices); ++index)
        if (mix->slices[index].losses > 0)
            painter.fillRect(QRectF(area.left() + index * sliceWidth, area.bottom() + 1, sliceWidth, 2),
                             colors().warning);

    if (!simulation_.player.isPlaying()) return;
    painter.setOpacity(1);
    const double now = static_cast<double>(simulation_.audition.status().frame) / outputRateHz;
    painter.fillRect(QRectF(std::min(seconds.pixelOf(now), area.right()), 0, 1.5, area.bottom() + 3), colors().text);
}

} // namespace cuestack
