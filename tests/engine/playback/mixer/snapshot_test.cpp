#include "tests/engine/playback/mixer/measures.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class SnapshotTest : public QObject {
    Q_OBJECT

    struct Mix : Rig {
        explicit Mix(const std::vector<Snapshot>& snapshots, const Samples& bed = flat(1, 480)) {
            addBus({.name = "sfx"});
            for (const Snapshot& snapshot : snapshots) catalog.snapshots.add(snapshot);
            addCue("bed", bed, {.loop = true, .bus = "sfx"});
            playAt(0, "bed");
        }
    };

private slots:
    void itFadesInAndOutFromItsFrame() {
        Mix mix({{.name = "pause", .fadeMs = 100, .buses = {{"sfx", -20}}}});
        QVERIFY(mix.engine().send(SetSnapshot{"PAUSE"}, 1001));
        QVERIFY(mix.engine().isSnapshotOn("pause"));
        QVERIFY(mix.engine().send(SetSnapshot{.snapshot = "pause", .on = false, .fadeMs = 50}, 8000));
        QVERIFY(!mix.engine().send(SetSnapshot{"nothing"}));
        const Samples left = mix.renderLeft(12'000);
        for (const auto& [frame, gain] : std::vector<std::pair<Frames, double>>{
                 {1001, 1}, {1001 + 2400, 0.55}, {1001 + 4800, 0.1}, {8000, 0.1}, {9200, 0.55}, {10'400, 1}})
            COMPARE_LEVEL(left[frame], gain);
    }

    void gainsAddToEachOtherAndToTheBussOwnButAGroupHasOneOn() {
        Mix mix({{.name = "menu", .group = "screen", .buses = {{"sfx", -10}}},
                 {.name = "map", .group = "Screen", .buses = {{"sfx", -3}}},
                 {.name = "night", .buses = {{"sfx", -5}, {"master", -1}}}});
        mix.engine().send(SetBus{.bus = "sfx", .gainDb = -2});
        mix.engine().send(SetSnapshot{"menu"});
        mix.engine().send(SetSnapshot{"night"});
        COMPARE_LEVEL(mix.renderLeft(1000).back(), factorOf(-18));
        mix.engine().send(SetSnapshot{"map"});
        COMPARE_LEVEL(mix.renderLeft(1000).back(), factorOf(-11));
        QVERIFY(!mix.engine().isSnapshotOn("menu"));
        QCOMPARE(mix.engine().bus("sfx")->gainDb, -2);
    }

    void itsLowPassMufflesOnlyWhileItIsOn() {
        Mix mix({{.name = "underwater", .fadeMs = 50, .buses = {{"sfx", 0, 1000}}}}, sine(1000, 480));
        mix.engine().send(SetSnapshot{"underwater"}, 4800);
        mix.engine().send(SetSnapshot{"underwater", false}, 14'400);
        const Samples left = mix.renderLeft(24'000);
        COMPARE_WITHIN(powerDb(left, 9600, 14'400) - powerDb(left, 0, 4800), -3.01, 0.01);
        COMPARE_WITHIN(powerDb(left, 19'200, 24'000) - powerDb(left, 0, 4800), 0, 0.001);
    }

    void puttingTwoThatAreOnInOneGroupLeavesTheFirst() {
        Mix mix({{.name = "a", .group = "g", .buses = {{"sfx", -6}}}, {.name = "b", .buses = {{"sfx", -20}}}});
        for (const char* name : {"a", "b"}) mix.engine().send(SetSnapshot{name});
        mix.catalog.snapshots.update(mix.catalog.snapshots.ids().back(), [](Snapshot& b) { b.group = "G"; });
        COMPARE_LEVEL(mix.renderLeft(1000).back(), factorOf(-6));
        QVERIFY(!mix.engine().isSnapshotOn("b"));
    }

    void anEditOfOneThatIsOnIsHeard() {
        Mix mix({{.name = "pause", .buses = {{"sfx", -20}}}});
        const SnapshotId pause = mix.catalog.snapshots.ids().front();
        mix.engine().send(SetSnapshot{"pause"});
        mix.render(1000);
        mix.catalog.snapshots.update(pause, [](Snapshot& record) {
            record = {.name = "halt", .buses = {{"sfx", -6}}};
        });
        COMPARE_LEVEL(mix.renderLeft(1000).back(), factorOf(-6));
        mix.catalog.snapshots.remove(pause);
        QCOMPARE(mix.renderLeft(1000).back(), 1.0F);
    }
};

CUESTACK_SUITE(SnapshotTest)
#include "snapshot_test.moc"
