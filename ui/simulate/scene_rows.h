#pragma once

#include "models/scenes/scene_tables.h"
#include "ui/widgets/rule_view.h"

class QHBoxLayout;

namespace cuestack {

/// A page of the Simulate tab: the scene's steps or its tests, under buttons that add and remove rows.
class SceneRows final : public QWidget {
    Q_OBJECT

public:
    static SceneRows* ofSteps(Workspace& workspace);
    static SceneRows* ofTests(Workspace& workspace);

private:
    SceneRows(SceneTable* table, const Document& document, const QString& name);

    /// `make` may throw `EditRefused`.
    void addButton(const QString& text, const QString& help, const std::function<std::vector<Json>()>& make);
    void insert(const QString& undoText, const std::function<std::vector<Json>(const std::vector<Json>&)>& make);
    void remove();
    void shift(int places);

    SceneTable* table_;
    RuleView* view_;
    QHBoxLayout* buttons_;
};

} // namespace cuestack
