#include "ui/scenarios/simulate_panel.h"

#include "models/base/qt_text.h"
#include "models/merge/name_changes.h"
#include "models/scenarios/scenario_edits.h"
#include "ui/scenarios/scenario_list.h"
#include "ui/scenarios/scenario_plot.h"
#include "ui/scenarios/scenario_rows.h"
#include "ui/scenarios/sweep_page.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_editor.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

namespace cuestack {
namespace {

QString figuresText(const MixFigures& mix) {
    QStringList parts{levelText(mix.truePeakDb, "dBTP"), mixLoudnessText(mix.loudness),
                      counted(mix.voices, SimulatePanel::tr("voice"), SimulatePanel::tr("voices")),
                      counted(mix.drops, SimulatePanel::tr("drop"), SimulatePanel::tr("drops")),
                      counted(mix.steals, SimulatePanel::tr("steal"), SimulatePanel::tr("steals"))};
    if (std::isinf(mix.truePeakDb)) parts.removeFirst();
    if (mix.missing > 0) parts += SimulatePanel::tr("%1 missing").arg(mix.missing);
    return parts.join(", ");
}

} // namespace

SimulatePanel::SimulatePanel(Workspace& workspace)
    : simulation_(workspace.simulation), plot_(new ScenarioPlot(workspace.simulation)), figures_(makeLabel()) {
    figures_->setObjectName("scenarioFigures");
    figures_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    figures_->setContentsMargins(8, 2, 8, 2);
    auto* sweep = new SweepPage(workspace);
    auto* pages = new QTabWidget;
    pages->setObjectName("scenarioPages");
    pages->setDocumentMode(true);
    pages->tabBar()->setExpanding(false);
    pages->addTab(ScenarioRows::ofSteps(workspace), tr("Steps"));
    pages->addTab(ScenarioRows::ofTests(workspace), tr("Tests"));
    pages->addTab(sweep, tr("Sweep"));

    auto* scenario = new QWidget;
    auto* column = makeFlush<QVBoxLayout>(scenario);
    column->addLayout(makeTransport());
    column->addWidget(plot_);
    column->addWidget(figures_);
    column->addWidget(pages, 1);
    auto* splitter = new QSplitter;
    splitter->addWidget(makeSide());
    splitter->addWidget(scenario);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({130, 700});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    connect(sweep, &SweepPage::hearRequested, this,
            [this](const QString& title, const std::function<Catalog()>& revision) {
                sides_[static_cast<int>(Heard::Trial)]->setText(withoutMnemonic(title));
                hear(Heard::Trial, revision);
                if (!simulation_.player.isPlaying()) simulation_.playChosen();
            });
    connect(sweep, &SweepPage::applied, this, [this] { hear(Heard::Edited); });
    connect(&workspace.document, &Document::aboutToReset, this, [this] { hear(Heard::Edited); });
    connect(&simulation_.results, &ScenarioResults::changed, this, &SimulatePanel::showFigures);
    connect(&simulation_.player, &ScenarioPlayer::playingChanged, this, [this] {
        if (heard_ == Heard::Trial && !simulation_.player.isPlaying()) hear(Heard::Edited);
        showState();
    });
    connect(&simulation_.recorder, &ScenarioRecorder::recordingChanged, this, &SimulatePanel::showState);
    connect(&simulation_.files, &ScenarioFiles::changed, this, [this, name = simulation_.files.chosen()]() mutable {
        if (std::exchange(name, simulation_.files.chosen()) != simulation_.files.chosen()) simulation_.player.stop();
    });
    showState();
}

QWidget* SimulatePanel::makeSide() {
    auto* list = new ScenarioList(simulation_);
    setFocusProxy(list);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(8, 4, 4, 2);
    head->addWidget(makeLabel(tr("Scenarios"), "heading"), 1);
    head->addWidget(makeIconButton("add", tr("New scenario"), [list] { list->addScenario(); }));
    auto* side = new QWidget;
    auto* column = makeFlush<QVBoxLayout>(side);
    column->addLayout(head);
    column->addWidget(list);
    return side;
}

QLayout* SimulatePanel::makeTransport() {
    static const FieldInfo seed{
        "seed",  "Seed", "The same seed gives the same scenario.", "", FieldType::Integer, Unit::None, 0, UINT32_MAX,
        nullptr, 0.0};
    static const FieldInfo length{.key = "duration_ms",
                                  .label = "Length",
                                  .help = "How long the scenario lasts.",
                                  .unit = Unit::Milliseconds,
                                  .max = limits::scenarioMs,
                                  .unsetLabel = "to the end",
                                  .startingValue = 20'000};
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(4);
    play_ = makeTextButton(tr("Play scenario"), tr("Plays or stops the scenario. Edits are heard as it plays (Space)"),
                           [this] { simulation_.playOrStop(); });
    record_ =
        makeTextButton(tr("Record"), tr("Records whatever you play, in any tab, as a new scenario (Ctrl+Shift+R)"),
                       [this] { simulation_.recordOrStop(); });
    for (QToolButton* button : {play_, record_}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
    }
    row->addSpacing(8);
    sides_ = {makeTextButton(tr("Edited"), tr("Plays the scenario on the project as it is now (Ctrl+B flips)"),
                             [this] { hear(Heard::Edited); }),
              makeTextButton(tr("Saved"),
                             tr("Plays the scenario on the project as last saved, with the same seed (Ctrl+B flips)"),
                             [this] { hear(Heard::Saved); }),
              makeTextButton(tr("Trial"), tr("A value from the sweep is being heard. Click to hear the project again"),
                             [this] { hear(Heard::Edited); })};
    for (QToolButton* side : sides_) {
        side->setCheckable(true);
        row->addWidget(side);
    }
    row->addStretch();
    for (const FieldInfo* field : {&seed, &length}) {
        row->addWidget(makeLabel(field->label, "dim"));
        row->addWidget(makeNumber(*field));
    }
    return row;
}

QWidget* SimulatePanel::makeNumber(const FieldInfo& field) {
    ScenarioFiles& files = simulation_.files;
    FieldEditor* editor = makeFieldEditor(field, simulation_.document);
    editor->setMinimumWidth(12 * fontMetrics().horizontalAdvance('0'));
    const auto valueOf = [&field](const Json* scenario) {
        const Value value = scenario ? valueIn(*scenario, field.key) : Value();
        return std::holds_alternative<double>(value) ? value : field.defaultValue;
    };
    const auto show = [&files, editor, valueOf] { editor->showValue(valueOf(files.json())); };
    connect(&files, &ScenarioFiles::changed, editor, show);
    connect(editor, &FieldEditor::entered, this, [&files, &field, valueOf](const Entry& entry, Gesture gesture) {
        files.edit(
            tr("Set %1").arg(field.label),
            [&](Json& scenario) { setMember(scenario, field.key, applied(field, entry, valueOf(&scenario))); },
            gesture);
    });
    show();
    return editor;
}

void SimulatePanel::flip() {
    hear(heard_ == Heard::Edited ? Heard::Saved : Heard::Edited);
}

void SimulatePanel::hear(Heard heard, std::function<Catalog()> trial) {
    heard_ = heard;
    if (heard == Heard::Saved)
        trial = [&document = simulation_.document] {
            return underNewNames(document.savedCatalog(), document.catalog());
        };
    simulation_.player.hear(std::move(trial));
    plot_->showSaved(heard == Heard::Saved);
    showState();
}

void SimulatePanel::showState() {
    const bool isPlaying = simulation_.player.isPlaying();
    const bool isRecording = simulation_.recorder.isRecording();
    play_->setText(isPlaying ? tr("Stop scenario") : tr("Play scenario"));
    play_->setIcon(themedIcon(isPlaying ? "stop" : "play"));
    record_->setText(isRecording ? tr("Stop recording") : tr("Record"));
    record_->setIcon(themedIcon(isRecording ? "stop" : "record", &ThemeColors::error));
    for (int side = 0; side < std::ssize(sides_); ++side) sides_[side]->setChecked(side == static_cast<int>(heard_));
    sides_[static_cast<int>(Heard::Trial)]->setVisible(heard_ == Heard::Trial);
    showFigures();
}

void SimulatePanel::showFigures() {
    const ScenarioResults::Chosen& result = simulation_.results.chosen();
    const Problems& problems = result.report.problems;
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    QString text = simulation_.files.chosen().isEmpty() ? QString() : tr("Replaying…");
    if (error != problems.end())
        text = toQt(error->file.empty() ? error->message : describe(*error));
    else if (result.edited && result.saved)
        text = tr("Edited: %1.   Saved: %2.").arg(figuresText(*result.edited), figuresText(*result.saved));
    else if (result.edited)
        text = (heard_ == Heard::Trial ? tr("Edited: ") : QString()) + figuresText(*result.edited);
    figures_->setText(text);
    figures_->setToolTip(plainToolTip(text));
    setRole(figures_, error != problems.end() ? "warning" : "dim");
}

void SimulatePanel::showEvent(QShowEvent* /*event*/) {
    simulation_.results.setWatched(true);
}

void SimulatePanel::hideEvent(QHideEvent* /*event*/) {
    simulation_.results.setWatched(false);
}

} // namespace cuestack
