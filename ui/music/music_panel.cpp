#include "ui/music/music_panel.h"

#include "models/audition/game_audition.h"
#include "models/workspace/selection_commands.h"
#include "ui/import/soundfont_dialog.h"
#include "ui/music/keys_page.h"
#include "ui/music/play_list.h"
#include "ui/music/steps_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedLayout>

namespace cuestack {
namespace {

template <class Record>
PlayList* makePlayList(Workspace& workspace, const QString& title, const QString& whenEmpty) {
    auto* list = new PlayList(workspace, [&workspace] {
        const auto ids = tableOf<Record>(workspace.catalog()).ids();
        return std::vector<Subject>(ids.begin(), ids.end());
    });
    describeControl(list, title, QObject::tr("The button plays one. Select one to edit it."));
    showWhenEmpty(list, [whenEmpty] { return whenEmpty; });
    return list;
}

QLayout* listHeading(const QString& title, QToolButton* add) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 6, 6, 2);
    row->addWidget(makeLabel(title.toUpper(), "heading"), 1);
    row->addWidget(add);
    return row;
}

} // namespace

MusicPanel::MusicPanel(Workspace& workspace)
    : workspace_(workspace), scores_(makePlayList<Score>(workspace, tr("Scores"), tr("Add a score with +."))),
      instruments_(makePlayList<Instrument>(workspace, tr("Instruments"), tr("Add an instrument with +."))),
      steps_(new StepsPage(workspace)), keys_(new KeysPage(workspace)), pages_(new QStackedLayout), now_(makeLabel()) {
    scores_->setObjectName("scores");
    instruments_->setObjectName("instruments");
    now_->setObjectName("musicNow");
    now_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFocusProxy(scores_);

    QToolButton* addInstrument = makeIconButton("add", tr("New instrument"), {});
    auto* ways = new QMenu(addInstrument);
    ways->addAction(tr("From the selected &cue"), this, [this] { add(kindOf<Instrument>); });
    ways->addAction(tr("From a &SoundFont…"), this, [this] { makeInstrumentFromSoundFont(this, workspace_); });
    addInstrument->setMenu(ways);
    addInstrument->setPopupMode(QToolButton::InstantPopup);
    auto* side = new QWidget;
    side->setFixedWidth(26 * fontMetrics().horizontalAdvance('0'));
    auto* lists = makeFlush<QVBoxLayout>(side);
    lists->addLayout(listHeading(tr("Scores"), makeIconButton("add", tr("New score"), [this] { add(kindOf<Score>); })));
    lists->addWidget(scores_, 3);
    lists->addLayout(listHeading(tr("Instruments"), addInstrument));
    lists->addWidget(instruments_, 2);

    auto* state = new QHBoxLayout;
    state->setContentsMargins(8, 6, 8, 4);
    state->addWidget(now_, 1);
    state->addWidget(makeTextButton(tr("Stop music"), tr("Ends the score, and leaves other sounds playing"),
                                    [this] { stopMusic(workspace_.audition); }));
    pages_->addWidget(steps_);
    pages_->addWidget(keys_);
    auto* main = new QVBoxLayout;
    main->addLayout(state);
    main->addLayout(pages_, 1);
    auto* layout = makeFlush<QHBoxLayout>(this);
    layout->addWidget(side);
    layout->addLayout(main, 1);

    const auto showState = [this] { now_->setText(describeMusic(workspace_.audition.status(), workspace_.catalog())); };
    connect(&workspace.audition, &Audition::ticked, this, showState);
    connect(&workspace.selection, &Selection::changed, this, &MusicPanel::showSubject);
    connect(&workspace.document, &Document::changed, this, &MusicPanel::showSubject);
    connect(&workspace.document, &Document::reset, this, [this] {
        score_.reset();
        showSubject();
    });
    showState();
    showSubject();
}

void MusicPanel::showSubject() {
    const Subject& subject = workspace_.selection.subject();
    const RecordTable<Score>& scores = workspace_.catalog().scores;
    if (const auto* score = std::get_if<ScoreId>(&subject)) score_ = *score;
    if (!score_ || !scores.find(*score_))
        score_ = scores.size() == 0 ? std::nullopt : std::optional(scores.ids().front());
    steps_->showScore(score_);
    pages_->setCurrentWidget(std::holds_alternative<InstrumentId>(subject) ? static_cast<QWidget*>(keys_) : steps_);
}

void MusicPanel::add(const KindInfo& kind) {
    if (newRecord(workspace_, kind)) editName();
}

void MusicPanel::editName() {
    (instruments_->holdsSubject() ? instruments_ : scores_)->editName();
}

void MusicPanel::setRowCommands(const QList<QAction*>& commands) {
    for (PlayList* list : {scores_, instruments_}) {
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
        list->addActions(commands);
    }
}

bool MusicPanel::hasStrayFocus() const {
    return std::ranges::any_of(std::array{scores_, instruments_},
                               [](const PlayList* list) { return list->hasFocus() && !list->holdsSubject(); });
}

} // namespace cuestack
