#include "ui/triggers/trial_box.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/row_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTableView>

namespace cuestack {
namespace {

bool holdsLines(const QString& text) {
    return text.contains('\n') || text.contains('\r');
}

Trials::Kind likeliestKindFor(const Catalog& catalog) {
    bool hasMessages = false;
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) { hasMessages = hasMessages || trigger.message; });
    return hasMessages || catalog.triggers.size() == 0 ? Trials::Kind::Message : Trials::Kind::Event;
}

} // namespace

TrialBox::TrialBox(Workspace& workspace)
    : workspace_(workspace), trials_(new Trials(workspace, this)), typed_(new QLineEdit),
      verdict_(makeLabel({}, "dim")), rows_(new QTableView), log_(makeLog()) {
    auto* kind = new QComboBox;
    kind->setObjectName("trialKind");
    kind->addItems({tr("Try a message"), tr("Try an event"), tr("Try a spoken line")});
    describeControl(kind, tr("What to try"), tr("What the game would send"));
    const auto chooseKind = [this](int index) {
        const QStringList examples{tr("Type a message, or paste a game's log"), tr("footstep surface=grass"),
                                   tr("Hold the bridge! | gender=female, tone=angry")};
        typed_->setPlaceholderText(examples[index]);
        trials_->setKind(static_cast<Trials::Kind>(index));
    };
    connect(kind, &QComboBox::currentIndexChanged, this, chooseKind);
    chooseKind(0);
    const auto suitProject = [this, kind] {
        if (isKindChosen_ || !typed_->text().isEmpty() || trials_->rowCount() > 0) return;
        kind->setCurrentIndex(static_cast<int>(likeliestKindFor(workspace_.catalog())));
    };
    connect(kind, &QComboBox::activated, this, [this] { isKindChosen_ = true; });
    connect(&workspace.document, &Document::changed, this, suitProject);
    connect(&workspace.document, &Document::reset, this, [this, suitProject] {
        isKindChosen_ = false;
        suitProject();
    });
    suitProject();

    typed_->setObjectName("trial");
    describeControl(typed_, tr("Text to try"),
                    tr("Shows what wins as you type. Return plays it. Paste several lines to try them all."));
    typed_->installEventFilter(this);
    verdict_->setObjectName("verdict");
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(typed_, &QLineEdit::textChanged, this,
            [this](const QString& text) { holdsLines(text) ? takeLog(text) : showVerdict(text, true); });
    connect(typed_, &QLineEdit::returnPressed, this, [this] { play(typed_->text()); });
    connect(trials_, &Trials::verdictsChanged, this, [this] { showVerdict(judged_, false); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 6, 8, 6);
    row->setSpacing(6);
    row->addWidget(kind);
    row->addWidget(typed_, 1);
    row->addWidget(makeTextButton(tr("Send"), tr("Sends it as the game would, and plays what wins"),
                                  [this] { play(typed_->text()); }));
    row->addWidget(verdict_, 1);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(row);
    layout->addWidget(log_);
    takeLog({});

    constexpr int msBetweenLines = 700;
    pace_.setInterval(msBetweenLines);
    connect(&pace_, &QTimer::timeout, this, &TrialBox::playNextMatch);
    connect(&workspace.audition, &Audition::stoppedAll, &pace_, &QTimer::stop);
    connect(&workspace.audition, &Audition::restarted, &pace_, &QTimer::stop);
}

QWidget* TrialBox::makeLog() {
    rows_->setObjectName("trialLog");
    describeControl(rows_, tr("The game's log"), tr("Double-click a line, or press Return, to hear it"));
    rows_->setModel(trials_);
    rows_->setItemDelegate(new RowDelegate(rows_));
    styleAsRows(*rows_);
    rows_->setSelectionMode(QAbstractItemView::SingleSelection);
    rows_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    rows_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(rows_, &QTableView::activated, this,
            [this](const QModelIndex& index) { play(trials_->textAt(index.row())); });
    connect(rows_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) showVerdict(trials_->textAt(index.row()), true);
    });

    auto* buttons = new QVBoxLayout;
    buttons->setContentsMargins(6, 0, 8, 6);
    buttons->setSpacing(6);
    buttons->addWidget(
        makeTextButton(tr("Play all"), tr("Plays each line that something answers, in turn. Esc stops."), [this] {
            workspace_.audition.leaveEndedScenario(); // A new engine would stop the pace.
            nextRow_ = 0;
            pace_.start();
            playNextMatch();
        }));
    buttons->addWidget(makeTextButton(tr("Clear"), tr("Puts the log away"), [this] { takeLog({}); }));
    buttons->addStretch();
    auto* log = new QWidget;
    auto* layout = makeFlush<QHBoxLayout>(log);
    layout->addWidget(rows_, 1);
    layout->addLayout(buttons);
    return log;
}

// The field itself would cut a long log short.
bool TrialBox::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste) ||
        !holdsLines(QApplication::clipboard()->text()))
        return QWidget::eventFilter(watched, event);
    takeLog(QApplication::clipboard()->text());
    return true;
}

void TrialBox::takeLog(const QString& text) {
    pace_.stop();
    if (!trials_->setLog(text))
        emit workspace_.document.refused(tr("The limit is %1 lines of log.").arg(Trials::mostRows));
    typed_->clear();
    const bool hasRows = trials_->rowCount() > 0;
    log_->setVisible(hasRows);
    setSizePolicy(QSizePolicy::Preferred, hasRows ? QSizePolicy::Ignored : QSizePolicy::Fixed);
    if (hasRows) rows_->selectRow(0);
}

void TrialBox::showVerdict(const QString& text, bool pointsAtWinner) {
    judged_ = text;
    const Trials::Verdict verdict = text.isEmpty() ? Trials::Verdict() : trials_->judge(text);
    verdict_->setText(verdict.sentence);
    verdict_->setToolTip(plainToolTip(verdict.sentence));
    setRole(verdict_, verdict.isMistyped ? "error" : verdict.winner == Subject() ? "dim" : "");
    const auto* trigger = std::get_if<TriggerId>(&verdict.winner);
    if (pointsAtWinner && !text.isEmpty()) emit won(trigger ? std::optional(*trigger) : std::nullopt);
}

void TrialBox::play(const QString& text) {
    if (text.isEmpty()) return;
    showVerdict(text, true);
    trials_->play(text);
}

void TrialBox::playNextMatch() {
    while (nextRow_ < trials_->rowCount() && trials_->judge(trials_->textAt(nextRow_)).winner == Subject()) ++nextRow_;
    if (nextRow_ >= trials_->rowCount()) return pace_.stop();
    rows_->selectRow(nextRow_);
    play(trials_->textAt(nextRow_++));
}

} // namespace cuestack
