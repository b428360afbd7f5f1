#pragma once

#include "ui/shell/panels.h"

namespace cuestack {

/// Where the window shows the records of one kind.
struct KindHome {
    QWidget* panel = nullptr; ///< It comes to the front when one is revealed.
    /// Starts renaming the selected one where it is listed. False when that is out of sight; the inspector then does.
    std::function<bool()> editName;
    QString newText;              ///< Its item in the Edit menu, if it has one there.
    std::function<void()> create; ///< What that item does, if not `newRecord` and a rename.
};

KindHome homeOf(const KindInfo& kind, QWidget* window, Workspace& workspace, const Panels& panels);

} // namespace cuestack
