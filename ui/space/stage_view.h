#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

namespace cuestack {

/// The stage from above, with +x to the right and +y up. Drag the listener, the tip of its nose, a sound or the floor.
class StageView final : public QWidget {
    Q_OBJECT

public:
    explicit StageView(Workspace& workspace);

    /// The sound that is chosen. With none, the listener is.
    std::optional<int> chosen() const { return chosen_; }
    Position chosenPosition() const;
    void moveChosen(Position to);
    void removeChosen();
    /// With no place they go round the listener, where they can be heard.
    void addCues(const std::vector<CueId>& cues, std::optional<Position> at = {});
    void fit();
    QPointF pixelOf(Position position) const;
    QPointF nosePixel() const;
    double pixelsPerUnit() const;

signals:
    void chosenChanged();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Grip { None, Thing, Nose, Floor };

    Position positionAt(QPointF pixel, double z = 0) const;
    void choose(std::optional<int> sound);

    Workspace& workspace_;
    Stage& stage_;
    Position centre_;
    double reach_ = 110; ///< From the centre to the nearer edge.
    std::optional<int> chosen_;
    Grip grip_ = Grip::None;
    QPointF gripOffset_;
};

} // namespace cuestack
