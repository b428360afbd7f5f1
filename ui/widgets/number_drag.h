#pragma once

#include "models/document/document.h"
#include "models/edits/entry.h"

#include <QPointF>

class QKeyEvent;
class QMouseEvent;

namespace cuestack {

/// What one press of an arrow key adds to a field.
double keyStepOf(const FieldInfo& field, bool isFine);

/// Where a nudge or a drag begins on a field that is not set, and has no number in effect. The bottom of the range
/// would silence a cue or drop its plays.
double firstValueOf(const FieldInfo& field);

/// Resets the number that has the focus. Alt-click does too, but many window managers keep that for themselves.
inline constexpr Qt::Key resetKey = Qt::Key_Backspace;

/// Whether this key begins typing a value. A control with the focus takes such a key from the window's shortcuts.
bool startsNumber(const FieldInfo& field, const QKeyEvent& key);

/// Turns a mouse drag into entries for a number: right or up adds, and Shift makes it ten times finer.
class NumberDrag {
public:
    /// With no `start` the values are mixed, and the entries are offsets.
    NumberDrag(const FieldInfo& field, const std::optional<Value>& start, QPointF pressedAt);

    /// Nothing until the mouse has moved far enough to mean it, or while the value stays the same.
    std::optional<Entry> moveTo(const QMouseEvent& event);
    Gesture gesture() const { return gesture_; }
    bool hasMoved() const { return hasMoved_; }

private:
    const FieldInfo* field_;
    bool isOffset_;
    double exact_ = 0;
    double sent_ = 0;
    QPointF last_;
    bool hasMoved_ = false;
    Gesture gesture_ = newGesture();
};

} // namespace cuestack
