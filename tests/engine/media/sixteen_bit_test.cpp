#include "engine/media/media_plan.h"
#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class SixteenBitTest : public QObject {
    Q_OBJECT

    static constexpr int clipFrames = 20'011;

    /// Plain, ramped, pitched and across a loop's seam. Gives the mix, and the bytes that the preload took.
    static std::pair<Sound, std::size_t> mixOf(const std::filesystem::path& file, Cue cue) {
        Rig rig;
        cue.name = "a";
        if (cue.clips.empty()) cue.clips.resize(1);
        for (Clip& clip : cue.clips) clip.file = file.string();
        cue.loopCrossfadeMs = 5;
        rig.addCue(cue);
        rig.engine().preloadName("a");
        rig.engine().waitForMedia();
        const std::size_t bytes = rig.media.statistics().bytes;
        rig.engine().play({.cue = "a", .gainDb = -7, .pan = 0.3}, 77);
        const PlayHandle looping = rig.engine().play({.cue = "a", .loop = true}, 1000);
        rig.engine().send(SetPlay{.play = looping, .gainDb = -11}, 9001);
        for (const double pitchSt : {-5.0, 19.0})
            rig.engine().play({.cue = "a", .loop = true, .pitchSt = pitchSt}, 2000);
        return {rig.render(30'000), bytes};
    }

    static std::filesystem::path floatCopyOf(const std::filesystem::path& file, const Scratch& scratch) {
        const DecodedAudio audio = decodeAudio(file);
        return audio.right.empty() ? scratch.writeWav("float.wav", {audio.left})
                                   : scratch.writeWav("float.wav", {audio.left, audio.right});
    }

    static std::vector<Samples> noiseOf(int channels) {
        std::vector<Samples> sides;
        sides.reserve(channels);
        for (int channel = 0; channel < channels; ++channel) sides.push_back(noise(clipFrames, channel + 1));
        sides[0][300] = -1;
        sides[0][301] = 1;
        return sides;
    }

private slots:
    void aFileTakesItsOwnDepthAndSoundsAsItsFloatsDo_data() {
        QTest::addColumn<int>("format");
        QTest::addColumn<int>("channels");
        QTest::addColumn<int>("sampleBytes");
        QTest::newRow("mono WAV") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 1 << 2;
        QTest::newRow("stereo WAV") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 2 << 2;
        QTest::newRow("8-bit WAV") << (SF_FORMAT_WAV | SF_FORMAT_PCM_U8) << 1 << 2;
        QTest::newRow("AIFF") << (SF_FORMAT_AIFF | SF_FORMAT_PCM_16) << 2 << 2;
        QTest::newRow("8-bit AIFF") << (SF_FORMAT_AIFF | SF_FORMAT_PCM_S8) << 2 << 2;
        QTest::newRow("FLAC") << (SF_FORMAT_FLAC | SF_FORMAT_PCM_16) << 2 << 2;
        QTest::newRow("8-bit FLAC") << (SF_FORMAT_FLAC | SF_FORMAT_PCM_S8) << 1 << 2;
        QTest::newRow("24-bit FLAC") << flac24 << 1 << 4;
        QTest::newRow("24-bit WAV") << (SF_FORMAT_WAV | SF_FORMAT_PCM_24) << 1 << 4;
        QTest::newRow("surround") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 6 << 4;
        QTest::newRow("Vorbis") << oggVorbis << 1 << 4;
    }

    void aFileTakesItsOwnDepthAndSoundsAsItsFloatsDo() {
        QFETCH(const int, format);
        QFETCH(const int, channels);
        QFETCH(const int, sampleBytes);
        const Scratch scratch;
        const std::filesystem::path file = encode(scratch.path("sound"), format, noiseOf(channels));
        const Sound asFloats = mixOf(floatCopyOf(file, scratch), {}).first;
        QVERIFY(peakFrom(asFloats.right, 29'000) > 0.1F);
        const auto frameBytes = static_cast<std::size_t>(std::min(channels, 2)) * sampleBytes;

        const auto [whole, wholeBytes] = mixOf(file, {});
        QCOMPARE(wholeBytes, clipFrames * frameBytes);
        QVERIFY(whole == asFloats);
        const auto [streamed, streamBytes] = mixOf(file, {.stream = true});
        QCOMPARE(streamBytes, pageFrames * frameBytes + 2 * sizeof(Page));
        QVERIFY(streamed == asFloats);
    }

    void aJoinKeepsSixteenBitsUnlessItChangesTheSamples() {
        const Scratch scratch;
        const std::filesystem::path file = encode(scratch.path("a.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_16, noiseOf(1));
        const std::vector<std::pair<Clip, std::size_t>> rows{
            {{}, 2 * 2 * clipFrames}, {{.gainDb = -3}, 4 * 2 * clipFrames}, {{.pitchSt = -12}, 4 * 3 * clipFrames}};
        for (const auto& [second, bytes] : rows) {
            const Cue cue{.clips = {{}, second}, .mode = ClipMode::Join};
            const auto mix = mixOf(file, cue);
            QCOMPARE(mix.second, bytes);
            QVERIFY(mix.first == mixOf(floatCopyOf(file, scratch), cue).first);
        }
    }
};

} // namespace cuestack::test

using cuestack::test::SixteenBitTest;
CUESTACK_SUITE(SixteenBitTest)
#include "sixteen_bit_test.moc"
