#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <limits>

using namespace cuestack;
using namespace cuestack::test;
using namespace std::string_literals;

class DamagedAudioTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t wavDataSizeOffset = 40;

private slots:
    void aFileThatIsNotAudioIsNamedForWhatItIs_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* cause, const std::string& bytes) {
            QTest::newRow(cause) << QByteArray::fromStdString(bytes) << cause;
        };
        row("empty", "");
        row("Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n");
        row("M4A", "\0\0\0\x20"s + "ftypM4A \0\0\0\0"s);
        row("WMA", "\x30\x26\xb2\x75\x8e\x66\xcf\x11\xa6\xd9");
        row("macOS resource", "\0\5\x16\7\0\2\0\0Mac OS X"s);
        row("not a WAV", "A note that was saved under the wrong name.");
        row("damaged", "RIFF\x24\0\0\0WAVEfmt "s);
    }

    void aFileThatIsNotAudioIsNamedForWhatItIs() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Scratch scratch;
        const QString refusal = refusalOf(scratch.write("a.wav", bytes.toStdString()));
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));
    }

    void anUnsupportedCodecInAWavIsNamed() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {ramp(100)});
        const QString refusal = refusalOf(scratch.write("a.wav", scratch.read("a.wav").replace(20, 2, "\x61\x01")));
        QVERIFY2(refusal.contains("WMA"), qPrintable(refusal));
    }

    void aFolderAMissingFileAndAFileWithNoFramesAreToldApart() {
        const Scratch scratch;
        QCOMPARE(refusalOf(scratch.path()), "it is a folder");
        QCOMPARE(refusalOf(scratch.path("gone.wav")), "there is no such file");
        QCOMPARE(refusalOf(scratch.writeWav("a.wav", {Samples()})), "it holds no audio");
    }

    void ratesAndChannelsHaveLimits() {
        const Scratch scratch;
        for (const int rateHz : {1000, 384'000}) QCOMPARE(refusalOf(scratch.writeWav("a.wav", {ramp(9)}, rateHz)), "");
        for (const int rateHz : {999, 384'001})
            QVERIFY(refusalOf(scratch.writeWav("a.wav", {ramp(9)}, rateHz)).contains(QString::number(rateHz)));
        QCOMPARE(refusalOf(scratch.writeWav("a.wav", std::vector(8, ramp(9)))), "");
        QVERIFY(refusalOf(scratch.writeWav("a.wav", std::vector(9, ramp(9)))).contains("9 channels"));
    }

    void aDataSizeOfAllOnesReadsWhatIsThere() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {ramp(100)});
        const std::string bytes = scratch.read("a.wav").replace(wavDataSizeOffset, 4, littleEndian(0xFFFFFFFF));
        const DecodedAudio audio = decodeAudio(scratch.write("a.wav", bytes));
        QCOMPARE(audio.left, ramp(100));
        QVERIFY(warnsOf(audio.info, "claims more"));
    }

    void aWavCutMidFrameKeepsItsWholeFrames() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {flat(0.5F, 100), flat(0.25F, 100)});
        const DecodedAudio audio =
            decodeAudio(scratch.write("a.wav", scratch.read("a.wav").substr(0, 44 + 60 * 8 + 5)));
        QCOMPARE(audio.right, flat(0.25F, 60));
        QVERIFY(warnsOf(audio.info, "claims more"));
    }

    void aCompressedFileCutShortPlaysWhatIsThere() {
        const Scratch scratch;
        for (const int format : {flac24, oggVorbis, mp3}) {
            encode(scratch.path("a"), format, {sine(997, 480'000)});
            const std::string bytes = scratch.read("a");
            const DecodedAudio audio = decodeAudio(scratch.write("a", bytes.substr(0, bytes.size() * 3 / 4)));
            const char* name = audio.info.format.c_str();
            QVERIFY2(audio.info.frames > 200'000 && audio.info.frames < 400'000, name);
            QVERIFY2(audio.info.frames == std::ssize(audio.left) && warnsOf(audio.info, "cut short"), name);
        }
    }

    /// Under the sanitizers this also shows that nothing leaks.
    void aVorbisFileCutInItsHeadersIsRefused() {
        const Scratch scratch;
        encode(scratch.path("a.ogg"), oggVorbis, {sine(997, 4800)});
        const std::string bytes = scratch.read("a.ogg");
        const std::size_t firstAudioPage = bytes.find("OggS", bytes.find("\x05vorbis"));
        QVERIFY(firstAudioPage < bytes.size());
        for (std::size_t kept = 58; kept < firstAudioPage; kept += 97)
            QCOMPARE(refusalOf(scratch.write("b.ogg", bytes.substr(0, kept))), "its Vorbis headers are damaged");
    }

    void aFalseLengthAllocatesNothing() {
        const Scratch scratch;
        encode(scratch.path("a.flac"), flac24, {sine(1000, 10000)});
        // The total is the 36 bits that end 26 bytes in: one under the length limit, and one far over.
        for (const char* total : {"\x70\x1f\xff\xff\xff", "\x7f\xff\xff\xff\xff"}) {
            const DecodedAudio audio =
                decodeAudio(scratch.write("b.flac", scratch.read("a.flac").replace(21, 5, total)));
            QCOMPARE(audio.info.frames, 10000);
            QVERIFY(audio.left.capacity() < 100'000);
            QVERIFY(warnsOf(audio.info, "claims"));
        }
    }

    void anHourOfStereoOpensAndAFilePastTheLimitIsRefusedUnread() {
        const Scratch scratch;
        const auto sparseWav = [&](Frames frames) {
            encode(scratch.path("a.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_U8, {flat(0, 2), flat(0, 2)});
            const auto bytes = static_cast<std::uint32_t>(2 * frames);
            auto path =
                scratch.write("a.wav", scratch.read("a.wav").replace(wavDataSizeOffset, 4, littleEndian(bytes)));
            std::filesystem::resize_file(path, 44 + bytes);
            return path;
        };
        QCOMPARE(AudioFile(sparseWav(3600 * 48000)).info().frames, 3600 * 48000);
        const auto tooLong = sparseWav(maxDecodedSamples / 2 + 1);
        QVERIFY_THROWS_EXCEPTION(AudioFileError, AudioFile{tooLong});
        QVERIFY(refusalOf(tooLong).contains("93 minutes"));
    }

    void samplesThatAreNotNumbersBecomeSilence() {
        using Float = std::numeric_limits<float>;
        const Samples damaged{0.5F, Float::quiet_NaN(), Float::infinity(), -Float::max(), 2};
        const Scratch scratch;
        const DecodedAudio mono = decodeAudio(scratch.writeWav("a.wav", {damaged}));
        QCOMPARE(mono.left, (Samples{0.5F, 0, 0, 0, 2}));
        QVERIFY(warnsOf(mono.info, "not numbers"));
        // One damaged channel does not take the others with it.
        QCOMPARE(decodeAudio(scratch.writeWav("b.wav", {damaged, flat(0.25F, 5), flat(0, 5)})).right, flat(0.25F, 5));
    }
};

CUESTACK_SUITE(DamagedAudioTest)
#include "damaged_audio_test.moc"
