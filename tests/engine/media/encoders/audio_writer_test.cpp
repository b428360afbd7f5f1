#include "engine/media/encoders/audio_writer.h"
#include "tests/support/scratch.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <sys/resource.h>

#include <csignal>

using namespace cuestack;
using namespace cuestack::test;

class AudioWriterTest : public QObject {
    Q_OBJECT

private slots:
    void blocksReadBackUnchangedAndUnclipped() {
        const Scratch scratch;
        AudioWriter writer(scratch.path("足音.wav"), 2, 44100);
        writer.write(std::vector<StereoFrame>{{0.5F, -3}, {1e-9F, 0}});
        writer.write(Samples{0.25F, 2});
        writer.finish();

        const DecodedAudio audio = decodeAudio(scratch.path("足音.wav"));
        QCOMPARE(audio.left, (Samples{0.5F, 1e-9F, 0.25F}));
        QCOMPARE(audio.right, (Samples{-3, 0, 2}));
        QCOMPARE(audio.info.rateHz, 44100);
        QVERIFY(audio.info.warnings.empty());
    }

    void aShortFileIsAPlainWavWithNoTimestamp() {
        const Scratch scratch;
        AudioWriter writer(scratch.path("a.wav"), 1, 22050);
        writer.write(ramp(100));
        writer.finish();

        QVERIFY(scratch.read("a.wav").starts_with("RIFF"));
        QCOMPARE(scratch.read("a.wav").find("PEAK"), std::string::npos);
        QCOMPARE(decodeAudio(scratch.path("a.wav")).left, ramp(100));
    }

    void aMissingFolderIsReported() {
        const Scratch scratch;
        QVERIFY_THROWS_EXCEPTION(AudioFileError, AudioWriter(scratch.path("gone/a.wav"), 1, 48000));
    }

    void aDiskThatRefusesMoreIsReported() {
        const Scratch scratch;
        AudioWriter writer(scratch.path("a.wav"), 1, 48000);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        bool reported = false;
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        try {
            writer.write(ramp(1000));
        } catch (const AudioFileError&) {
            reported = true;
        }
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY(reported);
    }
};

CUESTACK_SUITE(AudioWriterTest)
#include "audio_writer_test.moc"
