#include "models/edits/stack_edits.h"
#include "models/edits/uses.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/log/lanes_view.h"
#include "ui/space/stage_painter.h"
#include "ui/space/stage_view.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace cuestack::test {

class StageAndLanesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> editor_;

    /// The hum, with a falloff to silence at 100, at 50 to the listener's right.
    StageView* stageTheHum() const {
        editor_->clickCues({"hum"});
        editor_->workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(*editor_->workspace.selection.currentCue(), [](Cue& cue) {
                cue.falloff = {{0, 1}, {100, 0}};
            });
        });
        editor_->window.findChild<QAction*>("stage")->trigger();
        QCoreApplication::processEvents();
        Editor::typeInto(named(&editor_->window, "x"), "50");
        Editor::typeInto(named(&editor_->window, "y"), "0");
        return named<StageView>(&editor_->window, "Stage floor");
    }

    StereoFrame heard() const { return editor_->ears.listen(64).back(); }

    void fireAtOnce(const QString& plays) const {
        editor_->clickCues({"step10"});
        press(Qt::CTRL | Qt::Key_Return);
        press(Qt::Key_Escape);
        Editor::typeInto(named(&editor_->window, "plays"), plays);
        Editor::typeInto(named(&editor_->window, "spread"), "0");
        clickButton(&editor_->window, "Fire");
    }

    QString note() const { return editor_->window.findChild<QLabel*>("laneNote")->text(); }

private slots:
    void init() {
        editor_ = std::make_unique<Editor>();
        editor_->openSample();
    }

    void cleanup() { editor_.reset(); }

    void draggingASoundOrTheListenerIsHeard() {
        StageView* view = stageTheHum();
        const Stage& stage = editor_->workspace.stage;
        QVERIFY(isNear(heard().right, 0.25) && heard().left == 0);
        drag(view, view->pixelOf({50, 0}).toPoint(), view->pixelOf({-25, 0}).toPoint());
        const double away = stage.distanceOf(stage.sounds().at(0));
        QVERIFY(std::abs(away - 25) < 1);
        QVERIFY(isNear(heard().left, 0.5 * (1 - away / 100)));

        drag(view, view->pixelOf({}).toPoint(), view->pixelOf({-60, 0}).toPoint());
        QVERIFY(heard().right > 0.3);
        const QPoint head = view->pixelOf(stage.listener()).toPoint();
        drag(view, head - QPoint(0, 26), head + QPoint(0, 40));
        QVERIFY(heard().left > 0.3);
        QCOMPARE(editor_->undoSteps(), 1);
    }

    void labelsOfACrowdNeverOverprint() {
        StageView* view = stageTheHum();
        QVERIFY(StagePainter(*view, editor_->workspace).labels().at(0).note.startsWith("50 away"));
        const CueId hum = *editor_->workspace.selection.currentCue();
        for (int sound = 0; sound < 10; ++sound) view->addCues({hum}, Position{-60.0 + 9 * sound, 30});
        const std::vector<StagePainter::Label> labels = StagePainter(*view, editor_->workspace).labels();
        QVERIFY(labels.size() > 3 && !labels[0].note.isEmpty());
        for (std::size_t one = 0; one < labels.size(); ++one)
            for (std::size_t other = 0; other < one; ++other)
                QVERIFY(!labels[one].place.intersects(labels[other].place));
    }

    void aSoundOutOfRangeSaysWhyAndEscapeOrADeleteSilencesIt() {
        StageView* view = stageTheHum();
        const Stage& stage = editor_->workspace.stage;
        Editor::typeInto(named(&editor_->window, "z"), "500");
        QTRY_VERIFY(stage.sounds().at(0).silence == Reason::Inaudible);
        Editor::typeInto(named(&editor_->window, "z"), "0");
        QTRY_VERIFY(stage.sounds().at(0).silence == Reason::None);
        press(Qt::Key_Escape);
        QVERIFY(!stage.isOn() && heard() == StereoFrame());
        click(named(&editor_->window, "Sound on"));
        QVERIFY(isNear(heard().right, 0.25));
        QTest::keyClick(view, Qt::Key_Delete);
        QVERIFY(stage.sounds().empty() && heard() == StereoFrame());
    }

    void theStageOutlivesAReloadButNotItsCue() {
        stageTheHum();
        Workspace& workspace = editor_->workspace;
        QVERIFY(workspace.document.reload(Side::Mine).empty());
        QCOMPARE(workspace.stage.sounds().at(0).position.x, 50);
        workspace.stage.setOn(true);
        workspace.document.edit("Edit", [&](Catalog& draft) { draft.cues.remove(workspace.stage.sounds().at(0).cue); });
        QVERIFY(workspace.stage.sounds().empty() && heard() == StereoFrame());
    }

    void theStageFollowsLayersBanksAndThePause() {
        stageTheHum();
        Workspace& workspace = editor_->workspace;
        const Stage& stage = workspace.stage;
        const auto word = [&] { return stage.silenceOf(stage.sounds().at(0)).value_or(Stage::Silence()).word; };
        const CueId hum = stage.sounds().at(0).cue;
        const Cue original = workspace.catalog().cues[hum];
        workspace.document.edit("Edit", [&](Catalog& draft) {
            Cue bed = original;
            bed.name = "bed";
            draft.cues.add(bed);
            draft.cues.update(hum, [&](Cue& cue) {
                cue = {.name = cue.name, .bank = cue.bank, .layers = {"bed", "bed"}};
            });
        });
        QVERIFY(isNear(heard().right, 0.5));
        workspace.audition.setPaused(true);
        QCOMPARE(word(), "paused");
        workspace.audition.setPaused(false);
        workspace.document.edit(
            "Edit", [&](Catalog& draft) { draft.banks.update(original.bank, [](Bank& bank) { bank.open = false; }); });
        QCOMPARE(word(), "bank closed");
        QVERIFY(heard() == StereoFrame());
    }

    void stopCallsOffTheCrowdThatWasFiredAtAStack() {
        Workspace& workspace = editor_->workspace;
        const StackId work = *workspace.catalog().find<Stack>("work");
        workspace.selection.select(work);
        workspace.audition.fire(usersOf<Cue>(workspace.catalog(), work), 10, 60'000);
        press(Qt::Key_Space);
        QVERIFY(!workspace.audition.isAuditioning());
    }

    void aDropInTheLanesGivesItsReason() {
        fireAtOnce("3");
        auto* lanes = named<LanesView>(&editor_->window, "Stack lanes");
        QTRY_COMPARE(editor_->workspace.audition.status().voices.size(), 2U);
        QTest::keyClick(lanes, Qt::Key_Left);
        QVERIFY2(note().contains(") was dropped at") && note().contains("the stack work was at its limit of 2"),
                 qPrintable(note()));
        const QPoint cross = lanes->rectOf(*lanes->chosen()).center().toPoint();
        lanes->choose(std::nullopt);
        QTest::mouseClick(lanes->viewport(), Qt::LeftButton, {}, cross);
        QVERIFY(note().contains("dropped"));
    }

    void theLogShowsPartsUnderTheirCueAndExplainsAChoice() {
        Workspace& workspace = editor_->workspace;
        editor_->clickCues({"step10"});
        workspace.document.edit("Edit", [&](Catalog& draft) {
            draft.cues.update(*workspace.selection.currentCue(), [](Cue& cue) {
                const Cue part{.clips = std::exchange(cue.clips, {})};
                cue.parts = {{.mode = ClipMode::Together, .parts = {part, part}}};
                cue.mode = ClipMode::Cycle;
            });
        });
        auto* log = named<QAbstractItemView>(&editor_->window, "Decisions");
        const auto lines = [&] {
            QStringList all;
            for (int row = 0; row < log->model()->rowCount(); ++row)
                all += log->model()->index(row, 1).data().toString() + log->model()->index(row, 2).data().toString();
            return all;
        };
        press(Qt::Key_Space);
        editor_->ears.listen(128);
        QTRY_VERIFY2(lines().contains(u"start   \u2514 step10's part 1.2"), qPrintable(lines().join('\n')));
        const QString routine = QStringLiteral("start \u2514 step10's part 1");
        QVERIFY(!lines().contains(routine));
        named<QCheckBox>(&editor_->window, "Part details")->setChecked(true);
        QVERIFY(lines().contains(routine));
        log->setCurrentIndex(log->model()->index(static_cast<int>(lines().indexOf("choosestep10")), 0));
        QVERIFY(editor_->window.findChild<QLabel*>("logNote")->text().endsWith("that part was next in the cycle."));
    }

    void aThumpIsPointedOutAndOneClickCuresIt() {
        Workspace& workspace = editor_->workspace;
        const StackId work = *workspace.catalog().find<Stack>("work");
        workspace.document.edit(
            "Edit", [&](Catalog& draft) { draft.stacks.update(work, [](Stack& stack) { stack.limit = 10; }); });
        fireAtOnce("100");
        QTRY_VERIFY2(note().startsWith("10 plays of tone.wav started together, which adds up to 20.0 dB"),
                     qPrintable(note()));
        QVERIFY(isNear(heard().left, 10 * 0.25 * std::pow(10, -0.5) * centreShare));
        clickButton(&editor_->window, "Merge and jitter");
        press(Qt::Key_Escape);
        clickButton(&editor_->window, "Fire");
        QTRY_COMPARE(workspace.audition.status().voices.size(), 1U);
        QVERIFY(isNear(heard().left, 0.25 * std::pow(10, -0.5) * centreShare) && note().isEmpty());
    }
};

} // namespace cuestack::test

using cuestack::test::StageAndLanesTest;
CUESTACK_SUITE(StageAndLanesTest)
#include "stage_and_lanes_test.moc"
