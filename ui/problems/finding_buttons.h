#pragma once

#include "models/audition/finding_player.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QToolButton;

namespace cuestack {

/// Play, and the remedies that the selected audio findings have.
class FindingButtons final : public QWidget {
public:
    using Selected = std::function<std::vector<const AudioFinding*>()>;

    FindingButtons(Workspace& workspace, Selected selected);

    /// For when the selection has changed.
    void offer();
    /// Plays the selected finding, if there is just one.
    void play();

private:
    Selected selected_;
    FindingPlayer player_;
    QToolButton* play_;
    std::map<AudioFixKind, QToolButton*> remedies_;
};

} // namespace cuestack
