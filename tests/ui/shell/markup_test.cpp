#include "models/base/qt_text.h"
#include "tests/support/suite.h"
#include "tests/ui/shell/shown_texts.h"
#include "tests/ui/support/editor.h"
#include "tests/ui/support/menus.h"
#include "ui/import/importing.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/shell/output_menu.h"

#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QTabWidget>
#include <QToolButton>

namespace cuestack::test {

class MarkupTest : public QObject {
    Q_OBJECT

    /// Begins every name. Rich text would lose its tag and its entity, and a mnemonic its ampersand.
    static constexpr const char* mark = "<b>Zq&amp;";

    static std::string marked(const char* text) { return QString(text).replace('@', mark).toStdString(); }

    /// Reads each dialog and menu that opens, and closes it.
    struct Tour {
        Tour() {
            QObject::connect(&timer, &QTimer::timeout, &timer, [this] { readAndClose(); });
            timer.start(5);
        }

        void readAndClose() {
            if (QWidget* popup = QApplication::activePopupWidget()) {
                collectShownTexts(*popup, texts);
                popup->close();
            }
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (!dialog || qobject_cast<QProgressDialog*>(dialog)) return;
            if (!qobject_cast<QFileDialog*>(dialog)) {
                ++dialogs;
                collectShownTexts(*dialog, texts);
            } else if (!fileToChoose.isEmpty()) {
                // Later, since a timer does not fire again inside its own call.
                QTimer::singleShot(0, dialog,
                                   [dialog, file = std::exchange(fileToChoose, {})] { choosing(file)(*dialog); });
                return;
            }
            dialog->reject();
        }

        void readWindow() {
            QCoreApplication::processEvents();
            collectShownTexts(editor.window, texts);
        }

        Editor editor;
        std::set<ShownText> texts;
        int dialogs = 0;
        QString fileToChoose;
        QTimer timer;
    };

    static void openMarkedProject(Editor& editor) {
        const Scratch& scratch = editor.scratch;
        for (const char* file : {"@dir/@one.wav", "@dir/@two.wav", "@more/@take.wav"})
            scratch.writeWav(marked(file), {sine(440, 48'000)});
        scratch.write(marked("@bank.json"), marked(R"({"cues": {
            "@cue": {"clips": ["@dir/@one.wav", "@dir/@two.wav"], "stack": "@stack", "bus": "@bus", "layers": ["@line"],
                     "aliases": ["@alias"], "@key": 1,
                     "curves": [{"parameter": "@parameter", "target": "gain_db", "points": [[0, 0], [1, -6]]}]},
            "@line": {"clips": ["@dir/@two.wav"], "text": "@text", "speaker": "@speaker", "tone": "@tone"},
            "@lost": {"clips": ["@dir/@gone.wav"]}}})"));
        scratch.write(marked("scenarios/@scenario.json"), marked(R"({"duration_ms": 300,
            "steps": [{"do": "play", "cue": "@cue", "count": 3, "owner": "@owner"}],
            "expect": [{"measure": "count", "event": "drop", "cue": "@cue", "max": 0}]})"));
        scratch.write(marked("@project.cuestack.json"), marked(R"({"cuestack": 1,
            "banks": [{"name": "@bank", "file": "@bank.json"}, {"name": "@shut", "open": false, "cues": {}}],
            "stacks": {"@stack": {"limit": 1, "tracks": [{"target": "@cue"}, {"target": "@dir/@one.wav"}, {"target": "@none"}]}},
            "buses": {"@bus": {"sends": [{"bus": "@hall"}], "ducked_by": [{"bus": "@child"}]},
                      "@hall": {"mute": true}, "@child": {"parent": "@hall"}},
            "parameters": {"@parameter": {}},
            "snapshots": {"@snapshot": {"group": "@group", "buses": {"@bus": {"gain_db": -6}}}},
            "scores": {"@score": {"stinger": "@line", "steps": ["@cue", {"cues": ["@cue", "@line"]}]}},
            "instruments": {"@instrument": {"cue": "@line"}},
            "triggers": [{"message": "@message", "cue": "@cue"},
                         {"event": "@event", "when": {"@when": "@value"}, "score": "@score"}]})"));
        if (!editor.window.keeper().open(scratch.qtPath(marked("@project.cuestack.json"))))
            throw std::runtime_error("the project did not open");
    }

    static std::vector<Subject> everyRecord(const Catalog& catalog) {
        std::vector<Subject> subjects;
        const auto add = [&](const auto&... tables) {
            (std::ranges::copy(tables.ids(), std::back_inserter(subjects)), ...);
        };
        add(catalog.banks, catalog.stacks, catalog.buses, catalog.parameters, catalog.snapshots, catalog.scores,
            catalog.instruments, catalog.triggers, catalog.cues);
        return subjects;
    }

    /// Opens each menu as it is reached, but for the one that would ask the sound system for its devices.
    static void readMenus(Tour& tour, const QList<QAction*>& actions, QList<QPointer<QAction>>& commands) {
        for (QAction* action : actions) {
            QMenu* menu = action->menu();
            if (!menu) commands += action;
            if (!menu || dynamic_cast<OutputMenu*>(menu)) continue;
            emit menu->aboutToShow();
            collectShownTexts(*menu, tour.texts);
            readMenus(tour, menu->actions(), commands);
        }
    }

    static void run(Tour& tour, const QString& command) {
        QList<QPointer<QAction>> commands;
        readMenus(tour, tour.editor.window.menuBar()->actions(), commands);
        const auto found = std::ranges::find_if(
            commands, [&](QAction* action) { return action && action->text().remove('&') == command; });
        if (found == commands.end()) throw std::runtime_error("no menu offers " + command.toStdString());
        (*found)->trigger();
    }

    /// Selects each row of each list and opens its context menu, and opens every other menu of the panel.
    static void explore(Tour& tour, QWidget& panel) {
        QCoreApplication::processEvents();
        collectShownTexts(panel, tour.texts);
        const QList<QWidget*> children = panel.findChildren<QWidget*>();
        for (const QPointer<QWidget>& widget : QList<QPointer<QWidget>>(children.begin(), children.end())) {
            if (!widget || !widget->isVisible() || widget->isWindow()) continue;
            auto* view = qobject_cast<QAbstractItemView*>(widget);
            for (int row = 0; view && view->model() && row < view->model()->rowCount(); ++row) {
                view->setCurrentIndex(view->model()->index(row, 0));
                collectShownTexts(panel, tour.texts);
                openContextMenu(view->viewport(), view->visualRect(view->currentIndex()).center());
                tour.readAndClose();
            }
            if (!view) openContextMenu(widget, widget->rect().center());
            // Those that name a bus, an effect or a parameter in a menu of their own.
            auto* button = qobject_cast<QToolButton*>(widget);
            if (button && (button->menu() || dynamic_cast<MixerPanel*>(&panel)))
                button->menu() ? button->showMenu() : button->click();
            tour.readAndClose();
        }
    }

    /// The texts in which a name has lost a character or gained an escape. An elided name passes as far as it goes,
    /// and so does one that was made into a safe file name.
    static QStringList garbled(const std::set<ShownText>& texts) {
        static const QRegularExpression wrong(R"((?<!<b>|_b_|…|…>|…b>)Zq|Zq(?!&amp;(?!amp;)|_amp_|(&|&a|&am|&amp)?…))");
        QStringList found;
        for (const ShownText& shown : texts)
            if (shown.text.contains(wrong)) found += shown.kind + ": " + shown.text;
        return found;
    }

    static bool shows(const Tour& tour, const QString& kind, const char* name) {
        return std::ranges::any_of(tour.texts, [&](const ShownText& shown) {
            return shown.kind == kind && shown.text.contains(toQt(marked(name)));
        });
    }

private slots:
    void eachWayOfGarblingANameIsNoticed() {
        QWidget window;
        (new QLabel(mark, &window))->setToolTip(QString(mark) + " tip");
        new QPushButton(mark, &window);
        window.addAction(mark);
        window.setWindowTitle(QString(mark).toHtmlEscaped());
        window.show();
        std::set<ShownText> texts;
        collectShownTexts(window, texts);
        QCOMPARE(garbled(texts).size(), 5);
    }

    void everyTabAndDockShowsNamesAsText() {
        Tour tour;
        Editor& editor = tour.editor;
        showActive(editor.window, {1900, 1100});
        editor.workspace.audio.setListsFindings(true);
        openMarkedProject(editor);
        editor.clickCues({toQt(marked("@cue"))});
        for (const char* command : {"Put on the stage", "Fire a crowd", "Show the scenarios"}) run(tour, command);
        QTRY_VERIFY((tour.readWindow(), shows(tour, "tooltip", "@scenario: ")));
        editor.ears.listen(4800);

        for (QDockWidget* dock : editor.window.findChildren<QDockWidget*>()) {
            dock->show();
            dock->raise();
            if (dock->widget() != editor.inspector()) explore(tour, *dock);
        }
        for (QTabWidget* tabs : editor.window.findChildren<QTabWidget*>())
            for (int tab = 0; tab < tabs->count(); ++tab) {
                tabs->setCurrentIndex(tab);
                explore(tour, *tabs->currentWidget());
            }
        for (const Subject& subject : everyRecord(editor.workspace.catalog())) {
            editor.workspace.selection.reveal(subject);
            run(tour, "Duplicate");
            tour.readWindow();
        }

        QVERIFY2(garbled(tour.texts).isEmpty(), qPrintable(garbled(tour.texts).join('\n')));
        for (const char* name : {"@bank", "@cue", "@stack", "@bus", "@parameter", "@snapshot", "@score", "@instrument",
                                 "@message", "@event", "@scenario", "@one.wav"})
            QVERIFY2(shows(tour, "item", name), name);
        QVERIFY(shows(tour, "title", "@project") && shows(tour, "label", "@cue") && shows(tour, "button", "@hall"));
        QVERIFY(shows(tour, "tooltip", "@gone.wav") && shows(tour, "menu", "@shut") && shows(tour, "menu", "@hall"));
    }

    void everyDialogAndMessageShowsNamesAsText() {
        Tour tour;
        Editor& editor = tour.editor;
        openMarkedProject(editor);
        run(tour, "Cues");
        editor.clickCues({toQt(marked("@cue")), toQt(marked("@line"))});
        for (const char* command : {"Batch rename…", "Match loudness…", "Render to WAV…", "Go to a cue or command…",
                                    "New instrument from a SoundFont…", "Export", "Delete"}) {
            const int before = tour.dialogs;
            editor.table()->setFocus();
            run(tour, command);
            QVERIFY2(tour.dialogs > before, command);
        }
        QTRY_VERIFY((run(tour, "Relink missing files…"), shows(tour, "item", "@gone.wav")));
        importSources(&editor.window, editor.workspace, {editor.scratch.qtPath(marked("@more"))}, {});

        editor.scratch.write(marked("@project.csv"), "in the way");
        tour.fileToChoose = editor.scratch.qtPath(marked("@project.csv"));
        run(tour, "Spreadsheet of cues…");
        QCOMPARE(editor.scratch.read(marked("@project.csv")), "in the way");

        editor.scratch.write(marked("@broken.json"), marked(R"({"cuestack": 1, "stacks": {"@stack": 1}})"));
        QVERIFY(!editor.window.keeper().open(editor.scratch.qtPath(marked("@broken.json"))));
        run(tour, "Loop on or off");
        QVERIFY(!editor.window.close());
        run(tour, "Save");
        editor.window.keeper().finishSaves();
        tour.readWindow();

        QVERIFY2(garbled(tour.texts).isEmpty(), qPrintable(garbled(tour.texts).join('\n')));
        for (const char* text : {"@gone.wav", "@project.csv", "@broken.json", "changes to @project", "Saved @project"})
            QVERIFY2(shows(tour, "label", text), text);
        QVERIFY(shows(tour, "item", "@take"));
    }
};

} // namespace cuestack::test

using cuestack::test::MarkupTest;
CUESTACK_SUITE(MarkupTest)
#include "markup_test.moc"
