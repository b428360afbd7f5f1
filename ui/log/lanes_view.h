#pragma once

#include "models/scenarios/replay/lane_history.h"
#include "models/workspace/workspace.h"

#include <QAbstractScrollArea>

namespace cuestack {

/// Each stack's plays against time, with the newest at the right. Time stands still while nothing plays or while it is
/// held, and can then be scrolled back. Left and Right step through the drops and steals.
class LanesView final : public QAbstractScrollArea {
    Q_OBJECT

public:
    using Mark = LaneHistory::Mark;

    LanesView(Workspace& workspace, const LaneHistory& history);

    /// Call after the history has changed.
    void refresh();
    void setSpanSeconds(double seconds);
    void setHeld(bool isHeld);
    const std::optional<Mark>& chosen() const { return chosen_; }
    void choose(std::optional<Mark> mark);
    /// The stack that a warning is about: it is marked, and kept in view until the designer scrolls.
    void pointAt(std::optional<std::string> stack);
    /// In the viewport.
    QRectF rectOf(const Mark& mark) const;

signals:
    void chosenChanged();
    void holdRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Band {
        std::string stack;
        int top = 0;
        int slotRows = 0;
        bool hasWaits = false;
        int drops = 0; ///< In view.

        int noteRows() const { return (hasWaits ? 1 : 0) + (drops > 0 ? 1 : 0); }
    };

    void layOut();
    void fitRows();
    /// A few slots share the height that the stack's name needs anyway.
    int slotHeightOf(const Band& band) const { return std::max(slotPixels_, rowPixels_ / band.slotRows); }
    int slotsHeightOf(const Band& band) const { return std::max(band.slotRows * slotPixels_, rowPixels_); }
    int heightOf(const Band& band) const { return slotsHeightOf(band) + band.noteRows() * rowPixels_; }
    void reveal(double top, double bottom);
    void revealChosenRow();
    int gutterWidth() const;
    Frames rightFrame() const;
    double pixelOf(Frames frame) const;
    QRectF rectOf(const Band& band, const Mark& mark) const;
    const Mark* markAt(QPointF pixel) const;
    void paintRuler(QPainter& painter) const;
    void paintBand(QPainter& painter, const Band& band) const;

    Workspace& workspace_;
    const LaneHistory& history_;
    std::vector<Band> bands_;
    int rowPixels_ = 0; ///< Of a name, the waits or the drops.
    int slotPixels_ = 0;
    std::optional<std::string> pointedAt_;
    bool followsPointed_ = false;
    Frames spanFrames_ = 10 * outputRateHz;
    Frames newestFrame_ = 0;
    bool isHeld_ = false;
    std::optional<Mark> chosen_;
};

} // namespace cuestack
