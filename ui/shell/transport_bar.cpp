#include "ui/shell/transport_bar.h"

#include "ui/shell/loudness_readout.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/level_meter.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QSettings>

namespace cuestack {
namespace {

QToolButton* buttonFor(QAction* action, const QString& text, const QString& help) {
    QToolButton* button = makeTextButton(text, help, [action] { action->trigger(); });
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QCheckBox* switchFor(QAction* action, const QString& text, const QString& help) {
    auto* box = new QCheckBox(text);
    describeControl(box, text, help);
    box->setFocusPolicy(Qt::TabFocus);
    box->setChecked(action->isChecked());
    QObject::connect(box, &QCheckBox::toggled, action, &QAction::setChecked);
    QObject::connect(action, &QAction::toggled, box, &QCheckBox::setChecked);
    return box;
}

QWidget* gap(QSizePolicy::Policy policy) {
    auto* widget = new QWidget;
    widget->setMinimumWidth(6);
    widget->setSizePolicy(policy, QSizePolicy::Preferred);
    return widget;
}

} // namespace

TransportBar::TransportBar(Workspace& workspace, const Transport& transport, const Commands& commands)
    : workspace_(workspace) {
    setObjectName("transport");
    setMovable(false);
    setIconSize({14, 14});
    toggleViewAction()->setVisible(false);
    addTransport(transport, commands);
    addWidget(gap(QSizePolicy::Expanding));
    addMonitor(commands);
    addWidget(gap(QSizePolicy::Fixed));
    addMeter();
    addWidget(gap(QSizePolicy::Fixed));
    addWidget(makeTextButton(tr("Export"), tr("Writes the catalog and media for the game (Ctrl+E)"),
                             [action = commands["export"]] { action->trigger(); }));
    // A tool bar flattens the buttons that it is given.
    for (QToolButton* button : findChildren<QToolButton*>()) button->setAutoRaise(false);
}

void TransportBar::addTransport(const Transport& transport, const Commands& commands) {
    QToolButton* play =
        buttonFor(commands["play"], tr("Play"), tr("Plays or stops the selected cue, stack or score (Space)"));
    setRole(play, "primary");
    play->setMinimumWidth(72);
    const auto showPlaying = [&transport, play] {
        const bool isPlaying = transport.isPlaying();
        const QString text = isPlaying ? tr("Stop") : tr("Play");
        if (text == play->text() && !play->icon().isNull()) return;
        play->setText(text);
        play->setIcon(themedIcon(isPlaying ? "stop" : "play", &ThemeColors::onAccent));
    };
    connect(&workspace_.audition, &Audition::ticked, this, showPlaying);
    connect(&workspace_.selection, &Selection::changed, this, showPlaying);
    showPlaying();
    addWidget(play);

    QToolButton* stopAll = buttonFor(commands["stopAll"], tr("Stop all"), tr("Stops every cue and stack (Esc)"));
    stopAll->setIcon(themedIcon("stop"));
    addWidget(stopAll);
    QToolButton* pause = makeIconButton("pause", tr("Pause"), [action = commands["pause"]] { action->trigger(); });
    pause->setToolTip(plainToolTip(tr("Pauses or resumes everything, as the game would (P)")));
    pause->setCheckable(true);
    connect(commands["pause"], &QAction::toggled, pause, &QToolButton::setChecked);
    addWidget(pause);
    addWidget(gap(QSizePolicy::Fixed));
    addWidget(switchFor(commands["autoplay"], tr("Autoplay"), tr("Plays each cue as you move to it")));
    addWidget(switchFor(commands["inContext"], tr("In context"),
                        tr("Plays a cue as the game would: by name, through the open banks and its stack")));
}

void TransportBar::addMonitor(const Commands& commands) {
    static const FieldInfo volume{.key = "monitor",
                                  .label = "Monitor volume",
                                  .help = "Changes what you hear, never the project.",
                                  .unit = Unit::Decibels,
                                  .min = -60,
                                  .max = 0,
                                  .defaultValue = 0.0};
    FieldEditor* field = makeFieldEditor(volume, workspace_.document);
    const auto setVolume = [this, field](double volumeDb) {
        MonitorSettings settings = workspace_.audition.monitor();
        settings.volumeDb = volumeDb;
        workspace_.audition.setMonitor(settings);
        field->showValue(volumeDb);
    };
    setVolume(std::clamp(QSettings().value("monitorVolumeDb").toDouble(), volume.min, volume.max));
    connect(field, &FieldEditor::entered, this, [this, setVolume](const Entry& entry) {
        try {
            setVolume(std::get<double>(applied(volume, entry, workspace_.audition.monitor().volumeDb)));
            QSettings().setValue("monitorVolumeDb", workspace_.audition.monitor().volumeDb);
        } catch (const EditRefused& refusal) {
            emit workspace_.document.refused(refusal.what());
        }
    });
    addWidget(makeLabel(tr("Monitor"), "dim"));
    addWidget(field);
    addWidget(switchFor(commands["dim"], tr("Dim"), tr("Lowers what you hear by 20 dB")));
    addWidget(switchFor(commands["mono"], tr("Mono"), tr("Folds what you hear to mono")));
}

void TransportBar::addMeter() {
    QLabel* voices = makeLabel();
    describeControl(voices, tr("Voices"), tr("The plays that sound now, and the most that may"));
    voices->setMinimumWidth(fontMetrics().horizontalAdvance("000 / 000"));
    auto* meter = new LevelMeter(Qt::Horizontal, tr("Master"));
    QLabel* held = makeLabel();
    describeControl(held, tr("Master peak"), tr("The master's held peak, before the monitor volume"));
    held->setMinimumWidth(fontMetrics().horizontalAdvance("+00.0 dB"));
    held->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto showLevels = [this, voices, meter, held] {
        voices->setText(QString("%1 / %2")
                            .arg(workspace_.audition.status().voices.size())
                            .arg(workspace_.catalog().voices.physical));
        if (const int unheard = workspace_.audition.status().virtualPlays; unheard > 0)
            voices->setText(voices->text() + tr(", %1 virtual").arg(unheard));
        meter->showPeak(workspace_.audition.peakOf(masterBusId));
        held->setText(meter->heldText());
    };
    connect(&workspace_.audition, &Audition::ticked, this, showLevels);
    connect(&workspace_.document, &Document::reset, meter, &LevelMeter::clearClipLight);
    showLevels();
    addWidget(makeLabel(tr("Voices"), "dim"));
    addWidget(voices);
    addWidget(meter);
    addWidget(held);
    addWidget(makeLoudnessReadout(workspace_.audition));
}

} // namespace cuestack
