#include "tests/support/suite.h"
#include "tests/ui/parts/parts_desk.h"
#include "ui/waveform/clip_player.h"

using namespace cuestack;
using namespace cuestack::test;

namespace {

constexpr const char* threeLoops = R"("c": {"mode": "together", "loop": true,
    "parts": [{"clips": ["a.wav"]}, {"clips": ["b.wav"]}, {"clips": ["d.wav"]}]})";
// The tail loops, so that no test has to be quick.
constexpr const char* loopWithTail =
    R"("c": {"loop": true, "clips": ["a.wav"], "tail": {"clips": ["b.wav"], "loop": true}})";

} // namespace

class PartsListeningTest : public QObject {
    Q_OBJECT

private slots:
    void muteAndSoloAreHeardAndNeverSaved() {
        PartsDesk desk(threeLoops);
        desk.clickAt(desk.onName(1));
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0.7F));
        press(Qt::Key_M);
        QVERIFY(desk.comesToLevel(0.5F));
        press(Qt::Key_Down);
        press(Qt::Key_S);
        QVERIFY(desk.comesToLevel(0.4F));
        QVERIFY(!desk.workspace.document.isModified());
        clickButton(&desk.window, "Hear all");
        QVERIFY(desk.comesToLevel(0.7F));
    }

    void aCueThatOnlyNamesOthersIsMarkedAsPlaying() {
        PartsDesk desk(
            R"("c": {"mode": "together", "loop": true, "parts": [{"cue": "e"}]}, "e": {"clips": ["a.wav"]})");
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0.1F));
        const CueTableModel& table = desk.table()->cues();
        QTRY_COMPARE(table.markOf(table.cueAt(0)), CueMark::Playing);
    }

    void onlyThePartThatPlaysLightsUp() {
        PartsDesk desk(threeLoops);
        ShownParts shown(desk.workspace);
        const PartActivity activity(shown);
        desk.clickAt({10, desk.onName(2).y()});
        QVERIFY(desk.comesToLevel(0.4F));
        QTRY_VERIFY(activity.isPlaying(shown.rows()[2]));
        QCOMPARE(activity.voices().size(), 1U);
    }

    void spacePlaysThePartThatIsOpen() {
        PartsDesk desk(threeLoops);
        desk.goInto(1);
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0.2F));
    }

    void aStopPlaysTheTailAndASecondCutsIt() {
        PartsDesk desk(loopWithTail);
        ShownClip clip(desk.workspace);
        const ClipPlayer player(desk.workspace, clip);
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0.1F));
        QTRY_COMPARE(player.playheads().size(), 1U);
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0.2F));
        QTRY_VERIFY(player.playheads().empty());
        press(Qt::Key_Space);
        QVERIFY(desk.comesToLevel(0));
    }

    void stopAllPlaysNoTail() {
        PartsDesk desk(loopWithTail);
        desk.workspace.audition.send(Play{.cue = "c"});
        QVERIFY(desk.comesToLevel(0.1F));
        press(Qt::Key_Escape);
        QTRY_COMPARE(desk.workspace.audition.status().plays, 0);
        QVERIFY(desk.comesToLevel(0));
    }
};

CUESTACK_SUITE(PartsListeningTest)

#include "parts_listening_test.moc"
