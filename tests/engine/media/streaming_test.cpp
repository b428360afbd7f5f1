#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <random>

using namespace cuestack;
using namespace cuestack::test;

class StreamingTest : public QObject {
    Q_OBJECT

    static constexpr int fileFrames = 120'000;

    /// A tone under noise, so that every frame differs and a lossy codec has work to do.
    static std::vector<Samples> music(int channels, int frames = fileFrames) {
        std::vector<Samples> sides;
        for (int side = 0; side < channels; ++side) {
            Samples& samples = sides.emplace_back(noise(frames, side + 1));
            std::ranges::transform(samples, sine(220.0 * (side + 1), frames), samples.begin(),
                                   [](float hiss, float tone) { return hiss / 4 + tone; });
        }
        return sides;
    }

    using Script = std::function<Sound(Rig&)>;

    /// The cue's files are absolute paths.
    static void compareWithResident(Cue cue, const Script& script) {
        cue.name = "long";
        std::array<Sound, 2> sounds;
        std::array<QStringList, 2> logs;
        std::array<std::size_t, 2> heldBytes{};
        for (const bool streams : {false, true}) {
            Rig rig;
            cue.stream = streams;
            rig.addCue(cue);
            rig.playAt(77, "long");
            sounds.at(streams) = rig.render(1000);
            heldBytes.at(streams) = rig.media.statistics().bytes;
            const Sound rest = script(rig);
            std::ranges::copy(rest.left, std::back_inserter(sounds.at(streams).left));
            std::ranges::copy(rest.right, std::back_inserter(sounds.at(streams).right));
            logs.at(streams) = rig.log();
            QCOMPARE(rig.engine().status().lateStreamFrames, 0);
        }
        QVERIFY(heldBytes[1] != heldBytes[0]);
        QCOMPARE(logs[1], logs[0]);
        QVERIFY(peakFrom(sounds[0].left, 1000) > 0.1F);
        const auto differing = std::ranges::mismatch(sounds[0].left, sounds[1].left).in1;
        QCOMPARE(differing - sounds[0].left.begin(), std::ssize(sounds[0].left));
        QVERIFY(sounds[0].right == sounds[1].right);
    }

    static Script forFrames(Frames frames) {
        return [frames](Rig& rig) { return rig.render(frames); };
    }

private slots:
    void aLoopIsTheSameStreamedAsResident_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("format");
        QTest::addColumn<int>("rateHz");
        for (const int rateHz : {48'000, 44'100}) {
            QTest::addRow("WAV %d", rateHz) << "a.wav" << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << rateHz;
            QTest::addRow("FLAC %d", rateHz) << "a.flac" << flac24 << rateHz;
            QTest::addRow("Vorbis %d", rateHz) << "a.ogg" << oggVorbis << rateHz;
            QTest::addRow("MP3 %d", rateHz) << "a.mp3" << mp3 << rateHz;
        }
        QTest::addRow("Opus") << "a.opus" << oggOpus << 48'000;
    }

    void aLoopIsTheSameStreamedAsResident() {
        QFETCH(const QString, file);
        QFETCH(const int, format);
        QFETCH(const int, rateHz);
        const Scratch scratch;
        const std::string path = encode(scratch.path(file.toStdString()), format, music(2, 200'000), rateHz).string();
        // Longer than a stream reads ahead, so that each lap seeks.
        compareWithResident(
            {.clips = {{.file = path, .startFrame = 60'001, .loopStartFrame = 70'003, .loopEndFrame = 190'011}},
             .loop = true},
            forFrames(300'000));
        compareWithResident({.clips = {{.file = path}}, .loop = true}, forFrames(230'000));
    }

    void cutsLoopsAndPitchesOfAnySizeAreTheSame() {
        const Scratch scratch;
        const std::string path = scratch.writeWav("a.wav", music(1)).string();
        std::mt19937 random(5);
        const auto below = [&](Frames limit) { return static_cast<Frames>(random() % limit); };
        for (int round = 0; round < 24 && !QTest::currentTestFailed(); ++round) {
            const Frames loopFrames = 1 + below(Frames{1} << (1 + round % 16));
            // Astride the edge of a page.
            const Frames loopStart = 3 * 16'384 - below(loopFrames + 20);
            const Frames start = std::max<Frames>(loopStart - below(30'000), 0);
            compareWithResident({.clips = {{.file = path,
                                            .startFrame = start,
                                            .loopStartFrame = std::max(loopStart, start),
                                            .loopEndFrame = std::max(loopStart, start) + loopFrames}},
                                 .pitchSt = static_cast<double>(below(49) - 24),
                                 .loop = true},
                                forFrames(40'000));
        }
    }

    void aJoinIsTheSameAndHasNoGap() {
        const Scratch scratch;
        const std::string a = encode(scratch.path("a.ogg"), oggVorbis, music(2, 40'000), 44'100).string();
        const std::string b = encode(scratch.path("b.flac"), flac24, music(1, 30'000), 22'050).string();
        compareWithResident({.clips = {{.file = a}, {.file = b, .startFrame = 999}, {.file = a, .pitchSt = 3}},
                             .loop = true,
                             .mode = ClipMode::Join},
                            forFrames(170'000));

        Rig rig;
        const Samples whole = noise(100'000);
        rig.addCue({.name = "theme",
                    .clips = {rig.clip("1.wav", {whole.begin(), whole.begin() + 33'333}),
                              rig.clip("2.wav", {whole.begin() + 33'333, whole.end()})},
                    .pan = -1,
                    .loop = true,
                    .mode = ClipMode::Join,
                    .stream = true});
        rig.playAt(0, "theme");
        for (int lap = 0; lap < 2; ++lap) QVERIFY(rig.renderLeft(100'000) == whole);
    }

    void pausesStealsAndEditsAreTheSame() {
        const Scratch scratch;
        const std::string path = scratch.writeWav("a.wav", music(2)).string();
        compareWithResident({.clips = {{.file = path}}, .loop = true}, [](Rig& rig) {
            rig.engine().send(Pause{"master"}, 5000);
            rig.engine().send(Resume{"master"}, 9000);
            rig.engine().send(SetCue{.cue = "long", .pan = 0.5});
            rig.playAt(20'000, "long");
            rig.render(25'000);
            rig.edit(rig.catalog.cues.ids().front(), [](Cue& cue) {
                cue.pitchSt = 7;
                cue.clips[0].loopStartFrame = 100;
                cue.clips[0].loopEndFrame = 9000;
            });
            rig.engine().send(Stop{.fadeMs = 300}, 60'000);
            return rig.render(60'000);
        });
    }

    void aLoopThatWasVirtualComesBackInItsPlace() {
        Rig rig;
        rig.catalog.voices.physical = 1;
        const Samples bed = ramp(fileFrames);
        rig.addCue("bed", bed, {.loop = true, .stream = true});
        rig.addCue("shout", flat(0, 90'000), {.priority = 1});
        rig.playAt(0, "bed");
        rig.playAt(1000, "shout");
        QCOMPARE(rig.renderLeft(100'000).back(), bed[99'999]);
        QCOMPARE(rig.decisionsOf(Event::Real).size(), 1U);
    }

    void aFileStreamsFromTheProjectsLengthOn() {
        for (const int frames : {47'999, 48'000}) {
            Rig rig;
            rig.catalog.media.streamFromMs = 1000;
            rig.addCue("a", flat(1, frames));
            rig.playAt(0, "a");
            rig.render(128);
            rig.media.waitForAll();
            QCOMPARE(rig.media.statistics().streams, frames == 48'000 ? 1U : 0U);
        }
    }

    void aStreamHoldsLittleAndLetsGoWhenItEnds() {
        Rig rig;
        rig.addCue("a", flat(1, 1'000'000));
        rig.playAt(0, "a");
        for (int second = 0; second < 20; ++second) {
            rig.render(48'000);
            // A second ahead spans four pages, and a fifth is the head. Two more may be on their way out.
            QVERIFY(rig.engine().status().media.bytes < 8 * 16'384 * sizeof(float));
        }
        rig.render(48'000);
        QTRY_COMPARE_WITH_TIMEOUT(rig.media.statistics().streams, 0U, 120'000);
        QVERIFY(rig.media.statistics().bytes < 2 * 16'384 * sizeof(float));
    }
};

CUESTACK_SUITE(StreamingTest)
#include "streaming_test.moc"
