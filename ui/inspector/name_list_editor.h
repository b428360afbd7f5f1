#pragma once

#include "models/workspace/workspace.h"

#include <QWidget>

class QLineEdit;
class QVBoxLayout;

namespace cuestack {

/// The selected record's aliases or the selected cue's layers, with a field for adding to it.
class NameListEditor final : public QWidget {
    Q_OBJECT

public:
    enum class Kind { Aliases, Layers };

    NameListEditor(Workspace& workspace, Kind kind);

    void showNames(const std::vector<std::string>& names);

private:
    void addTyped();
    void remove(std::size_t index);

    Workspace& workspace_;
    Kind kind_;
    QVBoxLayout* layout_;
    QWidget* rows_ = nullptr;
    QLineEdit* typed_;
    std::vector<std::string> shown_;
};

} // namespace cuestack
