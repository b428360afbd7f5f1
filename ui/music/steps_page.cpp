#include "ui/music/steps_page.h"

#include "engine/base/limits.h"
#include "models/base/qt_text.h"
#include "models/edits/score_edits.h"
#include "models/workspace/selection_commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/rule_view.h"

#include <QBoxLayout>

namespace cuestack {

StepsPage::StepsPage(Workspace& workspace)
    : workspace_(workspace), steps_(new StepTable(workspace, this)), view_(new RuleView(steps_, workspace.document)),
      title_(makeLabel({}, "dim")) {
    view_->setObjectName("steps");
    describeControl(view_, tr("Steps"), tr("Double-click a cell, or press Return, to change it"));
    view_->setColumnWidths({8, 17, 0, 9, 0});
    setFocusProxy(view_);
    showWhenEmpty(view_, [this] {
        return steps_->score() ? tr("Add a step with the buttons above.")
                               : tr("A score chooses the music, step by step. Select some cues, then add one with + "
                                    "beside Scores.");
    });

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(8, 2, 8, 4);
    buttons->setSpacing(4);
    buttons->addWidget(title_);
    const auto addButton = [&](StepKind kind, const QString& text, const QString& help) {
        buttons->addWidget(makeTextButton("+ " + text, help, [this, kind] { add(kind); }));
    };
    addButton(StepKind::Play, tr("Play"), tr("Plays a cue, always or by chance"));
    addButton(StepKind::Pick, tr("Pick"), tr("Plays one of several cues"));
    addButton(StepKind::Jump, tr("Jump"), tr("Goes to another step, always or by chance"));
    addButton(StepKind::Offer, tr("Offer"), tr("Hands over here, if a calmer score waits"));
    addButton(StepKind::Stop, tr("Stop"), tr("Ends the score"));
    buttons->addStretch();
    buttons->addWidget(makeIconButton("remove", tr("Remove step"), [this] { remove(); }));
    buttons->addWidget(makeIconButton("up", tr("Move step up"), [this] { shift(-1); }));
    buttons->addWidget(makeIconButton("down", tr("Move step down"), [this] { shift(1); }));
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(buttons);
    layout->addWidget(view_);

    connect(view_, &RuleView::removeRequested, this, &StepsPage::remove);
    connect(view_, &RuleView::duplicateRequested, this, &StepsPage::duplicate);
    connect(view_, &RuleView::moveRequested, this, &StepsPage::shift);
    connect(view_, &RuleView::pressed, this, [this] { workspace_.selection.select(*score_); });
}

void StepsPage::showScore(std::optional<ScoreId> score) {
    steps_->showScore(score_ = score);
    const int mostWidth = 16 * fontMetrics().horizontalAdvance('0');
    title_->setText(
        score ? tr("Steps of %1").arg(fontMetrics().elidedText(toQt(steps_->score()->name), Qt::ElideRight, mostWidth))
              : tr("Steps"));
    for (QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly))
        button->setEnabled(score.has_value());
    view_->viewport()->update();
}

void StepsPage::insert(const QString& undoText, const std::vector<ScoreStep>& steps) {
    view_->insertRows(StepTable::WhatColumn, [&](int before) {
        return !steps.empty() && steps_->edit(undoText, [&](Score& score) { insertSteps(score, before, steps); });
    });
}

void StepsPage::add(StepKind kind) {
    const int before = steps_->rowCount();
    insert(tr("Add step"), {startingStep(workspace_, kind)});
    if (steps_->rowCount() > before && view_->currentIndex().flags().testFlag(Qt::ItemIsEditable))
        view_->edit(view_->currentIndex());
}

void StepsPage::duplicate() {
    std::vector<ScoreStep> copies;
    for (const std::size_t index : view_->selectedRows()) copies.push_back(steps_->score()->steps[index]);
    insert(tr("Duplicate steps"), copies);
}

void StepsPage::remove() {
    view_->removeSelectedRows([this](const std::vector<std::size_t>& rows) {
        return steps_->edit(tr("Remove steps"), [&](Score& score) { removeSteps(score, rows); });
    });
}

void StepsPage::shift(int places) {
    view_->shiftCurrentRow(places, [this](int row, int target) {
        return steps_->edit(tr("Move step"), [&](Score& score) { swapSteps(score, row, target); });
    });
}

} // namespace cuestack
