#include "ui/waveform/marker_handles.h"

#include "ui/theme/theme.h"
#include "ui/waveform/columns.h"

namespace cuestack {
namespace {

constexpr double dotReach = 7;
constexpr double lineReach = 4;
constexpr double flagPadding = 5;

} // namespace

MarkerHandles::MarkerHandles(const ShownClip& shown, const TimeAxis& axis, const QRectF& strip, const QRectF& lanes,
                             const QFontMetrics& metrics)
    : shown_(shown), axis_(axis), places_(shown.places()), strip_(strip), lanes_(lanes) {
    for (const Marker marker : allMarkers) {
        if (!isFade(marker) || !shown.shows(marker) || !axis.shows(places_[marker])) continue;
        // When the fades meet, one dot must not hide the other.
        QRectF box(std::floor(xOf(marker)) + 0.5 - dotReach, lanes.top(), 2 * dotReach, 2 * dotReach);
        if (!dots_.empty() && dots_.front().box.intersects(box)) box.translate(0, box.height());
        dots_.push_back({marker, box});
    }
    for (const Crowding crowding : {Crowding::None, Crowding::ShortLoopLabels, Crowding::CutFlagsOutside}) {
        placeFlags(metrics, crowding);
        if (cutFlagsTouchTheirLines()) break;
    }
}

void MarkerHandles::placeFlags(const QFontMetrics& metrics, Crowding crowding) {
    flags_.clear();
    for (const Marker marker : allMarkers) {
        if (isFade(marker) || !shown_.shows(marker) || !axis_.shows(places_[marker])) continue;
        const bool opens = marker == Marker::Start || marker == Marker::LoopStart;
        // The brackets are the keys that set the loop's markers.
        const QString label =
            isLoop(marker) && crowding != Crowding::None ? QString(opens ? "[" : "]") : labelOf(marker);
        const bool isOutside = !isLoop(marker) && crowding == Crowding::CutFlagsOutside;
        const double x = std::floor(xOf(marker));
        const double width = metrics.horizontalAdvance(label) + 2 * flagPadding;
        flags_.push_back(
            {marker, {opens != isOutside ? x : x + 1 - width, strip_.top(), width, strip_.height()}, label});
    }
    separateFlags();
}

bool MarkerHandles::cutFlagsTouchTheirLines() const {
    return std::ranges::all_of(flags_, [this](const Handle& flag) {
        const double x = xOf(flag.marker);
        return isLoop(flag.marker) || (flag.box.left() - 1 <= x && x <= flag.box.right() + 1);
    });
}

void MarkerHandles::separateFlags() {
    const auto pushLeft = [this](bool closersOnly) {
        double limit = strip_.right() + 1;
        for (auto flag = flags_.rbegin(); flag != flags_.rend(); ++flag) {
            if (closersOnly && flag->marker < Marker::LoopEnd) return;
            flag->box.moveRight(std::min(flag->box.right(), limit));
            limit = flag->box.left() - 1;
        }
    };
    pushLeft(true);
    double limit = strip_.left();
    for (Handle& flag : flags_) {
        flag.box.moveLeft(std::max(flag.box.left(), limit));
        limit = flag.box.right() + 1;
    }
    pushLeft(false);
}

QRectF MarkerHandles::handleOf(Marker marker) const {
    const std::vector<Handle>& handles = isFade(marker) ? dots_ : flags_;
    const auto found = std::ranges::find(handles, marker, &Handle::marker);
    return found == handles.end() ? QRectF() : found->box;
}

std::optional<Marker> MarkerHandles::at(QPointF point) const {
    for (const Marker marker : allMarkers)
        if (handleOf(marker).contains(point)) return marker;
    if (point.y() < strip_.top()) return std::nullopt;
    // Of lines in one place, the chosen one is meant, and then a cut.
    const auto remoteness = [&](const Handle& flag) {
        return std::tuple(std::abs(xOf(flag.marker) - point.x()), flag.marker != shown_.chosen(), isLoop(flag.marker));
    };
    const auto nearest = std::ranges::min_element(flags_, {}, remoteness);
    if (nearest == flags_.end() || std::get<0>(remoteness(*nearest)) > lineReach) return std::nullopt;
    return nearest->marker;
}

void MarkerHandles::paintLoop(QPainter& painter) const {
    if (!shown_.loops()) return;
    const auto held = [this](Marker marker) { return std::clamp(xOf(marker), lanes_.left(), lanes_.right()); };
    painter.fillRect(
        QRectF(QPointF(held(Marker::LoopStart), strip_.top()), QPointF(held(Marker::LoopEnd), lanes_.bottom())),
        fainter(colors().accent, 0.08F));
}

void MarkerHandles::paint(QPainter& painter) const {
    for (const bool loops : {true, false})
        for (const Handle& flag : flags_)
            if (isLoop(flag.marker) == loops) paintFlag(painter, flag);
    for (const Marker marker : {Marker::FadeIn, Marker::FadeOut})
        if (shown_.shows(marker)) paintFade(painter, marker);
}

void MarkerHandles::paintFlag(QPainter& painter, const Handle& flag) const {
    const bool isChosen = shown_.chosen() == flag.marker;
    const QColor& color = !isLoop(flag.marker) ? colors().text : shown_.loops() ? colors().good : colors().dimText;
    painter.fillRect(QRectF(std::floor(xOf(flag.marker)), lanes_.top(), 1, lanes_.height()),
                     isChosen ? color : fainter(color, 0.75F));
    // The chosen flag is solid, and the others are tinted.
    painter.fillRect(flag.box, colors().window);
    painter.fillRect(flag.box, isChosen ? color : fainter(color, 0.18F));
    painter.setPen(isChosen ? colors().window : color);
    painter.drawText(flag.box, Qt::AlignCenter, flag.label);
}

void MarkerHandles::paintFade(QPainter& painter, Marker marker) const {
    constexpr double dotRadius = 3.5;
    const bool rises = marker == Marker::FadeIn;
    const double silentX = xOf(rises ? Marker::Start : Marker::End);
    const double fullX = xOf(marker);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors().warning, 1));
    // Cut to the view here: close up, the line's ends are millions of pixels away.
    const double fromX = std::max(std::min(silentX, fullX), lanes_.left());
    const double toX = std::min(std::max(silentX, fullX), lanes_.right());
    const auto pointAt = [&](double x) {
        return QPointF(x + 0.5, lanes_.bottom() - (lanes_.height() - dotReach) * (x - silentX) / (fullX - silentX));
    };
    if (fromX < toX) painter.drawLine(pointAt(fromX), pointAt(toX));
    if (const QRectF dot = handleOf(marker); !dot.isEmpty()) {
        painter.setPen(QPen(colors().warning, 1.5));
        painter.setBrush(shown_.chosen() == marker ? colors().warning : colors().field);
        painter.drawEllipse(dot.center(), dotRadius, dotRadius);
    }
    painter.restore();
}

} // namespace cuestack
