#include "ui/problems/problems_panel.h"

#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/problems/audio/audio_report.h"
#include "models/problems/dismissals.h"
#include "models/problems/project_check.h"
#include "ui/import/importing.h"
#include "ui/problems/finding_buttons.h"
#include "ui/problems/problem_list_model.h"
#include "ui/problems/relink_dialog.h"
#include "ui/problems/row_table.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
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
      summary_(makeLabel({}, "dim")), filter_(new QLineEdit), grouping_(new QComboBox),
      showsDismissed_(makeTextButton({}, tr("Show the dismissed warnings in place of the rest"), [this] { follow(); })),
      dismiss_(makeTextButton({}, tr("A dismissed warning is saved with the project, and left out here and by check"),
                              [this] { dismissSelected(); })),
      convert_(makeTextButton({}, tr("Make a WAV file that plays exactly, and use that. The original stays"),
                              [this] { convertSelected(); })),
      relink_(makeTextButton(tr("Relink missing files…"), tr("Look for sounds that were moved or renamed"),
                             [this] { relinkMissing(); })),
      findingButtons_(new FindingButtons(workspace, [this] { return selectedFindings(); })) {
    describeControl(table_, tr("Problems"), tr("Click a problem to go to its place"));
    table_->horizontalHeader()->setSectionResizeMode(ProblemListModel::MessageColumn, QHeaderView::Stretch);
    table_->setColumnWidth(ProblemListModel::PlaceColumn, 190);
    table_->setColumnWidth(ProblemListModel::FileColumn, 160);
    showWhenEmpty(table_, [this] {
        if (!model_->problems()->empty()) return tr("No problem has these words.");
        return workspace_.problems.isCurrent() && (workspace_.audio.isCurrent() || !workspace_.audio.listsFindings())
                   ? tr("No problems. Missing files and unknown names show up here as you edit.")
                   : tr("Checking the project…");
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(makeBar());
    layout->addWidget(table_);

    QAction* copy = table_->addAction(tr("Copy"), QKeySequence::Copy, this, &ProblemsPanel::copySelected);
    copy->setShortcutContext(Qt::WidgetShortcut);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& index) {
        model_->problemAt(index.row()) ? goTo(index) : model_->openOrClose(index.row());
    });
    connect(table_, &QTableView::activated, findingButtons_, &FindingButtons::play);
    connect(table_, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QGuiApplication::keyboardModifiers() == Qt::NoModifier && !model_->problemAt(index.row()))
            model_->openOrClose(index.row());
        else if (selected().size() == 1)
            goTo(index);
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &ProblemsPanel::offerFixes);
    connect(&workspace.problems, &ProblemMonitor::changed, this, &ProblemsPanel::follow);
    connect(&workspace.audio, &AudioMonitor::changed, this, &ProblemsPanel::follow);
    follow();
}

QLayout* ProblemsPanel::makeBar() {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 3, 8, 3);
    bar->setSpacing(6);
    // As tall with no buttons as with some, so that the rows never move under the mouse.
    relink_->ensurePolished();
    bar->addStrut(relink_->sizeHint().height());
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    describeControl(filter_, tr("Filter problems"), tr("Shows the problems that have all of these words"));
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    filter_->setMaximumWidth(150);
    filter_->setMinimumWidth(50);
    describeControl(grouping_, tr("Group problems"), tr("Gathers the problems under headings"));
    grouping_->addItems({tr("No groups"), tr("By kind"), tr("By place"), tr("By file")});
    const auto listAgain = [this] {
        list(model_->problems());
        showSummary();
    };
    connect(filter_, &QLineEdit::textChanged, this, listAgain);
    connect(grouping_, &QComboBox::currentIndexChanged, this, listAgain);
    showsDismissed_->setCheckable(true);
    bar->addWidget(filter_);
    bar->addWidget(grouping_);
    bar->addWidget(showsDismissed_);
    bar->addWidget(summary_, 1);
    bar->addWidget(findingButtons_);
    for (const Fix fix : {Fix::CorrectCase, Fix::UseSuggestion, Fix::Remove})
        bar->addWidget(fixButtons_[fix] = makeTextButton({}, helpFor(fix), [this, fix] { fixSelected(fix); }));
    for (QToolButton* button : {convert_, dismiss_}) {
        bar->addWidget(button);
        button->hide();
    }
    bar->addWidget(relink_);
    return bar;
}

void ProblemsPanel::follow() {
    const Problems& dismissed = workspace_.problems.dismissed();
    showsDismissed_->setText(tr("%1 dismissed").arg(dismissed.size()));
    showsDismissed_->setAccessibleName(showsDismissed_->text());
    showsDismissed_->setVisible(!dismissed.empty());
    showsDismissed_->setChecked(showsDismissed_->isChecked() && !dismissed.empty());
    const bool listsDismissed = showsDismissed_->isChecked();
    model_->setFindings(listsDismissed ? nullptr : workspace_.problems.audioFindings());
    if (listsDismissed ? dismissed != *model_->problems() : workspace_.problems.sharedProblems() != model_->problems())
        list(listsDismissed ? std::make_shared<Problems>(dismissed) : workspace_.problems.sharedProblems());
    showSummary();
    table_->viewport()->update();
}

void ProblemsPanel::list(std::shared_ptr<const Problems> problems) {
    const int row = table_->currentIndex().row();
    const int scrolled = table_->verticalScrollBar()->value();
    const Problem current = row >= 0 && model_->problemAt(row) ? *model_->problemAt(row) : Problem();
    model_->show(std::move(problems), filter_->text(),
                 static_cast<ProblemListModel::Grouping>(grouping_->currentIndex()));
    if (row >= 0 && model_->rowCount() > 0) {
        const auto isCurrent = [&](const Problem* problem) {
            return problem && problem->subject == current.subject && problem->message == current.message;
        };
        int same = 0;
        while (same < model_->rowCount() && !isCurrent(model_->problemAt(same))) ++same;
        hasMovedOn_ = hasMovedOn_ || same == model_->rowCount();
        const int next = same == model_->rowCount() ? std::min(row, model_->rowCount() - 1) : same;
        table_->selectionModel()->setCurrentIndex(model_->index(next, 0),
                                                  QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    table_->verticalScrollBar()->setValue(scrolled);
    offerFixes();
}

void ProblemsPanel::showSummary() {
    const Problems& problems = *model_->problems();
    const auto isError = [](const Problem& problem) { return problem.severity == Severity::Error; };
    const auto errors = std::ranges::partition_point(problems, isError) - problems.begin();
    const auto warnings = std::ssize(problems) - errors;
    QStringList parts;
    if (errors > 0) parts += counted(errors, tr("error"), tr("errors"));
    if (warnings > 0) parts += counted(warnings, tr("warning"), tr("warnings"));
    if (const std::size_t left = workspace_.audio.report().regionsLeft; left > 0 && workspace_.audio.listsFindings())
        parts += tr("%1 still to hear").arg(counted(static_cast<qint64>(left), tr("sound"), tr("sounds")));
    if (model_->matchCount() < problems.size()) parts += tr("%1 shown").arg(model_->matchCount());
    summary_->setText(parts.join(", "));
    table_->horizontalHeader()->setVisible(!problems.empty());
    relink_->setVisible(workspace_.problems.hasMissingFiles());
}

std::vector<const Problem*> ProblemsPanel::selected() const {
    std::vector<const Problem*> problems;
    for (const QItemSelectionRange& range : table_->selectionModel()->selection())
        for (int row = range.top(); row <= range.bottom(); ++row)
            std::ranges::copy(model_->problemsAt(row), std::back_inserter(problems));
    // A heading may be selected along with its rows.
    std::ranges::sort(problems);
    problems.erase(std::ranges::unique(problems).begin(), problems.end());
    return problems;
}

std::vector<const AudioFinding*> ProblemsPanel::selectedFindings() const {
    std::vector<const AudioFinding*> findings;
    for (const Problem* problem : selected())
        if (const AudioFinding* finding = model_->findingOf(*problem)) findings.push_back(finding);
    return findings;
}

void ProblemsPanel::offerFixes() {
    constexpr int widestText = 200;
    findingButtons_->offer();
    const std::vector<const Problem*> problems = selected();
    const auto offer = [](QToolButton* button, const QString& verb, std::ptrdiff_t count) {
        button->setVisible(count > 0);
        button->setText(count == 1 ? verb : QString("%1 (%2)").arg(verb).arg(count));
        button->setAccessibleName(button->text());
    };
    offer(convert_, tr("Convert"), std::ranges::count(problems, ProblemKind::NeedsConversion, &Problem::kind));
    offer(dismiss_, showsDismissed_->isChecked() ? tr("Restore") : tr("Dismiss"),
          std::ranges::count(problems, Severity::Warning, &Problem::severity));
    for (const auto& entry : fixButtons_) {
        const auto applies = [&](const Problem* problem) { return canFix(*problem, entry.first); };
        const auto count = std::ranges::count_if(problems, applies);
        QToolButton* button = entry.second;
        button->setVisible(count > 0);
        if (count == 0) continue;
        const QString text = count == 1
                                 ? fixText(workspace_.catalog(), **std::ranges::find_if(problems, applies), entry.first)
                                 : textForMany(entry.first).arg(count);
        button->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, widestText)));
        button->setAccessibleName(text);
    }
}

void ProblemsPanel::goTo(const QModelIndex& index) {
    hasMovedOn_ = false;
    if (!model_->problemAt(index.row())) return;
    const Problem problem = *model_->problemAt(index.row());
    if (!exists(workspace_.catalog(), problem.subject)) return;
    // Showing a cue takes the focus to its table, but Return here plays a finding.
    const bool keepsFocus = table_->hasFocus() && model_->findingOf(*model_->problemAt(index.row()));
    workspace_.selection.reveal(problem.subject);
    if (keepsFocus) table_->setFocus();
    const CueId* cue = std::get_if<CueId>(&problem.subject);
    const PartPath path = partPathOf(problem);
    const Cue* part = cue ? partAt(workspace_.catalog().cues[*cue], path) : nullptr;
    if (!part) return;
    const std::optional<std::size_t> clip = clipIndexOf(problem);
    if (!clip || *clip >= part->clips.size()) return workspace_.selection.selectPart(path);
    workspace_.selection.openPart(path);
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

void ProblemsPanel::dismissSelected() {
    const bool dismisses = !showsDismissed_->isChecked();
    workspace_.document.edit(dismisses ? tr("Dismiss warnings") : tr("Restore warnings"), [&](Catalog& draft) {
        for (const Problem* problem : selected()) setDismissed(draft, *problem, dismisses);
    });
}

void ProblemsPanel::convertSelected() {
    std::set<std::string> paths;
    for (const Problem* problem : selected())
        if (problem->kind == ProblemKind::NeedsConversion) paths.insert(problem->value);
    convertSounds(window(), workspace_.document, paths);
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
