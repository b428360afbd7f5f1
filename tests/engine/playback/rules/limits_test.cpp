#include "engine/catalog/queries/play_order.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LimitsTest : public QObject {
    Q_OBJECT

    /// The play that a fourth takes the place of, in a full stack. 0 when the fourth is dropped.
    static std::uint64_t victimUnder(WhenFull rule, int priority) {
        Rig rig;
        rig.addStack({.name = "s", .limit = 3, .whenFull = rule});
        rig.addBus({.name = "low", .gainDb = -10});
        // The quietest by its gains has the loudest samples.
        rig.addCue("oldest", flat(0.01, 900), {.gainDb = -12, .stack = "s"});
        rig.addCue("quietest", flat(1, 900), {.stack = "s", .bus = "low", .falloff = {{0, 1}, {10, 0}}});
        rig.addCue("lowest", flat(0.01, 900), {.priority = 200, .stack = "s"});
        rig.playAt(0, "oldest");
        rig.engine().play({.cue = "quietest", .distance = 5}, 1);
        rig.playAt(2, "lowest");
        rig.engine().play({.cue = "oldest", .priority = priority}, 3);
        rig.render(10);
        const std::vector<Decision> steals = rig.decisionsOf(Event::Steal);
        return steals.size() == 1 && steals[0].by == 4 ? steals[0].play : steals.size() * 100;
    }

    static float peakOfCrowd(Stack stack) {
        Rig rig;
        stack.name = "s";
        rig.addStack(stack);
        rig.addCue("hit", {0.05F}, {.stack = "s"});
        for (int soldier = 0; soldier < 100; ++soldier) rig.playAt(0, "hit");
        return peakFrom(rig.renderLeft(2000));
    }

private slots:
    void eachRuleTakesItsOwnVictim() {
        QCOMPARE(victimUnder(WhenFull::Discard, 1), 0U);
        QCOMPARE(victimUnder(WhenFull::StealOldest, 900), 1U);
        QCOMPARE(victimUnder(WhenFull::StealQuietest, 900), 2U);
        QCOMPARE(victimUnder(WhenFull::StealLowest, 199), 3U);
        QCOMPARE(victimUnder(WhenFull::StealLowest, 200), 0U);
    }

    void aLimitOfZeroAdmitsNothingUnderAnyRule() {
        for (std::size_t rule = 0; rule < choicesOf(WhenFull{}).size(); ++rule)
            QCOMPARE(peakOfCrowd({.limit = 0, .whenFull = static_cast<WhenFull>(rule)}), 0);
    }

    void aLimitAloneLeavesAThumpThatMergingOrJitterCures() {
        COMPARE_LEVEL(peakOfCrowd({.limit = 10}), 0.5);
        COMPARE_LEVEL(peakOfCrowd({.limit = 10, .mergeMs = 30}), 0.05);
        COMPARE_LEVEL(peakOfCrowd({.limit = 10, .startJitterMs = 30}), 0.05);
    }

    void jitterStaysWithinItsTime() {
        Rig rig;
        rig.addStack({.name = "s", .startJitterMs = 10});
        rig.addCue("a", {1}, {.stack = "s"});
        for (int play = 0; play < 200; ++play) rig.playAt(100, "a");
        rig.render(1000);
        const std::vector<Decision> starts = rig.decisionsOf(Event::Start);
        QCOMPARE(starts.size(), 200U);
        QVERIFY(starts.front().frame >= 100 && starts.front().frame < 120 && starts.back().frame > 560 &&
                starts.back().frame < 580);
    }

    void mergingKnowsAClipByItsFileAndCutAndComesBeforeTheLimit() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 2, .whenFull = WhenFull::StealOldest, .mergeMs = 1});
        const Clip clip = rig.clip("hit.wav", flat(0, 900));
        rig.addCue({.name = "a", .clips = {clip}, .stack = "s"});
        rig.addCue({.name = "cut", .clips = {{.file = "hit.wav", .startFrame = 5}}, .stack = "s"});
        rig.addCue({.name = "twin", .clips = {{"./hit.wav"}}, .stack = "s"});
        rig.playAt(0, "a");
        rig.playAt(1, "cut");
        for (const int frame : {47, 48}) rig.playAt(frame, "twin");
        rig.render(100);
        QCOMPARE(rig.log().mid(1),
                 (QStringList{"1 start cut", "47 drop twin merged", "48 steal a stack_full", "48 start twin"}));
    }

    void waitersStartByPriorityAsPlacesFreeAndExpireOnTime() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::Wait, .maxWaitMs = 4});
        for (const char* name : {"a", "b"}) rig.addCue(name, flat(0, 96), {.stack = "s"});
        rig.addCue("urgent", flat(0, 96), {.priority = 1, .stack = "s"});
        rig.playAt(0, "a");
        rig.playAt(0, "b");
        rig.playAt(5, "urgent");
        rig.render(400);
        // Waits expire before stacks start plays, so b just misses its place.
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 wait b stack_full", "5 wait urgent stack_full", "96 end a",
                                         "96 start urgent", "192 end urgent", "192 drop b expired"}));
    }

    void aDelayedPlayHoldsItsPlaceButNoVoiceAndItsDelayIsNoWait() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        rig.addStack({.name = "s", .limit = 1, .maxWaitMs = 0});
        rig.addCue("late", flat(0, 900), {.stack = "s", .delayMs = 2});
        rig.addCue("other", flat(0, 50));
        for (const char* cue : {"late", "late", "other"}) rig.playAt(0, cue);
        rig.render(200);
        QCOMPARE(rig.log(), (QStringList{"0 drop late stack_full", "0 start other", "0 wait late delay", "50 end other",
                                         "96 start late"}));
    }

    void aCommandsDeadlineBeatsTheCues() {
        Rig rig;
        rig.addStack({.name = "s", .async = false});
        rig.addCue("a", flat(0, 200), {.stack = "s", .deadlineMs = 1});
        rig.playAt(0, "a");
        rig.playAt(0, "a");
        rig.engine().play({.cue = "a", .deadlineMs = 5}, 0);
        rig.render(300);
        QCOMPARE(rig.log().mid(3), (QStringList{"48 drop a expired", "200 end a", "200 start a"}));
    }

    void aCueAndEachOwnerHaveLimitsOfTheirOwn() {
        Rig rig;
        rig.addCue("a", flat(0, 900), {.limit = 2, .ownerLimit = 1, .ownerWhenFull = WhenFull::StealOldest});
        Frames frame = 0;
        for (const char* owner : {"x", "y", "y", "z"}) rig.engine().play({.cue = "a", .owner = owner}, frame++);
        rig.render(10);
        QCOMPARE(rig.log().mid(2), (QStringList{"2 steal a owner_limit", "2 start a", "3 drop a cue_limit"}));
        QCOMPARE(rig.decisions[2].play, 2U);
    }

    void nobodyIsStolenForAPlayThatALaterRuleRefuses() {
        Rig rig;
        rig.addStack({.name = "shut", .limit = 0});
        rig.addCue("a", flat(0, 900), {.limit = 1, .whenFull = WhenFull::StealOldest});
        rig.playAt(0, "a");
        rig.engine().play({.cue = "a", .stack = "shut"}, 1);
        rig.render(10);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "1 drop a stack_full"}));
    }

    void aCrowdThatStealsFromItselfInOneFrameSoundsOnce() {
        Rig rig;
        rig.addCue("a", flat(0.5, 900), {.limit = 1, .whenFull = WhenFull::StealOldest});
        for (int play = 0; play < 50; ++play) rig.playAt(0, "a");
        QCOMPARE(rig.renderLeft(300), flat(0.5, 300));
    }

    void aCooldownCountsFromTheLastAdmittedPlayAndSparesAPreview() {
        Rig rig;
        const CueId cue = rig.addCue("a", flat(0, 900), {.limit = 2, .cooldownMs = 1});
        for (const int frame : {0, 47, 48}) rig.playAt(frame, "a");
        rig.render(128);
        rig.engine().send(Preview{cue});
        rig.render(128);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "47 drop a cooldown", "48 start a", "128 start a"}));
    }

    void anIdentityPlaysOnceWithinItsWindowUntilItsScopeIsStopped() {
        Rig rig;
        rig.catalog.voices.identityWindowMs = 2;
        rig.addCue("a", flat(0, 900));
        rig.addCue("music", flat(0, 900));
        rig.playAt(0, "music");
        rig.engine().sendAsSteps(true);
        for (const int frame : {0, 95, 96, 110})
            rig.engine().play({.cue = "a", .scope = "match", .identity = 7}, frame);
        rig.engine().send(Stop{.identity = 7}, 50);
        rig.engine().send(Stop{.scope = "match"}, 100);
        rig.render(200);
        QCOMPARE(rig.log().mid(1), (QStringList{"0 start a", "50 stop a requested", "95 drop a duplicate", "96 start a",
                                                "100 stop a requested", "110 start a"}));
    }

    void theLast8192IdentitiesAreKept() {
        Rig rig;
        rig.options.queuedCommands = 9000;
        rig.addCue("a", {0}, {.limit = 0});
        for (int identity = 0; identity <= 8192; ++identity) rig.engine().play({.cue = "a", .identity = identity}, 0);
        for (const int identity : {1, 0}) rig.engine().play({.cue = "a", .identity = identity}, 1);
        rig.render(2);
        QCOMPARE(rig.log().mid(8193), (QStringList{"1 drop a duplicate", "1 drop a cue_limit"}));
    }

    void theOrderThatTheEditorForetellsIsTheOrderPlayed() {
        for (std::size_t rule = 0; rule < choicesOf(WhenFull{}).size(); ++rule) {
            Rig rig;
            Stack stack{.name = "s", .limit = 2, .async = false, .whenFull = static_cast<WhenFull>(rule)};
            for (const int number : {2, 4, 1, 3}) {
                stack.tracks.push_back({"c" + std::to_string(number)});
                rig.addCue(stack.tracks.back().target, {0}, {.gainDb = 1.0 * number, .priority = number});
            }
            rig.addStack(stack);
            rig.engine().send(StartStack{"s"});
            rig.render(10);
            std::vector<std::size_t> played;
            for (const Decision& start : rig.decisionsOf(Event::Start)) played.push_back(*start.track);
            QCOMPARE(playOrder(rig.catalog, NameIndex(rig.catalog), stack), played);
        }
    }
};

CUESTACK_SUITE(LimitsTest)
#include "limits_test.moc"
