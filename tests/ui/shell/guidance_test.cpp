#include "models/tables/stack_rows.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/import/importing.h"
#include "ui/waveform/wave_view.h"

#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QToolButton>

namespace cuestack::test {

/// What the window says of things that would otherwise pass in silence.
class GuidanceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;

    void run(const char* command) const { editor_->window.findChild<QAction*>(command)->trigger(); }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
    }

    void cleanup() { editor_.reset(); }

    void exportingAMutedMasterWarns() {
        editor_->clickCues({"hum"});
        press(Qt::Key_M);
        press(Qt::CTRL | Qt::Key_E);
        QVERIFY(editor_->message().startsWith("Warning: the master is muted") &&
                editor_->message().contains("Exported 6 cues"));
        run("exportOnSave");
        press(Qt::CTRL | Qt::Key_S);
        QTRY_VERIFY(editor_->message().startsWith("Saved and exported, but the master is muted"));
        QTRY_COMPARE(editor_->workspace.problems.problems().size(), 1U);
    }

    void aStackTellsOfItsCuesAndWhyItStartsNothing() {
        Workspace& workspace = editor_->workspace;
        const StackId talk = *workspace.catalog().find<Stack>("talk");
        const StackRows rows(workspace);
        const auto content = [&] { return rows.index(rows.headingOf(talk), StackRows::Sound).data().toString(); };
        QCOMPARE(content(), "0 tracks");
        workspace.document.edit("Edit", [&](Catalog& draft) {
            for (const char* name : {"bell", "step2"})
                draft.cues.update(workspace.document.names().named(name).at(0), [](Cue& cue) { cue.stack = "Talk"; });
        });
        QCOMPARE(content(), "2 cues");
        workspace.selection.select(talk);
        QVERIFY(named<QLabel>(editor_->inspector(), "description")->text().endsWith("2 cues"));
        QVERIFY(named<QLabel>(editor_->inspector(), "footnote")->text().contains("bell"));
        press(Qt::Key_Space);
        QCOMPARE(editor_->message(), "talk has no tracks to start. Ctrl+Return fires a crowd of its 2 cues.");
    }

    void aRenderSaysWhereItWent() {
        editor_->clickCues({"bell"});
        const NextDialog where(choosing(editor_->scratch.qtPath("out.wav")));
        run("render");
        QVERIFY(editor_->message().startsWith("Rendered 1 cue to") && editor_->message().endsWith("out.wav"));
    }

    void theWaveformSaysHowAFileGetsAGain() {
        editor_->scratch.write("bare/stacks.json", R"({"s": {"tracks": [{"target": "../audio/hum.wav"}]}})");
        QVERIFY(editor_->window.keeper().open(editor_->scratch.qtPath("bare/stacks.json")));
        QVERIFY(editor_->window.findChild<WaveView*>()->notice().endsWith("make it a cue."));
    }

    void aRowOfTheImportPreviewIsHeardUntilItCloses() {
        const Scratch delivery;
        delivery.writeWav("foley/door.wav", {flat(0.4F, 480'000)});
        const NextDialog preview([this](QDialog& dialog) {
            const auto close = qScopeGuard([&] { dialog.reject(); });
            auto* rows = named<QAbstractItemView>(&dialog, "Proposed cues");
            rows->setCurrentIndex(rows->model()->index(0, 0));
            clickButton(&dialog, "Play");
            QTRY_VERIFY(isNear(editor_->ears.peakOver(480).left, 0.4 * centreShare));
        });
        importSources(&editor_->window, editor_->workspace, {delivery.qtPath("foley")}, std::nullopt);
        QVERIFY(preview.appeared());
        QTRY_COMPARE(editor_->ears.peakOver(480).left, 0.0F);
    }

    void aScoreIsNamedAfterItsOneCue() {
        editor_->clickCues({"hum"});
        run("newScore");
        QVERIFY(editor_->workspace.catalog().find<Score>("hum"));
    }

    void theIdleWindowNamesItsFigures() {
        QCOMPARE(named<QToolButton>(&editor_->window, "Master loudness")->text(), "Loudness: play to measure");
        QWidget* sounding = named(editor_->inspector(), "physical");
        clickButton(editor_->inspector(), "Voices");
        QVERIFY(!sounding->isVisible());
    }

    void theViewMenuShowsSimulateAndAResetLocksThePanels() {
        const auto* dock = editor_->window.findChild<QDockWidget*>("lanesDock");
        run("lockPanels");
        QVERIFY(!dock->titleBarWidget());
        run("resetLayout");
        QVERIFY(dock->titleBarWidget());
        editor_->chooseMenu({"View", "Simulate"});
        QVERIFY(editor_->workspace.simulation.results.isWatched());
    }
};

} // namespace cuestack::test

using cuestack::test::GuidanceTest;
CUESTACK_SUITE(GuidanceTest)
#include "guidance_test.moc"
