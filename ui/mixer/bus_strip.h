#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace cuestack {

class Fader;
class FieldEditor;
class LevelMeter;
class ReductionMeter;

/// One bus: its name, meters, fader, effects, mute, solo and the bus it feeds.
class BusStrip : public QWidget {
    Q_OBJECT

public:
    enum class Aim { None, Welcome, Refused };

    BusStrip(Workspace& workspace, BusId bus);

    BusId bus() const { return bus_; }
    /// In the order that Tab visits them.
    QList<QWidget*> controls() const;
    void showBus();
    void showLevel();
    /// Whether something dragged over it could be dropped here.
    void showAim(Aim aim);
    void startRenaming();
    /// Its bus is gone: it edits nothing more, and is deleted once the event in hand is over.
    void retire();

signals:
    /// The strip is being dragged, and the pointer is at this place on the screen.
    void carried(QPoint pointer);
    void dropped(QPoint pointer);
    void newBusAsked();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    QRect nameArea() const;
    void finishRenaming(bool keep);
    void chooseParent();
    void chooseEffects();
    void showButtonText(QToolButton* button, const QString& text) const;

    Workspace& workspace_;
    BusId bus_;
    QString name_;
    QLabel* peak_;
    QLabel* reduction_;
    Fader* fader_;
    LevelMeter* meter_;
    ReductionMeter* duckMeter_;
    ReductionMeter* limiterMeter_;
    FieldEditor* gain_;
    QToolButton* effects_;
    QToolButton* mute_;
    QToolButton* solo_;
    QToolButton* output_;
    QLineEdit* nameField_ = nullptr;
    Aim aim_ = Aim::None;
    std::optional<QPoint> pressedAt_;
    bool isCarried_ = false;
    bool isRetired_ = false;
};

} // namespace cuestack
