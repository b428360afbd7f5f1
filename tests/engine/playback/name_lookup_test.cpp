#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class NameLookupTest : public QObject {
    Q_OBJECT

    /// `door` is 0.5 in the bank `main` and 0.25 in `second`.
    static BankId addTwoDoors(Rig& rig) {
        rig.addCue("door", {0.5F});
        const BankId second = rig.catalog.banks.add({.name = "second", .rank = 1});
        rig.addCue({.name = "door", .bank = second, .clips = {rig.clip("2.wav", {0.25F})}, .pan = -1});
        return second;
    }

private slots:
    void banksAreSearchedInTheOrderOpened() {
        Rig rig;
        addTwoDoors(rig);
        Controller& engine = rig.engine();
        rig.playAt(0, "DOOR.WAV");
        QVERIFY(engine.send(OpenBank{"main"}));
        rig.playAt(1, "door");
        QVERIFY(engine.send(CloseBank{"MAIN"}));
        QVERIFY(engine.send(OpenBank{"main"}));
        rig.playAt(2, "door");
        engine.send(CloseBank{"second"});
        rig.playAt(3, "door");
        engine.send(CloseBank{"main"});
        rig.playAt(4, "Door");
        QVERIFY(!engine.send(OpenBank{"third"}));
        QCOMPARE(rig.renderLeft(5), (Samples{0.5F, 0.5F, 0.25F, 0.5F, 0}));
        QCOMPARE(rig.log().front(), "0 start door");
        QCOMPARE(rig.log().back(), "4 missing Door unknown_name");
    }

    void closingABankLeavesItsPlaysPlaying() {
        Rig rig;
        rig.addCue("theme", {0.5F}, {.loop = true});
        rig.playAt(0, "theme");
        rig.render(128);
        rig.engine().send(CloseBank{"main"});
        QCOMPARE(rig.renderLeft(1000), flat(0.5F, 1000));
    }

    void aBanksSwitchReplacesCommandsButOtherEditsDoNot() {
        Rig rig;
        const BankId second = addTwoDoors(rig);
        rig.engine().send(CloseBank{"main"});
        rig.catalog.banks.update(second, [](Bank& bank) { bank.name = "renamed"; });
        rig.playAt(0, "door");
        for (const bool open : {false, true}) {
            rig.catalog.banks.update(BankId{0}, [&](Bank& bank) { bank.open = open; });
            rig.playAt(open ? 2 : 1, "door");
        }
        QCOMPARE(rig.renderLeft(3), (Samples{0.25F, 0.25F, 0.5F}));
    }

    void aNameThatIsNoCueIsTriedAsAPath() {
        Rig rig;
        rig.clip("Größe/足音 01.wav", {1});
        rig.playAt(0, "Größe/足音 01.wav");
        rig.playAt(1, "Größe");
        COMPARE_LEVEL(rig.renderLeft(2)[0], std::sqrt(0.5));
        QCOMPARE(rig.decisions[0].file, "Größe/足音 01.wav");
        QVERIFY(!rig.decisions[0].cueId);
        QCOMPARE(rig.log().back(), "1 missing Größe unknown_name");
    }

    void whatCannotSoundIsMissingAndTakesNoPlace() {
        Rig rig;
        rig.addStack({.name = "one", .limit = 1});
        rig.addCue({.name = "empty", .stack = "one"});
        rig.addCue({.name = "ghost", .clips = {{.file = "gone.wav"}}, .stack = "one"});
        rig.addCue("real", {0.5F}, {.stack = "one"});
        for (const char* cue : {"empty", "ghost", "real"}) rig.playAt(0, cue);
        rig.render(2);
        QCOMPARE(rig.log(),
                 (QStringList{"0 missing empty no_clips", "0 missing ghost unreadable", "0 start real", "1 end real"}));
        QCOMPARE(rig.decisions[1].file, "gone.wav");
    }

    void aSoundThatTurnsUpIsFoundByTheNextPlay() {
        Rig rig;
        rig.addCue({.name = "ghost", .clips = {{.file = "late.wav"}}, .pan = -1});
        rig.playAt(0, "ghost");
        rig.clip("late.wav", {0.5F});
        rig.playAt(1, "ghost");
        QCOMPARE(rig.renderLeft(2), (Samples{0, 0.5F}));
    }

    void aReloadedFileIsForLaterPlaysOnly() {
        Rig rig;
        rig.addCue("bed", flat(0.5F, 1000), {.clips = {{.loopEndFrame = 900}}, .loop = true});
        rig.playAt(0, "bed");
        rig.render(128);
        rig.clip("audio/bed.wav", flat(0.25F, 10));
        rig.engine().reloadMedia(rig.folder.path("audio/bed.wav"));
        rig.playAt(128, "bed");
        QCOMPARE(rig.renderLeft(2000), flat(0.75F, 2000));
    }

    void aCuesUnknownStackAndBusAreDoneWithout() {
        Rig rig;
        rig.addCue("a", {0.5F}, {.stack = "gone", .bus = "lost"});
        rig.playAt(0, "a");
        rig.engine().play({.cue = "a", .stack = "typo"}, 1);
        QCOMPARE(rig.renderLeft(2), (Samples{0.5F, 0}));
        QCOMPARE(rig.log().back(), "1 drop a unknown_stack");
        QCOMPARE(rig.decisions.front().stack, "");
        QCOMPARE(rig.decisions.back().stack, "typo");
    }

    void aPreviewTakesTheBusButNoBankStackOrSetCue() {
        Rig rig;
        rig.addStack({.name = "shut", .limit = 0});
        rig.addBus({.name = "quiet", .gainDb = -20});
        const CueId cue = rig.addCue("a", {0.5F}, {.stack = "shut", .bus = "quiet"});
        rig.engine().send(SetCue{.cue = "a", .gainDb = -40});
        rig.engine().send(CloseBank{"main"});
        rig.engine().send(Preview{cue});
        COMPARE_LEVEL(rig.renderLeft(1)[0], 0.05);
        QCOMPARE(rig.decisions[0].cueId, cue);
    }

    void aPreviewMayChooseItsClipPlaceAndLoop() {
        Rig rig;
        const CueId cue =
            rig.addCue({.name = "a", .clips = {rig.clip("0.wav", {1}), rig.clip("1.wav", ramp(4))}, .pan = -1});
        rig.engine().send(Preview{.cue = cue, .clip = 1, .fromFrame = 2, .loop = true});
        rig.engine().send(Preview{.cue = cue, .clip = 2});
        rig.engine().send(Preview{CueId{99}});
        QCOMPARE(rig.renderLeft(4), (Samples{0.5F, 0.75F, 0, 0.25F}));
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 missing a no_clips", "0 missing  unknown_name"}));
        const EngineStatus::Voice voice = rig.engine().status().voices.at(0);
        QVERIFY(voice.cue == cue && voice.clip == 1 && voice.position == (2 + quantumFrames) % 4);
    }
};

CUESTACK_SUITE(NameLookupTest)
#include "name_lookup_test.moc"
