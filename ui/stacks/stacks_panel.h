#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QCheckBox;

namespace cuestack {

class JsonPane;
class StackCards;

/// The stacks as cards, and beside them as text.
class StacksPanel : public QWidget {
    Q_OBJECT

public:
    explicit StacksPanel(Workspace& workspace, QWidget* parent = nullptr);
    ~StacksPanel() override;
    Q_DISABLE_COPY_MOVE(StacksPanel)

    /// Turns what is being typed into an edit. False when the JSON has errors; the cursor then goes to the first.
    bool commitPendingText();

private:
    QLayout* makeToolRow();

    Workspace& workspace_;
    StackCards* cards_;
    JsonPane* json_;
    QCheckBox* showsJson_;
};

} // namespace cuestack
