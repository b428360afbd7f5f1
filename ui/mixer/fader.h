#pragma once

#include "ui/widgets/field_editor.h"

namespace cuestack {

/// An upright gain control with a scale. Drag, with Shift for fine; Backspace or Alt-click for 0 dB; arrow keys step.
/// A click never makes the gain jump, and the wheel does nothing.
class Fader : public FieldEditor {
    Q_OBJECT

public:
    /// The field must outlive the widget.
    explicit Fader(const FieldInfo& field);

    void showValue(const std::optional<Value>& value) override;
    /// What snapshots add to the gain, which is marked by a hollow cap.
    void showOffset(double offsetDb);
    double offsetDb() const { return offsetDb_; }
    /// Where the cap's middle stands at this gain.
    double yOf(double gainDb) const;
    QSize sizeHint() const override { return {56, 160}; }
    QSize minimumSizeHint() const override { return {56, 64}; }

signals:
    void typingAsked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        double travel = 0; ///< From 0 at the bottom to 1, unrounded.
        double lastY = 0;
    };

    double spanPixels() const;

    const FieldInfo& field_;
    double gainDb_ = 0;
    double offsetDb_ = 0;
    std::optional<Drag> drag_;
    Gesture gesture_ = Gesture::None;
};

} // namespace cuestack
