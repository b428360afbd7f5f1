#pragma once

#include "models/scenarios/replay/setting.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QComboBox;

namespace cuestack {

/// Chooses a numeric setting of a stack, a bus, a folder, the current cue or part, or the voices.
class SettingChooser final : public QWidget {
    Q_OBJECT

public:
    explicit SettingChooser(const Workspace& workspace);

    Setting setting() const;

signals:
    void changed();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void listSubjects();
    void listFields();

    const Workspace& workspace_;
    std::vector<Setting> subjects_; ///< With no field.
    std::vector<Setting> settings_;
    QComboBox* subject_;
    QComboBox* field_;
};

} // namespace cuestack
