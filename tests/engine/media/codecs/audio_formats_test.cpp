#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <numbers>
#include <random>

using namespace cuestack;
using namespace cuestack::test;

class AudioFormatsTest : public QObject {
    Q_OBJECT

    static Samples noise(int frames, unsigned seed) {
        std::minstd_rand random(seed);
        Samples samples(frames);
        for (float& sample : samples) sample = static_cast<float>(random() % 1000) / 2000 - 0.25F;
        return samples;
    }

private slots:
    void oneToneHasTheSameLengthAndLevelInEveryFormat() {
        std::vector<int> formats{SF_FORMAT_AIFF | SF_FORMAT_PCM_16, flac24, oggVorbis, oggOpus, mp3};
        for (const int container : {SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64})
            for (const int codec :
                 {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT, SF_FORMAT_DOUBLE})
                formats.push_back(container | codec);
        const Scratch scratch;
        for (const int format : formats) {
            // Content tells the format, whatever the name says.
            const DecodedAudio audio =
                decodeAudio(encode(scratch.path("Größe 足音 01.wav"), format, {sine(1000, 24001)}));
            const char* name = audio.info.format.c_str();
            QVERIFY2(audio.left.size() == 24001 && audio.info.frames == 24001 && audio.right.empty(), name);
            QVERIFY2(std::abs(amplitudeAt(audio.left, 1000) - 0.5) < 0.015, name);
            QVERIFY2(audio.info.rateHz == 48000 && audio.info.warnings.empty() && !audio.info.loop, name);
        }
    }

    void stereoKeepsItsSidesAndItsRate() {
        const Scratch scratch;
        const DecodedAudio audio = decodeAudio(scratch.writeWav("a.wav", {ramp(10000), flat(0.25F, 10000)}, 44100));
        QCOMPARE(audio.left, ramp(10000));
        QCOMPARE(audio.right, flat(0.25F, 10000));
        QCOMPARE(audio.info.rateHz, 44100);
    }

    void opusIsAlwaysReadAt48Khz() {
        const Scratch scratch;
        const AudioInfo info =
            decodeAudio(encode(scratch.path("a.opus"), oggOpus, {sine(500, 8000, 16000)}, 16000)).info;
        QCOMPARE(info.rateHz, 48000);
        QCOMPARE(info.frames, 24000);
        QVERIFY(info.warnings.empty());
    }

    void surroundFoldsAlikeInBothChannelOrders() {
        const auto tone = [](double hz) { return sine(hz, 48000); };
        const Samples left = tone(400), right = tone(600), centre = tone(800), lfe = tone(40);
        const Samples rearLeft = tone(1000), rearRight = tone(1200);
        const std::vector wavOrder{left, right, centre, lfe, rearLeft, rearRight};
        const Scratch scratch;
        for (const auto& path :
             {scratch.writeWav("plain.wav", wavOrder),
              encode(scratch.path("mapped.wav"), SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, wavOrder),
              encode(scratch.path("a.flac"), flac24, wavOrder),
              encode(scratch.path("a.ogg"), oggVorbis, {left, centre, right, rearLeft, rearRight, lfe})}) {
            const DecodedAudio audio = decodeAudio(path);
            const double half = std::numbers::sqrt2 / 2;
            for (const auto& [hz, toLeft, toRight] : std::vector<std::array<double, 3>>{
                     {400, 1, 0}, {600, 0, 1}, {800, half, half}, {40, 0.5, 0.5}, {1000, half, 0}, {1200, 0, half}}) {
                const std::string where = path.filename().string() + " at " + std::to_string(hz);
                // Vorbis codes the LFE coarsely.
                const double tolerance = path.extension() != ".ogg" ? 1e-4 : hz == 40 ? 0.07 : 0.03;
                QVERIFY2(std::abs(amplitudeAt(audio.left, hz) - toLeft / 2) < tolerance, where.c_str());
                QVERIFY2(std::abs(amplitudeAt(audio.right, hz) - toRight / 2) < tolerance, where.c_str());
            }
        }
    }

    void aSeekLandsOnItsFrame_data() {
        QTest::addColumn<int>("format");
        QTest::addColumn<float>("tolerance");
        QTest::newRow("wav") << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << 0.0F;
        QTest::newRow("flac") << flac24 << 0.0F;
        QTest::newRow("vorbis") << oggVorbis << 0.0F;
        QTest::newRow("mp3") << mp3 << 1e-5F;
        // Its decoder only converges after a seek. In this noise, a frame's slip would be an error of about 0.3.
        QTest::newRow("opus") << oggOpus << 0.02F;
    }

    void aSeekLandsOnItsFrame() {
        QFETCH(int, format);
        QFETCH(float, tolerance);
        const Scratch scratch;
        const auto path = encode(scratch.path("noise"), format, {noise(150'000, 1), noise(150'000, 2)});
        const DecodedAudio whole = decodeAudio(path);
        AudioFile file(path);
        Samples left(300);
        Samples right(300);
        std::minstd_rand random(7);
        std::vector<Frames> targets{0, 1500, 149'999, 150'000, 900'000, 149'800, 0};
        while (targets.size() < 80) targets.push_back(static_cast<Frames>(random() % 150'000));
        for (const Frames target : targets) {
            file.seek(target);
            const auto frames = static_cast<Frames>(file.read(left, right));
            QCOMPARE(frames, std::clamp<Frames>(150'000 - target, 0, 300));
            for (Frames n = 0; n < frames; ++n)
                QVERIFY2(std::abs(right[n] - whole.right[target + n]) <= tolerance, std::to_string(target).c_str());
        }
        QVERIFY(file.info().warnings.empty());
    }

    void aCodecThatCannotSeekIsReadUpToTheFrame() {
        const Scratch scratch;
        const auto path = encode(scratch.path("a.wav"), SF_FORMAT_WAV | SF_FORMAT_GSM610, {noise(16000, 1)}, 8000);
        const Samples whole = decodeAudio(path).left;
        AudioFile file(path);
        Samples block(100);
        for (const int target : {9000, 123}) {
            file.seek(target);
            QCOMPARE(file.read(block, {}), 100U);
            QCOMPARE(block, Samples(whole.begin() + target, whole.begin() + target + 100));
        }
    }

    void anMp3WithNoLameHeaderWarnsAndPlaysToItsEnd() {
        // Loud, then silent: a length guessed from the first frame's bit rate falls far short.
        Samples samples = noise(24000, 1);
        samples.resize(240'000);
        const Scratch scratch;
        encode(scratch.path("a.mp3"), mp3, {samples});
        const std::string bytes = scratch.read("a.mp3");
        const std::size_t secondFrame = bytes.find("\xff\xfb", bytes.find("LAME") + 36);
        const auto path = scratch.write("bare.mp3", bytes.substr(secondFrame));

        const Frames claimed = AudioFile(path).info().frames;
        const AudioInfo info = decodeAudio(path).info;
        QVERIFY(warnsOf(info, "no LAME header"));
        QVERIFY(info.frames >= 240'000 && info.frames < 240'000 + 3 * 1152);
        QCOMPARE(claimed, info.frames);
    }
};

CUESTACK_SUITE(AudioFormatsTest)
#include "audio_formats_test.moc"
