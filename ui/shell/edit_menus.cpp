#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/edits/subjects.h"
#include "models/workspace/folder_commands.h"
#include "models/workspace/selection_commands.h"
#include "ui/browser/folder_menu.h"
#include "ui/cues/batch_rename_dialog.h"
#include "ui/cues/cues_panel.h"
#include "ui/cues/match_dialog.h"
#include "ui/cues/placeholders.h"
#include "ui/cues/render_selection.h"
#include "ui/cues/take_commands.h"
#include "ui/import/record_take.h"
#include "ui/inspector/inspector.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/music/music_panel.h"
#include "ui/parts/part_actions.h"
#include "ui/parts/parts_panel.h"
#include "ui/problems/problems_panel.h"
#include "ui/shell/kind_homes.h"
#include "ui/shell/menus.h"
#include "ui/space/stage_panel.h"
#include "ui/waveform/waveform_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/deleting.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>

namespace cuestack {
namespace {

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

void renameSubject(Shell& shell) {
    const KindInfo* kind = kindOfSubject(shell.workspace.selection.subject());
    if (!kind) return;
    if (const KindHome home = homeOf(*kind, &shell.window, shell.workspace, shell.panels);
        home.editName && home.editName())
        return;
    shell.panels.show(shell.panels.inspector);
    shell.panels.inspector->editName();
}

void addAndName(Shell& shell, const KindInfo& kind) {
    if (newRecord(shell.workspace, kind)) renameSubject(shell);
}

QMenu* addBankMenu(Shell& shell, QMenu* parent, const QString& title, bool copies) {
    QMenu* menu = parent->addMenu(title);
    QObject::connect(menu, &QMenu::aboutToShow, &shell.window, [&shell, menu, copies] {
        menu->clear();
        for (const BankId bank : shell.workspace.catalog().inOrder<Bank>())
            menu->addAction(withoutMnemonic(toQt(shell.workspace.catalog().banks[bank].name)), &shell.window,
                            [&shell, bank, copies] {
                                sendCuesToBank(shell.workspace, std::vector(shell.workspace.selection.cues()), bank,
                                               copies);
                            });
    });
    // Its entries name banks by id, which an edit can make void.
    QObject::connect(&shell.workspace.document, &Document::reset, menu, &QMenu::clear);
    QObject::connect(&shell.workspace.document, &Document::changed, menu, &QMenu::clear, Qt::QueuedConnection);
    return menu;
}

} // namespace

void addEditMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&Edit"));
    addUndoCommands(menu, shell.workspace.document.undoStack());
    menu->addSeparator();
    CuesPanel* cues = shell.panels.cues;
    for (QAction* action :
         {shell.commands.add(menu, {"copy", QObject::tr("&Copy rows"), Needs::Cues, QKeySequence::Copy},
                             [cues] { cues->copyRows(); }),
          shell.commands.add(menu,
                             {"copyColumn", QObject::tr("Copy co&lumn"), Needs::Cues, Qt::CTRL | Qt::SHIFT | Qt::Key_C},
                             [cues] { cues->copyColumn(); }),
          shell.commands.add(menu, {"paste", QObject::tr("&Paste"), Needs::Project, QKeySequence::Paste},
                             [cues] { cues->paste(); })})
        action->setShortcutContext(Qt::WidgetShortcut);
    menu->addSeparator();
    const auto add = [&](const Commands::Description& description, const std::function<void()>& run) {
        return shell.commands.add(menu, description, [keys = description.keys, run] {
            if (!focusTakes(keys)) run();
        });
    };
    add({"rename", QObject::tr("Re&name"), Needs::Subject, Qt::Key_F2}, [&shell] { renameSubject(shell); });
    add({"duplicate", QObject::tr("Dupl&icate"), Needs::Subject, Qt::CTRL | Qt::Key_D},
        [&shell] { duplicateSubject(shell.workspace); });
    // The key deletes only from the list that has the focus, never something out of sight.
    add({"delete", QObject::tr("&Delete"), Needs::Subject, Qt::Key_Delete}, [&shell, cues] {
        const Selection& selection = shell.workspace.selection;
        const SnapshotList& list = shell.panels.mixer->snapshots();
        const bool isFocusAstray =
            (list.hasFocus() && list.selectedItems().isEmpty()) || shell.panels.music->hasStrayFocus();
        if (cues->table().hasFocus() || (selection.isSeveralCues() && !isFocusAstray))
            askAndDelete(&shell.window, shell.workspace.document, selection.cues());
        else if (!isFocusAstray)
            askAndDelete(&shell.window, shell.workspace.document, selection.subject());
    })->setShortcutContext(Qt::WidgetShortcut);
    add({"moveUp", QObject::tr("Move up"), Needs::Ranked, Qt::ALT | Qt::Key_Up},
        [&shell] { shiftSubject(shell.workspace, -1); });
    add({"moveDown", QObject::tr("Move down"), Needs::Ranked, Qt::ALT | Qt::Key_Down},
        [&shell] { shiftSubject(shell.workspace, 1); });
    menu->addSeparator();
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        const KindHome home = homeOf(kindOf<Record>, &shell.window, shell.workspace, shell.panels);
        const QByteArray name = "new" + titleOf(kindOf<Record>).toUtf8();
        const std::function<void()> usual = [&shell] { addAndName(shell, kindOf<Record>); };
        if (!home.newText.isEmpty())
            shell.commands.add(menu, {name.data(), home.newText}, home.create ? home.create : usual);
    });
    menu->addSeparator();
    shell.commands.add(menu, {"relink", QObject::tr("Relink &missing files…")},
                       [&shell] { shell.panels.problems->relinkMissing(); });
}

void addCueMenu(Shell& shell) {
    QMenu* menu = shell.window.menuBar()->addMenu(QObject::tr("&Cue"));
    const Selection& selection = shell.workspace.selection;
    const auto sayIfDone = [&shell](const QString& done) {
        if (!done.isEmpty()) shell.status->say(done);
    };
    shell.commands.add(menu, {"newCue", QObject::tr("&New empty cue")}, [&shell] { addAndName(shell, kindOf<Cue>); });
    shell.commands.add(menu, {"record", QObject::tr("&Record a take…"), Needs::Project, Qt::CTRL | Qt::Key_R},
                       [&shell, &selection] { recordTake(&shell.window, shell.workspace, selection.currentCue()); });
    shell.commands.add(menu, {"placeholders", QObject::tr("Make &placeholder speech…")},
                       [&shell, sayIfDone] { sayIfDone(makePlaceholders(&shell.window, shell.workspace)); });
    menu->addSeparator();
    shell.commands.add(menu, {"loop", QObject::tr("&Loop on or off"), Needs::Cues, Qt::Key_L}, [&shell, &selection] {
        if (!selection.partPath().empty()) return shell.panels.parts->toggleLoop();
        toggleField(shell.workspace.document, selection.cues(), fieldOf<Cue>("loop"));
    });
    shell.commands.add(menu, {"batchRename", QObject::tr("&Batch rename…"), Needs::Cues},
                       [&shell] { batchRename(&shell.window, shell.workspace); });
    shell.commands.add(menu, {"splitCues", QObject::tr("Spl&it into a cue for each clip"), Needs::Cues},
                       [&shell, sayIfDone] { sayIfDone(splitSelectedCues(shell.workspace)); });
    shell.commands.add(menu, {"joinCues", QObject::tr("&Join as takes of one cue"), Needs::Cues},
                       [&shell, sayIfDone] { sayIfDone(joinSelectedCues(shell.workspace)); });
    shell.commands.add(menu, {"trimSilence", QObject::tr("&Trim silence"), Needs::Cues},
                       [&shell, sayIfDone] { sayIfDone(trimSelectedCues(&shell.window, shell.workspace)); });
    shell.commands.add(menu, {"matchLoudness", QObject::tr("Match lou&dness…"), Needs::Cues, Qt::CTRL | Qt::Key_L},
                       [&shell, sayIfDone] { sayIfDone(matchLoudness(&shell.window, shell.workspace)); });
    QMenu* folders = makeFolderMenu(&shell.window, shell.workspace.document, [&shell, &selection](const QString& path) {
        sendCuesToFolder(shell.workspace.document, std::vector(selection.cues()), path);
    });
    shell.commands.keep(menu->addMenu(folders), "moveToFolder", Needs::Cues);
    shell.commands.keep(addBankMenu(shell, menu, QObject::tr("&Move to bank"), false)->menuAction(), "moveToBank",
                        Needs::Cues);
    shell.commands.keep(addBankMenu(shell, menu, QObject::tr("&Copy to bank"), true)->menuAction(), "copyToBank",
                        Needs::Cues);
    shell.commands.add(menu, {"render", QObject::tr("Render to &WAV…"), Needs::Cues},
                       [&shell, sayIfDone] { sayIfDone(renderSelection(&shell.window, shell.workspace)); });
    shell.commands.add(menu, {"stage", QObject::tr("Put on the &stage"), Needs::Cues}, [&shell] {
        shell.panels.show(shell.panels.stage);
        shell.panels.stage->addSelected();
    });

    QMenu* parts = shell.window.menuBar()->addMenu(QObject::tr("&Parts"));
    parts->addActions(shell.panels.parts->commands().all());
    shell.commands.keep(parts->menuAction(), "partsMenu", Needs::Project);
    QObject::connect(shell.panels.parts, &PartsPanel::wanted, parts,
                     [&shell] { shell.panels.show(shell.panels.parts); });

    QMenu* waveform = shell.window.menuBar()->addMenu(QObject::tr("&Waveform"));
    waveform->addActions(shell.panels.waveform->commands());
    shell.commands.keep(waveform->menuAction(), "waveformMenu", Needs::Project);
}

} // namespace cuestack
