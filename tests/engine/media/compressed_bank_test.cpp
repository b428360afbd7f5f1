#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class CompressedBankTest : public QObject {
    Q_OBJECT

    /// Three pages.
    static constexpr int clipFrames = 40'000;
    static constexpr std::size_t pageListBytes = 3 * sizeof(Page);

    struct Compressed : Rig {
        explicit Compressed(bool isOn = true) {
            catalog.banks.update({}, [&](Bank& bank) { bank.keepsCompressed = isOn; });
        }

        Clip write(const std::string& file, int format = oggVorbis, double hz = 440) const {
            encode(folder.path(file), format, {sine(hz, clipFrames)});
            return {file};
        }
        std::size_t bytesOnceLoaded() {
            engine().preloadBank("main");
            engine().waitForMedia();
            return media.statistics().bytes;
        }
        /// As a game does, with the decoder given time to keep up.
        Samples renderLive(Frames frames) {
            Samples left;
            while (std::ssize(left) < frames) {
                media.waitForAll();
                std::ranges::copy(renderLeft(1024), std::back_inserter(left));
            }
            return left;
        }
    };

private slots:
    void itHoldsOnlyTheFileNeedsItNoMoreAndSoundsTheSame_data() {
        QTest::addColumn<int>("format");
        QTest::newRow("Vorbis") << oggVorbis;
        QTest::newRow("FLAC") << (SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
        QTest::newRow("Opus") << oggOpus;
        QTest::newRow("MP3") << mp3;
    }

    void itHoldsOnlyTheFileNeedsItNoMoreAndSoundsTheSame() {
        QFETCH(const int, format);
        const Scratch scratch;
        const std::filesystem::path original = encode(scratch.path("sound"), format, {sine(440, clipFrames)});
        std::array<std::pair<Sound, QStringList>, 2> mixes;
        for (const bool isCompressed : {false, true}) {
            Compressed rig(isCompressed);
            std::filesystem::copy_file(original, rig.folder.path("a"));
            rig.addCue({.name = "a", .clips = {{"a"}}});
            rig.addCue({.name = "join", .clips = {{"a"}, {.file = "a", .pitchSt = 12}}, .mode = ClipMode::Join});
            const std::size_t bytes = rig.bytesOnceLoaded();
            if (isCompressed) QCOMPARE(bytes, 2 * std::filesystem::file_size(original) + (3 + 4) * sizeof(Page));
            std::filesystem::remove(rig.folder.path("a"));
            rig.playAt(100, "a");
            rig.playAt(300, "join");
            rig.engine().play({.cue = "a", .loop = true, .pitchSt = 5}, 9000);
            rig.engine().play({.cue = "a", .fromMs = 500}, 70'000);
            mixes.at(isCompressed).first = rig.render(100'000);
            mixes.at(isCompressed).second = rig.log();
        }
        QVERIFY(peakFrom(mixes[1].first.left, 99'000) > 0.2F);
        QCOMPARE(mixes[1].second, mixes[0].second);
        QVERIFY(mixes[1].first == mixes[0].first);
    }

    void liveAOneShotStartsOnItsFrameAndLeavesNothingDecodedBehind() {
        Compressed rig;
        rig.options.waitsForMedia = false;
        rig.addCue({.name = "a", .clips = {rig.write("a.ogg")}, .pan = -1});
        const std::size_t restingBytes = rig.folder.read("a.ogg").size() + pageListBytes;
        QCOMPARE(rig.bytesOnceLoaded(), restingBytes);
        for (int round = 0; round < 2; ++round) {
            // The second is asked for long before it is due.
            const Frames start = rig.engine().renderedFrames() + round * 48'000;
            rig.playAt(start, "a");
            const Samples left = rig.renderLive(round * 48'000 + 72'000);
            QCOMPARE(rig.decisionsOf(Event::Start).at(round).frame, start);
            const auto first = left.begin() + round * 48'000;
            QCOMPARE(Samples(first, first + clipFrames), decodeAudio(rig.folder.path("a.ogg")).left);
            QTRY_COMPARE(rig.media.statistics().bytes, restingBytes);
        }
    }

    void aCueOfManyClipsDecodesOnlyTheOneThatIsDrawnAndIsHeardWhole() {
        Compressed rig;
        rig.options.waitsForMedia = false;
        Cue cue{.name = "a", .pan = -1, .mode = ClipMode::Cycle};
        for (int clip = 0; clip < 5; ++clip) cue.clips.push_back(rig.write(std::to_string(clip) + ".ogg"));
        rig.addCue(cue);
        const std::size_t restingBytes = rig.bytesOnceLoaded();
        rig.engine().play({"a"});
        rig.media.waitForAll();
        QCOMPARE(rig.media.statistics().bytes, restingBytes);
        const Samples left = rig.renderLive(48'000);
        const Frames start = rig.decisionsOf(Event::Start).at(0).frame;
        QVERIFY(start <= 1024);
        QVERIFY(std::equal(left.begin() + start, left.begin() + start + 8192,
                           decodeAudio(rig.folder.path("0.ogg")).left.begin()));
    }

    void aWavIsHeldWholeAndACuesOwnWordComesFirst() {
        const auto bytesOf = [](int format, std::optional<bool> stream) {
            Compressed rig;
            rig.catalog.media.streamFromMs = 100;
            rig.addCue({.name = "a", .clips = {rig.write("a", format)}, .stream = stream});
            return rig.bytesOnceLoaded();
        };
        QCOMPARE(bytesOf(SF_FORMAT_WAV | SF_FORMAT_PCM_16, {}), 2U * clipFrames);
        QCOMPARE(bytesOf(oggVorbis, false), 4U * clipFrames);
        QCOMPARE(bytesOf(oggVorbis, true), 4 * pageFrames + pageListBytes);
    }

    void changingTheSettingLoadsAPreloadedBankAnewAndFreesTheOldForm() {
        Compressed rig(false);
        rig.catalog.banks.update({}, [](Bank& bank) { bank.preload = true; });
        rig.addCue({.name = "a", .clips = {rig.write("a.ogg")}});
        QCOMPARE(rig.bytesOnceLoaded(), 4U * clipFrames);
        rig.catalog.banks.update({}, [](Bank& bank) { bank.keepsCompressed = true; });
        rig.render(0);
        rig.engine().waitForMedia();
        QCOMPARE(rig.media.statistics().bytes, rig.folder.read("a.ogg").size() + pageListBytes);
    }

    void aReloadTakesUpAChangedFile() {
        Compressed rig;
        rig.addCue({.name = "a", .clips = {rig.write("a.ogg")}, .pan = -1});
        rig.bytesOnceLoaded();
        rig.write("a.ogg", oggVorbis, 1000);
        rig.engine().reloadMedia("a.ogg");
        rig.engine().play({"a"});
        QVERIFY(amplitudeAt(rig.renderLeft(24'000), 1000) > 0.4);
    }
};

} // namespace cuestack::test

using cuestack::test::CompressedBankTest;
CUESTACK_SUITE(CompressedBankTest)
#include "compressed_bank_test.moc"
