#include "ui/log/lanes_view.h"

#include "models/base/qt_text.h"
#include "models/scenarios/replay/lane_words.h"
#include "ui/log/lane_marks.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/round_step.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace cuestack {
namespace {

using LaneKind = LaneHistory::Mark::Kind;

constexpr Frames framesPerScrollStep = outputRateHz / 100;
constexpr int bandGap = 6;

bool isLoss(const LaneHistory::Mark& mark) {
    return mark.kind == LaneKind::Dropped ||
           (mark.kind != LaneKind::Waiting && mark.closing && mark.closing->event == Event::Steal);
}

/// When it was lost, and a number that tells it from others of that frame.
std::pair<Frames, std::uint64_t> lossOf(const LaneHistory::Mark& mark) {
    return {mark.closing ? mark.closing->frame : mark.opening.frame, mark.opening.play};
}

} // namespace

LanesView::LanesView(Workspace& workspace, const LaneHistory& history) : workspace_(workspace), history_(history) {
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Stack lanes"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setMinimumHeight(60);
    horizontalScrollBar()->setSingleStep(20);
    connect(horizontalScrollBar(), &QScrollBar::actionTriggered, this, &LanesView::holdRequested);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { followsPointed_ = false; });
    connect(&workspace.audition, &Audition::ticked, this, &LanesView::refresh);
}

void LanesView::setSpanSeconds(double seconds) {
    spanFrames_ = framesFromMs(1000 * seconds);
    refresh();
}

void LanesView::setHeld(bool isHeld) {
    isHeld_ = isHeld;
    refresh();
}

void LanesView::refresh() {
    const Frames now = std::max(workspace_.audition.status().frame, history_.lastFrame());
    const Frames newest = history_.isBusy() ? now : std::min(now, history_.lastFrame() + spanFrames_ / 40);
    if (!isHeld_) newestFrame_ = newest;
    if (!isVisible()) return;
    // The bar counts back from the newest frame.
    QScrollBar* bar = horizontalScrollBar();
    bar->setRange(static_cast<int>(-std::max<Frames>(std::min(newestFrame_, LaneHistory::keptFrames) - spanFrames_, 0) /
                                   framesPerScrollStep),
                  0);
    bar->setPageStep(static_cast<int>(spanFrames_ / framesPerScrollStep));
    if (!isHeld_) bar->setValue(0);
    layOut();
    if (const auto band = std::ranges::find(bands_, pointedAt_, &Band::stack);
        followsPointed_ && band != bands_.end()) {
        const int top = band->top - verticalScrollBar()->value();
        reveal(top, top + heightOf(*band));
    }
    viewport()->update();
}

void LanesView::pointAt(std::optional<std::string> stack) {
    if (stack == pointedAt_) return;
    pointedAt_ = std::move(stack);
    followsPointed_ = pointedAt_.has_value();
    refresh();
}

void LanesView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
    revealChosenRow(); // Its explanation takes room from the lanes.
}

void LanesView::revealChosenRow() {
    const QRectF area = chosen_ ? rectOf(*chosen_) : QRectF();
    if (!area.isNull()) reveal(area.top(), area.bottom());
}

void LanesView::reveal(double top, double bottom) {
    const double below = std::max(bottom + 2 - viewport()->height(), 0.0);
    const double above = below > 0 ? 0 : std::max(fontMetrics().height() - top, 0.0);
    verticalScrollBar()->setValue(verticalScrollBar()->value() + static_cast<int>(below - above));
}

// Only stacks with something in view take room, in the project's order.
void LanesView::layOut() {
    const Frames last = rightFrame();
    bands_.clear();
    for (const auto& [stack, lane] : history_.lanes()) {
        Band band{stack};
        for (const Mark& mark : lane.marks) {
            const bool goesOn = !mark.closing && mark.kind != LaneKind::Dropped;
            if (mark.opening.frame > last || (!goesOn && lossOf(mark).first < last - spanFrames_)) continue;
            if (mark.kind == LaneKind::Waiting)
                band.hasWaits = true;
            else if (mark.kind == LaneKind::Dropped)
                ++band.drops;
            else
                band.slotRows = std::max(band.slotRows, mark.slot + 1);
        }
        if (band.slotRows + band.noteRows() == 0) continue;
        band.slotRows = std::max(band.slotRows, 1);
        bands_.push_back(std::move(band));
    }
    const Catalog& catalog = workspace_.catalog();
    std::ranges::stable_sort(bands_, {}, [&](const Band& band) {
        const std::optional<StackId> id = catalog.find<Stack>(band.stack);
        return id ? catalog.stacks[*id].rank : INT_MAX;
    });

    fitRows();
    int top = fontMetrics().height();
    for (Band& band : bands_) band.top = std::exchange(top, top + heightOf(band) + bandGap);
    verticalScrollBar()->setRange(0, std::max(top - viewport()->height(), 0));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(rowPixels_);
}

// The slots give way, down to a line that can still be clicked, so that names and drops stay in view.
void LanesView::fitRows() {
    constexpr int thinnestSlot = 4;
    const int line = fontMetrics().height();
    for (slotPixels_ = line + 3;; --slotPixels_) {
        rowPixels_ = std::max(slotPixels_, line - 4);
        int height = line;
        for (const Band& band : bands_) height += heightOf(band) + bandGap;
        if (height <= viewport()->height() || slotPixels_ <= thinnestSlot) return;
    }
}

int LanesView::gutterWidth() const {
    return fontMetrics().horizontalAdvance('0') * 15;
}

Frames LanesView::rightFrame() const {
    return newestFrame_ + horizontalScrollBar()->value() * framesPerScrollStep;
}

double LanesView::pixelOf(Frames frame) const {
    const double right = viewport()->width() - 8;
    return right -
           (right - gutterWidth()) * static_cast<double>(rightFrame() - frame) / static_cast<double>(spanFrames_);
}

QRectF LanesView::rectOf(const Band& band, const Mark& mark) const {
    int inBand = mark.slot * slotHeightOf(band);
    if (mark.kind == LaneKind::Waiting) inBand = slotsHeightOf(band);
    if (mark.kind == LaneKind::Dropped) inBand = heightOf(band) - rowPixels_;
    const double top = band.top + inBand - verticalScrollBar()->value();
    const double left = pixelOf(mark.opening.frame);
    if (mark.kind == LaneKind::Dropped) return {left - 4, top, 8, rowPixels_ - 2.0};
    const double right = pixelOf(mark.closing ? mark.closing->frame : std::max(newestFrame_, mark.opening.frame));
    const int pixels = mark.kind == LaneKind::Waiting ? rowPixels_ : slotHeightOf(band);
    return {left, top, std::max(right - left - 1, 2.0), pixels - (pixels < rowPixels_ ? 1.0 : 2.0)};
}

QRectF LanesView::rectOf(const Mark& mark) const {
    const auto band = std::ranges::find(bands_, mark.lane, &Band::stack);
    return band == bands_.end() ? QRectF() : rectOf(*band, mark);
}

const LanesView::Mark* LanesView::markAt(QPointF pixel) const {
    const Mark* found = nullptr;
    for (const Band& band : bands_) {
        const auto lane = history_.lanes().find(band.stack);
        if (lane == history_.lanes().end() || pixel.x() < gutterWidth()) continue;
        for (const Mark& mark : lane->second.marks)
            if (rectOf(band, mark).adjusted(-1, -1, 1, 1).contains(pixel)) found = &mark;
    }
    return found;
}

void LanesView::choose(std::optional<Mark> mark) {
    chosen_ = std::move(mark);
    revealChosenRow();
    viewport()->update();
    emit chosenChanged();
}

void LanesView::mousePressEvent(QMouseEvent* event) {
    const Mark* mark = markAt(event->position());
    choose(mark ? std::optional(*mark) : std::nullopt);
}

void LanesView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    if (chosen_ && chosen_->opening.cueId) workspace_.selection.reveal(*chosen_->opening.cueId);
}

void LanesView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return QAbstractScrollArea::keyPressEvent(event);
    const bool goesBack = event->key() == Qt::Key_Left || !chosen_;
    const auto comesBefore = [&](const Mark& a, const Mark& b) {
        return goesBack ? lossOf(a) > lossOf(b) : lossOf(a) < lossOf(b);
    };
    const Mark* next = nullptr;
    for (const auto& [stack, lane] : history_.lanes())
        for (const Mark& mark : lane.marks)
            if (isLoss(mark) && (!chosen_ || comesBefore(*chosen_, mark)) && (!next || comesBefore(mark, *next)))
                next = &mark;
    if (!next) return;
    choose(*next);
    const Frames frame = lossOf(*chosen_).first;
    if (frame >= rightFrame() - spanFrames_ && frame <= rightFrame()) return;
    emit holdRequested();
    horizontalScrollBar()->setValue(static_cast<int>((frame + spanFrames_ / 2 - newestFrame_) / framesPerScrollStep));
}

bool LanesView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Mark* mark = markAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        plainToolTip(mark ? sentenceOn(*mark, history_.asidesOf(*mark))
                          : tr("Click a play or a cross to read why. Left and Right step through drops and steals.")),
        this);
    return true;
}

void LanesView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    if (bands_.empty()) {
        painter.setPen(colors().dimText);
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Play a stack, or select cues and press Fire. Each stack's plays, waits, drops and steals "
                            "appear here."));
        return;
    }
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Band& band : bands_) paintBand(painter, band);
}

void LanesView::paintRuler(QPainter& painter) const {
    const double step = roundStep(static_cast<double>(spanFrames_) / outputRateHz / 10);
    const auto last = static_cast<std::int64_t>(static_cast<double>(rightFrame()) / outputRateHz / step);
    for (std::int64_t tick = last; tick >= 0; --tick) {
        const double seconds = static_cast<double>(tick) * step;
        const double x = std::round(pixelOf(framesFromMs(1000 * seconds)));
        if (x < gutterWidth()) break;
        painter.fillRect(QRectF(x, 0, 1, viewport()->height()), colors().hover);
        painter.setPen(colors().dimText);
        painter.drawText(QPointF(x + 4, painter.fontMetrics().ascent()),
                         QString::number(seconds, 'f', step < 1 ? 1 : 0) + " s");
    }
}

void LanesView::paintBand(QPainter& painter, const Band& band) const {
    const auto lane = history_.lanes().find(band.stack);
    if (lane == history_.lanes().end()) return;
    const int top = band.top - verticalScrollBar()->value();
    const QRect belowRuler = viewport()->rect().adjusted(0, fontMetrics().height(), 0, 0);
    painter.setClipRect(belowRuler);
    const auto label = [&](int inBand, const QString& text, const QColor& color, int indent) {
        const QRect area(indent, top + inBand - 1, gutterWidth() - indent - 6, rowPixels_);
        painter.setPen(color);
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
    };
    // The name stays in sight while any of the stack's plays are.
    const bool isPointedAt = pointedAt_ == band.stack;
    label(std::clamp(belowRuler.top() - top, 0, slotsHeightOf(band) - rowPixels_),
          band.stack.empty() ? tr("no stack") : toQt(band.stack),
          isPointedAt ? colors().warning : (band.stack.empty() ? colors().dimText : colors().text), 10);
    if (isPointedAt) painter.fillRect(QRect(3, top, 2, heightOf(band) - 1), colors().warning);
    if (band.hasWaits) label(slotsHeightOf(band), tr("waiting"), colors().dimText, 20);
    if (band.drops > 0) label(heightOf(band) - rowPixels_, tr("%1 dropped").arg(band.drops), colors().dimText, 20);
    painter.fillRect(QRect(0, top + heightOf(band) + 1, viewport()->width(), 1), colors().hover);

    std::map<std::string, QStringList> names;
    if (slotHeightOf(band) == rowPixels_) names = shortNamesIn(lane->second);
    const QRect timeline = belowRuler.adjusted(gutterWidth(), 0, 0, 0);
    painter.setClipRect(timeline);
    QRect lastDrop;
    for (const Mark& mark : lane->second.marks) {
        const QRectF area = rectOf(band, mark);
        // A crowd's drops fall on one pixel.
        const bool isHidden =
            mark.kind == Mark::Kind::Dropped && std::exchange(lastDrop, area.toRect()) == area.toRect();
        if (!isHidden && area.intersects(timeline))
            paintLaneMark(painter, area & QRectF(timeline).adjusted(-4, -20, 4, 20), mark, names[mark.opening.cue],
                          gutterWidth());
    }
    if (!chosen_ || chosen_->lane != band.stack) return;
    for (const Mark& mark : lane->second.marks) {
        if (mark.opening != chosen_->opening) continue;
        painter.setPen(QPen(colors().text, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(
            rectOf(band, mark).adjusted(-1.5, -0.5, 1.5, 0.5) & QRectF(timeline).adjusted(-4, -20, 4, 20), 2, 2);
    }
}

} // namespace cuestack
