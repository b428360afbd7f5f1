#include "ui/widgets/number_field.h"

#include "ui/theme/editor_style.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>

#include <cmath>

namespace cuestack {
namespace {

/// The stretch of the field's width that its bar covers, for the units where a bar says something.
std::optional<std::pair<double, double>> barOf(const FieldInfo& field, double value) {
    if (field.unit != Unit::Decibels && field.unit != Unit::Pan && field.unit != Unit::Semitones) return std::nullopt;
    const double along = (value - field.min) / (field.max - field.min);
    const double origin = field.min == -field.max ? 0.5 : 0;
    return std::pair(std::min(origin, along), std::max(origin, along));
}

} // namespace

NumberField::NumberField(const FieldInfo& field)
    : field_(field), value_(field.defaultValue), resetValue_(field.defaultValue) {
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SizeHorCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    describeControl(this, field.label,
                    field.help +
                        tr("\nDrag, with Shift for fine. Double-click to type. Right-click or Backspace to reset."));
}

void NumberField::showValue(const std::optional<Value>& value) {
    if (std::exchange(value_, value) == value) return;
    setAccessibleDescription(text());
    update();
}

void NumberField::showValueInEffect(std::optional<double> value) {
    if (std::exchange(inEffect_, value) == value) return;
    setAccessibleDescription(text());
    update();
}

std::optional<Value> NumberField::shownValue() const {
    return value_ == Value() && inEffect_ ? std::optional<Value>(*inEffect_) : value_;
}

QString NumberField::text() const {
    return value_ ? displayText(field_, *shownValue()) : mixedDash;
}

void NumberField::enter(const Entry& entry, Gesture gesture) {
    if (!entry.isOffset || value_ != Value()) return emit entered(entry, gesture);
    emit entered({inEffect_ ? applied(field_, entry, *inEffect_) : Value(firstValueOf(field_))}, gesture);
}

void NumberField::reset() {
    emit entered(resetOf(field_), Gesture::None);
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("-00.0 dB") + 28, rowHeight};
}

QSize NumberField::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance("-00.0 dB") + 12, rowHeight};
}

void NumberField::setFrameRate(int rateHz) {
    if (field_.unit == Unit::Frames && std::exchange(rateHz_, rateHz) != rateHz) update();
}

Entry NumberField::parseTyped(const QString& text) const {
    static const QRegularExpression timeUnit(R"([0-9.,]\s*(ms|s|sec)\s*$)", QRegularExpression::CaseInsensitiveOption);
    if (rateHz_ == 0 || !text.contains(timeUnit)) return parseEntry(field_, text);
    Entry entry = parseEntry({.label = field_.label, .unit = Unit::Milliseconds, .max = field_.max}, text);
    entry.value = std::round(std::get<double>(entry.value) * rateHz_ / 1000);
    return entry;
}

void NumberField::dropTyping() {
    if (typing_) finishTyping(false);
}

bool NumberField::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !startsNumber(field_, *static_cast<QKeyEvent*>(event)))
        return FieldEditor::event(event);
    event->accept();
    return true;
}

void NumberField::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintFieldBox(painter, rect(), hasFocus());
    const std::optional<Value> shown = shownValue();
    const double* number = shown ? std::get_if<double>(&*shown) : nullptr;
    if (const auto bar = number && *number != field_.min ? barOf(field_, *number) : std::nullopt) {
        const double span = width() - 8;
        painter.fillRect(QRectF(3 + bar->first * span, height() - 3, (bar->second - bar->first) * span + 2, 2),
                         isEnabled() ? colors().accent : colors().faintText);
    }
    const bool isSet = value_ && !std::holds_alternative<std::monostate>(*value_);
    painter.setPen(!isEnabled() ? colors().faintText : (isSet ? colors().text : colors().dimText));
    QFont slanted = font();
    slanted.setItalic(slanted.italic() || shown != value_);
    painter.setFont(slanted);
    const QRect area = rect().adjusted(5, 0, -6, -1);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideLeft, area.width()));
    const QString aside = number && rateHz_ > 0 ? QString::number(*number / rateHz_, 'f', 3) + " s"
                                                : QString(shown != value_ ? field_.unsetLabel : "");
    if (aside.isEmpty() || fontMetrics().horizontalAdvance(aside + "  " + text()) > area.width()) return;
    painter.setPen(colors().dimText);
    painter.drawText(area, Qt::AlignLeft | Qt::AlignVCenter, aside);
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    if (event->modifiers().testFlag(Qt::AltModifier))
        reset();
    else
        drag_.emplace(field_, shownValue(), event->globalPosition());
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    // A question asked in mid-drag swallows the release.
    if (!event->buttons().testFlag(Qt::LeftButton)) drag_.reset();
    if (const auto entry = drag_ ? drag_->moveTo(*event) : std::nullopt) emit entered(*entry, drag_->gesture());
}

void NumberField::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
}

void NumberField::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::AltModifier)) startTyping({});
}

void NumberField::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Reset to %1\tBackspace").arg(displayText(field_, resetValue_)), this, &NumberField::reset);
    menu->addAction(tr("Type a value\tReturn"), this, [this] { startTyping({}); });
    menu->popup(event->globalPos());
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        if (!event->isAutoRepeat()) keyGesture_ = newGesture();
        const double step = keyStepOf(field_, event->modifiers().testFlag(Qt::ShiftModifier));
        enter({key == Qt::Key_Up ? step : -step, true}, keyGesture_);
    } else if (key == resetKey) {
        reset();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        startTyping({});
    } else if (startsNumber(field_, *event)) {
        startTyping(event->text());
    } else {
        event->ignore();
    }
}

void NumberField::startTyping(const QString& firstKey) {
    if (typing_) return;
    typing_ = new QLineEdit(value_ ? exactText(field_, *shownValue()) : QString(), this);
    describeControl(typing_, field_.label, tr("A value, or += and -= to offset each selected one"));
    typing_->setAlignment(Qt::AlignRight);
    typing_->setGeometry(rect());
    typing_->installEventFilter(this);
    typing_->show();
    typing_->setFocus();
    typing_->selectAll();
    if (!firstKey.isEmpty()) typing_->insert(firstKey);
}

void NumberField::finishTyping(bool keep) {
    QLineEdit* line = std::exchange(typing_, nullptr);
    if (line->hasFocus()) setFocus();
    line->hide();
    line->deleteLater();
    if (!keep || !line->isModified()) return;
    try {
        const Entry entry = parseTyped(line->text());
        // An offset from "no limit" has nothing to count from.
        if (!entry.isOffset || shownValue() != Value()) enter(entry, Gesture::None);
    } catch (const EditRefused& refusal) {
        emit refused(refusal.what());
    }
}

bool NumberField::eventFilter(QObject* watched, QEvent* event) {
    if (watched != typing_) return false;
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        finishTyping(true);
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (event->type() == QEvent::KeyPress && (key == Qt::Key_Tab || key == Qt::Key_Backtab)) {
        // The line was made last, so the order of focus goes on from this field and not from it.
        finishTyping(true);
        focusNextPrevChild(key == Qt::Key_Tab);
        return true;
    }
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
    event->accept();
    if (event->type() == QEvent::KeyPress) finishTyping(key != Qt::Key_Escape);
    return true;
}

} // namespace cuestack
