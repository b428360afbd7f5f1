#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/edge_scroll.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QScrollArea;

namespace cuestack {

class BusStrip;
class SnapshotList;

/// A strip for each bus: the master first, and each bus followed by those that feed it.
class MixerPanel : public QWidget {
    Q_OBJECT

public:
    explicit MixerPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Mute (M), solo (S) and clear solo, for a menu. They act on the selected bus, or on the selected cue's.
    QList<QAction*> commands() const { return {mute_, solo_, clearSolo_}; }

    /// Adds one and opens its name for typing. Show the panel first, as for `rename`.
    void newBus(BusId parent = masterBusId);
    void rename(BusId bus);
    SnapshotList& snapshots() const { return *snapshots_; }

signals:
    /// For the status bar: what a command did, since the mixer may be out of sight.
    void message(const QString& text);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void makeCommands();
    void showCommands();
    std::optional<BusId> commandedBus() const;
    std::function<void()> commandFor(const QKeyEvent& key);

    void follow(const Catalog& before);
    void followSelection();
    void retireStrips();
    void arrangeStrips();
    BusStrip* makeStrip(BusId bus);
    void bringIntoView(BusId bus);

    BusStrip* stripAt(QPoint pointer) const;
    void showCarry();
    void endCarry();

    Workspace& workspace_;
    QScrollArea* scroll_;
    QHBoxLayout* row_;
    QLabel* hint_;
    SnapshotList* snapshots_;
    QAction* mute_ = nullptr;
    QAction* solo_ = nullptr;
    QAction* clearSolo_ = nullptr;
    std::map<BusId, BusStrip*> strips_;
    std::optional<BusId> carried_;
    QPoint pointer_;
    EdgeScroll edgeScroll_;
};

} // namespace cuestack
