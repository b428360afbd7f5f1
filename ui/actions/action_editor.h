#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QVBoxLayout;

namespace cuestack {

class ActionForm;
struct CommandType;

/// The actions of the selected cue, part or folder, over a button that adds one.
class ActionEditor final : public QWidget {
    Q_OBJECT

public:
    explicit ActionEditor(Workspace& workspace);

    /// With what it inherits.
    void showList(const Cue& settings);

private:
    void add(const CommandType& command);
    void focusAction(std::size_t index);

    Workspace& workspace_;
    QVBoxLayout* layout_;
    std::vector<ActionForm*> forms_; ///< Kept once made, and hidden when the list has fewer.
    std::size_t count_ = 0;
};

} // namespace cuestack
