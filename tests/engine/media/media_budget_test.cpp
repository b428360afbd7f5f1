#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class MediaBudgetTest : public QObject {
    Q_OBJECT

    /// Four of these fill 1 MiB.
    static constexpr int clipFrames = 65'536;

    struct Library : Rig {
        explicit Library(int cues) {
            catalog.media.cacheMib = 1;
            for (int cue = 0; cue < cues; ++cue) addCue(std::to_string(cue), flat(levelOf(cue), clipFrames));
        }

        static float levelOf(int cue) { return static_cast<float>(cue + 1) / 64; }
        /// Whether it had to be loaded.
        bool playThrough(int cue) {
            const std::uint64_t loads = media.statistics().loads;
            engine().play({std::to_string(cue)});
            QTest::qCompare(renderLeft(clipFrames + 256)[1000], levelOf(cue), "heard", "its level", __FILE__, __LINE__);
            media.waitForAll();
            return media.statistics().loads > loads;
        }
    };

private slots:
    void theLongestUnusedMakesRoomAndComesBackWhenPlayed() {
        Library library(5);
        for (const int cue : {0, 1, 2, 3}) QVERIFY(library.playThrough(cue));
        QVERIFY(!library.playThrough(0));
        QVERIFY(library.playThrough(4));
        QCOMPARE(library.media.statistics().bytes, 1U << 20);
        QCOMPARE(library.media.statistics().evictions, 1U);
        QVERIFY(!library.playThrough(0));
        QVERIFY(library.playThrough(1));
    }

    void theCountOfSoundsIsABudgetTooAndALowerOneActsAtOnce() {
        Library library(3);
        for (const int cue : {0, 1, 2}) library.playThrough(cue);
        library.catalog.media.maxSounds = 2;
        library.render(1);
        QCOMPARE(library.engine().status().media.sounds, 2U);
        QVERIFY(library.playThrough(0));
        QCOMPARE(library.media.statistics().sounds, 2U);
    }

    void whatIsPlayingIsNeverEvictedAndWhatFindsNoRoomStreams() {
        Library library(6);
        for (int cue = 0; cue < 6; ++cue) {
            library.engine().play({.cue = std::to_string(cue), .loop = true});
            library.render(128);
        }
        QCOMPARE(library.renderLeft(200'000), flat(21.0F / 64, 200'000));
        QCOMPARE(library.engine().status().media.streams, 2U);
    }

    void aSmallBudgetChangesNoSampleAndNoDecision() {
        const auto battleWith = [](int cacheMib) {
            Rig rig;
            rig.catalog.media.cacheMib = cacheMib;
            for (int cue = 0; cue < 12; ++cue)
                rig.addCue(std::to_string(cue), noise(50'000, cue), {.pitchRandomSt = 5});
            for (int play = 0; play < 40; ++play) rig.playAt(Frames{play} * 4001, std::to_string(play * 7 % 12));
            return std::pair(rig.render(200'000), rig.log());
        };
        QVERIFY(battleWith(1) == battleWith(256));
    }

    void aBankThatPreloadsIsReadyAsItOpensAndStopsWhenTheCacheIsFull() {
        for (const int cues : {3, 9}) {
            Library library(cues);
            library.options.waitsForMedia = false;
            library.catalog.media.queuedLoads = 1;
            library.catalog.banks.update({},
                                         [](Bank& bank) { bank = {.name = "main", .open = false, .preload = true}; });
            library.engine().waitForMedia();
            QCOMPARE(library.media.statistics().loads, 0U);
            library.engine().send(OpenBank{"main"});
            library.engine().waitForMedia();
            const MediaStatistics cache = library.media.statistics();
            QCOMPARE(cache.sounds, static_cast<std::size_t>(std::min(cues, 4)));
            QCOMPARE(cache.evictions, 0U);
            QCOMPARE(cache.skippedPreloads > 0, cues > 4);
            QVERIFY(!library.playThrough(0));
            QCOMPARE(library.log().front(), "0 start 0");
        }
    }

    void aBankOfManyPollsEvictsNoneOfItsOwn() {
        Rig rig;
        rig.catalog.media.maxSounds = 300;
        for (int cue = 0; cue < 900; ++cue) rig.addCue(std::to_string(cue), {1});
        rig.engine().preloadBank("main");
        rig.media.waitForAll();
        rig.engine().waitForMedia();
        QCOMPARE(rig.media.statistics().loads, 300U);
    }

    void aPlayIsLoadedAheadOfEveryPreload() {
        /// Only one file opens until the gate does.
        struct GatedFiles : Files {
            std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override {
                if (path.filename() != "urgent.wav") isOpen.wait(false);
                return diskFiles().open(path);
            }
            bool isFile(const std::filesystem::path& path) const override { return diskFiles().isFile(path); }
            FileStamp stampOf(const std::filesystem::path& path) const override { return diskFiles().stampOf(path); }

            std::atomic<bool> isOpen = false;
        } files;
        const Scratch scratch;
        MediaCache cache(files);
        cache.configure({.workers = 2});
        for (int file = 0; file < 9; ++file)
            cache.preload(*cache.request(scratch.writeWav(std::to_string(file) + ".wav", {flat(1, 10)})));
        const auto urgent = cache.request(scratch.writeWav("urgent.wav", {flat(1, 10)}));
        cache.preload(*urgent);
        MediaCache::wait(*urgent);
        const std::uint64_t loadsFirst = cache.statistics().loads;
        files.isOpen = true;
        files.isOpen.notify_all();
        cache.waitForAll();
        QCOMPARE(loadsFirst, 1U);
        QCOMPARE(cache.statistics().loads, 10U);
    }
};

CUESTACK_SUITE(MediaBudgetTest)
#include "media_budget_test.moc"
