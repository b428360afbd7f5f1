#pragma once

#include "models/tables/scenario_tables.h"
#include "ui/widgets/rule_view.h"

class QHBoxLayout;

namespace cuestack {

/// A page of the Simulate tab: the scenario's steps or its tests, under buttons that add and remove rows.
class ScenarioRows final : public QWidget {
    Q_OBJECT

public:
    static ScenarioRows* ofSteps(Workspace& workspace);
    static ScenarioRows* ofTests(Workspace& workspace);

private:
    ScenarioRows(ScenarioTable* table, const Document& document, const QString& name);

    /// `make` may throw `EditRefused`.
    void addButton(const QString& text, const QString& help, const std::function<std::vector<Json>()>& make);
    void insert(const QString& undoText, const std::function<std::vector<Json>(const std::vector<Json>&)>& make);
    void remove();
    void shift(int places);

    ScenarioTable* table_;
    RuleView* view_;
    QHBoxLayout* buttons_;
};

} // namespace cuestack
