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

class LogDelegate final : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RowDelegate::initStyleOption(option, index);
        QColor color = colors().text;
        switch (decisionAt(index).event) {
        case Event::Steal:
        case Event::Virtual:
        case Event::Drop: color = colors().warning; break;
        case Event::Missing: color = colors().error; break;
        case Event::End:
        case Event::Stop: color = colors().dimText; break;
        default: break;
        }
        option->palette.setColor(QPalette::Text, color);
        option->palette.setColor(QPalette::HighlightedText, color);
    }
};

} // namespace

LogPanel::LogPanel(Workspace& workspace)
    : adviser_(workspace.simulation), model_(new LogModel(workspace.audition, this)), view_(new QTableView) {
    view_->setAccessibleName(tr("Decisions"));
    auto* shown = new QSortFilterProxyModel(this);
    shown->setSourceModel(model_);
    shown->setFilterKeyColumn(LogModel::EventColumn);
    view_->setModel(shown);
    view_->setItemDelegate(new LogDelegate(view_));
    styleAsRows(*view_);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->horizontalHeader()->setStretchLastSection(true);
    const int digit = fontMetrics().horizontalAdvance('0');
    view_->setColumnWidth(LogModel::TimeColumn, 11 * digit);
    view_->setColumnWidth(LogModel::EventColumn, 12 * digit);
    view_->setColumnWidth(LogModel::CueColumn, 22 * digit);
    view_->setColumnWidth(LogModel::StackColumn, 16 * digit);

    auto* unheard = new QCheckBox(tr("Unheard only"));
    describeControl(unheard, unheard->text(),
                    tr("Lists only the plays that were dropped, stolen or missing, or turned virtual"));
    connect(unheard, &QCheckBox::toggled, shown, [shown](bool isOn) {
        shown->setFilterRegularExpression(isOn ? QStringList{nameOf(Event::Drop), nameOf(Event::Steal),
                                                             nameOf(Event::Virtual), nameOf(Event::Missing)}
                                                     .join('|')
                                               : QString());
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
        if (const std::optional<CueId> cue = decisionAt(index).cueId) workspace.selection.reveal(*cue);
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
        const bool asks = !rows.isEmpty() && isSetback(decisionAt(rows.front()));
        adviser_.ask(asks ? std::optional(decisionAt(rows.front())) : std::nullopt);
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
