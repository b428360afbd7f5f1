#include "ui/mixer/fader.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_drag.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace cuestack {
namespace {

constexpr int capHeight = 12;

struct Notch {
    double gainDb;
    double travel;
};

/// Most of the travel goes to the gains that a mix uses.
constexpr std::array<Notch, 8> taper{
    {{silenceDb, 0}, {-48, 0.12}, {-24, 0.3}, {-12, 0.48}, {-6, 0.6}, {0, 0.74}, {12, 0.89}, {maxGainDb, 1}}};

double alongTaper(double value, double Notch::*from, double Notch::*to) {
    const auto* above = std::ranges::lower_bound(taper.begin() + 1, taper.end() - 1, value, {}, from);
    const Notch& low = *(above - 1);
    const Notch& high = *above;
    return std::lerp(low.*to, high.*to, std::clamp((value - low.*from) / (high.*from - low.*from), 0.0, 1.0));
}

QString notchText(double gainDb) {
    return gainDb <= silenceDb ? QStringLiteral("-\u221e") : (gainDb > 0 ? "+" : "") + QString::number(gainDb);
}

} // namespace

Fader::Fader(const FieldInfo& field) : field_(field) {
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::SizeVerCursor);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    describeControl(this, tr("Fader"),
                    field.help +
                        tr("\nDrag, with Shift for fine. Double-click to type. Right-click or Backspace for 0 dB."));
}

void Fader::showValue(const std::optional<Value>& value) {
    gainDb_ = std::get<double>(value.value_or(field_.defaultValue));
    setAccessibleDescription(displayText(field_, gainDb_));
    update();
}

void Fader::showOffset(double offsetDb) {
    if (std::exchange(offsetDb_, offsetDb) != offsetDb) update();
}

double Fader::spanPixels() const {
    return height() - capHeight - 2;
}

double Fader::yOf(double gainDb) const {
    return capHeight / 2.0 + 1 + (1 - alongTaper(gainDb, &Notch::gainDb, &Notch::travel)) * spanPixels();
}

void Fader::paintEvent(QPaintEvent* /*event*/) {
    constexpr int capWidth = 24;
    const int capLeft = width() - capWidth - 1;
    const double middle = capLeft + capWidth / 2.0;
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    const int textHeight = QFontMetrics(small).ascent();

    // Outwards from 0 dB, leaving out the labels that a short fader has no room for.
    std::array<Notch, taper.size()> notches = taper;
    std::ranges::stable_sort(notches, {}, [](const Notch& notch) { return std::abs(notch.gainDb); });
    std::vector<int> labelled;
    for (const Notch& notch : notches) {
        const int y = qRound(yOf(notch.gainDb));
        painter.fillRect(capLeft + 2, y, capWidth - 4, 1, notch.gainDb == 0 ? colors().dimText : colors().outline);
        if (std::ranges::any_of(labelled, [&](int other) { return std::abs(other - y) < textHeight; })) continue;
        labelled.push_back(y);
        painter.setPen(notch.gainDb == 0 ? colors().text : colors().dimText);
        painter.drawText(QRect(0, y - textHeight, capLeft - 3, 2 * textHeight), Qt::AlignRight | Qt::AlignVCenter,
                         notchText(notch.gainDb));
    }

    const double y = std::round(yOf(gainDb_)) + 0.5;
    const double bottom = yOf(silenceDb);
    painter.fillRect(QRectF(middle - 2, yOf(maxGainDb), 4, spanPixels()),
                     currentTheme() == Theme::Dark ? colors().field : colors().outline);
    painter.fillRect(QRectF(middle - 2, y, 4, bottom - y), colors().accent);
    painter.setRenderHint(QPainter::Antialiasing);
    if (offsetDb_ != 0) {
        const double heardY = std::round(yOf(std::max(gainDb_ + offsetDb_, silenceDb))) + 0.5;
        painter.setPen(colors().warning);
        painter.drawRoundedRect(QRectF(capLeft + 0.5, heardY - capHeight / 2.0, capWidth - 1, capHeight), 3, 3);
    }
    painter.setPen(hasFocus() ? QPen(colors().accent, 2) : QPen(colors().dimText, 1));
    painter.setBrush(colors().hover);
    painter.drawRoundedRect(QRectF(capLeft + 0.5, y - capHeight / 2.0, capWidth - 1, capHeight), 3, 3);
    painter.fillRect(QRectF(capLeft + 5, y - 0.5, capWidth - 10, 1), colors().text);
}

void Fader::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    gesture_ = newGesture();
    if (event->modifiers().testFlag(Qt::AltModifier))
        emit entered({field_.defaultValue}, Gesture::None);
    else
        drag_ = Drag{alongTaper(gainDb_, &Notch::gainDb, &Notch::travel), event->position().y()};
}

void Fader::mouseMoveEvent(QMouseEvent* event) {
    // A question asked in mid-drag swallows the release.
    if (!event->buttons().testFlag(Qt::LeftButton)) drag_.reset();
    if (!drag_) return;
    const double risePixels = std::exchange(drag_->lastY, event->position().y()) - event->position().y();
    if (risePixels == 0) return;
    const double fineness = event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1;
    drag_->travel = std::clamp(drag_->travel + risePixels * fineness / spanPixels(), 0.0, 1.0);
    const double gainDb = std::round(alongTaper(drag_->travel, &Notch::travel, &Notch::gainDb) * 10) / 10;
    emit entered({gainDb}, gesture_);
    // Refused once, it would be refused at every step.
    if (gainDb_ != gainDb) drag_.reset();
}

void Fader::mouseReleaseEvent(QMouseEvent* /*event*/) {
    drag_.reset();
}

void Fader::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !event->modifiers()) emit typingAsked();
}

void Fader::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        if (!event->isAutoRepeat()) gesture_ = newGesture();
        const double step = keyStepOf(field_, event->modifiers().testFlag(Qt::ShiftModifier));
        emit entered({key == Qt::Key_Up ? step : -step, true}, gesture_);
    } else if (key == resetKey) {
        emit entered({field_.defaultValue}, Gesture::None);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit typingAsked();
    } else {
        event->ignore();
    }
}

} // namespace cuestack
