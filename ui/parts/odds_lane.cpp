#include "engine/catalog/queries/clip_odds.h"
#include "models/parts/mode_edits.h"
#include "ui/parts/part_lane.h"
#include "ui/parts/part_wave.h"
#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"
#include "ui/widgets/round_step.h"

namespace cuestack {
namespace {

/// For a holder that picks one part at a time. A drag sets a weight, where weights count.
class OddsLane final : public PartLane {
public:
    using PartLane::PartLane;

    double fit(double width, const QFontMetrics& /*metrics*/) override { return width; }

    void paintHeading(QPainter& painter, const QRectF& band) const override {
        painter.setPen(colors().dimText);
        painter.drawText(band.adjusted(8, 0, 0, 0), Qt::AlignVCenter, heading());
    }

    void paintRow(QPainter& painter, const PartRow& row, const QRectF& band) const override {
        const double textWidth =
            painter.fontMetrics().horizontalAdvance(isWeighted() ? "100.0% · weight 00.0" : "100.0%");
        QRectF bar(band.left() + 8, band.center().y() - 4, std::max(band.width() - textWidth - 28, 10.0), 8);
        painter.setPen(colors().text);
        painter.drawText(band.adjusted(bar.width() + 18, 0, 0, 0), Qt::AlignVCenter, describe(row));
        painter.setPen(Qt::NoPen);
        painter.setBrush(fainter(colors().outline, 0.6F));
        painter.drawRoundedRect(bar, 3, 3);
        bar.setWidth(bar.width() * oddsOf(row));
        painter.setBrush(colorOfRow(row, activity));
        painter.drawRoundedRect(bar, 3, 3);
    }

    QString describe(const PartRow& row) const override {
        const QString share = QString::number(100 * oddsOf(row), 'f', 1) + '%';
        return isWeighted() ? QObject::tr("%1 · weight %2").arg(share).arg(row.written->weight) : share;
    }

    Grip gripAt(const PartRow* row, double /*x*/) override {
        constexpr double pixelsPerWeight = 50;
        if (!row || !isWeighted()) return {};
        const Weights weights = weightsWith(*row);
        return {.help = QObject::tr("Drag to change its weight."),
                .drag = [=, this](double pixels, bool,
                                  Gesture gesture) { add(weights, pixels / pixelsPerWeight, gesture); },
                .reset =
                    [this, step = row->step] {
                        shown.setParts("weight", {{step, 1.0}}, Gesture::None);
                    }};
    }

    void nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) override {
        if (isWeighted()) add(weightsWith(row), direction * (modifiers.testFlag(Qt::ShiftModifier) ? 0.1 : 1), gesture);
    }

private:
    using Weights = std::vector<std::pair<std::size_t, Value>>;

    bool isWeighted() const { return usesWeights(shown.mode()); }

    QString heading() const {
        if (!isWeighted()) return QObject::tr("Share of the plays. Random can weight them");
        return shown.sound().settings.allowRepeat ? QObject::tr("Share of the plays")
                                                  : QObject::tr("Share of the plays, with no repeats");
    }

    /// A part is chosen as a clip is.
    double oddsOf(const PartRow& row) const {
        Cue choice{.allowRepeat = shown.sound().settings.allowRepeat,
                   .mode = isWeighted() ? ClipMode::Random : shown.mode()};
        choice.clips.reserve(shown.written().parts.size());
        for (const Cue& part : shown.written().parts) choice.clips.push_back({.weight = part.weight});
        return clipOdds(choice)[row.step];
    }

    Weights weightsWith(const PartRow& row) const {
        Weights weights;
        for (const PartRow* each : shown.rowsWith(row))
            if (each->isPart()) weights.emplace_back(each->step, each->written->weight);
        return weights;
    }

    void add(Weights weights, double amount, Gesture gesture) {
        for (auto& [step, weight] : weights)
            weight = std::clamp(roundedTo(std::get<double>(weight) + amount, 0.1), 0.0, fieldOf<Cue>("weight").max);
        shown.setParts("weight", weights, gesture);
    }
};

} // namespace

std::unique_ptr<PartLane> makeOddsLane(ShownParts& shown, const PartActivity& activity) {
    return std::make_unique<OddsLane>(shown, activity);
}

} // namespace cuestack
