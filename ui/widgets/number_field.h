#pragma once

#include "ui/widgets/field_editor.h"
#include "ui/widgets/number_drag.h"

class QLineEdit;

namespace cuestack {

inline const QString mixedDash = QStringLiteral("\u2013");

/// Drag, with Shift for fine; double-click or just type; arrow keys step. Its menu, Backspace and Alt-click
/// reset it. The wheel does nothing.
class NumberField : public FieldEditor {
    Q_OBJECT

public:
    /// The field must outlive the widget.
    explicit NumberField(const FieldInfo& field);

    void showValue(const std::optional<Value>& value) override;
    void setResetValue(const Value& value) override { resetValue_ = value; }
    /// What counts while the field is not set. It is shown in italics, and nudges and drags start from it.
    void showValueInEffect(std::optional<double> value);
    QString text() const;
    void dropTyping();
    /// For a count of frames: it is shown as a time too, and takes one such as "1.5 s". 0 when unknown.
    void setFrameRate(int rateHz);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void refused(const QString& why);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::optional<Value> shownValue() const;
    void enter(const Entry& entry, Gesture gesture);
    void reset();
    void startTyping(const QString& firstKey);
    void finishTyping(bool keep);
    Entry parseTyped(const QString& text) const;

    const FieldInfo& field_;
    std::optional<Value> value_;
    Value resetValue_;
    std::optional<double> inEffect_;
    std::optional<NumberDrag> drag_;
    Gesture keyGesture_ = Gesture::None;
    QLineEdit* typing_ = nullptr;
    int rateHz_ = 0;
};

} // namespace cuestack
