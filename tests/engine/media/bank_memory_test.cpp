#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class BankMemoryTest : public QObject {
    Q_OBJECT

    static constexpr int clipFrames = 24'000;

    /// A live engine with two open banks: `main` has `menu`, and `level` has `door` and `wind`.
    struct Banks : Rig {
        Banks() {
            options.waitsForMedia = false;
            addCue("menu", flat(0.125F, clipFrames));
            door = addCue("door", flat(0.25F, clipFrames), {.bank = level});
            addCue("wind", flat(0.5F, clipFrames), {.bank = level, .loop = true});
        }

        void load(const char* bank) {
            engine().preloadBank(bank);
            engine().waitForMedia();
        }
        /// How many clips' worth the cache holds, once so much more has been rendered.
        double clipsAfter(Frames frames) {
            render(frames);
            engine().waitForMedia();
            return static_cast<double>(media.statistics().bytes) / (clipFrames * sizeof(float));
        }

        BankId level = catalog.banks.add({.name = "level"});
        CueId door{};
    };

private slots:
    void closingABankFreesItsSoundsAndOpeningItLoadsThemAgain() {
        Banks rig;
        rig.catalog.banks.update(rig.level, [](Bank& bank) { bank.preload = true; });
        rig.load("main");
        QCOMPARE(rig.clipsAfter(0), 3);
        rig.engine().send(CloseBank{"level"});
        QCOMPARE(rig.clipsAfter(0), 1);
        QCOMPARE(rig.media.statistics().evictions, 0U);

        rig.engine().send(OpenBank{"level"});
        QCOMPARE(rig.clipsAfter(0), 3);
        QCOMPARE(rig.clipsAfter(48'000), 3);
        rig.engine().play({"door"});
        QCOMPARE(rig.renderLeft(128), flat(0.25F, 128));
    }

    void aSoundStaysUntilItsLastPlayIsOverEvenIfThatIsStillToCome() {
        Banks rig;
        rig.load("level");
        const PlayHandle wind = rig.engine().play({"wind"});
        rig.playAt(48'000, "door");
        rig.engine().send(CloseBank{"level"});
        QCOMPARE(rig.clipsAfter(24'000), 2);
        QCOMPARE(rig.clipsAfter(24'000), 2);
        QCOMPARE(rig.renderLeft(clipFrames), flat(0.75F, clipFrames));
        QCOMPARE(rig.clipsAfter(12'000), 1);
        rig.engine().send(Stop{.play = wind});
        QCOMPARE(rig.clipsAfter(12'000), 0);
    }

    void aBankThatOpensAgainInTimeKeepsItsSounds() {
        Banks rig;
        rig.load("level");
        rig.engine().send(CloseBank{"level"});
        rig.engine().send(OpenBank{"level"});
        QCOMPARE(rig.clipsAfter(48'000), 2);
        QCOMPARE(rig.media.statistics().loads, 2U);
    }

    void aSharedSoundStaysUntilTheLastOfItsBanksCloses() {
        for (const bool isOpen : {true, false}) {
            Banks rig;
            const BankId next = rig.catalog.banks.add({.name = "next", .open = isOpen});
            rig.addCue({.name = "gate", .bank = next, .tail = {Cue{.clips = {{"./audio/door.wav"}}}}});
            rig.load("level");
            if (!isOpen) rig.load("next");
            rig.engine().send(CloseBank{"level"});
            QCOMPARE(rig.clipsAfter(48'000), 1);
            rig.engine().send(CloseBank{"next"});
            QCOMPARE(rig.clipsAfter(0), 0);
        }
    }

    void streamsAndJoinsAreFreedToo() {
        Banks rig;
        const Clip clip{"audio/door.wav"};
        rig.addCue({.name = "stream", .bank = rig.level, .clips = {clip}, .stream = true});
        rig.addCue({.name = "join", .bank = rig.level, .clips = {clip, clip}, .mode = ClipMode::Join});
        rig.load("level");
        QVERIFY(rig.clipsAfter(0) > 4);
        rig.engine().send(CloseBank{"level"});
        QTRY_COMPARE(rig.clipsAfter(12'000), 0);
    }

    void neitherAnEditNorACueThatNamesItBringsAClosedBankBack() {
        Banks rig;
        rig.addCue({.name = "both", .mode = ClipMode::Together, .parts = {Cue{.cue = "menu"}, Cue{.cue = "door"}}});
        rig.load("main");
        QCOMPARE(rig.clipsAfter(0), 2);
        rig.engine().send(CloseBank{"level"});
        QCOMPARE(rig.clipsAfter(0), 1);
        rig.edit(rig.door, [](Cue& cue) { cue.gainDb = -1; });
        rig.engine().play({"both"});
        QCOMPARE(rig.clipsAfter(0), 1);
        QCOMPARE(rig.media.statistics().loads, 2U);
    }

    void aRevisionThatClosesOrRemovesABankFreesIt() {
        for (const bool removes : {false, true}) {
            Banks rig;
            rig.load("main");
            rig.load("level");
            const PlayHandle wind = rig.engine().play({"wind"});
            rig.render(128);
            if (removes) {
                const Catalog before = rig.catalog;
                before.cues.forEach([&](CueId id, const Cue& cue) {
                    if (cue.bank == rig.level) rig.catalog.cues.remove(id);
                });
                rig.catalog.banks.remove(rig.level);
            } else {
                rig.catalog.banks.update(rig.level, [](Bank& bank) { bank.open = false; });
            }
            QCOMPARE(rig.clipsAfter(24'000), 2);
            QCOMPARE(rig.renderLeft(128), flat(0.5F, 128));
            rig.engine().send(Stop{.play = wind});
            rig.render(12'000);
            QCOMPARE(rig.clipsAfter(128), 1);
        }
    }
};

} // namespace cuestack::test

using cuestack::test::BankMemoryTest;
CUESTACK_SUITE(BankMemoryTest)
#include "bank_memory_test.moc"
