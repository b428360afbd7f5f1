#pragma once

#include "models/workspace/workspace.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace cuestack {

/// Chooses the back end, device and buffer. Each change is heard at once, so there is nothing to confirm.
class AudioSettingsDialog final : public QDialog {
    Q_OBJECT

public:
    AudioSettingsDialog(Workspace& workspace, QWidget* parent);

private:
    void showChoice();
    void showState();

    Workspace& workspace_;
    QComboBox* backend_;
    QComboBox* device_;
    QComboBox* buffer_;
    QLabel* state_;
};

} // namespace cuestack
