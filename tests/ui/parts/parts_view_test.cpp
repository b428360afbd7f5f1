#include "models/formats/sheet/cell_text.h"
#include "models/tables/cue_mime.h"
#include "tests/support/suite.h"
#include "tests/ui/parts/parts_desk.h"
#include "ui/parts/part_prompts.h"
#include "ui/parts/scatter_ring.h"
#include "ui/waveform/wave_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QSignalSpy>
#include <QStackedWidget>
#include <QUrl>

using namespace cuestack;
using namespace cuestack::test;

namespace {

constexpr const char* threeTogether =
    R"("c": {"mode": "together", "parts": [{"clips": ["a.wav"]}, {"clips": ["b.wav"]}, {"clips": ["d.wav"]}]})";
constexpr const char* threePlainCues = R"("gun_a": {"clips": ["a.wav"]}, "gun_b": {"clips": ["b.wav"]},
    "gun_d": {"clips": ["d.wav"]})";

} // namespace

class PartsViewTest : public QObject {
    Q_OBJECT

private slots:
    void selectedCuesBecomeOneAndAPartSlidesLater() {
        PartsDesk desk(threePlainCues);
        desk.clickCues({"gun_a", "gun_b", "gun_d"});
        QVERIFY(named<WaveView>(&desk.window, "Waveform"));
        const NextDialog dialog("OK");
        press(Qt::CTRL | Qt::Key_G);
        QCOMPARE(desk.selectedNames(), QStringList{"gun"});
        QCOMPARE(desk.cue("gun").parts.size(), 3U);
        QCOMPARE(desk.undoSteps(), 1);

        press(Qt::Key_End);
        for (int step = 0; step < 4; ++step) press(Qt::Key_Right);
        QCOMPARE(desk.cue("gun").parts[2].delayMs, 40);
        QCOMPARE(desk.cue("gun_d").delayMs, 0);
    }

    void filesBecomeABlendFromLowToHighInTheFolderThatIsShown() {
        PartsDesk desk(threePlainCues, R"(, "folders": {"cars": {}})");
        QStringList files;
        for (const char* name : {"car_high.wav", "car_idle.wav", "car_mid.wav"}) {
            desk.scratch.writeWav(name, {flat(0.1F, 4800)});
            files += desk.scratch.qtPath(name);
        }
        Editor::goTo("cars");
        const NextDialog dialog([](QDialog& asked) {
            named<QComboBox>(&asked, "Mode")->setCurrentText("Blend");
            clickButton(&asked, "OK");
        });
        makeCueOfFiles(&desk.window, desk.workspace, files);
        const Cue& car = desk.cue("car");
        QCOMPARE(car.folder, "cars");
        QCOMPARE(titleOfPart(car.parts.at(0)), "car_idle");
        QCOMPARE(titleOfPart(car.parts.at(2)), "car_high");
        QCOMPARE(car.parts[2].at, 1.0);
    }

    void theTableRefusesASettingThatWouldDoNothing() {
        PartsDesk desk(R"("c": {"mode": "scatter", "parts": [{"clips": ["a.wav"]}]}, "e": {"clips": ["a.wav"]})");
        const QSignalSpy refusals(&desk.workspace.document, &Document::refused);
        clickCell(desk.table(), desk.cell("c", "loop"));
        QCOMPARE(desk.undoSteps(), 0);
        QCOMPARE(refusals.size(), 1);
        desk.clickCues({"c", "e"});
        clickCell(desk.table(), desk.cell("c", "loop"));
        QVERIFY(desk.cue("e").loop);
    }

    void aDragAlongTimeIsOneUndoStepForAllThatAreSelected() {
        PartsDesk desk(threeTogether);
        desk.clickAt(desk.onName(0));
        desk.clickAt(desk.onName(2), Qt::ControlModifier);
        // The lane holds 1.12 seconds.
        drag(desk.canvas(), desk.inLane(2, 0.25), desk.inLane(2, 0.5));
        QVERIFY(std::abs(desk.c().parts[2].delayMs - 280) <= 10);
        QCOMPARE(desk.c().parts[0].delayMs, desk.c().parts[2].delayMs);
        QCOMPARE(desk.c().parts[1].delayMs, 0);
        QCOMPARE(desk.undoSteps(), 1);
    }

    void theKeysOfTheWindowMeanThePartsHere() {
        PartsDesk desk(threeTogether);
        desk.clickAt(desk.onName(0));
        press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(desk.titles(), "b a d");
        press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(desk.titles(), "b a a d");
        press(Qt::Key_Minus);
        press(Qt::Key_L);
        QCOMPARE(std::pair(desk.c().parts[2].gainDb, desk.c().parts[2].loop), std::pair(-1.0, true));
        press(Qt::Key_Delete);
        QCOMPARE(desk.titles(), "b a d");
        drag(desk.canvas(), desk.onName(2), desk.onName(0) - QPoint(0, 8));
        QCOMPARE(desk.titles(), "d b a");
        QCOMPARE(desk.shownNames(), QStringList{"c"});
        QVERIFY(!desk.c().loop);
    }

    void aCueOfLayersShowsAsPartsAndBecomesThemWhenEdited() {
        PartsDesk desk(std::string(threePlainCues) + R"(, "c": {"layers": ["gun_a", "gun_b"]})");
        desk.clickAt(desk.onName(1));
        press(Qt::Key_M);
        QCOMPARE(desk.undoSteps(), 0);
        press(Qt::Key_Right);
        QVERIFY(desk.c().layers.empty());
        QCOMPARE(desk.c().parts.at(1).delayMs, 10);
        QCOMPARE(desk.workspace.selection.partPath(), PartPath().child(1));
    }

    void insideAPartTheWaveformEditsThatPartAndThePathLeadsBack() {
        PartsDesk desk(threeTogether);
        desk.goInto(1);
        auto* wave = named<WaveView>(&desk.window, "Waveform");
        QTRY_VERIFY(wave->notice().isEmpty());
        QTest::mouseClick(wave, Qt::LeftButton, {}, wave->lanes().center().toPoint());
        press(Qt::Key_I);
        QVERIFY(std::abs(desk.c().parts[1].clips[0].startFrame - 24'000) < 200);
        QCOMPARE(desk.c().parts[0].clips[0].startFrame, 0);
        clickButton(&desk.window, "Back to c");
        QVERIFY(desk.rows()->hasFocus());
        QCOMPARE(desk.workspace.selection.partPath(), PartPath().child(1));
        desk.clickCues({"c"});
        QVERIFY(desk.workspace.selection.partPath().empty());
    }

    void theWaveformOfAPartHasTheLoopThatItInherits() {
        PartsDesk desk(R"("c": {"mode": "together", "loop": true,
                               "parts": [{"clips": ["a.wav"], "loop": false}, {"clips": ["b.wav"]}]})");
        const ShownClip shown(desk.workspace);
        desk.goInto(1);
        QVERIFY(shown.loops());
        press(Qt::Key_L);
        QVERIFY(!shown.loops() && desk.c().loop);
    }

    void aPartThatNamesACueLeadsThereAndBack() {
        PartsDesk desk(std::string(threePlainCues) + R"(, "c": {"mode": "together", "parts": ["gun_a", "gun_b"]})");
        desk.goInto(1);
        QCOMPARE(desk.selectedNames(), QStringList{"gun_b"});
        press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(desk.selectedNames(), QStringList{"c"});
        QCOMPARE(desk.workspace.selection.partPath(), PartPath().child(1));
    }

    void aDraggedCueLandsInTheCueThatWasShownBefore() {
        PartsDesk desk(std::string(threePlainCues) + ", " + threeTogether);
        QWidget* panel = named(&desk.window, "waveformDock")->findChild<QStackedWidget*>();
        const QPoint aboveSecond = desk.canvas()->mapTo(panel, desk.onName(1) - QPoint(0, 8));
        desk.clickCues({"gun_b"});
        QVERIFY(drop(panel, aboveSecond, CueMimeData(desk.workspace.selection.cues())));
        QCOMPARE(desk.titles(), "a gun_b b d");

        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(desk.scratch.qtPath("a.wav"))});
        QVERIFY(drop(panel, panel->rect().bottomLeft() + QPoint(40, -2), files));
        QTRY_COMPARE(desk.titles(), "a gun_b b d a");
    }

    void aCueCannotBecomeAPartOfItsOwnPart() {
        PartsDesk desk(std::string(threeTogether) + R"(, "outer": {"parts": ["c"]})");
        QWidget* panel = named(&desk.window, "waveformDock")->findChild<QStackedWidget*>();
        const CueId outer = desk.workspace.document.names().named("outer").at(0);
        drop(panel, panel->rect().center(), CueMimeData({outer}));
        QCOMPARE(desk.titles(), "a b d");
        QVERIFY2(desk.message().contains("itself"), qPrintable(desk.message()));
    }

    void aBlendGetsItsParameterOnTheSpotAndItsPlacesAreDragged() {
        PartsDesk desk(threeTogether);
        const NextDialog dialog([](QDialog& asked) {
            named<QLineEdit>(&asked, "Highest")->setText("8000");
            named<QLineEdit>(&asked, "Its name")->setText("rpm");
            clickButton(&asked, "OK");
        });
        desk.chooseMenu({"Parts", "Mode", "Blend…"});
        QCOMPARE(desk.c().parameter, "rpm");
        QCOMPARE(desk.c().parts[1].at, 4000.0);
        QCOMPARE(desk.undoSteps(), 1);
        drag(desk.canvas(), desk.inLane(1, 0.5), desk.inLane(1, 0.25));
        QVERIFY(std::abs(*desk.c().parts[1].at - 1900) < 200);

        desk.clickAt({desk.inLane(0, 1).x() - 2, 4});
        QCOMPARE(desk.workspace.audition.valueOf(*desk.workspace.catalog().find<Parameter>("rpm")), 8000);
        QCOMPARE(desk.undoSteps(), 2);
    }

    void theInspectorsModeGivesTheSameStartingValues() {
        PartsDesk desk(threeTogether);
        auto* mode = named(desk.inspector(), "mode")->findChild<QComboBox*>();
        emit mode->activated(mode->findText("Scatter"));
        QCOMPARE(desk.c().mode, ClipMode::Scatter);
        QVERIFY(desk.c().intervalMs > 0 && desk.c().radius > 0);
    }

    void aClickOrXMovesALabelToAPart() {
        PartsDesk desk(R"("c": {"mode": "switch", "parameter": "surface",
                               "parts": [{"clips": ["a.wav"], "when": "grass"}, {"clips": ["b.wav"], "when": "wood"}]})",
                       R"(, "parameters": {"surface": {"labels": ["grass", "wood", "mud"]}})");
        desk.clickAt(desk.inLane(1, 0.05));
        QVERIFY(desk.c().parts[0].when.empty());
        QCOMPARE(desk.c().parts[1].when, (std::vector<std::string>{"wood", "grass"}));
        press(Qt::Key_Right);
        press(Qt::Key_X);
        QCOMPARE(desk.c().parts[1].when, std::vector<std::string>{"grass"});
    }

    void rangesThatMeetMoveAsOne() {
        PartsDesk desk(R"("c": {"mode": "switch", "parameter": "speed",
                        "parts": [{"clips": ["a.wav"], "when_below": 5}, {"clips": ["b.wav"], "when_from": 5}]})",
                       R"(, "parameters": {"speed": {"max": 10}})");
        drag(desk.canvas(), desk.inLane(0, 0.5), desk.inLane(0, 0.75));
        QVERIFY(*desk.c().parts[0].whenBelow > 7);
        QCOMPARE(desk.c().parts[1].whenFrom, desk.c().parts[0].whenBelow);
    }

    void groupedPartsScatterInARingThatIsDragged() {
        PartsDesk desk(threeTogether);
        desk.clickAt(desk.onName(1));
        press(Qt::SHIFT | Qt::Key_Down);
        desk.chooseMenu({"Parts", "Group as", "Scatter"});
        QCOMPARE(desk.c().parts.at(1).parts.size(), 2U);
        press(Qt::Key_Return);
        QCoreApplication::processEvents();
        auto* ring = named<ScatterRing>(&desk.window, "Scatter ring");
        const auto at = [ring](double distance) {
            return (ring->centre() + QPointF(ring->pixelsOf(distance), 0)).toPoint();
        };
        drag(ring, at(20), at(12));
        QVERIFY(std::abs(desk.c().parts[1].radius - 12) <= 1);
        QCOMPARE(desk.undoSteps(), 2);
    }

    void aTailIsReachedFromTheWaveform() {
        PartsDesk desk(R"("c": {"clips": ["a.wav"], "tail": {"clips": ["b.wav"]}})");
        QVERIFY(named<WaveView>(&desk.window, "Waveform"));
        clickButton(&desk.window, "Tail");
        desk.rows()->setFocus();
        press(Qt::Key_Delete);
        QVERIFY(desk.c().tail.empty());
        QCOMPARE(desk.c().clips.size(), 1U);
        QVERIFY(named<WaveView>(&desk.window, "Waveform"));
    }

    void theListIsFilteredAndCopiedAndAHiddenPartIsLeftAlone() {
        PartsDesk desk(R"("c": {"mode": "switch", "parameter": "surface", "parts": [
            {"clips": ["a.wav"], "when": "grass"}, {"clips": ["b.wav"], "when": "wood", "gain_db": -3},
            {"clips": ["d.wav"], "when": "wet wood"}]})",
                       R"(, "parameters": {"surface": {"labels": ["grass", "wood", "wet wood"]}})");
        const auto copied = [] {
            press(Qt::CTRL | Qt::Key_C);
            return gridFromText(QGuiApplication::clipboard()->text());
        };
        desk.clickAt(desk.onName(0));
        press(Qt::CTRL | Qt::Key_A);
        QCOMPARE(copied().size(), 4);
        press(Qt::CTRL | Qt::Key_F);
        auto* filter = named<QLineEdit>(&desk.window, "Filter parts");
        QVERIFY(filter->hasFocus());
        enter("WOOD");
        QCOMPARE(desk.rows()->rowGeometry().endRow, 2U);
        const CellGrid lines = copied();
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines[0].mid(0, 4), (QStringList{"Part", "Note", "Plays", "Gain"}));
        QCOMPARE(lines[1].mid(0, 4), (QStringList{"b", "", R"(For "wood")", "-3"}));
        press(Qt::Key_Delete);
        QCOMPARE(desk.titles(), "a");
        QCOMPARE(filter->text(), "");
    }

    void pastedRowsGoToThePartsTheyNameOrElseToTheSelection() {
        PartsDesk desk(R"("c": {"mode": "together", "loop": true, "parts": [
            {"clips": ["a.wav"]}, {"clips": ["b.wav"], "gain_db": -3}, {"clips": ["b.wav"]}]})");
        const auto cells = [] {
            press(Qt::CTRL | Qt::Key_A);
            press(Qt::CTRL | Qt::Key_C);
            QStringList rows;
            for (const QStringList& row : gridFromText(QGuiApplication::clipboard()->text()).mid(1))
                rows += QStringList{row[3], row[6], row[8]}.join(' ');
            return rows.join(", ");
        };
        const auto paste = [](const QString& text) {
            QGuiApplication::clipboard()->setText(text);
            press(Qt::CTRL | Qt::Key_V);
        };
        desk.clickAt(desk.onName(0));
        const QString before = cells();
        QCOMPARE(before, "0 0 yes, -3 0 yes, 0 0 yes");
        paste(QGuiApplication::clipboard()->text());
        QCOMPARE(cells(), before);
        paste("Gun\n\npart\tDELAY (s)\tLoop\nB\t0,04\tno\nb\t0.5\tyes\n");
        QCOMPARE(cells(), "0 0 yes, -3 40 no, 0 500 yes");
        press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(cells(), before);
        for (const char* refused :
             {"Part\tGain\na\t-1\nz\t-2", "-1\n-2\n-3\n-4", "-1\nloud", "-1\t0\t0\t-5\t0\t0\t5"}) {
            paste(refused);
            QCOMPARE(cells(), before);
        }
        paste("Part\tGain\na\t-1");
        QCOMPARE(cells(), "-1 0 yes, -3 0 yes, 0 0 yes");
        paste("-6");
        QCOMPARE(cells(), "-6 0 yes, -6 0 yes, -6 0 yes");
        desk.clickAt(desk.onName(1));
        paste("Gain\n-7\n-8");
        QCOMPARE(cells(), "-6 0 yes, -7 0 yes, -8 0 yes");
        const QString secondRow = QGuiApplication::clipboard()->text().split('\n')[2];
        desk.clickAt(desk.onName(0));
        paste(secondRow);
        QCOMPARE(cells(), "-7 0 yes, -7 0 yes, -8 0 yes");
    }

    void theInspectorEditsEverySelectedPart() {
        PartsDesk desk(threeTogether);
        const auto gains = [&] {
            return QString("%1 %2 %3")
                .arg(desk.c().parts[0].gainDb)
                .arg(desk.c().parts[1].gainDb)
                .arg(desk.c().parts[2].gainDb);
        };
        desk.clickAt(desk.onName(0));
        desk.clickAt(desk.onName(2), Qt::ControlModifier);
        Editor::typeInto(named(desk.inspector(), "gain_db"), "-6");
        QCOMPARE(gains(), "-6 0 -6");
        QCOMPARE(desk.undoSteps(), 1);
        desk.clickAt(desk.onName(1), Qt::ControlModifier);
        Editor::typeInto(named(desk.inspector(), "gain_db"), "+=2");
        QCOMPARE(gains(), "-4 2 -4");
        desk.clickAt(desk.onName(2), Qt::ControlModifier);
        Editor::typeInto(named(desk.inspector(), "gain_db"), "-1");
        QCOMPARE(gains(), "-1 -1 -4");
    }

    void aChanceIsShownAndTypedInPercent() {
        const Field<Cue>& chance = fieldOf<Cue>("chance_percent");
        QCOMPARE(displayText(chance, 12.5), "12.5%");
        QVERIFY(parseEntry(chance, "40 %").value == Value(40.0));
    }

    void aThousandPartsHaveControlsOnlyWhereTheyAreSeen() {
        std::string parts = R"({"clips": ["a.wav"]})";
        for (int part = 1; part < 1000; ++part) parts += R"(, {"clips": ["b.wav"]})";
        PartsDesk desk(R"("c": {"mode": "sequence", "parts": [)" + parts + "]}");
        desk.clickAt(desk.onName(0));
        press(Qt::Key_End);
        QCOMPARE(desk.rows()->rowGeometry().endRow, 1000U);
        QVERIFY(desk.rows()->findChildren<QWidget*>("partGain").size() < 20);
        press(Qt::CTRL | Qt::Key_A);
        press(Qt::Key_Minus);
        QCOMPARE(std::ranges::count(desk.c().parts, -1.0, &Cue::gainDb), 1000);
    }
};

CUESTACK_SUITE(PartsViewTest)

#include "parts_view_test.moc"
