#include "ui/log/log_panel.h"

#include "models/base/qt_text.h"
#include "ui/log/remedy_bar.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/row_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace cuestack {
namespace {

const Decision& decisionAt(const QModelIndex& shown) {
    const QModelIndex source = static_cast<const QSortFilterProxyModel*>(shown.model())->mapToSource(shown);
    return static_cast<const LogModel*>(source.model())->decisionAt(source.row());
}

class LogFilter final : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    void show(bool onlyUnheard, bool routine) {
        onlyUnheard_ = onlyUnheard;
        showsRoutine_ = routine;
        invalidateFilter();
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex& /*parent*/) const override {
        const Decision& decision = static_cast<const LogModel*>(sourceModel())->decisionAt(row);
        return (!onlyUnheard_ || isLoss(decision)) && (showsRoutine_ || !isRoutine(decision));
    }

private:
    bool onlyUnheard_ = false;
    bool showsRoutine_ = false;
};

class LogDelegate final : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RowDelegate::initStyleOption(option, index);
        QColor color = colors().text;
        const Decision& decision = decisionAt(index);
        if (decision.event == Event::Missing)
            color = colors().error;
        else if (isLoss(decision) && decision.reason != Reason::Chance)
            color = colors().warning;
        else if (closesPlay(decision.event) || decision.event == Event::Virtual)
            color = colors().dimText;
        option->palette.setColor(QPalette::Text, color);
        option->palette.setColor(QPalette::HighlightedText, color);
    }
};

} // namespace

LogPanel::LogPanel(Workspace& workspace)
    : adviser_(workspace.simulation), model_(new LogModel(workspace.audition, this)), view_(new QTableView) {
    view_->setAccessibleName(tr("Decisions"));
    auto* shown = new LogFilter(this);
    shown->setSourceModel(model_);
    view_->setModel(shown);
    view_->setItemDelegate(new LogDelegate(view_));
    styleAsRows(*view_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->horizontalHeader()->setStretchLastSection(true);
    const int digit = fontMetrics().horizontalAdvance('0');
    view_->setColumnWidth(LogModel::TimeColumn, 11 * digit);
    view_->setColumnWidth(LogModel::EventColumn, 12 * digit);
    view_->setColumnWidth(LogModel::CueColumn, 24 * digit);
    view_->setColumnWidth(LogModel::StackColumn, 16 * digit);

    auto* unheard = new QCheckBox(tr("Unheard only"));
    describeControl(unheard, unheard->text(),
                    tr("Lists only the plays that were dropped, stolen or missing, or turned virtual"));
    auto* routine = new QCheckBox(tr("Part details"));
    describeControl(routine, routine->text(),
                    tr("Also lists the routine lines of parts: their draws, delays and ends"));
    for (QCheckBox* box : {unheard, routine})
        connect(box, &QCheckBox::toggled, shown, [=] { shown->show(unheard->isChecked(), routine->isChecked()); });
    routine->hide();
    connect(&workspace.audition, &Audition::decided, routine, [routine](const std::vector<Decision>& decisions) {
        if (routine->isHidden() && std::ranges::any_of(decisions, isRoutine)) routine->show();
    });
    showWhenEmpty(view_, [this] {
        return model_->rowCount() > 0
                   ? tr("No play was dropped, stolen or missing.")
                   : tr("Play a cue or a stack. Every start, wait and drop is listed here, with its reason.");
    });

    auto* buttons = new QVBoxLayout;
    buttons->setContentsMargins(6, 6, 8, 6);
    buttons->setSpacing(6);
    buttons->addWidget(unheard);
    buttons->addWidget(routine);
    buttons->addWidget(makeTextButton(tr("Clear"), tr("Empties the log"), [this] { model_->clear(); }));
    buttons->addWidget(makeTextButton(tr("Copy"), tr("Copies the log as JSON lines, as the command line writes it"),
                                      [this] { copyAll(); }));
    buttons->addStretch();
    auto* table = new QHBoxLayout;
    table->addWidget(view_);
    table->addLayout(buttons);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(table, 1);
    layout->addWidget(makeSentence());
    layout->addWidget(new RemedyBar(adviser_, workspace.document));

    // It follows new lines only while it is scrolled to the end.
    QScrollBar* bar = view_->verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { followsEnd_ = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int /*min*/, int max) {
        if (followsEnd_) bar->setValue(max);
    });
    connect(view_, &QTableView::activated, this, [&workspace](const QModelIndex& index) {
        const Decision decision = decisionAt(index);
        if (!decision.cueId) return;
        workspace.selection.reveal(*decision.cueId);
        if (!decision.writtenAt.empty()) workspace.selection.selectPart(decision.writtenAt);
    });
}

QWidget* LogPanel::makeSentence() {
    QLabel* sentence = makeLabel();
    sentence->setObjectName("logNote");
    sentence->setWordWrap(true);
    sentence->setContentsMargins(10, 4, 8, 4);
    sentence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    sentence->hide();
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndexList rows = view_->selectionModel()->selectedRows();
        const Decision* decision = rows.isEmpty() ? nullptr : &decisionAt(rows.front());
        const bool asks = decision && (isSetback(*decision) || isAside(*decision));
        adviser_.ask(asks ? std::optional(*decision) : std::nullopt);
    });
    connect(&adviser_, &Adviser::changed, sentence, [this, sentence] {
        sentence->setText(adviser_.sentence());
        sentence->setVisible(!adviser_.sentence().isEmpty());
    });
    return sentence;
}

void LogPanel::copyAll() const {
    std::string lines;
    for (int row = 0; row < model_->rowCount(); ++row) (lines += toJsonLine(model_->decisionAt(row))) += '\n';
    QApplication::clipboard()->setText(toQt(lines));
}

} // namespace cuestack
