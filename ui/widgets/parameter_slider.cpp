#include "ui/widgets/parameter_slider.h"

#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_drag.h"
#include "ui/widgets/round_step.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>

namespace cuestack {
namespace {

constexpr int sliderSteps = 1000;

} // namespace

ParameterSlider::ParameterSlider(Workspace& workspace, ParameterId parameter)
    : QSlider(Qt::Horizontal), workspace_(workspace), parameter_(parameter) {
    setRange(0, sliderSteps);
    setSingleStep(sliderSteps / 100);
    setPageStep(sliderSteps / 10);
    connect(this, &QSlider::valueChanged, this, [this](int step) {
        const Parameter* known = record();
        if (!known || known->max <= known->min) return;
        const double exact = std::lerp(known->min, known->max, static_cast<double>(step) / sliderSteps);
        const bool isAtEnd = step == 0 || step == sliderSteps;
        workspace_.audition.setParameter(
            parameter_, isAtEnd ? exact : roundedTo(exact, roundStep((known->max - known->min) / sliderSteps)));
    });
    addAction(tr("Reset to its default"), resetKey, this, [this] {
        if (record()) workspace_.audition.setParameter(parameter_, record()->defaultValue);
    })->setShortcutContext(Qt::WidgetShortcut);
}

void ParameterSlider::refresh() {
    const Parameter* known = record();
    if (!known) return;
    const double value = workspace_.audition.valueOf(parameter_);
    const QSignalBlocker quiet(this);
    setValue(known->max > known->min ? qRound(sliderSteps * (value - known->min) / (known->max - known->min)) : 0);
    describeControl(
        this, toQt(known->name),
        tr("Sets it as the game would, for listening. Right-click or Backspace for its default.\nClick its name to "
           "edit its range.") +
            (known->fromDistance ? tr("\nA sound on the stage takes its own distance instead.") : QString()));
    setAccessibleDescription(QString::number(value));
    update();
}

QSize ParameterSlider::sizeHint() const {
    return {80, fontMetrics().height() + 20};
}

QRectF ParameterSlider::track() const {
    return {9, height() - 11.0, width() - 18.0, 4};
}

/// Its commands act on the selection, which a drag of the bar leaves elsewhere.
bool ParameterSlider::event(QEvent* event) {
    const bool isSelected = workspace_.selection.subject() == Subject(parameter_);
    if (event->type() == QEvent::ContextMenu && record()) workspace_.selection.select(parameter_);
    if (isSelected || event->type() != QEvent::ShortcutOverride ||
        static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete)
        return QSlider::event(event);
    event->accept();
    return true;
}

void ParameterSlider::paintEvent(QPaintEvent* /*event*/) {
    if (!record()) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect line(4, 2, width() - 8, fontMetrics().height());
    const QString figure = accessibleDescription();
    painter.setPen(colors().dimText);
    painter.drawText(line, Qt::AlignRight, figure);
    painter.setPen(colors().text);
    painter.drawText(line, Qt::AlignLeft | Qt::TextSingleLine,
                     fontMetrics().elidedText(accessibleName(), Qt::ElideRight,
                                              line.width() - fontMetrics().horizontalAdvance(figure) - 8));

    QRectF bar = track();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors().outline);
    painter.drawRoundedRect(bar, 2, 2);
    bar.setWidth(bar.width() * value() / sliderSteps);
    painter.setBrush(colors().accent);
    painter.drawRoundedRect(bar, 2, 2);
    painter.setPen(QPen(hasFocus() ? colors().text : colors().accent, 1.5));
    painter.drawEllipse(QPointF(bar.right(), bar.center().y()), 5, 5);
}

void ParameterSlider::mousePressEvent(QMouseEvent* event) {
    if (!record()) return;
    // The bar leaves the selection alone, so that Space goes on playing the cue being tuned.
    if (event->button() != Qt::LeftButton || event->position().y() < fontMetrics().height() + 2)
        return workspace_.selection.select(parameter_);
    if (event->modifiers().testFlag(Qt::AltModifier))
        return workspace_.audition.setParameter(parameter_, record()->defaultValue);
    isDragged_ = true;
    mouseMoveEvent(event);
}

void ParameterSlider::mouseMoveEvent(QMouseEvent* event) {
    if (isDragged_) setValue(qRound(sliderSteps * (event->position().x() - track().left()) / track().width()));
}

void ParameterSlider::mouseReleaseEvent(QMouseEvent* /*event*/) {
    isDragged_ = false;
}

void ParameterSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void ParameterSlider::focusInEvent(QFocusEvent* event) {
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        workspace_.selection.select(parameter_);
    QSlider::focusInEvent(event);
}

} // namespace cuestack
