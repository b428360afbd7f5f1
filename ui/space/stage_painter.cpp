#include "ui/space/stage_painter.h"

#include "models/base/qt_text.h"
#include "ui/space/label_places.h"
#include "ui/theme/theme.h"
#include "ui/widgets/round_step.h"

#include <QPainter>

namespace cuestack {
namespace {

constexpr double widestRingPixels = 20'000;

} // namespace

void StagePainter::paint(QPainter& painter) const {
    painter.fillRect(view_.rect(), colors().field);
    paintFloor(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintListener(painter);
    for (const Stage::Sound& sound : stage_.sounds()) paintShots(painter, sound);
    for (const Stage::Sound& sound : stage_.sounds()) paintSound(painter, sound);
    paintLabels(painter);
    if (!stage_.sounds().empty()) return;
    painter.setPen(colors().dimText);
    painter.drawText(view_.rect().adjusted(12, 16, -12, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     tr("Select cues and press Add selected, or drag them here from the Cues tab.\nThen drag them, or "
                        "the listener, and hear them move."));
}

void StagePainter::paintFloor(QPainter& painter) const {
    const double step = roundStep(50 / view_.pixelsPerUnit());
    const double pixels = step * view_.pixelsPerUnit();
    const QPointF origin = view_.pixelOf({});
    QColor grid = colors().hover;
    grid.setAlphaF(0.6F);
    for (int line = -1; line * pixels < std::max(view_.width(), view_.height()) + pixels; ++line) {
        painter.fillRect(QRectF(std::round(std::fmod(origin.x(), pixels) + line * pixels), 0, 1, view_.height()), grid);
        painter.fillRect(QRectF(0, std::round(std::fmod(origin.y(), pixels) + line * pixels), view_.width(), 1), grid);
    }
    painter.fillRect(QRectF(std::round(origin.x()), 0, 1, view_.height()), colors().outline);
    painter.fillRect(QRectF(0, std::round(origin.y()), view_.width(), 1), colors().outline);
    painter.setPen(colors().dimText);
    painter.drawText(view_.rect().adjusted(8, 0, 0, -6), Qt::AlignBottom, tr("A square is %1").arg(step));
}

void StagePainter::paintListener(QPainter& painter) const {
    const QColor color = view_.chosen() ? colors().dimText : colors().text;
    painter.setPen(QPen(color, 1.5));
    painter.drawLine(view_.pixelOf(stage_.listener()), view_.nosePixel());
    painter.setBrush(color);
    painter.drawEllipse(view_.nosePixel(), 3, 3);
    painter.save();
    painter.translate(view_.pixelOf(stage_.listener()));
    painter.rotate(stage_.headingDegrees());
    for (const double side : {-1, 1}) painter.drawRoundedRect(QRectF(side * 11 - 1.5, -4, 3, 8), 1.5, 1.5);
    painter.setBrush(colors().raised);
    painter.drawEllipse(QPointF(), 9, 9);
    painter.restore();
}

void StagePainter::paintShots(QPainter& painter, const Stage::Sound& sound) const {
    const QPointF centre = view_.pixelOf(sound.position);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors().dimText, 1, Qt::DotLine));
    for (const auto& [inner, outer] : sound.scatterRadii)
        for (const double radius : {inner * view_.pixelsPerUnit(), outer * view_.pixelsPerUnit()})
            if (radius < widestRingPixels) painter.drawEllipse(centre, radius, radius);
    for (const Stage::HeardPart& part : stage_.partsOf(sound)) {
        if (!part.shot) continue;
        const QPointF at = view_.pixelOf(*part.shot);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colors().good);
        painter.drawEllipse(at, 4, 4);
        painter.setPen(colors().dimText);
        painter.drawText(at + QPointF(7, 4), part.name);
    }
}

void StagePainter::paintSound(QPainter& painter, const Stage::Sound& sound) const {
    const Cue& cue = sound.settings;
    const QPointF at = view_.pixelOf(sound.position);
    const bool isChosen = view_.chosen() == sound.number;
    const bool hasFalloff = !cue.falloff.empty() && cue.space != Space::None;
    if (isChosen && hasFalloff) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(colors().outline, 1));
        for (const Point point : cue.falloff)
            if (const double radius = point.x * view_.pixelsPerUnit(); radius < widestRingPixels)
                painter.drawEllipse(at, radius, radius);
    }
    const std::optional<Stage::Silence> silence = stage_.silenceOf(sound);
    painter.setPen(QPen(isChosen ? colors().text : colors().accent, 1.5));
    painter.setBrush(stage_.isOn() && !silence ? colors().accent : colors().field);
    painter.drawEllipse(at, 7, 7);
}

QString StagePainter::noteOn(const Stage::Sound& sound) const {
    const Cue& cue = sound.settings;
    if (const std::optional<Stage::Silence> silence = stage_.silenceOf(sound)) return silence->word;
    if (cue.space == Space::None) return tr("ignores its place");
    QString away = tr("%1 away").arg(QString::number(stage_.distanceOf(sound), 'g', 3).toDouble());
    if (cue.falloff.empty()) return away;
    const double gain = valueAt(cue.falloff, stage_.distanceOf(sound));
    return away + (gain > 0 ? ", " + QString::number(20 * std::log10(gain), 'f', 1) + " dB" : tr(", silent"));
}

std::vector<StagePainter::Label> StagePainter::labels() const {
    constexpr int widestName = 200;
    const QFontMetrics metrics = view_.fontMetrics();
    std::vector<const Stage::Sound*> sounds;
    for (const Stage::Sound& sound : stage_.sounds())
        if (catalog_.cues.find(sound.cue) && view_.rect().contains(view_.pixelOf(sound.position).toPoint()))
            sounds.push_back(&sound);
    std::ranges::stable_partition(sounds, [&](const Stage::Sound* sound) { return view_.chosen() == sound->number; });

    // Notes are given up before any name is. The chosen sound always has both.
    std::vector<Label> placed;
    for (const bool withNotes : {true, false}) {
        placed.clear();
        LabelPlaces places(view_.rect(), 8);
        places.keepClear({view_.pixelOf(stage_.listener()) - QPointF(12, 9), QSizeF(24, 18)});
        places.keepClear({view_.nosePixel() - QPointF(3, 3), QSizeF(6, 6)});
        for (const Stage::Sound* sound : sounds) places.addDot(view_.pixelOf(sound->position));
        for (const Stage::Sound* sound : sounds) {
            const Cue& cue = catalog_.cues[sound->cue];
            const bool isChosen = view_.chosen() == sound->number;
            Label label{.name = metrics.elidedText(toQt(cue.name), Qt::ElideMiddle, widestName),
                        .note = withNotes || isChosen ? noteOn(*sound) : QString(),
                        .isSilenced = stage_.silenceOf(*sound).has_value()};
            const QSizeF size(std::max(metrics.horizontalAdvance(label.name), metrics.horizontalAdvance(label.note)) +
                                  4,
                              label.note.isEmpty() ? metrics.height() : 2 * metrics.height() - 2);
            const QPointF at = view_.pixelOf(sound->position);
            std::optional<QRectF> place = places.take(at, size);
            if (!place && isChosen) places.keepClear(place.emplace(at + QPointF(-size.width() / 2, 9), size));
            if (!place) continue;
            label.place = *place;
            placed.push_back(std::move(label));
        }
        if (placed.size() == sounds.size()) break;
    }
    return placed;
}

void StagePainter::paintLabels(QPainter& painter) const {
    for (const Label& label : labels()) {
        painter.setPen(label.isSilenced && label.note.isEmpty() ? colors().warning : colors().text);
        painter.drawText(label.place, Qt::AlignHCenter | Qt::AlignTop | Qt::TextSingleLine, label.name);
        painter.setPen(label.isSilenced ? colors().warning : colors().dimText);
        painter.drawText(label.place, Qt::AlignHCenter | Qt::AlignBottom | Qt::TextSingleLine, label.note);
    }
}

} // namespace cuestack
