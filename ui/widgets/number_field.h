#pragma once

#include "ui/widgets/field_editor.h"
#include "ui/widgets/number_drag.h"

class QLineEdit;

namespace cuestack {

inline const QString mixedDash = QStringLiteral("\u2013");

/// Drag, with Shift for fine; double-click or just type; Alt-click to reset; arrow keys step. The wheel does nothing.
class NumberField : public FieldEditor {
    Q_OBJECT

public:
    /// The field must outlive the widget.
    explicit NumberField(const FieldInfo& field);

    void showValue(const std::optional<Value>& value) override;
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
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void startTyping(const QString& firstKey);
    void finishTyping(bool keep);
    Entry parseTyped(const QString& text) const;

    const FieldInfo& field_;
    std::optional<Value> value_;
    std::optional<NumberDrag> drag_;
    Gesture keyGesture_ = Gesture::None;
    QLineEdit* typing_ = nullptr;
    int rateHz_ = 0;
};

} // namespace cuestack
