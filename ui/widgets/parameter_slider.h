#pragma once

#include "models/workspace/workspace.h"

#include <QSlider>

namespace cuestack {

/// One parameter's name and value over a bar. Drag or use the arrow keys; its menu resets it. It changes what is
/// heard, never the project.
class ParameterSlider final : public QSlider {
    Q_OBJECT

public:
    ParameterSlider(Workspace& workspace, ParameterId parameter);

    void refresh();
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    /// Null between its deletion and this widget's.
    const Parameter* record() const { return workspace_.catalog().parameters.find(parameter_); }
    QRectF track() const;

    Workspace& workspace_;
    ParameterId parameter_;
    bool isDragged_ = false;
};

} // namespace cuestack
