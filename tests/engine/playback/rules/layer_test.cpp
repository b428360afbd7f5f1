#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LayerTest : public QObject {
    Q_OBJECT

private slots:
    void aLayerTakesThePlaysGainButNotItsPitchOrPan() {
        Rig rig;
        rig.addCue("shot", flat(0, 400), {.gainDb = -6, .layers = {"tail"}});
        rig.addCue("tail", flat(1, 400));
        const PlayHandle play = rig.engine().play({.cue = "shot", .gainDb = -20, .pan = 2, .pitchSt = 12}, 0);
        COMPARE_LEVEL(rig.renderLeft(256)[10], 0.1);
        QVERIFY(!rig.engine().isDone(play));
        rig.render(256);
        QCOMPARE(rig.log(), (QStringList{"0 start shot", "0 start tail", "200 end shot", "400 end tail"}));
        QCOMPARE(rig.decisions[1].layerOf, play.number);
        QVERIFY(rig.engine().isDone(play));
    }

    void aLayerWaitsWithItsPlayAndThenServesItsOwnDelay() {
        Rig rig;
        rig.addStack({.name = "s", .async = false});
        rig.addCue("first", flat(0, 100), {.stack = "s"});
        rig.addCue("shot", flat(0, 500), {.stack = "s", .delayMs = 1, .layers = {"tail"}});
        rig.addCue("tail", flat(0, 500), {.delayMs = 2});
        for (const char* cue : {"first", "shot"}) rig.playAt(0, cue);
        rig.render(300);
        const std::vector<Decision> starts = rig.decisionsOf(Event::Start);
        QVERIFY(starts.at(1).frame == 148 && starts.at(2).frame == 244);
    }

    void aStopReachesLayersThatOutliveThePlayOrHaveNotStarted() {
        for (const bool byOwner : {false, true}) {
            Rig rig;
            rig.addCue("shot", flat(0, 10), {.layers = {"hum", "late"}});
            rig.addCue("hum", flat(1, 10), {.loop = true});
            rig.addCue("late", flat(1, 10), {.delayMs = 100, .layers = {"hum"}});
            const PlayHandle play = rig.engine().play({.cue = "shot", .owner = "gun"}, 0);
            rig.engine().send(byOwner ? Stop{.owner = "gun"} : Stop{play}, 100);
            QCOMPARE(peakFrom(rig.renderLeft(6000), 340), 0);
            QCOMPARE(rig.decisionsOf(Event::Stop).size(), 3U);
        }
    }

    void layersGoWithAPlayThatIsDroppedStolenOrCleared() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::StealLowest});
        rig.addCue("shot", flat(0, 500), {.stack = "s", .layers = {"tail"}});
        rig.addCue("tail", flat(0, 5000));
        rig.playAt(0, "shot");
        rig.playAt(10, "shot");
        rig.engine().play({.cue = "shot", .priority = 1}, 20);
        rig.engine().send(ClearStack{"s"}, 900);
        rig.render(1000);
        QCOMPARE(rig.log().mid(2), (QStringList{"10 drop shot stack_full", "10 drop tail parent",
                                                "20 steal shot stack_full", "20 steal tail parent", "20 start shot",
                                                "20 start tail", "520 end shot", "900 stop tail cleared"}));
    }

    void eachFailsOnItsOwn() {
        Rig rig;
        rig.addCue({.name = "broken", .clips = {{"gone.wav"}}, .layers = {"nothing", "rare", "tail"}});
        rig.addCue("rare", flat(0, 9), {.limit = 0});
        rig.addCue("tail", flat(0, 900));
        rig.playAt(0, "broken");
        rig.render(10);
        QCOMPARE(rig.log(), (QStringList{"0 missing broken unreadable", "0 missing nothing unknown_name",
                                         "0 drop rare cue_limit", "0 start tail"}));
    }

    void aCueMayBeOnlyItsLayers() {
        Rig rig;
        rig.addCue({.name = "both", .layers = {"a", "a"}});
        rig.addCue("a", flat(0.25, 9));
        rig.playAt(0, "both");
        QCOMPARE(rig.renderLeft(1)[0], 0.5F);
        QCOMPARE(rig.log().first(), "0 wait both layers_only");
    }

    void aCueThatIsOnlyLayersHoldsItsLimitAndItsStackWhileTheyPlay() {
        Rig rig;
        rig.addStack({.name = "music", .async = false, .tracks = {{"song"}}, .repeat = true});
        rig.addCue({.name = "song", .limit = 1, .layers = {"drums", "bass"}});
        rig.addCue("drums", flat(0.25, 100));
        rig.addCue("bass", flat(0.5, 60'000));
        rig.engine().send(StartStack{"music"});
        rig.playAt(200, "song");
        const Samples left = rig.renderLeft(60'001);
        QCOMPARE(left[59'999], 0.5F);
        QCOMPARE(left[60'000], 0.75F);
        QCOMPARE(rig.log().filter("song"), (QStringList{"0 wait song layers_only", "200 drop song cue_limit",
                                                        "60000 end song layers_only", "60000 wait song layers_only"}));
    }

    void aCueThatIsOnlyLayersCountsOnceInAStackThatTheyShare() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .async = false});
        rig.addCue({.name = "song", .stack = "s", .layers = {"a"}});
        rig.addCue("a", flat(0.25, 9), {.stack = "s"});
        rig.playAt(0, "song");
        rig.render(1);
        QCOMPARE(rig.log(), (QStringList{"0 wait song layers_only", "0 start a", "9 end a", "9 end song layers_only"}));
    }

    void aVictimsLayersMakeRoomToo() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1});
        rig.addCue("shot", flat(0, 900), {.limit = 1, .whenFull = WhenFull::StealOldest, .layers = {"tail"}});
        rig.addCue("tail", flat(0, 900), {.stack = "s"});
        rig.playAt(0, "shot");
        rig.engine().play({.cue = "shot", .stack = "s"}, 100);
        rig.render(128);
        QCOMPARE(rig.log().mid(2, 3),
                 (QStringList{"100 steal shot cue_limit", "100 steal tail parent", "100 start shot"}));
    }

    void aLayerThatHasNotBegunIsDroppedByItsTracksCrossfade() {
        Rig rig;
        rig.addStack({.name = "s", .async = false, .tracks = {{"a"}, {"b"}}, .crossfadeMs = 10});
        rig.addCue("a", flat(0, 960), {.layers = {"late"}});
        rig.addCue("b", flat(0, 960));
        rig.addCue("late", flat(1, 64), {.loop = true, .delayMs = 15});
        rig.engine().send(StartStack{"s"});
        QCOMPARE(peakFrom(rig.renderLeft(2000)), 0);
        QCOMPARE(rig.log().filter("late"), (QStringList{"0 wait late delay", "480 drop late parent"}));
    }

    void aCycleIsCutWhereItCloses() {
        Rig rig;
        rig.addCue("a", flat(0, 900), {.layers = {"b"}});
        rig.addCue("b", flat(0, 900), {.layers = {"a"}});
        rig.playAt(0, "a");
        rig.render(10);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 start b", "0 drop a layer_cycle"}));
    }

    void aLayerNeverStealsThePlayThatBroughtIt() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::StealOldest});
        rig.addCue("shot", flat(0, 900), {.stack = "s", .layers = {"tail"}});
        rig.addCue("tail", flat(0, 900), {.stack = "s"});
        rig.playAt(0, "shot");
        rig.render(10);
        QCOMPARE(rig.log(), (QStringList{"0 start shot", "0 drop tail stack_full"}));
    }
};

CUESTACK_SUITE(LayerTest)
#include "layer_test.moc"
