#include "ui/widgets/number_drag.h"

#include "ui/widgets/round_step.h"

#include <QMouseEvent>

#include <cmath>

namespace cuestack {
namespace {

struct Feel {
    double perPixel;
    double stepsPerUnit; ///< Dragged values are rounded to this.
    double perKey;
};

Feel feelOf(const FieldInfo& field) {
    switch (field.unit) {
    case Unit::Decibels: return {0.2, 10, 1};
    case Unit::Pan: return {0.01, 100, 0.1};
    case Unit::Semitones: return {0.1, 100, 1};
    case Unit::Milliseconds: return {10, 1, 10};
    case Unit::Frames: return {100, 1, 10};
    case Unit::Hertz: return {20, 1, 100};
    case Unit::Percent: return {0.5, field.type == FieldType::Integer ? 1.0 : 10.0, 1};
    case Unit::None: break;
    }
    if (field.dragSpan > 0) {
        const double perPixel = roundStep(field.dragSpan / 200);
        return {perPixel, 10 / perPixel, 10 * perPixel};
    }
    return field.type == FieldType::Integer ? Feel{0.125, 1, 1} : Feel{0.01, 100, 0.1};
}

} // namespace

double keyStepOf(const FieldInfo& field, bool isFine) {
    const Feel feel = feelOf(field);
    return isFine ? std::max(feel.perKey / 10, 1 / feel.stepsPerUnit) : feel.perKey;
}

double firstValueOf(const FieldInfo& field) {
    const double usual = field.unit == Unit::Milliseconds ? 1000 : field.type == FieldType::Integer ? 8 : 1;
    return field.startingValue.value_or(std::clamp(usual, field.min, field.max));
}

bool startsNumber(const FieldInfo& field, const QKeyEvent& key) {
    const QString typed = key.text();
    if (typed.size() != 1 || key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return false;
    return QStringView(u"0123456789+-.,").contains(typed) ||
           (field.unit == Unit::Pan && QStringView(u"LCR").contains(typed, Qt::CaseInsensitive));
}

NumberDrag::NumberDrag(const FieldInfo& field, const std::optional<Value>& start, QPointF pressedAt)
    : field_(&field), isOffset_(!start), last_(pressedAt) {
    if (const double* number = start ? std::get_if<double>(&*start) : nullptr) exact_ = sent_ = *number;
    if (start == Value()) exact_ = firstValueOf(field);
}

std::optional<Entry> NumberDrag::moveTo(const QMouseEvent& event) {
    constexpr double deadPixels = 3;
    const QPointF moved = event.globalPosition() - last_;
    if (!hasMoved_ && moved.manhattanLength() < deadPixels) return std::nullopt;
    hasMoved_ = true;
    last_ = event.globalPosition();

    const Feel feel = feelOf(*field_);
    constexpr double pixelsPerOctave = 40;
    const double pixels = (moved.x() - moved.y()) * (event.modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
    if (field_->unit == Unit::Hertz && !isOffset_)
        exact_ *= std::exp2(pixels / pixelsPerOctave);
    else
        exact_ += pixels * feel.perPixel;
    if (!isOffset_) exact_ = std::clamp(exact_, field_->min, field_->max);
    const double value = std::round(exact_ * feel.stepsPerUnit) / feel.stepsPerUnit;
    if (std::exchange(sent_, value) == value) return std::nullopt;
    return Entry{.value = value, .isOffset = isOffset_, .isWholeGesture = isOffset_};
}

} // namespace cuestack
