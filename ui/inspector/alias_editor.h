#pragma once

#include "models/workspace.h"

#include <QWidget>

class QLineEdit;
class QVBoxLayout;

namespace cuestack {

/// The current cue's other names.
class AliasEditor final : public QWidget {
    Q_OBJECT

public:
    explicit AliasEditor(Workspace& workspace);

    void showAliases(const std::vector<std::string>& aliases);

private:
    void addTyped();
    bool change(const QString& undoText, const std::function<void(Cue&)>& change);

    Workspace& workspace_;
    QVBoxLayout* layout_;
    QWidget* rows_ = nullptr;
    QLineEdit* typed_;
    std::vector<std::string> shown_;
};

} // namespace cuestack
