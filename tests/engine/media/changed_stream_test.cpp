#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ChangedStreamTest : public QObject {
    Q_OBJECT

    static constexpr Frames startFrames = 10'240;

    /// As a game does, with the disk given time to keep up.
    static Samples run(Rig& rig, Frames frames) {
        Samples left;
        while (std::ssize(left) < frames) {
            std::ranges::copy(rig.renderLeft(1024), std::back_inserter(left));
            rig.media.waitForAll();
        }
        return left;
    }

    static void start(Rig& rig, const std::string& cue) {
        rig.engine().preloadName(cue);
        rig.engine().waitForMedia();
        rig.playAt(0, cue);
        run(rig, startFrames);
    }

    static void touch(const Rig& rig, const std::string& file) {
        const std::filesystem::path path = rig.folder.path(file);
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::seconds(5));
    }

private slots:
    void aFileThatIsTouchedOrWrittenAgainSoundsTheSame_data() {
        QTest::addColumn<bool>("isLive");
        QTest::addColumn<bool>("isWritten");
        QTest::addColumn<bool>("isJoin");
        for (int row = 0; row < 8; ++row)
            QTest::addRow("%d", row) << (row % 2 == 1) << (row / 2 % 2 == 1) << (row >= 4);
    }

    void aFileThatIsTouchedOrWrittenAgainSoundsTheSame() {
        QFETCH(const bool, isLive);
        QFETCH(const bool, isWritten);
        QFETCH(const bool, isJoin);
        std::array<Samples, 2> heard;
        for (const bool changes : {false, true}) {
            Rig rig;
            rig.options.waitsForMedia = !isLive;
            const auto write = [&] { return rig.clip("a.wav", sine(331, 150'000), 44'100); };
            rig.addCue({.name = "a",
                        .clips = {write()},
                        .loop = true,
                        .mode = isJoin ? ClipMode::Join : ClipMode::Shuffle,
                        .stream = true});
            start(rig, "a");
            if (changes && isWritten) write();
            if (changes) touch(rig, "a.wav");
            heard.at(changes) = run(rig, 200'000);
            QCOMPARE(rig.decisions.size(), changes ? 2U : 1U);
        }
        for (std::size_t frame = 0; frame < heard[0].size(); ++frame) COMPARE_LEVEL(heard[1][frame], heard[0][frame]);
    }

    void aStreamCarriesOnFromTheSameTimeInANewFile() {
        for (const bool isLive : {false, true}) {
            Rig rig;
            rig.options.waitsForMedia = !isLive;
            rig.addCue("a", flat(1, 240'000), {.stream = true});
            start(rig, "a");
            // Four seconds at half the rate, rising from 0 to 1.
            rig.clip("audio/a.wav", ramp(96'000), 24'000);
            const Samples left = run(rig, 192'000);
            QVERIFY(std::abs(left[96'000 - startFrames] - 0.5) < 1e-3);
            // From 1 to nearly 0 in the 480 frames of the crossfade.
            QVERIFY(largestStep({left.begin(), left.begin() + 150'000}) < 1.0 / 470);
            QCOMPARE(rig.decisionsOf(Event::Reload).at(0).file, "audio/a.wav");
            QCOMPARE(rig.log().back(), "192000 end a");
        }
    }

    void aStreamFollowsItsCueIntoAnotherEncoding() {
        Rig rig;
        const CueId cue = rig.addCue("a", flat(1, 240'000), {.stream = true});
        start(rig, "a");
        encode(rig.folder.path("audio/a.flac"), flac24, {flat(0.5F, 240'000)});
        std::filesystem::remove(rig.folder.path("audio/a.wav"));
        rig.engine().reloadChangedMedia();
        rig.edit(cue, [](Cue& edited) { edited.clips[0].file = "audio/a.flac"; });
        COMPARE_LEVEL(run(rig, 192'000).back(), 0.5);
        QCOMPARE(rig.decisionsOf(Event::Reload).at(0).file, "audio/a.flac");
    }

    void aFileThatIsSeenHalfWrittenIsTakenOnceItIsWhole() {
        Rig rig;
        rig.addCue("a", flat(1, 240'000), {.stream = true});
        start(rig, "a");
        for (const int bytes : {200'000, 0}) {
            std::filesystem::resize_file(rig.folder.path("audio/a.wav"), bytes);
            QCOMPARE(run(rig, 14'336).back(), 1);
        }
        rig.clip("audio/a.wav", flat(0.5F, 230'000));
        COMPARE_LEVEL(run(rig, 150'000).back(), 0.5);
        QCOMPARE(rig.decisionsOf(Event::Reload).size(), 1U);
    }

    void waitingVirtualAndPausedStreamsOutliveATouch() {
        for (const int state : {0, 1, 2}) {
            Rig rig;
            rig.catalog.voices.physical = 1;
            rig.addStack({.name = "line", .async = false});
            rig.addCue("a", flat(1, 240'000), {.loop = true, .stack = "line", .stream = true});
            rig.addCue("other", flat(0, 72'000), {.priority = 1});
            if (state < 2)
                rig.engine().play({.cue = "other", .stack = state == 0 ? std::optional("line") : std::nullopt});
            if (state == 2) rig.engine().send(Pause{"master"}, 100);
            if (state == 2) rig.engine().send(Resume{"master"}, 72'000);
            start(rig, "a");
            touch(rig, "audio/a.wav");
            QCOMPARE(run(rig, 192'000).back(), 1);
            QCOMPARE(rig.decisionsOf(Event::Stop).size(), 0U);
        }
    }

    void aNewFileThatEndsBeforeThePlayheadEndsThePlay() {
        Rig rig;
        rig.addCue("a", flat(1, 240'000), {.stream = true});
        start(rig, "a");
        rig.clip("audio/a.wav", flat(1, 100));
        QVERIFY(largestStep(run(rig, 96'000)) < 1.0 / 230);
        QCOMPARE(rig.decisions.back().reason, Reason::StreamLost);
    }
};

} // namespace cuestack::test

using cuestack::test::ChangedStreamTest;
CUESTACK_SUITE(ChangedStreamTest)
#include "changed_stream_test.moc"
