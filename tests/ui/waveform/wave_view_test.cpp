#include "tests/support/suite.h"
#include "tests/ui/waveform/wave_desk.h"
#include "ui/theme/theme.h"
#include "ui/waveform/thumbnail.h"

#include <QComboBox>
#include <QPainter>

using namespace cuestack;
using namespace cuestack::test;

// A file of 96,000 frames has 120 to a pixel.
class WaveViewTest : public QObject {
    Q_OBJECT

    /// The heights, from -1 to 1 of a lane, at which one column has the wave's colour.
    static std::optional<Extent> drawnAt(const WaveDesk& desk, Frames frame, int lane = 0, int lanes = 1) {
        const QImage image = desk.view->grab().toImage();
        const double height = desk.view->lanes().height() / lanes;
        const double middle = desk.view->lanes().top() + (lane + 0.5) * height;
        std::optional<Extent> drawn;
        for (auto y = static_cast<int>(middle - height / 2); y < middle + height / 2 - 1; ++y) {
            const auto level = static_cast<float>((middle - y - 0.5) / (height / 2 - 2));
            if (image.pixelColor(desk.at(frame).x(), y) == colors().accent)
                drawn = drawn.value_or(Extent{level, level}).with({level, level});
        }
        return drawn;
    }
    static bool isNear(std::optional<Extent> drawn, Extent wanted) {
        return drawn && std::abs(drawn->low - wanted.low) < 0.07 && std::abs(drawn->high - wanted.high) < 0.07;
    }
    static QStringList labelsOf(const WaveDesk& desk) {
        QStringList labels;
        for (const RulerTick& tick : rulerTicks(desk.view->axis(), 48000, desk.view->rulerUnit(), 150))
            labels << tick.label;
        return labels;
    }

private slots:
    void eachChannelHasALaneThatShowsCutsAndFades() {
        const WaveDesk desk({sine(2000, 96'000), flat(-0.25F, 96'000)},
                            R"({"fade_in_ms": 500, "clips": [{"file": "a.wav", "end_frame": 72000}]})");
        QVERIFY(isNear(drawnAt(desk, 48'000, 0, 2), {-0.5F, 0.5F}));
        QVERIFY(isNear(drawnAt(desk, 48'000, 1, 2), {-0.25F, -0.25F}));
        QVERIFY(isNear(drawnAt(desk, 12'000, 0, 2), {-0.25F, 0.25F}));
        QVERIFY(!drawnAt(desk, 84'000, 0, 2));
        QCOMPARE(desk.summary(), "48 kHz stereo · 0:02.000");

        for (QAction* command : desk.panel->commands())
            if (command->text().contains("height")) command->trigger();
        QVERIFY(isNear(drawnAt(desk, 48'000, 0, 2), {-1, 1}));
    }

    void theFlagsOfAShortCutStayAtTheirLines() {
        for (const int pixels : {30, 93, 150}) {
            const Frames end = 24'000 + 120 * pixels;
            const WaveDesk desk({flat(0.5F, 96'000)},
                                R"({"loop": true, "clips": [{"file": "a.wav", "start_frame": 24000, "end_frame": )" +
                                    std::to_string(end) + "}]}");
            const MarkerHandles handles = desk.view->handles();
            for (const auto& [marker, frame] : {std::pair<Marker, Frames>(Marker::Start, 24'000), {Marker::End, end}})
                QVERIFY(handles.handleOf(marker)
                            .adjusted(-2, 0, 2, 0)
                            .contains(desk.at(frame).x(), desk.handleOf(marker).y()));
            for (const Marker marker : {Marker::Start, Marker::LoopStart, Marker::LoopEnd, Marker::End})
                QVERIFY(handles.at(desk.handleOf(marker)) == marker);
            QVERIFY(named<QComboBox>(desk.panel, "Shown clip")->toolTip().contains("a.wav"));
        }
    }

    void keysZoomFromTheWholeFileToOneSampleAndBack() {
        Samples click = flat(0, 800'000);
        click[300'000] = 0.75F;
        const WaveDesk desk({click});
        desk.clickAt(desk.at(300'000));
        press(Qt::Key_Right);
        press(Qt::Key_Left);
        press(Qt::SHIFT | Qt::Key_Right);
        press(Qt::SHIFT | Qt::Key_Right);
        for (int step = 0; step < 20; ++step) press(Qt::CTRL | Qt::Key_Equal);
        QCOMPARE(desk.view->axis().framesPerPixel(), 1 / TimeAxis::mostPixelsPerFrame);
        QCOMPARE(desk.at(300'002).x(), desk.view->width() / 2);
        QTRY_VERIFY(isNear(drawnAt(desk, 299'998), {0, 0}));
        QVERIFY(isNear(drawnAt(desk, 300'000), {0.75F, 0.75F}));

        press(Qt::CTRL | Qt::Key_Minus);
        QCOMPARE(desk.view->axis().framesPerPixel(), 2 / TimeAxis::mostPixelsPerFrame);
        press(Qt::CTRL | Qt::Key_0);
        QCOMPARE(desk.view->axis().length(), 800'000);
    }

    void theWheelZoomsAboutThePointerAndScrollingEditsNothing() {
        WaveDesk desk({ramp(96'000)});
        desk.turnWheel(desk.at(24'000), {0, 4});
        QCOMPARE(desk.view->axis().length(), 24'000);
        QCOMPARE(desk.view->axis().first(), 18'000);
        desk.turnWheel(desk.at(24'000), {-1, 0});
        QCOMPARE(desk.view->axis().first(), 20'400);
        drag(desk.view, {400, 90}, {300, 90});
        QCOMPARE(desk.view->axis().first(), 23'400);
        press(Qt::Key_PageDown);
        QCOMPARE(desk.view->axis().first(), 47'400);
        press(Qt::Key_End);
        QCOMPARE(desk.view->axis().first(), 72'000);
        QCOMPARE(desk.undoSteps(), 0);
        QVERIFY(!desk.workspace.audition.isAuditioning());
    }

    void theOverviewMovesTheView() {
        const WaveDesk desk({ramp(96'000)});
        clickButton(desk.panel, "Zoom in");
        clickButton(desk.panel, "Zoom in");
        QWidget* overview = named(desk.panel, "Overview");
        QTest::mouseClick(overview, Qt::LeftButton, {}, {WaveView::margin + 600, 10});
        QCOMPARE(desk.view->axis().first(), 72'000 - 12'000);
        drag(overview, {WaveView::margin + 550, 10}, {WaveView::margin + 450, 10});
        QCOMPARE(desk.view->axis().first(), 60'000 - 12'000);
        QTest::mouseDClick(overview, Qt::LeftButton);
        QVERIFY(desk.view->axis().showsAll());
    }

    void theRulerCountsTimeOrFramesAndIsRemembered() {
        WaveDesk desk({ramp(96'000)});
        QCOMPARE(labelsOf(desk), (QStringList{"0:00.0", "0:00.5", "0:01.0", "0:01.5", "0:02.0"}));
        clickButton(desk.panel, "Frames");
        QCOMPARE(labelsOf(desk), (QStringList{"0", "20000", "40000", "60000", "80000"}));
        QCOMPARE(desk.summary(), "48 kHz mono · 96000 frames");
        QCOMPARE(WaveformPanel(desk.workspace).findChild<WaveView*>()->rulerUnit(), RulerUnit::Frames);
        QCOMPARE(timeText(3599.9996), "1:00:00.000");
    }

    void theClipIsChosenFromAListOrByKey() {
        const WaveDesk desk({ramp(96'000)}, R"({"clips": ["a.wav", "b.wav", "a.wav"]})");
        desk.folder.writeWav("b.wav", {ramp(22'050)}, 44100);
        auto* list = named<QComboBox>(desk.panel, "Shown clip");
        list->setFocus();
        press(Qt::Key_Down);
        desk.awaitPeaks();
        QCOMPARE(desk.summary(), "44.1 kHz mono · 0:00.500");
        desk.dragBy(Marker::Start, 400);
        QCOMPARE(desk.cue().clips[1].startFrame, 11'025);
        QCOMPARE(desk.cue().clips[0].startFrame, 0);
        press(Qt::Key_Period);
        QCOMPARE(list->currentText(), "3/3  a.wav");
        press(Qt::Key_Period);
        QCOMPARE(desk.workspace.selection.clipIndex(), 0U);
        press(Qt::Key_Comma);
        QCOMPARE(desk.workspace.selection.clipIndex(), 2U);
    }

    void whatCannotBeShownSaysWhyAndTakesNoEdits() {
        WaveDesk desk({ramp(100)}, R"({"clips": ["gone.wav", "lfs.wav"]})");
        desk.folder.write("lfs.wav", "version https://git-lfs.github.com/spec/v1\n");
        QVERIFY(desk.view->notice().startsWith("Cannot read gone.wav: there is no such file."));
        drag(desk.view, {WaveView::margin, 90}, {300, 90});
        type("io[]L");
        press(Qt::Key_Right);
        QCOMPARE(desk.undoSteps(), 0);
        QVERIFY(!desk.workspace.audition.isAuditioning());
        press(Qt::Key_Period);
        QTRY_VERIFY(desk.view->notice().contains("Git LFS"));

        desk.workspace.document.edit(
            "", [&](Catalog& draft) { draft.cues.update(desk.cueId, [](Cue& cue) { cue.clips.clear(); }); });
        QVERIFY(desk.view->notice().startsWith("c has no clips"));
        desk.workspace.selection.selectCues({});
        QVERIFY(desk.view->notice().startsWith("Select a cue"));
    }

    void aFileReplacedByAShorterOneIsRedrawnAndItsCutsAreKept() {
        WaveDesk desk({flat(0.5F, 96'000)}, R"({"clips": [{"file": "a.wav", "start_frame": 60000}]})");
        desk.workspace.peaks.forget(desk.folder.writeWav("a.wav", {flat(-0.5F, 48'000)}));
        QTRY_COMPARE(desk.summary(), "48 kHz mono · 0:01.000 · silent: Start is past the end");
        QCOMPARE(desk.clip().startFrame, 60'000);
        desk.dragBy(Marker::Start, -400);
        QCOMPARE(desk.clip().startFrame, 47'999 - 24'000);
        QVERIFY(isNear(drawnAt(desk, 36'000), {-0.5F, -0.5F}));
    }

    void aThumbnailFillsItsHeightAndIsFaintOutsideTheCuts() {
        const Scratch folder;
        const auto file = folder.writeWav("a.wav", {sine(1000, 48'000)});
        PeakStore store;
        const Clip cuts{.endFrame = 24'000};
        const auto opacityAt = [&](int x) {
            QImage image(100, 20, QImage::Format_ARGB32_Premultiplied);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            paintThumbnail(painter, image.rect(), store, file, &cuts, Qt::white);
            return image.pixelColor(x, 0).alpha();
        };
        QTRY_VERIFY(opacityAt(55) > 0);
        QVERIFY(opacityAt(55) < 128);
        QCOMPARE(opacityAt(45), 255);
    }
};

CUESTACK_SUITE(WaveViewTest)
#include "wave_view_test.moc"
