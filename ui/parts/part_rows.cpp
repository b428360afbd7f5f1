#include "ui/parts/part_rows.h"

#include "models/parts/mode_edits.h"
#include "models/tables/part_clipboard.h"
#include "models/workspace/part_commands.h"
#include "ui/parts/row_controls.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace cuestack {
namespace {

decltype(&makeTimeLane) laneMakerFor(const ShownParts& shown) {
    const std::optional<ParameterId> parameter = shown.parameter();
    switch (shown.mode()) {
    case ClipMode::Together:
    case ClipMode::Sequence: return &makeTimeLane;
    case ClipMode::Blend: return parameter ? &makeBlendLane : &makeLabelLane;
    case ClipMode::Switch:
        return parameter && shown.workspace().catalog().parameters[*parameter].labels.empty() ? &makeRangeLane
                                                                                              : &makeLabelLane;
    default: return &makeOddsLane;
    }
}

} // namespace

PartRows::PartRows(ShownParts& shown, PartTrail& trail, const PartActivity& activity)
    : shown_(shown), trail_(trail), activity_(activity), controls_{new RowControls(shown, viewport())},
      edgeScroll_(verticalScrollBar(), [] {}) {
    describeControl(this, tr("Parts"), tr("Double-click a part to go into it, and drag its name to move it."));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(72);
    viewport()->setMouseTracking(true);
    horizontalScrollBar()->setSingleStep(20);
    Workspace& workspace = shown.workspace();
    connect(&shown, &ShownParts::replaced, this, [this] {
        drag_.reset();
        revealed_.reset();
        anchor_ = 0;
        zoom_ = 1;
        // Scrolling lays the rows out, which the lane of the last holder cannot do.
        refresh();
        verticalScrollBar()->setValue(0);
    });
    connect(&shown, &ShownParts::changed, this, &PartRows::refresh);
    connect(&workspace.peaks, &PeakStore::ready, this, &PartRows::arrange);
    connect(&activity, &PartActivity::moved, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.audition, &Audition::parameterChanged, viewport(), qOverload<>(&QWidget::update));
    refresh();
}

void PartRows::refresh() {
    if (const MakeLane maker = laneMakerFor(shown_); std::exchange(makeLane_, maker) != maker) {
        drag_.reset();
        lane_ = maker(shown_, activity_);
        zoom_ = 1;
    }
    arrange();
    const std::optional<std::size_t> current = shown_.currentRow();
    if (std::exchange(revealed_, current) != current && current) reveal(*current);
    const PartRow* row = current ? &shown_.rows()[*current] : nullptr;
    setAccessibleDescription(
        row ? QStringList{row->title, RowPainter::noteOf(*row), row->isPart() ? lane_->describe(*row) : QString()}.join(
                  ". ")
            : advice());
}

void PartRows::arrange() {
    constexpr int tallestRow = 48;
    constexpr int waveWidth = 84;
    constexpr std::size_t mostMeasured = 32;
    const auto rows = static_cast<int>(shown_.rows().size());
    const QFontMetrics small(RowPainter::smallFontOf(font()));
    RowGeometry& geometry = geometry_;
    geometry.width = viewport()->width();
    geometry.headingHeight = small.height() + 4;
    const int room = viewport()->height() - geometry.headingHeight;
    geometry.rowPixels = std::clamp(room / std::max(rows, 1), rowHeight + 2, tallestRow);
    // An axis that followed the drag would run from under the pointer.
    if (shown_.showsRows() && (!drag_ || !drag_->hasMoved)) {
        qsizetype longest = 0;
        int nameWidth = 110;
        for (const PartRow& row : shown_.rows()) {
            // Measuring text is slow, so of a long list only the names that may be the widest count.
            if (row.step >= mostMeasured && row.isPart() && row.title.size() <= longest) continue;
            longest = std::max(longest, row.title.size());
            const int note = geometry.rowPixels < fontMetrics().height() + small.height()
                                 ? small.horizontalAdvance(RowPainter::noteOf(row))
                                 : 0;
            nameWidth = std::max(nameWidth, fontMetrics().horizontalAdvance(row.title) + note + 18);
        }
        geometry.controlsLeft = RowGeometry::nameLeft + std::min(nameWidth, std::max(110, geometry.width * 3 / 10));
        geometry.waveLeft = geometry.controlsLeft + controls_.front()->width() + 6;
        geometry.laneLeft = geometry.waveLeft + (lane_->isTimeline() ? 0 : waveWidth);
        geometry.laneWidth = lane_->fit(std::max(geometry.width - geometry.laneLeft, 40) * zoom_, small);
    }
    const int laneInView = std::max(geometry.width - geometry.laneLeft, 40);
    const int rowsInView = std::max(1, room / geometry.rowPixels);
    horizontalScrollBar()->setPageStep(laneInView);
    horizontalScrollBar()->setRange(0, std::max(0, static_cast<int>(geometry.laneWidth) - laneInView));
    verticalScrollBar()->setPageStep(rowsInView);
    verticalScrollBar()->setRange(0, std::max(0, rows - rowsInView));
    placeControls();
}

void PartRows::placeControls() {
    geometry_.laneScroll = horizontalScrollBar()->value();
    geometry_.firstRow = verticalScrollBar()->value();
    geometry_.endRow = std::min(shown_.rows().size(), geometry_.rowAt(viewport()->height()).value_or(0) + 1);
    while (geometry_.firstRow + controls_.size() < geometry_.endRow)
        controls_.push_back(new RowControls(shown_, viewport()));
    std::size_t row = geometry_.firstRow;
    for (RowControls* controls : controls_) {
        const bool isNeeded = row < geometry_.endRow && shown_.rows()[row].step != ShownParts::ownClips;
        if (isNeeded) controls->showRow(row);
        controls->move(geometry_.controlsLeft, geometry_.topOf(row++) + (geometry_.rowPixels - controls->height()) / 2);
        controls->setVisible(isNeeded);
    }
    viewport()->update();
}

void PartRows::reveal(std::size_t row) {
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::clamp(bar.value(), static_cast<int>(row) - bar.pageStep() + 1, static_cast<int>(row)));
}

void PartRows::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void PartRows::scrollContentsBy(int /*dx*/, int /*dy*/) {
    placeControls();
}

QString PartRows::advice() const {
    if (shown_.rows().empty() && !shown_.filter().isEmpty()) return tr("No part matches. Change or clear the filter.");
    if (shown_.rows().empty()) return tr("No parts yet. Drop sound files or cues here, or add them with +.");
    if (followsParameter(shown_.mode()) && !shown_.parameter()) return tr("Choose a parameter above for it to follow.");
    return {};
}

std::size_t PartRows::stepForDrop(int y) const {
    const std::vector<PartRow>& rows = shown_.rows();
    if (const PartRow* row = rowAt({0, static_cast<double>(y)}); row && row->step == PartPath::tail && !drag_)
        return row->step;
    const std::size_t below = geometry_.rowAt(y + geometry_.rowPixels / 2).value_or(geometry_.firstRow);
    return below < rows.size() && rows[below].isPart() ? rows[below].step
                                                       : std::max<std::size_t>(shown_.written().parts.size(), 1);
}

void PartRows::showDropAt(std::optional<int> y) {
    dropY_ = y;
    if (y)
        edgeScroll_.follow(*y, viewport()->height());
    else
        edgeScroll_.stop();
    viewport()->update();
}

void PartRows::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colors().window);
    if (!shown_.showsRows()) return;
    if (!shown_.rows().empty()) RowPainter{shown_, activity_, *lane_, geometry_, font(), hasFocus()}.paint(painter);
    painter.setFont(font());
    painter.setPen(colors().dimText);
    painter.drawText(viewport()->rect().adjusted(shown_.rows().empty() ? 8 : geometry_.laneLeft, 0, -8, 0),
                     Qt::AlignCenter | Qt::TextWordWrap, advice());
    if (!dropY_ || shown_.rows().empty()) return;
    const std::size_t step = stepForDrop(*dropY_);
    const auto isAbove = [&](const PartRow& row) { return row.step < step || row.step == ShownParts::ownClips; };
    const int top = geometry_.topOf(std::ranges::count_if(shown_.rows(), isAbove));
    painter.setPen(QPen(colors().accent, 2));
    if (step == PartPath::tail)
        painter.drawRect(1, top + 1, geometry_.width - 2, geometry_.rowPixels - 2);
    else
        painter.drawLine(0, top, geometry_.width, top);
}

const PartRow* PartRows::rowAt(QPointF point) const {
    const std::optional<std::size_t> row = geometry_.rowAt(static_cast<int>(point.y()));
    return row && *row < shown_.rows().size() ? &shown_.rows()[*row] : nullptr;
}

Grip PartRows::gripAt(QPointF point) const {
    const PartRow* row = rowAt(point);
    if (row && point.x() < RowGeometry::nameLeft)
        return {tr("Play or stop this part alone (Shift+Return)"),
                [this, place = shown_.placeOf(*row), isPlaying = activity_.isPlaying(*row)] {
                    playOrStopPart(shown_.workspace(), place, isPlaying);
                }};
    const bool isInLane = row ? row->isPart() || lane_->isTimeline() : point.y() < geometry_.headingHeight;
    return isInLane && point.x() >= geometry_.laneLeft ? lane_->gripAt(row, geometry_.xInLane(point.x())) : Grip();
}

QString PartRows::helpAt(QPointF point) const {
    if (const Grip grip = gripAt(point); !grip.help.isEmpty()) return plainToolTip(grip.help);
    const PartRow* row = rowAt(point);
    if (!row) return toolTip();
    return plainToolTip(
        tr("%1  %2\nDouble-click to go into it. Drag to move it.").arg(row->title, RowPainter::noteOf(*row)));
}

void PartRows::pick(std::size_t row, Qt::KeyboardModifiers modifiers) {
    const std::vector<PartRow>& rows = shown_.rows();
    PartSteps steps = modifiers.testFlag(Qt::ControlModifier) ? shown_.chosen() : PartSteps();
    if (!modifiers.testFlag(Qt::ShiftModifier) || anchor_ >= rows.size() || shown_.chosen().empty()) anchor_ = row;
    if (anchor_ != row || std::erase(steps, rows[row].step) == 0)
        for (std::size_t each = std::min(anchor_, row); each <= std::max(anchor_, row); ++each)
            if (std::ranges::count(steps, rows[each].step) == 0) steps.push_back(rows[each].step);
    shown_.choose(std::move(steps), rows[row].step);
}

void PartRows::mousePressEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    const PartRow* row = rowAt(point);
    const std::optional<std::size_t> step = row ? std::optional(row->step) : std::nullopt;
    const Grip under = gripAt(point);
    // In a lane, Shift is for a fine drag.
    const Qt::KeyboardModifiers modifiers = under.drag ? event->modifiers() & ~Qt::ShiftModifier : event->modifiers();
    const bool extends = modifiers.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (row && shown_.isChosen(*row) && !extends)
        shown_.choose(shown_.chosen(), step);
    else if (row)
        pick(static_cast<std::size_t>(row - shown_.rows().data()), modifiers);
    else if (!under.press)
        shown_.choose({});
    if (event->button() != Qt::LeftButton || extends) return;

    const Grip grip = gripAt(point); // It acts on what is selected now.
    if (modifiers.testFlag(Qt::AltModifier) && grip.reset) return grip.reset();
    if (grip.press) grip.press();
    if (grip.drag || (step && !grip.press)) drag_ = Drag{grip, point, step, point.x()};
}

void PartRows::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    // A dialog that opens in mid-drag swallows the release.
    if (!event->buttons().testFlag(Qt::LeftButton)) drag_.reset();
    if (!drag_) {
        const Grip grip = gripAt(point);
        return viewport()->setCursor(grip.drag    ? Qt::SizeHorCursor
                                     : grip.press ? Qt::PointingHandCursor
                                                  : Qt::ArrowCursor);
    }
    const int slack = drag_->grip.drag ? 2 : QApplication::startDragDistance();
    if (!drag_->hasMoved && (point - drag_->pressedAt).manhattanLength() < slack) return;
    drag_->hasMoved = true;
    if (!drag_->grip.drag) return showDropAt(static_cast<int>(point.y()));
    const bool isFine = event->modifiers().testFlag(Qt::ShiftModifier);
    drag_->pixels += (point.x() - std::exchange(drag_->x, point.x())) * (isFine ? 0.1 : 1);
    const Drag drag = *drag_; // The edit may end it.
    drag.grip.drag(drag.pixels, isFine, drag.gesture);
}

void PartRows::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !drag_) return;
    const std::size_t place = stepForDrop(static_cast<int>(event->position().y()));
    const Drag ended = *std::exchange(drag_, std::nullopt);
    showDropAt(std::nullopt);
    if (!ended.hasMoved && ended.step) shown_.choose({*ended.step});
    if (ended.hasMoved && !ended.grip.drag) moveChosenParts(shown_, place);
    arrange();
}

void PartRows::mouseDoubleClickEvent(QMouseEvent* event) {
    const PartRow* row = rowAt(event->position());
    if (!row || event->button() != Qt::LeftButton || gripAt(event->position()).press) return mousePressEvent(event);
    trail_.enter(*row);
}

void PartRows::zoom(double factor, double x) {
    constexpr double closest = 2000;
    if (!lane_->isTimeline()) return;
    const double share = geometry_.xInLane(x) / geometry_.laneWidth;
    zoom_ = std::clamp(zoom_ * factor, 1.0, closest);
    arrange();
    horizontalScrollBar()->setValue(qRound(share * geometry_.laneWidth - (x - geometry_.laneLeft)));
}

void PartRows::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return QAbstractScrollArea::wheelEvent(event);
    zoom(std::exp2(event->angleDelta().y() / notch / 2), std::max<double>(event->position().x(), geometry_.laneLeft));
}

bool PartRows::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    QToolTip::showText(help.globalPos(), helpAt(help.pos()), this);
    return true;
}

void PartRows::copy() const {
    const auto remarksOf = [this](const PartRow& row) {
        return std::array{RowPainter::noteOf(row), row.isPart() ? lane_->describe(row) : QString()};
    };
    QApplication::clipboard()->setText(gridToText(copyParts(shown_, remarksOf)));
}

void PartRows::paste() {
    pasteParts(shown_, gridFromText(QApplication::clipboard()->text()));
}

void PartRows::nudge(const PartRow& row, int direction, Qt::KeyboardModifiers modifiers, Gesture gesture) {
    if (row.isPart() || lane_->isTimeline()) lane_->nudge(row, direction, modifiers, gesture);
    if (const std::optional<double> x = lane_->focusX())
        horizontalScrollBar()->setValue(qRound(*x) - horizontalScrollBar()->pageStep() / 2);
    viewport()->update();
}

} // namespace cuestack
