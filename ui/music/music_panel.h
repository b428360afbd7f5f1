#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace cuestack {

class KeysPage;
class PlayList;
class StepsPage;

/// The Music tab: the scores and instruments, and beside them the steps or the keys of the one that is chosen.
class MusicPanel final : public QWidget {
    Q_OBJECT

public:
    explicit MusicPanel(Workspace& workspace);

    void editName();
    /// For the lists' context menus.
    void setRowCommands(const QList<QAction*>& commands);
    /// Whether a list has the focus though the subject is elsewhere, so that Delete must leave it alone.
    bool hasStrayFocus() const;

private:
    void add(const KindInfo& kind);
    void showSubject();

    Workspace& workspace_;
    PlayList* scores_;
    PlayList* instruments_;
    StepsPage* steps_;
    KeysPage* keys_;
    QStackedLayout* pages_;
    QLabel* now_;
    std::optional<ScoreId> score_; ///< It stays shown while a cue is the subject.
};

} // namespace cuestack
