#include "tests/support/suite.h"
#include "tests/ui/waveform/wave_desk.h"
#include "ui/theme/theme.h"

#include <QSignalSpy>
#include <QToolButton>

using namespace cuestack;
using namespace cuestack::test;

// A file of 96,000 frames has 120 to a pixel.
class WaveEditingTest : public QObject {
    Q_OBJECT

    static constexpr const char* loopingCue =
        R"({"loop": true, "clips": [{"file": "a.wav", "loop_start_frame": 24000, "loop_end_frame": 72000}]})";
    static constexpr int longFrames = 480'000;

    /// Ten seconds, 600 frames to a pixel, in which every sample says where it is.
    static std::vector<Samples> longRamp() { return {ramp(longFrames), ramp(longFrames)}; }
    static Frames sourceOf(StereoFrame heard) { return std::llround(static_cast<double>(heard.left) * longFrames); }
    /// Listens until the last frame of this loop is followed at once by its first.
    static bool hearsSeam(WaveDesk& desk, FrameRange loop) {
        const auto isSeam = [&](StereoFrame last, StereoFrame next) {
            return sourceOf(last) == loop.end - 1 && sourceOf(next) == loop.start;
        };
        for (int attempt = 0; attempt < 12; ++attempt) {
            const std::vector<StereoFrame> heard = desk.ears.listen(24'000);
            if (std::ranges::adjacent_find(heard, isSeam) != heard.end()) return true;
        }
        return false;
    }
    static std::optional<Frames> positionOf(const WaveDesk& desk) {
        const auto& voices = desk.workspace.audition.status().voices;
        return voices.size() == 1 ? std::optional(voices.front().position) : std::nullopt;
    }
    /// Rises through zero at 7, 1007, 2007...
    static Samples square(int frames) {
        Samples samples(frames);
        for (int frame = 0; frame < frames; ++frame) samples[frame] = (frame + 993) % 1000 < 500 ? 0.5F : -0.5F;
        return samples;
    }

private slots:
    void eachDragOfACutOrAFadeIsOneUndoStep() {
        WaveDesk desk({ramp(96'000)});
        const Cue before = desk.cue();
        desk.dragBy(Marker::Start, 100);
        drag(desk.view, desk.at(96'000), desk.at(84'000));
        desk.dragBy(Marker::FadeIn, 40);
        desk.dragBy(Marker::FadeOut, -200);
        QVERIFY(desk.clip() == (Clip{.file = "a.wav", .startFrame = 12'000, .endFrame = 84'000}));
        QCOMPARE(desk.cue().fadeInMs, 100);
        QCOMPARE(desk.cue().fadeOutMs, 500);
        QVERIFY(desk.summary().endsWith("Fade out 500 ms"));
        desk.dragBy(Marker::Start, 100, Qt::ShiftModifier);
        QCOMPARE(desk.clip().startFrame, 13'200);
        QCOMPARE(desk.undoSteps(), 5);
        QVERIFY(!desk.workspace.audition.isAuditioning());
        desk.workspace.document.undoStack().setIndex(0);
        QVERIFY(desk.cue() == before);
    }

    void loopMarkersAreDraggedEvenFromUnderTheCuts() {
        WaveDesk desk({ramp(96'000)}, R"({"loop": true, "clips": ["a.wav"]})");
        QVERIFY(desk.view->handles().handleOf(Marker::FadeOut).isEmpty());
        desk.dragBy(Marker::LoopStart, 200);
        desk.dragBy(Marker::LoopEnd, -200);
        QVERIFY(desk.clip() == (Clip{.file = "a.wav", .loopStartFrame = 24'000, .loopEndFrame = 72'000}));
        QCOMPARE(desk.undoSteps(), 2);
        desk.clickAt(desk.handleOf(Marker::LoopEnd), Qt::AltModifier);
        QVERIFY(desk.clip() == (Clip{.file = "a.wav", .loopStartFrame = 24'000}));
    }

    void aCutPushesTheLoopAndLetsItBackInTheSameDrag() {
        WaveDesk desk({ramp(96'000)}, loopingCue);
        QTest::mousePress(desk.view, Qt::LeftButton, {}, desk.at(0));
        desk.movePressed(desk.at(36'000));
        QCOMPARE(desk.clip().loopStartFrame, 36'000);
        desk.movePressed(desk.at(12'000));
        QTest::mouseRelease(desk.view, Qt::LeftButton, {}, desk.at(12'000));
        QCOMPARE(desk.clip().loopStartFrame, 24'000);
        QCOMPARE(desk.undoSteps(), 1);
    }

    void aDragPastTheEdgeScrollsTheView() {
        WaveDesk desk({ramp(96'000)}, loopingCue);
        desk.turnWheel(desk.at(72'000), {0, 6});
        QTest::mousePress(desk.view, Qt::LeftButton, {}, desk.at(72'000));
        desk.movePressed({desk.view->width() + 100, 90});
        QTRY_COMPARE(desk.clip().loopEndFrame, 96'000);
        QTest::mouseRelease(desk.view, Qt::LeftButton);
        QCOMPARE(desk.undoSteps(), 1);
    }

    void snappingLandsDragsKeysAndNudgesOnRisingCrossings() {
        WaveDesk desk({square(96'000)});
        desk.dragBy(Marker::Start, 103);
        QCOMPARE(desk.clip().startFrame, 12'360);
        clickButton(desk.panel, "Snap");
        desk.dragBy(Marker::Start, 200);
        QTRY_COMPARE(desk.clip().startFrame, 36'007);
        QCOMPARE(desk.undoSteps(), 2);
        press(Qt::Key_Right);
        QTRY_COMPARE(desk.clip().startFrame, 37'007);
        press(Qt::SHIFT | Qt::Key_Left);
        QTRY_COMPARE(desk.clip().startFrame, 36'007);

        desk.clickAt(desk.at(90'600));
        QTRY_VERIFY(!desk.workspace.audition.isAuditioning() && !positionOf(desk));
        press(Qt::Key_O);
        QTRY_COMPARE(desk.clip().endFrame, 91'007);
    }

    void arrowKeysChooseAndNudgeAMarker() {
        WaveDesk desk({ramp(96'000)}, loopingCue);
        press(Qt::Key_Up);
        press(Qt::Key_Up);
        press(Qt::Key_Left);
        press(Qt::SHIFT | Qt::Key_Right);
        QCOMPARE(desk.clip().loopEndFrame, 72'000 - 120 + 1);
        QVERIFY(desk.summary().endsWith("Loop end 0:01.498"));

        desk.clickAt(desk.handleOf(Marker::FadeIn));
        for (const bool repeats : {false, true, true}) {
            QKeyEvent held(QEvent::KeyPress, Qt::Key_Right, Qt::ShiftModifier, {}, repeats);
            QCoreApplication::sendEvent(desk.view, &held);
        }
        QCOMPARE(desk.cue().fadeInMs, 3);
        QCOMPARE(desk.undoSteps(), 3);
    }

    void deleteResetsTheMarkerAndNeverReachesTheWindow() {
        WaveDesk desk({ramp(96'000)});
        const QSignalSpy deletions(desk.window.addAction("Delete", Qt::Key_Delete), &QAction::triggered);
        press(Qt::Key_Delete);
        desk.dragBy(Marker::End, -100);
        press(Qt::Key_Delete);
        QVERIFY(!desk.clip().endFrame);
        QCOMPARE(desk.undoSteps(), 2);
        QVERIFY(deletions.isEmpty());
    }

    void keysSetMarkersAtTheCursorButNotFromATextField() {
        WaveDesk desk({ramp(96'000)});
        const QSignalSpy refusals(&desk.workspace.document, &Document::refused);
        press(Qt::Key_O);
        QCOMPARE(refusals.size(), 1);
        for (const auto& [key, frame] : {std::pair(Qt::Key_I, 12'000),
                                         {Qt::Key_O, 84'000},
                                         {Qt::Key_BracketLeft, 24'000},
                                         {Qt::Key_BracketRight, 72'000}}) {
            desk.clickAt(desk.at(frame));
            desk.ears.listen(4800); // The click plays, and the playhead moves on.
            press(key);
        }
        QVERIFY(desk.clip() == (Clip{"a.wav", 0, 12'000, 84'000, 24'000, 72'000}));

        desk.workspace.audition.stopAll();
        desk.field->setFocus();
        type("io[],.");
        press(Qt::SHIFT | Qt::Key_L);
        QCOMPARE(desk.field->text().toLower(), "io[],.l");
        QCOMPARE(desk.undoSteps(), 4);
        QVERIFY(!desk.workspace.audition.isAuditioning());
    }

    void aClickPlaysFromThereUnderAPlayhead() {
        WaveDesk desk(longRamp());
        const QSignalSpy decisions(&desk.workspace.audition, &Audition::decided);
        desk.clickAt(desk.at(6000));
        desk.clickAt(desk.at(240'000));
        QTRY_VERIFY(positionOf(desk) > 246'000);
        const QImage image = desk.view->grab().toImage();
        QCOMPARE(image.pixelColor(desk.at(*positionOf(desk)).x(), desk.view->height() - 5), colors().text);

        const EngineStatus& status = desk.workspace.audition.status();
        Frames startedAt = 0;
        for (const QVariantList& batch : decisions)
            for (const Decision& decision : batch.front().value<std::vector<Decision>>())
                if (decision.event == Event::Start) startedAt = decision.frame;
        QCOMPARE(*positionOf(desk) - (status.frame - startedAt), 240'000);
        QVERIFY(sourceOf(desk.ears.listen(1).front()) > 246'000);
    }

    void aKeySetsAMarkerAtThePlayheadEvenWhileThePanelIsHidden() {
        WaveDesk desk(longRamp());
        desk.field->hide();
        desk.panel->hide();
        desk.workspace.audition.play(desk.cueId);
        QTRY_VERIFY(positionOf(desk) > 0);
        const Frames playhead = *positionOf(desk);
        QTest::keyClick(&desk.window, Qt::Key_I);
        QVERIFY(desk.clip().startFrame >= playhead && desk.clip().startFrame <= positionOf(desk));
    }

    void theViewFollowsWhatPlays() {
        WaveDesk desk(longRamp(), R"({"clips": ["a.wav", "a.wav"]})");
        desk.workspace.audition.preview({.cue = desk.cueId, .clip = 1});
        QTRY_COMPARE(desk.workspace.selection.clipIndex(), 1U);
        desk.turnWheel(desk.at(0), {0, 6});
        desk.clickAt(desk.at(24'000));
        QTRY_VERIFY(desk.view->axis().first() >= 60'000);

        desk.workspace.audition.stopAll();
        desk.workspace.audition.preview({.cue = desk.cueId, .clip = 0});
        QTRY_VERIFY(positionOf(desk) && desk.workspace.audition.status().voices.front().clip == 0);
        QCOMPARE(desk.workspace.selection.clipIndex(), 1U);
    }

    void aDragIsHeardBeforeItIsReleased() {
        WaveDesk desk(
            longRamp(),
            R"({"loop": true, "clips": [{"file": "a.wav", "loop_start_frame": 6000, "loop_end_frame": 18000}]})");
        press(Qt::Key_Return);
        QVERIFY(hearsSeam(desk, {6000, 18'000}));
        QTest::mousePress(desk.view, Qt::LeftButton, {}, desk.at(18'000));
        desk.movePressed(desk.at(24'000));
        QVERIFY(hearsSeam(desk, {6000, 24'000}));
        QTest::mouseRelease(desk.view, Qt::LeftButton);
    }

    void theSeamRepeatsAndFollowsItsMarkers() {
        // The loop takes eight seconds, longer than `hearsSeam` waits, and the cue itself does not loop.
        WaveDesk desk(longRamp(),
                      R"({"clips": [{"file": "a.wav", "loop_start_frame": 48000, "loop_end_frame": 432000}]})");
        auto* button = named<QToolButton>(desk.panel, "Play seam");
        press(Qt::SHIFT | Qt::Key_L);
        QVERIFY(button->isChecked());
        QVERIFY(hearsSeam(desk, {48'000, 432'000}));
        desk.clickAt(desk.handleOf(Marker::LoopStart));
        press(Qt::SHIFT | Qt::Key_Right);
        QVERIFY(hearsSeam(desk, {48'001, 432'000}));
        QTRY_VERIFY(positionOf(desk) > 380'000);
        desk.dragBy(Marker::LoopEnd, -200);
        QVERIFY(hearsSeam(desk, {48'001, 312'000}));

        press(Qt::SHIFT | Qt::Key_L);
        QVERIFY(!button->isChecked());
        QTRY_COMPARE(desk.ears.peakOver(480), StereoFrame());
        QVERIFY(!desk.cue().loop);
    }

    void theSeamEndsWithStopAllOrAnotherSelection() {
        WaveDesk desk({ramp(96'000)}, loopingCue);
        auto* button = named<QToolButton>(desk.panel, "Play seam");
        click(button);
        QTRY_VERIFY(positionOf(desk));
        desk.workspace.audition.stopAll();
        QTRY_VERIFY(!button->isChecked());
        click(button);
        QVERIFY(desk.workspace.audition.isAuditioning());
        desk.workspace.selection.selectCues({});
        QVERIFY(!button->isChecked() && !desk.workspace.audition.isAuditioning());
    }
};

CUESTACK_SUITE(WaveEditingTest)
#include "wave_editing_test.moc"
