#include "ui/parts/part_lane.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/widgets/round_step.h"

namespace cuestack {
namespace {

/// For parts that play together or in sequence. A drag sets a part's delay.
class TimeLane final : public PartLane {
public:
    using PartLane::PartLane;

    bool isTimeline() const override { return true; }

    double fit(double width, const QFontMetrics& metrics) override {
        const double origin = shown.layout().startSeconds;
        double end = origin;
        for (const PartRow& row : shown.rows()) end = std::max(end, shown.layoutOf(row).endSeconds());
        // The room on the right is for a loop's mark, and to drag into.
        const double mark = metrics.horizontalAdvance(QObject::tr("until stopped")) + 16;
        const double used = 1 - std::clamp(mark / width, 0.1, 0.4);
        axis_ = {origin, end > origin ? origin + (end - origin) / used : origin + 1, false, 6, width - 2};
        return width;
    }

    void paintHeading(QPainter& painter, const QRectF& band) const override {
        PlotAxis fromStart = axis_;
        fromStart.high -= std::exchange(fromStart.low, 0);
        paintAxisTicks(painter, band, fromStart, [](double seconds) {
            return seconds > 0 && seconds < 1 ? QObject::tr("%1 ms").arg(seconds * 1000)
                                              : QObject::tr("%1 s").arg(seconds);
        });
    }

    void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const override {
        const SoundLayout& layout = shown.layoutOf(row);
        const QColor color = colorOfRow(row, activity);
        const QRectF block = blockOf(row, band);
        paintWait(painter, row, block);
        painter.setPen(QPen(fainter(color, 0.7F), 1, layout.isKnown ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(fainter(color, 0.14F));
        painter.drawRoundedRect(block, 3, 3);
        paintPartWave(painter, block.adjusted(0, 2, 0, -2), axis_, row, shown, activity);
        paintCrossfades(painter, row, block);

        const QString delay = row.sound->settings.delayMs > 0 && row.step != ShownParts::ownClips
                                  ? '+' + displayText(fieldOf<Cue>("delay_ms"), row.sound->settings.delayMs)
                                  : QString();
        const double delayWidth = painter.fontMetrics().horizontalAdvance(delay) + 12;
        const bool fitsBefore = block.left() - delayWidth > band.left();
        if (fitsBefore && !delay.isEmpty()) paintTag(painter, block.left() - delayWidth, band, delay);
        QStringList after;
        if (!fitsBefore && !delay.isEmpty()) after += delay;
        if (row.step == PartPath::tail) after += QObject::tr("after a stop");
        if (layout.isEndless) after += QObject::tr("until stopped");
        if (row.isPart() && !layout.isTypical) after += QObject::tr("never reached");
        if (!after.isEmpty()) paintTag(painter, block.right() + 4, band, after.join(" · "));
    }

    QString describe(const PartRow& row) const override {
        return QObject::tr("Delay %1").arg(displayText(fieldOf<Cue>("delay_ms"), row.sound->settings.delayMs));
    }

    Grip gripAt(const PartRow* row, double x) override {
        if (!row || row->step == ShownParts::ownClips) return {};
        const QRectF block = blockOf(*row, {});
        if (x < block.left() - 4 || x > block.right() + 4) return {};
        const double msPerPixel = 1000 * (axis_.high - axis_.low) / (axis_.highPixel - axis_.lowPixel);
        const Delays delays = delaysWith(*row);
        return {.help = QObject::tr("Drag to change its delay, with Shift for fine. Ctrl and the wheel zoom."),
                .drag =
                    [=, this](double pixels, bool isFine, Gesture gesture) {
                        const double step = roundStep(std::max(1.0, msPerPixel / (isFine ? 10 : 1)));
                        shift(delays, roundedTo(pixels * msPerPixel, step), gesture);
                    },
                .reset = [=, this] { shift(delays, -fieldOf<Cue>("delay_ms").max, Gesture::None); }};
    }

    void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) override {
        shift(delaysWith(row), direction * (modifiers.testFlag(Qt::ShiftModifier) ? 1 : 10), gesture);
    }

private:
    using Delays = std::vector<std::pair<std::size_t, Value>>;

    QRectF blockOf(const PartRow& row, const QRectF& band) const {
        constexpr double leastWidth = 8;
        const SoundLayout& layout = shown.layoutOf(row);
        const double left = std::round(axis_.pixelOf(layout.startSeconds)) - 0.5;
        const double width = std::round(axis_.pixelOf(layout.endSeconds()) - left);
        return {left, band.top() + 2.5, std::max(leastWidth, width), band.height() - 5};
    }

    /// A dotted line from the part's turn to its start, over any gap and its delay.
    void paintWait(QPainter& painter, const PartRow& row, const QRectF& block) const {
        const SoundLayout& whole = shown.layout();
        double turn = row.step == PartPath::tail ? whole.endSeconds() : whole.startSeconds;
        if (shown.mode() == ClipMode::Sequence && row.isPart() && row.step > 0)
            turn = whole.parts[row.step - 1].endSeconds();
        const double x = std::round(axis_.pixelOf(turn)) - 0.5;
        if (x >= block.left()) return;
        painter.setPen(QPen(colors().dimText, 1));
        painter.drawLine(QLineF(x, block.center().y() - 4, x, block.center().y() + 4));
        painter.setPen(QPen(colors().dimText, 1, Qt::DotLine));
        painter.drawLine(QLineF(x, block.center().y(), block.left(), block.center().y()));
    }

    void paintCrossfades(QPainter& painter, const PartRow& row, const QRectF& block) const {
        if (shown.mode() != ClipMode::Sequence || !row.isPart()) return;
        const std::vector<SoundLayout>& parts = shown.layout().parts;
        painter.setPen(QPen(colors().warning, 1.2));
        if (row.step > 0 && parts[row.step - 1].endSeconds() > parts[row.step].startSeconds + 1e-6)
            painter.drawLine(block.bottomLeft(), {axis_.pixelOf(parts[row.step - 1].endSeconds()), block.top()});
        if (row.step + 1 < parts.size() && parts[row.step].endSeconds() > parts[row.step + 1].startSeconds + 1e-6)
            painter.drawLine({axis_.pixelOf(parts[row.step + 1].startSeconds), block.top()}, block.bottomRight());
    }

    Delays delaysWith(const PartRow& row) const {
        Delays delays;
        for (const PartRow* each : shown.rowsWith(row)) delays.emplace_back(each->step, each->sound->settings.delayMs);
        return delays;
    }

    void shift(Delays delays, double ms, Gesture gesture) {
        for (auto& [step, delay] : delays) delay = applied(fieldOf<Cue>("delay_ms"), {ms, true}, delay);
        shown.setParts("delay_ms", delays, gesture);
    }

    PlotAxis axis_;
};

} // namespace

std::unique_ptr<PartLane> makeTimeLane(ShownParts& shown, const PartActivity& activity) {
    return std::make_unique<TimeLane>(shown, activity);
}

} // namespace cuestack
