#include "tests/engine/effects/measures.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class SnapshotTest : public QObject {
    Q_OBJECT

    struct Scene : Rig {
        explicit Scene(const std::vector<Snapshot>& snapshots, const Samples& bed = flat(1, 480)) {
            addBus({.name = "sfx"});
            for (const Snapshot& snapshot : snapshots) catalog.snapshots.add(snapshot);
            addCue("bed", bed, {.loop = true, .bus = "sfx"});
            playAt(0, "bed");
        }
    };

private slots:
    void itFadesInAndOutFromItsFrame() {
        Scene scene({{.name = "pause", .fadeMs = 100, .buses = {{"sfx", -20}}}});
        QVERIFY(scene.engine().setSnapshot({"PAUSE"}, 1001));
        QVERIFY(scene.engine().isSnapshotOn("pause"));
        QVERIFY(scene.engine().setSnapshot({.snapshot = "pause", .on = false, .fadeMs = 50}, 8000));
        QVERIFY(!scene.engine().setSnapshot({"nothing"}));
        const Samples left = scene.renderLeft(12'000);
        for (const auto& [frame, gain] : std::vector<std::pair<Frames, double>>{
                 {1001, 1}, {1001 + 2400, 0.55}, {1001 + 4800, 0.1}, {8000, 0.1}, {9200, 0.55}, {10'400, 1}})
            COMPARE_LEVEL(left[frame], gain);
    }

    void gainsAddToEachOtherAndToTheBussOwnButAGroupHasOneOn() {
        Scene scene({{.name = "menu", .group = "screen", .buses = {{"sfx", -10}}},
                     {.name = "map", .group = "Screen", .buses = {{"sfx", -3}}},
                     {.name = "night", .buses = {{"sfx", -5}, {"master", -1}}}});
        scene.engine().setBus({.bus = "sfx", .gainDb = -2});
        scene.engine().setSnapshot({"menu"});
        scene.engine().setSnapshot({"night"});
        COMPARE_LEVEL(scene.renderLeft(1000).back(), factorOf(-18));
        scene.engine().setSnapshot({"map"});
        COMPARE_LEVEL(scene.renderLeft(1000).back(), factorOf(-11));
        QVERIFY(!scene.engine().isSnapshotOn("menu"));
        QCOMPARE(scene.engine().bus("sfx")->gainDb, -2);
    }

    void itsLowPassMufflesOnlyWhileItIsOn() {
        Scene scene({{.name = "underwater", .fadeMs = 50, .buses = {{"sfx", 0, 1000}}}}, sine(1000, 480));
        scene.engine().setSnapshot({"underwater"}, 4800);
        scene.engine().setSnapshot({"underwater", false}, 14'400);
        const Samples left = scene.renderLeft(24'000);
        COMPARE_WITHIN(powerDb(left, 9600, 14'400) - powerDb(left, 0, 4800), -3.01, 0.01);
        COMPARE_WITHIN(powerDb(left, 19'200, 24'000) - powerDb(left, 0, 4800), 0, 0.001);
    }

    void puttingTwoThatAreOnInOneGroupLeavesTheFirst() {
        Scene scene({{.name = "a", .group = "g", .buses = {{"sfx", -6}}}, {.name = "b", .buses = {{"sfx", -20}}}});
        for (const char* name : {"a", "b"}) scene.engine().setSnapshot({name});
        scene.catalog.snapshots.update(scene.catalog.snapshots.ids().back(), [](Snapshot& b) { b.group = "G"; });
        COMPARE_LEVEL(scene.renderLeft(1000).back(), factorOf(-6));
        QVERIFY(!scene.engine().isSnapshotOn("b"));
    }

    void anEditOfOneThatIsOnIsHeard() {
        Scene scene({{.name = "pause", .buses = {{"sfx", -20}}}});
        const SnapshotId pause = scene.catalog.snapshots.ids().front();
        scene.engine().setSnapshot({"pause"});
        scene.render(1000);
        scene.catalog.snapshots.update(pause, [](Snapshot& record) {
            record = {.name = "halt", .buses = {{"sfx", -6}}};
        });
        COMPARE_LEVEL(scene.renderLeft(1000).back(), factorOf(-6));
        scene.catalog.snapshots.remove(pause);
        QCOMPARE(scene.renderLeft(1000).back(), 1.0F);
    }
};

CUESTACK_SUITE(SnapshotTest)
#include "snapshot_test.moc"
