#include "engine/media/extra_codecs/native_file.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <random>

using namespace cuestack;
using namespace cuestack::test;

/// The disk, until its reads run out. They come back after `mostFailures`, so that a decoder that spins ends.
struct FailingFiles final : Files {
    static constexpr int mostFailures = 10'000;

    struct File final : InputFile {
        File(std::unique_ptr<InputFile> file, int& left)
            : InputFile(file->bytes()), real(std::move(file)), readsLeft(left) {}

        std::size_t readAt(std::int64_t offset, char* buffer, std::size_t wanted) noexcept override {
            --readsLeft;
            if (readsLeft < 0 && readsLeft > -mostFailures) return 0;
            real->seek(offset, SEEK_SET);
            return real->read(buffer, wanted);
        }

        std::unique_ptr<InputFile> real;
        int& readsLeft;
    };

    std::unique_ptr<InputFile> open(const std::filesystem::path& path) const override {
        return std::make_unique<File>(diskFiles().open(path), readsLeft);
    }
    bool isFile(const std::filesystem::path& path) const override { return diskFiles().isFile(path); }
    FileStamp stampOf(const std::filesystem::path& path) const override { return diskFiles().stampOf(path); }

    mutable int readsLeft = 0;
};

class PackCodecsTest : public QObject {
    Q_OBJECT

    static Samples fullScaleNoise(int frames, unsigned seed) {
        std::minstd_rand random(seed);
        Samples samples(frames);
        for (float& sample : samples) sample = static_cast<float>(random() % 1'999'999) / 1e6F - 0.999999F;
        return samples;
    }

private slots:
    void wavAndFlacGiveTheSamplesThatLibsndfileDoes() {
        std::vector<int> formats{SF_FORMAT_FLAC | SF_FORMAT_PCM_S8, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, flac24};
        for (const int container : {SF_FORMAT_WAV, SF_FORMAT_WAVEX, SF_FORMAT_RF64})
            for (const int codec : {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32,
                                    SF_FORMAT_FLOAT, SF_FORMAT_DOUBLE})
                formats.push_back(container | codec);
        constexpr int frames = 9001;
        const Scratch scratch;
        for (const int format : formats) {
            const auto path = encode(scratch.path("a"), format, {fullScaleNoise(frames, 1), fullScaleNoise(frames, 2)});
            const DecodedAudio audio = decodeAudio(path);
            SF_INFO header{};
            Samples expected(2 * frames);
            QCOMPARE(sf_readf_float(openSoundFile(path, SFM_READ, header).get(), expected.data(), frames), frames);
            QVERIFY2(audio.info.fitsPack && audio.info.frames == frames, audio.info.format.c_str());
            for (std::size_t frame = 0; frame < frames; ++frame)
                QVERIFY2(audio.left[frame] == expected[2 * frame] && audio.right[frame] == expected[2 * frame + 1],
                         audio.info.format.c_str());
        }
    }

    void otherFormatsDoNotFitAPack() {
        const Scratch scratch;
        for (const int format : {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_WAV | SF_FORMAT_ULAW, oggOpus, mp3})
            QVERIFY(!AudioFile(encode(scratch.path("a"), format, {sine(1000, 4800)})).info().fitsPack);
        QVERIFY(!AudioFile(scratch.writeWav("surround.wav", std::vector(6, ramp(9)))).info().fitsPack);
        QVERIFY(AudioFile(encode(scratch.path("a"), oggVorbis, {sine(1000, 4800)})).info().fitsPack);
    }

    void aDamagedFlacFrameIsToldOfAndIsNoNoise() {
        const Scratch scratch;
        encode(scratch.path("a.flac"), flac24, {sine(997, 48000)});
        std::string bytes = scratch.read("a.flac");
        bytes[bytes.size() / 2] ^= 0x55;
        const DecodedAudio audio = decodeAudio(scratch.write("a.flac", bytes));
        QVERIFY(!audio.info.damage.empty());
        QVERIFY(std::ranges::all_of(audio.left, [](float sample) { return std::abs(sample) < 0.501F; }));
    }

    void aFlacWhoseFirstFrameIsLostKeepsItsTime() {
        constexpr std::size_t frames = 48000;
        const Scratch scratch;
        Samples expected = decodeAudio(encode(scratch.path("a.flac"), flac24, {sine(997, frames)})).left;
        std::string bytes = scratch.read("a.flac");
        // STREAMINFO begins with the frames in a block.
        std::fill_n(expected.begin(), static_cast<unsigned char>(bytes[8]) * 256 + static_cast<unsigned char>(bytes[9]),
                    0.0F);
        const auto path = scratch.write("a.flac", bytes.replace(bytes.find("\xff\xf8", 42), 4, 4, '\0'));
        const DecodedAudio whole = decodeAudio(path);
        QVERIFY(whole.left == expected && !whole.info.damage.empty());
        for (const Frames from : {0, 100, 20'000}) {
            AudioFile stream(path);
            stream.seek(from);
            Samples rest(frames);
            rest.resize(stream.read(rest, {}));
            QVERIFY(rest == Samples(expected.begin() + from, expected.end()));
        }
    }

    void noDecoderGoesOnAskingAFileThatFails() {
        const Scratch scratch;
        for (const int format : {oggVorbis, flac24, SF_FORMAT_WAV | SF_FORMAT_PCM_16, mp3, oggOpus}) {
            const auto path = encode(scratch.path("a"), format, {fullScaleNoise(48000, 1)});
            // Each run fails a read later than the last, until one needs no more.
            for (int soundReads = 0, failures = 1; failures > 0; soundReads += 1 + soundReads / 50) {
                FailingFiles files;
                files.readsLeft = soundReads;
                try {
                    AudioFile file(path, files);
                    file.measure();
                    file.seek(40'000);
                    Samples samples(8000);
                    file.read(samples, {});
                } catch (const AudioFileError& error) {
                    QVERIFY2(files.readsLeft < 0, error.what());
                }
                failures = -files.readsLeft;
                QVERIFY2(failures < FailingFiles::mostFailures, qPrintable(QString::number(format, 16)));
            }
        }
    }
};

CUESTACK_SUITE(PackCodecsTest)
#include "pack_codecs_test.moc"
