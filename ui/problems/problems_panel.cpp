#include "ui/problems/problems_panel.h"

#include "models/analysis/project_check.h"
#include "models/lint/audio_report.h"
#include "models/qt_text.h"
#include "ui/problems/finding_buttons.h"
#include "ui/problems/problem_list_model.h"
#include "ui/problems/relink_dialog.h"
#include "ui/problems/row_table.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>

namespace cuestack {
namespace {

QString helpFor(Fix fix) {
    if (fix == Fix::CorrectCase) return ProblemsPanel::tr("Spell the path as it is on disk, wherever it is used");
    if (fix == Fix::UseSuggestion) return ProblemsPanel::tr("Replace the unknown name with the nearest known one");
    return ProblemsPanel::tr("Take what leads nowhere out of the project. No file is deleted");
}

QString textForMany(Fix fix) {
    if (fix == Fix::CorrectCase) return ProblemsPanel::tr("Correct case (%1)");
    return fix == Fix::UseSuggestion ? ProblemsPanel::tr("Use nearest names (%1)") : ProblemsPanel::tr("Remove (%1)");
}

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), model_(new ProblemListModel), table_(makeRowTable(model_)),
      summary_(makeLabel({}, "dim")),
      relink_(makeTextButton(tr("Relink missing files…"), tr("Look for sounds that were moved or renamed"),
                             [this] { relinkMissing(); })),
      findingButtons_(new FindingButtons(workspace, [this] { return selectedFindings(); })) {
    describeControl(table_, tr("Problems"), tr("Click a problem to go to its place"));
    table_->horizontalHeader()->setSectionResizeMode(ProblemListModel::MessageColumn, QHeaderView::Stretch);
    table_->setColumnWidth(ProblemListModel::PlaceColumn, 190);
    table_->setColumnWidth(ProblemListModel::FileColumn, 160);
    showWhenEmpty(table_, [this] {
        return workspace_.problems.isCurrent() && (workspace_.audio.isCurrent() || !workspace_.audio.listsFindings())
                   ? tr("No problems. Missing files and unknown names show up here as you edit.")
                   : tr("Checking the project…");
    });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 3, 8, 3);
    bar->setSpacing(6);
    // As tall with no buttons as with some, so that the rows never move under the mouse.
    relink_->ensurePolished();
    bar->addStrut(relink_->sizeHint().height());
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar->addWidget(summary_, 1);
    bar->addWidget(findingButtons_);
    for (const Fix fix : {Fix::CorrectCase, Fix::UseSuggestion, Fix::Remove})
        bar->addWidget(fixButtons_[fix] = makeTextButton({}, helpFor(fix), [this, fix] { fixSelected(fix); }));
    bar->addWidget(relink_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(table_);

    QAction* copy = table_->addAction(tr("Copy"), QKeySequence::Copy, this, &ProblemsPanel::copySelected);
    copy->setShortcutContext(Qt::WidgetShortcut);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(table_, &QTableView::activated, this, &ProblemsPanel::goTo);
    connect(table_, &QTableView::activated, findingButtons_, &FindingButtons::play);
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (selected().size() == 1) goTo(index);
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ProblemsPanel::offerFixes);
    connect(&workspace.problems, &ProblemMonitor::changed, this, &ProblemsPanel::follow);
    connect(&workspace.audio, &AudioMonitor::changed, this, &ProblemsPanel::follow);
    follow();
}

void ProblemsPanel::follow() {
    const std::shared_ptr<const Problems> before = model_->problems();
    const std::shared_ptr<const Problems> now = workspace_.problems.sharedProblems();
    model_->setFindings(workspace_.problems.audioFindings());
    if (now != before) {
        const int row = table_->currentIndex().row();
        const int scrolled = table_->verticalScrollBar()->value();
        model_->setProblems(now);
        if (row >= 0 && !now->empty()) {
            const Problem& current = (*before)[row];
            const auto same = std::ranges::find_if(*now, [&](const Problem& problem) {
                return problem.subject == current.subject && problem.message == current.message;
            });
            hasMovedOn_ = hasMovedOn_ || same == now->end();
            const auto next = same == now->end() ? std::min(row, model_->rowCount() - 1) : same - now->begin();
            table_->selectionModel()->setCurrentIndex(model_->index(static_cast<int>(next), 0),
                                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        }
        table_->verticalScrollBar()->setValue(scrolled);
        offerFixes();
    }
    showSummary();
    table_->viewport()->update();
}

void ProblemsPanel::showSummary() {
    const Problems& problems = *model_->problems();
    const auto isError = [](const Problem& problem) { return problem.severity == Severity::Error; };
    const auto errors = std::ranges::partition_point(problems, isError) - problems.begin();
    const auto warnings = std::ssize(problems) - errors;
    QStringList parts;
    if (errors > 0) parts += counted(errors, tr("error"), tr("errors"));
    if (warnings > 0) parts += counted(warnings, tr("warning"), tr("warnings"));
    if (const std::size_t left = workspace_.audio.report().passagesLeft; left > 0 && workspace_.audio.listsFindings())
        parts += tr("%1 still to hear").arg(counted(static_cast<qint64>(left), tr("sound"), tr("sounds")));
    summary_->setText(parts.join(", "));
    table_->horizontalHeader()->setVisible(!problems.empty());
    relink_->setVisible(workspace_.problems.hasMissingFiles());
}

std::vector<const Problem*> ProblemsPanel::selected() const {
    std::vector<const Problem*> problems;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row) problems.push_back(&(*model_->problems())[row]);
    return problems;
}

std::vector<const AudioFinding*> ProblemsPanel::selectedFindings() const {
    std::vector<const AudioFinding*> findings;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            if (const AudioFinding* finding = model_->findingAt(row)) findings.push_back(finding);
    return findings;
}

void ProblemsPanel::offerFixes() {
    constexpr int widestText = 200;
    findingButtons_->offer();
    const std::vector<const Problem*> problems = selected();
    for (const auto& entry : fixButtons_) {
        const auto applies = [&](const Problem* problem) { return canFix(*problem, entry.first); };
        const auto count = std::ranges::count_if(problems, applies);
        QToolButton* button = entry.second;
        button->setVisible(count > 0);
        if (count == 0) continue;
        const QString text = count == 1 ? fixText(**std::ranges::find_if(problems, applies), entry.first)
                                        : textForMany(entry.first).arg(count);
        button->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, widestText)));
        button->setAccessibleName(text);
    }
}

void ProblemsPanel::goTo(const QModelIndex& index) {
    const Problem problem = (*model_->problems())[index.row()];
    hasMovedOn_ = false;
    if (!exists(workspace_.catalog(), problem.subject)) return;
    // Showing a cue takes the focus to its table, but Return here plays a finding.
    const bool keepsFocus = table_->hasFocus() && model_->findingAt(index.row());
    workspace_.selection.reveal(problem.subject);
    if (keepsFocus) table_->setFocus();
    const CueId* cue = std::get_if<CueId>(&problem.subject);
    if (const auto clip = clipIndexOf(problem); cue && clip && *clip < workspace_.catalog().cues[*cue].clips.size())
        workspace_.selection.selectClip(*clip);
}

void ProblemsPanel::showNext() {
    if (model_->rowCount() == 0) return;
    const int row = table_->currentIndex().row();
    const QModelIndex next = model_->index(hasMovedOn_ && row >= 0 ? row : (row + 1) % model_->rowCount(), 0);
    table_->selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    table_->scrollTo(next);
    goTo(next);
}

void ProblemsPanel::fixSelected(Fix fix) {
    fixProblems(workspace_.document, selected(), fix);
}

void ProblemsPanel::copySelected() const {
    std::string lines;
    for (const Problem* problem : selected()) lines += describe(*problem) + '\n';
    if (!lines.empty()) QGuiApplication::clipboard()->setText(toQt(lines));
}

void ProblemsPanel::relinkMissing() {
    RelinkDialog::run(workspace_.document, window());
}

} // namespace cuestack
