#include "ui/log/lanes_panel.h"

#include "models/edits/cue_edits.h"
#include "models/edits/stack_edits.h"
#include "models/edits/uses.h"
#include "models/scenarios/replay/lane_words.h"
#include "ui/log/remedy_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_editor.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace cuestack {
namespace {

/// A stolen play's mark tells of its loss. A wait's tells of the wait, since what ended it has a mark of its own.
std::optional<Decision> setbackOf(const LaneHistory::Mark& mark) {
    if (mark.kind != LaneHistory::Mark::Kind::Waiting && mark.closing && isLoss(*mark.closing)) return mark.closing;
    return isSetback(mark.opening) ? std::optional(mark.opening) : std::nullopt;
}

} // namespace

LanesPanel::LanesPanel(Workspace& workspace)
    : workspace_(workspace), adviser_(workspace.simulation), view_(new LanesView(workspace, history_)),
      note_(makeLabel()),
      cure_(makeTextButton(tr("Merge and jitter"), tr("Sets the stack's Merge to 30 ms and its Start jitter to 12 ms"),
                           [this] { cureThump(); })) {
    note_->setObjectName("laneNote");
    note_->setWordWrap(true);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(10, 0, 8, 4);
    foot->addWidget(note_, 1);
    foot->addWidget(cure_);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(makeButtons());
    layout->addWidget(view_, 1);
    layout->addLayout(foot);
    layout->addWidget(new RemedyBar(adviser_, workspace.document));

    connect(view_, &LanesView::chosenChanged, this, &LanesPanel::showNote);
    connect(&workspace.audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        const std::optional<LaneHistory::Thump> before = history_.thump();
        history_.add(decisions, workspace_.catalog());
        if (history_.thump() == before) return;
        thumpedStack_ = workspace_.catalog().find<Stack>(history_.thump().value_or(LaneHistory::Thump()).stack);
        if (!view_->chosen()) showNote();
    });
    connect(&workspace.audition, &Audition::restarted, this, [this] {
        history_ = {};
        view_->choose(std::nullopt);
    });
    showNote();
}

QWidget* LanesPanel::makeNumber(const FieldInfo& field, double& value) {
    FieldEditor* editor = makeFieldEditor(field, workspace_.document);
    editor->showValue(value);
    connect(editor, &FieldEditor::entered, this, [this, editor, &field, &value](const Entry& entry) {
        try {
            value = std::get<double>(applied(field, entry, value));
            editor->showValue(value);
        } catch (const EditRefused& refusal) {
            emit workspace_.document.refused(refusal.what());
        }
    });
    return editor;
}

QLayout* LanesPanel::makeButtons() {
    static const FieldInfo plays{.key = "plays",
                                 .label = "Plays to fire",
                                 .help = "How many plays Fire asks for.",
                                 .type = FieldType::Integer,
                                 .min = 1,
                                 .max = 1000,
                                 .defaultValue = plays_};
    static const FieldInfo spread{.key = "spread",
                                  .label = "Time to fire in",
                                  .help = "They fall at random within this time. At 0 they come all at once.",
                                  .unit = Unit::Milliseconds,
                                  .max = 60'000,
                                  .defaultValue = spreadMs_};
    auto* span = new QComboBox;
    describeControl(span, tr("Time shown"), tr("How much time the lanes show"));
    for (const int seconds : {1, 3, 10, 30}) span->addItem(tr("%1 s").arg(seconds), seconds);
    span->setCurrentIndex(span->findData(10));
    connect(span, &QComboBox::currentIndexChanged, this,
            [this, span] { view_->setSpanSeconds(span->currentData().toInt()); });
    hold_ = new QCheckBox(tr("Hold"));
    describeControl(hold_, hold_->text(), tr("Stops the lanes from moving, while the sound goes on"));
    connect(hold_, &QCheckBox::toggled, view_, &LanesView::setHeld);
    connect(view_, &LanesView::holdRequested, hold_, [this] { hold_->setChecked(true); });
    connect(&workspace_.audition, &Audition::restarted, hold_, [this] { hold_->setChecked(false); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 2);
    row->setSpacing(6);
    row->addWidget(makeTextButton(
        tr("Fire"),
        tr("Asks for the selected cues, or the selected stack's, as a crowd in the game would (Ctrl+Return)"),
        [this] { fire(); }));
    row->addWidget(makeNumber(plays, plays_));
    row->addWidget(makeLabel(tr("plays within"), "dim"));
    row->addWidget(makeNumber(spread, spreadMs_));
    save_ = makeTextButton(tr("Save as scenario"),
                           tr("Keeps the crowd that was last fired as a scenario, to replay and to test"),
                           [this] { saveScenario(); });
    save_->setEnabled(false);
    connect(&workspace_.document, &Document::aboutToReset, save_, [this] { save_->setEnabled(false); });
    row->addWidget(save_);
    row->addStretch();
    row->addWidget(hold_);
    row->addWidget(span);
    row->addWidget(makeTextButton(tr("Clear"), tr("Forgets the plays that are over"), [this] {
        history_.clearPast();
        view_->choose(std::nullopt);
        view_->refresh();
    }));
    return row;
}

void LanesPanel::fire() {
    const Selection& selection = workspace_.selection;
    const StackId* stack = std::get_if<StackId>(&selection.subject());
    const std::vector<CueId> cues = stack ? cuesUsing(workspace_.catalog(), *stack) : selection.cues();
    if (cues.empty()) {
        emit workspace_.document.refused(stack ? tr("No cue has this stack as its Stack. Select the cues to fire.")
                                               : tr("Select the cues to fire."));
        return;
    }
    hold_->setChecked(false);
    history_.forgetThump();
    view_->choose(std::nullopt);
    firedCues_ = cues;
    fired_ = {.units = static_cast<int>(plays_), .spreadMs = spreadMs_};
    save_->setEnabled(true);
    workspace_.audition.fire(cues, fired_.units, fired_.spreadMs);
}

void LanesPanel::saveScenario() {
    const Catalog& catalog = workspace_.catalog();
    std::vector<CueId> cues = firedCues_;
    std::erase_if(cues, [&](CueId cue) { return !catalog.cues.find(cue); });
    if (cues.empty()) return emit workspace_.document.refused(tr("The cues that were fired are gone."));
    double longestSeconds = 1;
    for (const CueId cue : cues)
        longestSeconds = std::max(longestSeconds, workspace_.problems.lengthSeconds(cue).value_or(0));
    fired_.cues = namesOfCues(catalog, cues);
    ScenarioFiles& files = workspace_.simulation.files;
    if (files.add(tr("crowd"), scenarioOf(fired_, 1000 * longestSeconds)))
        emit scenarioSaved(tr("Saved the scenario %1. Bounds under Tests make it a test.").arg(files.chosen()));
}

void LanesPanel::showNote() {
    const std::optional<LaneHistory::Thump>& thump = history_.thump();
    const bool showsThump = thump && !view_->chosen();
    const std::optional<Decision> setback = view_->chosen() ? setbackOf(*view_->chosen()) : std::nullopt;
    adviser_.ask(setback);
    note_->setText(setback           ? adviser_.sentence()
                   : view_->chosen() ? sentenceOn(*view_->chosen(), history_.asidesOf(*view_->chosen()))
                   : showsThump      ? sentenceOn(*thump)
                                     : QString());
    note_->setVisible(!note_->text().isEmpty());
    view_->pointAt(showsThump ? std::optional(thump->stack) : std::nullopt);
    setRole(note_, showsThump ? "warning" : "");
    cure_->setVisible(showsThump && !thump->stack.empty());
}

void LanesPanel::cureThump() {
    const std::optional<StackId> id = thumpedStack_;
    if (id && workspace_.document.edit(tr("Merge and jitter"), [&](Catalog& draft) { mergeAndJitter(draft, *id); }))
        workspace_.selection.select(*id);
    history_.forgetThump();
    showNote();
}

} // namespace cuestack
