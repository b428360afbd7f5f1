#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/subjects.h"
#include "models/workspace/selection_commands.h"
#include "ui/browser/browser_panel.h"
#include "ui/console/console_panel.h"
#include "ui/cues/batch_rename_dialog.h"
#include "ui/cues/cues_panel.h"
#include "ui/cues/match_dialog.h"
#include "ui/cues/placeholders.h"
#include "ui/cues/render_selection.h"
#include "ui/cues/take_commands.h"
#include "ui/import/importing.h"
#include "ui/import/record_take.h"
#include "ui/inspector/curves_panel.h"
#include "ui/inspector/outside_programs.h"
#include "ui/log/lanes_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/music/music_panel.h"
#include "ui/problems/problems_panel.h"
#include "ui/scenarios/simulate_panel.h"
#include "ui/shell/exporting.h"
#include "ui/shell/go_to_dialog.h"
#include "ui/shell/kind_homes.h"
#include "ui/shell/log_file_commands.h"
#include "ui/shell/main_window.h"
#include "ui/shell/manual.h"
#include "ui/shell/output_menu.h"
#include "ui/shell/status_line.h"
#include "ui/space/stage_panel.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/theme/preferences.h"
#include "ui/triggers/triggers_panel.h"
#include "ui/waveform/waveform_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/deleting.h"

#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>

namespace cuestack {
namespace {

using Needs = Commands::Needs;

/// A panel that has its own use for a command's key, such as Delete on a track, gets the menu item too.
bool focusTakes(const QKeySequence& keys) {
    QWidget* focus = QApplication::focusWidget();
    QKeyEvent claim(QEvent::ShortcutOverride, keys[0].key(), keys[0].keyboardModifiers());
    claim.ignore();
    if (!focus || qobject_cast<QLineEdit*>(focus) || !QApplication::sendEvent(focus, &claim) || !claim.isAccepted())
        return false;
    QKeyEvent press(QEvent::KeyPress, claim.key(), claim.modifiers());
    QApplication::sendEvent(focus, &press);
    return true;
}

void addUndoCommands(QMenu* menu, QUndoStack& stack) {
    QAction* undo = menu->addAction(QString(), QKeySequence::Undo, &stack, &QUndoStack::undo);
    QAction* redo = menu->addAction(QString(), &stack, &QUndoStack::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto describe = [undo, redo, &stack] {
        undo->setText(QObject::tr("&Undo %1").arg(withoutMnemonic(stack.undoText())).trimmed());
        redo->setText(QObject::tr("&Redo %1").arg(withoutMnemonic(stack.redoText())).trimmed());
        undo->setEnabled(stack.canUndo());
        redo->setEnabled(stack.canRedo());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, menu, describe);
    describe();
}

} // namespace

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    commands_.add(menu, {"new", tr("&New project…"), Needs::Nothing, QKeySequence::New},
                  [this] { keeper_.createNew(); });
    commands_.add(menu, {"newFromFolder", tr("New from a &folder of sounds…"), Needs::Nothing}, [this] {
        if (const QString folder = chooseSoundFolder(this); !folder.isEmpty()) startFromSounds({folder});
    });
    commands_.add(menu, {"open", tr("&Open…"), Needs::Nothing, QKeySequence::Open},
                  [this] { keeper_.chooseAndOpen(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    const auto listRecent = [this, recent] {
        recent->clear();
        for (const QString& file : keeper_.recentProjects())
            connect(
                recent->addAction(withoutMnemonic(QDir::toNativeSeparators(file))), &QAction::triggered, this,
                [this, file] { keeper_.open(file); }, Qt::QueuedConnection);
        recent->setEnabled(!recent->isEmpty());
    };
    connect(&keeper_, &ProjectKeeper::recentChanged, this, listRecent);
    listRecent();
    menu->addSeparator();
    commands_.add(menu, {"save", tr("&Save"), Needs::Project, QKeySequence::Save}, [this] { keeper_.startSave(); });
    commands_.add(menu, {"saveAs", tr("Save &as…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                  [this] { keeper_.saveAs(); });
    menu->addSeparator();
    addImportCommands(menu);
    menu->addSeparator();
    addExportCommands(menu);
    menu->addSeparator();
    commands_.add(menu, {"quit", tr("&Quit"), Needs::Nothing, Qt::CTRL | Qt::Key_Q}, [this] { close(); });
}

void MainWindow::addImportCommands(QMenu* menu) {
    const Selection& selection = workspace_.selection;
    commands_.add(menu, {"import", tr("&Import…"), Needs::Project, Qt::CTRL | Qt::Key_I},
                  [this, &selection] { importSources(this, workspace_, chooseFilesToImport(this), selection.bank()); });
    commands_.add(menu, {"importFolder", tr("Import a fo&lder…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_I},
                  [this, &selection] {
                      if (const QString folder = chooseSoundFolder(this); !folder.isEmpty())
                          importSources(this, workspace_, {folder}, selection.bank());
                  });
}

void MainWindow::addExportCommands(QMenu* menu) {
    const Document& document = workspace_.document;
    commands_.add(menu, {"export", tr("&Export"), Needs::Project, Qt::CTRL | Qt::Key_E},
                  [this, &document] { exportNow([&] { return exportTo(this, document, exportFolderOf(document)); }); });
    commands_.add(menu, {"exportTo", tr("E&xport to…"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                  [this, &document] {
                      const QString last = exportFolderOf(document);
                      const QString folder = QFileDialog::getExistingDirectory(
                          this, tr("Export to"), QFileInfo::exists(last) ? last : pathToQt(document.folder()));
                      if (!folder.isEmpty()) exportNow([&] { return exportTo(this, document, folder); });
                  });
    commands_.add(menu, {"exportReport", tr("Export and show &bank sizes…")}, [this, &document] {
        exportNow([&] { return exportTo(this, document, exportFolderOf(document), ExportFormat::Catalog, true); });
    });
    QAction* onSave = commands_.add(menu, {"exportOnSave", tr("Export on e&very save")},
                                    [this] { saveExporter_.setOn(!saveExporter_.isOn()); });
    onSave->setCheckable(true);
    for (const auto signal : {&Document::reset, &Document::storedChanged})
        connect(&document, signal, onSave, [this, onSave] { onSave->setChecked(saveExporter_.isOn()); });
    connect(&saveExporter_, &SaveExporter::exported, status_, &StatusLine::say);
    connect(&saveExporter_, &SaveExporter::failed, &document, &Document::refused);
    connect(
        &saveExporter_, &SaveExporter::keptEdits, this,
        [this](const std::vector<KeptFile>& files, const QString& folder) { tellOfKeptFiles(this, files, folder); });
    QMenu* formats = menu->addMenu(tr("Expor&t as"));
    commands_.add(formats, {"exportSheet", tr("&Spreadsheet of cues…")},
                  [this, &document] { exportNow([&] { return exportSheet(this, document); }); });
    commands_.add(formats, {"exportGroups", tr("&0 A.D. sound groups…")}, [this, &document] {
        exportNow([&] { return exportForGame(this, document, ExportFormat::SoundGroups); });
    });
    commands_.add(formats, {"exportNetHack", tr("&NetHack sounds…")}, [this, &document] {
        exportNow([&] { return exportForGame(this, document, ExportFormat::NetHack); });
    });
    commands_.add(menu, {"showExport", tr("Show the export fol&der")},
                  [this, &document] { showFolder(this, exportFolderOf(document)); });
}

void MainWindow::addEditMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    addUndoCommands(menu, workspace_.document.undoStack());
    menu->addSeparator();
    CuesPanel* cues = panels_.cues;
    for (QAction* action :
         {commands_.add(menu, {"copy", tr("&Copy rows"), Needs::Cues, QKeySequence::Copy},
                        [cues] { cues->copyRows(); }),
          commands_.add(menu, {"copyColumn", tr("Copy co&lumn"), Needs::Cues, Qt::CTRL | Qt::SHIFT | Qt::Key_C},
                        [cues] { cues->copyColumn(); }),
          commands_.add(menu, {"paste", tr("&Paste"), Needs::Project, QKeySequence::Paste}, [cues] { cues->paste(); })})
        action->setShortcutContext(Qt::WidgetShortcut);
    menu->addSeparator();
    const auto add = [&](const Commands::Description& description, const std::function<void()>& run) {
        return commands_.add(menu, description, [keys = description.keys, run] {
            if (!focusTakes(keys)) run();
        });
    };
    add({"rename", tr("Re&name"), Needs::Subject, Qt::Key_F2}, [this] { renameSubject(); });
    add({"duplicate", tr("Dupl&icate"), Needs::Subject, Qt::CTRL | Qt::Key_D},
        [this] { duplicateSubject(workspace_); });
    // The key deletes only from the list that has the focus, never something out of sight.
    add({"delete", tr("&Delete"), Needs::Subject, Qt::Key_Delete}, [this, cues] {
        const Selection& selection = workspace_.selection;
        const SnapshotList& list = panels_.mixer->snapshots();
        const bool isFocusAstray =
            (list.hasFocus() && list.selectedItems().isEmpty()) || panels_.music->hasStrayFocus();
        if (cues->table().hasFocus() || (selection.isSeveralCues() && !isFocusAstray))
            askAndDelete(this, workspace_.document, selection.cues());
        else if (!isFocusAstray)
            askAndDelete(this, workspace_.document, selection.subject());
    })->setShortcutContext(Qt::WidgetShortcut);
    add({"moveUp", tr("Move up"), Needs::Ranked, Qt::ALT | Qt::Key_Up}, [this] { shiftSubject(workspace_, -1); });
    add({"moveDown", tr("Move down"), Needs::Ranked, Qt::ALT | Qt::Key_Down}, [this] { shiftSubject(workspace_, 1); });
    menu->addSeparator();
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        const KindHome home = homeOf(kindOf<Record>, this, workspace_, panels_);
        const QByteArray name = "new" + titleOf(kindOf<Record>).toUtf8();
        const std::function<void()> usual = [this] { addAndName(kindOf<Record>); };
        if (!home.newText.isEmpty())
            commands_.add(menu, {name.data(), home.newText}, home.create ? home.create : usual);
    });
    menu->addSeparator();
    commands_.add(menu, {"relink", tr("Relink &missing files…")}, [this] { panels_.problems->relinkMissing(); });
}

QMenu* MainWindow::addBankMenu(QMenu* parent, const QString& title, bool copies) {
    QMenu* menu = parent->addMenu(title);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, copies] {
        menu->clear();
        for (const BankId bank : workspace_.catalog().banksInOrder())
            menu->addAction(withoutMnemonic(toQt(workspace_.catalog().banks[bank].name)), this, [this, bank, copies] {
                sendCuesToBank(workspace_, std::vector(workspace_.selection.cues()), bank, copies);
            });
    });
    // Its entries name banks by id, which an edit can make void.
    connect(&workspace_.document, &Document::reset, menu, &QMenu::clear);
    connect(&workspace_.document, &Document::changed, menu, &QMenu::clear, Qt::QueuedConnection);
    return menu;
}

void MainWindow::addCueMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Cue"));
    const Selection& selection = workspace_.selection;
    const auto sayIfDone = [this](const QString& done) {
        if (!done.isEmpty()) status_->say(done);
    };
    commands_.add(menu, {"newCue", tr("&New empty cue")}, [this] { addAndName(kindOf<Cue>); });
    commands_.add(menu, {"record", tr("&Record a take…"), Needs::Project, Qt::CTRL | Qt::Key_R},
                  [this, &selection] { recordTake(this, workspace_, selection.currentCue()); });
    commands_.add(menu, {"placeholders", tr("Make &placeholder speech…")},
                  [this, sayIfDone] { sayIfDone(makePlaceholders(this, workspace_)); });
    menu->addSeparator();
    commands_.add(menu, {"loop", tr("&Loop on or off"), Needs::Cues, Qt::Key_L},
                  [this, &selection] { toggleField(workspace_.document, selection.cues(), fieldOf<Cue>("loop")); });
    commands_.add(menu, {"batchRename", tr("&Batch rename…"), Needs::Cues}, [this] { batchRename(this, workspace_); });
    commands_.add(menu, {"splitCues", tr("Spl&it into a cue for each clip"), Needs::Cues},
                  [this, sayIfDone] { sayIfDone(splitSelectedCues(workspace_)); });
    commands_.add(menu, {"joinCues", tr("&Join as takes of one cue"), Needs::Cues},
                  [this, sayIfDone] { sayIfDone(joinSelectedCues(workspace_)); });
    commands_.add(menu, {"trimSilence", tr("&Trim silence"), Needs::Cues},
                  [this, sayIfDone] { sayIfDone(trimSelectedCues(this, workspace_)); });
    commands_.add(menu, {"matchLoudness", tr("Match lou&dness…"), Needs::Cues, Qt::CTRL | Qt::Key_L},
                  [this, sayIfDone] { sayIfDone(matchLoudness(this, workspace_)); });
    commands_.keep(addBankMenu(menu, tr("&Move to bank"), false)->menuAction(), "moveToBank", Needs::Cues);
    commands_.keep(addBankMenu(menu, tr("&Copy to bank"), true)->menuAction(), "copyToBank", Needs::Cues);
    commands_.add(menu, {"render", tr("Render to &WAV…"), Needs::Cues},
                  [this, sayIfDone] { sayIfDone(renderSelection(this, workspace_)); });
    commands_.add(menu, {"stage", tr("Put on the &stage"), Needs::Cues}, [this] {
        panels_.show(panels_.stage);
        panels_.stage->addSelected();
    });

    QMenu* waveform = menuBar()->addMenu(tr("&Waveform"));
    waveform->addActions(panels_.waveform->commands());
    commands_.keep(waveform->menuAction(), "waveformMenu", Needs::Project);
}

void MainWindow::addAuditionMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Audition"));
    Audition& audition = workspace_.audition;
    commands_.add(menu, {"play", tr("&Play or stop"), Needs::Project, Qt::Key_Space},
                  [this] { transport_.playOrStop(); });
    commands_.add(menu, {"overlap", tr("Play &another"), Needs::Project, Qt::SHIFT | Qt::Key_Space},
                  [this] { transport_.overlap(); });
    commands_.add(menu, {"stopAll", tr("&Stop all"), Needs::Project, Qt::Key_Escape},
                  [&audition] { audition.stopAll(); });
    QAction* pause = commands_.add(menu, {"pause", tr("Paus&e"), Needs::Project, Qt::Key_P},
                                   [&audition] { audition.setPaused(!audition.isPaused()); });
    pause->setCheckable(true);
    connect(&audition, &Audition::pauseChanged, pause, [pause, &audition] { pause->setChecked(audition.isPaused()); });
    commands_.add(menu, {"fire", tr("&Fire a crowd"), Needs::Project, Qt::CTRL | Qt::Key_Return}, [this] {
        panels_.show(panels_.lanes);
        panels_.lanes->fire();
    });
    menu->addSeparator();
    commands_.addSwitch(menu, {"autoplay", tr("A&utoplay")}, false, [this](bool isOn) { autoplays_ = isOn; });
    commands_.addSwitch(menu, {"inContext", tr("In &context")}, false,
                        [&audition](bool isOn) { audition.setInContext(isOn); });
    const auto monitor = [&audition](bool MonitorSettings::*flag) {
        return [&audition, flag](bool isOn) {
            MonitorSettings settings = audition.monitor();
            settings.*flag = isOn;
            audition.setMonitor(settings);
        };
    };
    commands_.addSwitch(menu, {"dim", tr("&Dim")}, false, monitor(&MonitorSettings::dim));
    commands_.addSwitch(menu, {"mono", tr("&Mono")}, false, monitor(&MonitorSettings::mono));
    menu->addSeparator();
    menu->addActions(panels_.mixer->commands());
    menu->addSeparator();
    addLogFileCommands(this, workspace_, commands_, menu);
    menu->addMenu(new OutputMenu(workspace_, menu));
}

void MainWindow::addSimulateMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Simulate"));
    commands_.add(menu, {"showScenarios", tr("&Show the scenarios")}, [this] {
        panels_.show(panels_.simulate);
        panels_.simulate->setFocus();
    });
    menu->addSeparator();
    commands_.add(menu, {"playScenario", tr("&Play or stop the scenario"), Needs::Project, Qt::Key_F5},
                  [this] { workspace_.simulation.playOrStop(); });
    commands_.add(menu, {"flipScenario", tr("&Flip between edited and saved"), Needs::Project, Qt::CTRL | Qt::Key_B},
                  [this] {
                      panels_.show(panels_.simulate);
                      panels_.simulate->flip();
                  });
    QAction* record = commands_.add(
        menu, {"recordScenario", tr("&Record a scenario"), Needs::Project, Qt::CTRL | Qt::SHIFT | Qt::Key_R},
        [this] { workspace_.simulation.recordOrStop(); });
    record->setCheckable(true);
    connect(&workspace_.simulation.recorder, &ScenarioRecorder::recordingChanged, this, [this, record] {
        record->setChecked(workspace_.simulation.recorder.isRecording());
        status_->showRecording(record->isChecked());
    });
    connect(&keeper_, &ProjectKeeper::soundsChanged, &workspace_.simulation.results, &ScenarioResults::renew);
    connect(status_, &StatusLine::recordingStopRequested, &workspace_.simulation.recorder, &ScenarioRecorder::stop);
    // Queued, so that an edit which ended the recording does not wipe the message.
    connect(&workspace_.simulation.recorder, &ScenarioRecorder::finished, status_, &StatusLine::say,
            Qt::QueuedConnection);
    connect(&workspace_.simulation.player, &ScenarioPlayer::playingChanged, this, [this] {
        if (workspace_.simulation.player.isPlaying() && panels_.log->visibleRegion().isEmpty())
            panels_.show(panels_.lanes);
    });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const auto showing = [this](QWidget* panel) {
        return [this, panel] {
            panels_.show(panel);
            panel->setFocus();
        };
    };
    commands_.add(menu, {"showCues", tr("&Cues"), Needs::Project, Qt::CTRL | Qt::Key_1}, showing(panels_.cues));
    commands_.add(menu, {"showStacks", tr("&Stacks"), Needs::Project, Qt::CTRL | Qt::Key_2}, showing(panels_.stacks));
    commands_.add(menu, {"showMixer", tr("&Mixer"), Needs::Project, Qt::CTRL | Qt::Key_3}, showing(panels_.mixer));
    commands_.add(menu, {"showStage", tr("S&tage"), Needs::Project, Qt::CTRL | Qt::Key_4}, showing(panels_.stage));
    commands_.add(menu, {"showMusic", tr("M&usic"), Needs::Project, Qt::CTRL | Qt::Key_5}, showing(panels_.music));
    commands_.add(menu, {"showTriggers", tr("T&riggers"), Needs::Project, Qt::CTRL | Qt::Key_6},
                  showing(panels_.triggers));
    commands_.add(menu, {"showSimulate", tr("S&imulate"), Needs::Project, Qt::CTRL | Qt::Key_7},
                  showing(panels_.simulate));
    commands_.add(menu, {"showConsole", tr("Script consol&e"), Needs::Project, Qt::CTRL | Qt::Key_J},
                  showing(panels_.console));
    menu->addSeparator();
    commands_.add(menu, {"filter", tr("&Filter cues"), Needs::Project, QKeySequence::Find}, [this] {
        panels_.show(panels_.cues);
        panels_.cues->focusFilter();
    });
    commands_.add(menu, {"goTo", tr("&Go to a cue or command…"), Needs::Project, Qt::CTRL | Qt::Key_P},
                  [this] { goTo(this, workspace_, panels_.cues->table().cues(), menuBar()->actions()); });
    commands_.add(menu, {"nextProblem", tr("&Next problem"), Needs::Project, Qt::Key_F8}, [this] {
        panels_.show(panels_.problems);
        panels_.problems->showNext();
    });
    commands_.addSwitch(menu, {"audioChecks", tr("&Audio checks in Problems")}, true,
                        [this](bool isOn) { workspace_.audio.setListsFindings(isOn); });
    menu->addSeparator();
    commands_.keep(menu->addMenu(panels_.cues->table().columnMenu()), "columns", Needs::Project);
    QMenu* docks = menu->addMenu(tr("&Panels"));
    commands_.keep(docks->menuAction(), "panels", Needs::Project);
    docks->addActions(panels_.toggles());
    docks->addSeparator();
    QAction* lock = commands_.addSwitch(docks, {"lockPanels", tr("&Lock panels")}, true,
                                        [this](bool isOn) { panels_.setLocked(isOn); });
    commands_.add(docks, {"resetLayout", tr("&Reset layout")}, [this, lock] {
        panels_.reset();
        lock->setChecked(true);
        panels_.setLocked(true); // A panel that was floating has kept its bar.
    });
    QAction* light = commands_.add(menu, {"lightTheme", tr("&Light theme"), Needs::Nothing}, [] {
        applyTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark);
        preferTheme(currentTheme());
    });
    light->setCheckable(true);
    light->setChecked(currentTheme() == Theme::Light);
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    commands_.add(menu, {"manual", tr("&Manual"), Needs::Nothing, Qt::Key_F1}, [this] { showManual(this); });
    commands_.add(menu, {"openDemo", tr("Open the &demo"), Needs::Nothing}, [this] { keeper_.openDemo(); });
    commands_.add(menu, {"resetDemo", tr("&Reset the demo…"), Needs::Nothing}, [this] { keeper_.resetDemo(); });
    commands_.add(menu, {"about", tr("&About Cuestack"), Needs::Nothing}, [this] {
        tell(this, "Cuestack " + QApplication::applicationVersion(),
             {tr("An editor and engine for game sound."), tr("Built with Qt %1.").arg(qVersion())});
    });
}

} // namespace cuestack
