#include "ui/scenarios/scenario_rows.h"

#include "models/edits/cue_edits.h"
#include "models/scenarios/crowd_steps.h"
#include "models/scenarios/scenario_edits.h"
#include "ui/scenarios/step_columns.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>

namespace cuestack {

ScenarioRows::ScenarioRows(ScenarioTable* table, const Document& document, const QString& name)
    : table_(table), view_(new RuleView(table, document)), buttons_(new QHBoxLayout) {
    table->setParent(this);
    view_->setAccessibleName(name);
    view_->horizontalHeader()->setStretchLastSection(true);
    buttons_->setContentsMargins(8, 4, 8, 4);
    buttons_->setSpacing(4);
    buttons_->addStretch();
    buttons_->addWidget(makeIconButton("remove", tr("Remove the selected rows"), [this] { remove(); }));
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(buttons_);
    layout->addWidget(view_);

    connect(view_, &RuleView::removeRequested, this, &ScenarioRows::remove);
    connect(view_, &RuleView::moveRequested, this, &ScenarioRows::shift);
    connect(view_, &RuleView::duplicateRequested, this, [this] {
        insert(tr("Duplicate rows"), [this](const std::vector<Json>& rows) {
            std::vector<Json> copies;
            for (const std::size_t row : view_->selectedRows()) copies.push_back(rows[row]);
            return copies;
        });
    });
}

ScenarioRows* ScenarioRows::ofSteps(Workspace& workspace) {
    auto* table = new ScenarioStepTable(workspace);
    auto* page = new ScenarioRows(table, workspace.document, tr("Scenario steps"));
    showWhenEmpty(page->view_, [] { return tr("Select cues in the Cues tab, then add a crowd of them here."); });
    page->addButton(
        tr("Crowd"), tr("Adds 20 units that share the selected cues, and play again and again"), [&workspace] {
            const Catalog& catalog = workspace.catalog();
            if (catalog.cues.size() == 0) throw EditRefused(tr("The project has no cues yet."));
            std::vector<CueId> cues = workspace.selection.cues();
            if (cues.empty()) cues = {catalog.cues.ids().front()};
            const int units = std::max(20, static_cast<int>(cues.size()));
            return stepsOf({.cues = namesOfCues(catalog, cues), .units = units, .spreadMs = 1500, .everyMs = 1500});
        });
    page->addButton(tr("Parameter move"), tr("Moves a parameter from one value to another"), [&workspace] {
        const auto& parameters = workspace.catalog().parameters;
        if (parameters.size() == 0) throw EditRefused(tr("The project has no parameters yet."));
        const auto* selected = std::get_if<ParameterId>(&workspace.selection.subject());
        return std::vector{newParameterMove(parameters[selected ? *selected : parameters.ids().front()])};
    });
    page->addButton(tr("Step"), tr("Adds one command. Its Do column chooses which"),
                    [&workspace] { return std::vector{newStep(commandType<Play>(), workspace.catalog())}; });
    auto* showsAll = new QCheckBox(tr("All columns"));
    describeControl(showsAll, showsAll->text(), tr("Also shows the empty columns that there is no room for"));
    connect(showsAll, &QCheckBox::toggled, new StepColumns(*page->view_, *table), &StepColumns::showAll);
    page->buttons_->insertWidget(page->buttons_->count() - 1, showsAll);
    return page;
}

ScenarioRows* ScenarioRows::ofTests(Workspace& workspace) {
    auto* page = new ScenarioRows(new ScenarioTestTable(workspace), workspace.document, tr("Scenario tests"));
    page->view_->setColumnWidths({6, 26, 10, 5, 5, 7, 9, 8, 7, 8, 8, 5});
    showWhenEmpty(page->view_,
                  [] { return tr("Add a test. It runs here after every edit, and in CI with cuestack-cli test."); });
    const auto addTest = [page](const QString& text, const QString& help, Measure measure, std::optional<double> min,
                                double max) {
        page->addButton(text, help, [=] { return std::vector{newExpectation(measure, min, max)}; });
    };
    addTest(tr("Peak"), tr("Bounds the highest sample"), Measure::PeakDb, {}, -1);
    addTest(tr("True peak"), tr("Bounds the peak between the samples"), Measure::TruePeakDb, {}, -1);
    addTest(tr("Loudness"), tr("Bounds the integrated loudness"), Measure::Lufs, -26, -16);
    addTest(tr("Voices"), tr("Bounds the most plays that sound at once"), Measure::Voices, {}, 32);
    addTest(tr("Count"), tr("Bounds how often an event is logged"), Measure::Count, {}, 0);
    return page;
}

void ScenarioRows::addButton(const QString& text, const QString& help, const std::function<std::vector<Json>()>& make) {
    buttons_->insertWidget(buttons_->count() - 2, makeTextButton("+ " + text, help, [this, text, make] {
                               insert(tr("Add %1").arg(text.toLower()),
                                      [&](const std::vector<Json>&) { return make(); });
                           }));
}

void ScenarioRows::insert(const QString& undoText,
                          const std::function<std::vector<Json>(const std::vector<Json>&)>& make) {
    view_->insertRows(1, [&](int before) {
        return table_->edit(undoText, [&](std::vector<Json>& rows) {
            const std::vector<Json> added = make(rows);
            rows.insert(rows.begin() + before, added.begin(), added.end());
        });
    });
}

void ScenarioRows::remove() {
    view_->removeSelectedRows([this](const std::vector<std::size_t>& selected) {
        return table_->edit(tr("Remove rows"), [&](std::vector<Json>& rows) {
            for (auto row = selected.rbegin(); row != selected.rend(); ++row)
                rows.erase(rows.begin() + static_cast<int>(*row));
        });
    });
}

void ScenarioRows::shift(int places) {
    view_->shiftCurrentRow(places, [this](int row, int target) {
        return table_->edit(tr("Move row"), [&](std::vector<Json>& rows) { std::swap(rows[row], rows[target]); });
    });
}

} // namespace cuestack
