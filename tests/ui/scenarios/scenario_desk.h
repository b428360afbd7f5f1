#pragma once

#include "models/tables/scenario_tables.h"
#include "tests/ui/support/editor.h"
#include "ui/widgets/rule_view.h"

#include <QLabel>
#include <QTabWidget>
#include <QTest>

namespace cuestack::test {

/// The sample project, on its Simulate tab.
struct ScenarioDesk : Editor {
    ScenarioDesk() {
        openSample();
        window.findChild<QAction*>("showSimulate")->trigger();
    }

    Simulation& simulation() { return workspace.simulation; }

    void writeScenario(const std::string& text) {
        scratch.write("scenarios/scenario.json", text);
        if (!workspace.document.reload().empty()) throw std::runtime_error("the scenario was not loaded");
        workspace.document.undoStack().clear();
    }

    /// Five plays of `step10` at once, at a stack with a limit of 2.
    void writeCrowd() {
        writeScenario(
            R"({"duration_ms": 60000, "steps": [{"do": "play", "cue": "step10", "count": 5, "loop": true}]})");
    }

    void showPage(int index) const { named<QTabWidget>(&window, "scenarioPages")->setCurrentIndex(index); }
    QString textOf(const char* label) const { return window.findChild<QLabel*>(label)->text(); }
    std::optional<int> limit() const {
        return workspace.catalog().stacks[*workspace.catalog().find<Stack>("work")].limit;
    }
    std::size_t voices() const { return workspace.audition.status().voices.size(); }

    static void typeInCell(RuleView* view, int row, int column, const QString& text) {
        view->scrollTo(view->model()->index(row, column));
        doubleClickCell(view, view->model()->index(row, column));
        enter(text);
    }
};

} // namespace cuestack::test
