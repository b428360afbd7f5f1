#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LostStreamTest : public QObject {
    Q_OBJECT

    static constexpr int fileFrames = 240'000;

    /// As a game does, with the disk given time to keep up.
    static Samples renderLive(Rig& rig, Frames frames) {
        Samples left;
        while (std::ssize(left) < frames) {
            rig.media.waitForAll();
            std::ranges::copy(rig.renderLeft(4800), std::back_inserter(left));
        }
        return left;
    }

private slots:
    void aFileLostInMidStreamEndsItsPlayWithAReason_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("format");
        QTest::addColumn<bool>("isDeleted");
        for (const bool isDeleted : {true, false}) {
            const char* fate = isDeleted ? "deleted" : "cut short";
            QTest::addRow("WAV %s", fate) << "a.wav" << (SF_FORMAT_WAV | SF_FORMAT_PCM_16) << isDeleted;
            QTest::addRow("FLAC %s", fate) << "a.flac" << flac24 << isDeleted;
            QTest::addRow("Vorbis %s", fate) << "a.ogg" << oggVorbis << isDeleted;
        }
    }

    void aFileLostInMidStreamEndsItsPlayWithAReason() {
        QFETCH(const QString, file);
        QFETCH(const int, format);
        QFETCH(const bool, isDeleted);
        Rig rig;
        rig.options.waitsForMedia = false;
        const auto write = [&] { return encode(rig.folder.path(file.toStdString()), format, {sine(100, fileFrames)}); };
        const std::filesystem::path path = write();
        rig.addStack({.name = "music", .async = false});
        rig.addCue({.name = "long",
                    .clips = {{file.toStdString()}},
                    .pan = -1,
                    .loop = true,
                    .stack = "music",
                    .stream = true});
        rig.addCue("next", flat(0, 10), {.stack = "music"});
        rig.engine().preloadName("long");
        rig.engine().waitForMedia();
        rig.playAt(0, "long");
        rig.playAt(0, "next");
        renderLive(rig, 9600);
        rig.media.waitForAll();
        if (isDeleted)
            std::filesystem::remove(path);
        else
            std::filesystem::resize_file(path, std::filesystem::file_size(path) / 3);

        const Samples left = renderLive(rig, 96'000);
        const Decision stop = rig.decisionsOf(Event::Stop).at(0);
        QCOMPARE(nameOf(stop.reason), "stream_lost");
        QCOMPARE(stop.file, file.toStdString());
        // What had been read ahead is played, and fades out. The tone's own steepest step is 0.0065.
        QVERIFY(stop.frame > 48'000);
        QVERIFY(largestStep(left) < 0.02F);
        QCOMPARE(peakFrom(left, stop.frame - 9600 + 480), 0.0F);
        QCOMPARE(rig.decisionsOf(Event::End).at(0).cue, "next");

        // A missing file is looked for once a second.
        write();
        renderLive(rig, 57'600);
        rig.engine().play({"long"});
        QVERIFY(peakFrom(renderLive(rig, 96'000), 90'000) > 0.4F);
    }

    void aPlaylistOfPathsPlaysOnWhenItsFileIsRewritten() {
        for (const bool isTold : {false, true}) {
            Rig rig;
            rig.options.waitsForMedia = false;
            rig.catalog.media.streamFromMs = 1000;
            rig.addStack({.name = "music",
                          .async = false,
                          .tracks = {{rig.clip("a.wav", flat(1, 96'000)).file}},
                          .repeat = true});
            rig.engine().send(StartStack{"music"});
            renderLive(rig, 72'000);
            rig.clip("a.wav", flat(0.5F, 100'000));
            if (isTold) rig.engine().reloadMedia("a.wav");
            renderLive(rig, 96'000);
            COMPARE_LEVEL(peakFrom(renderLive(rig, 192'000)), 0.5 * std::sqrt(0.5));
            QCOMPARE(rig.decisionsOf(Event::Stop).size(), 0U);
        }
    }

    void aRepeatingStackDoesNotReplayTheHeadOfALostFile() {
        Rig rig;
        rig.options.waitsForMedia = false;
        rig.addCue("a", flat(1, fileFrames), {.stream = true});
        rig.addStack({.name = "music", .async = false, .tracks = {{"a"}}, .repeat = true});
        rig.engine().send(StartStack{"music"});
        renderLive(rig, 9600);
        std::filesystem::remove(rig.folder.path("audio/a.wav"));
        renderLive(rig, 144'000);
        QCOMPARE(rig.decisionsOf(Event::Start).size(), 1U);
        QCOMPARE(rig.decisionsOf(Event::Stop).size(), 1U);
    }

    void anEmitterSoundsAgainOnceItsFileIsBack() {
        for (const char* name : {"a", "audio/a.wav"}) {
            Rig rig;
            rig.options.waitsForMedia = false;
            rig.catalog.media.streamFromMs = 1000;
            rig.addCue("a", flat(1, fileFrames));
            rig.engine().send(SetEmitter{.emitter = "wind", .play = {name}});
            renderLive(rig, 9600);
            std::filesystem::remove(rig.folder.path("audio/a.wav"));
            QCOMPARE(renderLive(rig, 192'000).back(), 0.0F);
            rig.clip("audio/a.wav", flat(1, fileFrames));
            QVERIFY(renderLive(rig, 76'800).back() > 0.7F);
        }
    }

    void aJoinNamesTheChunkThatWasLost() {
        Rig rig;
        rig.addCue({.name = "theme",
                    .clips = {rig.clip("1.wav", flat(1, fileFrames)), rig.clip("2.wav", flat(1, 9000))},
                    .mode = ClipMode::Join,
                    .stream = true});
        rig.playAt(0, "theme");
        rig.render(128);
        std::filesystem::remove(rig.folder.path("2.wav"));
        rig.render(fileFrames + 9000);
        const Decision stop = rig.decisionsOf(Event::Stop).at(0);
        QCOMPARE(stop.reason, Reason::StreamLost);
        QCOMPARE(stop.file, "2.wav");
    }

    void aFileThatWasAlwaysShortPlaysWhatItHasUnlessThatIsRefused() {
        for (const bool refuses : {false, true}) {
            std::array<QStringList, 2> logs;
            for (const bool streams : {false, true}) {
                Rig rig;
                rig.catalog.media.refuseDamaged = refuses;
                const auto path = encode(rig.folder.path("a.flac"), flac24, {noise(60'000)});
                std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
                rig.addCue({.name = "a", .clips = {{"a.flac"}}, .stream = streams});
                rig.playAt(0, "a");
                rig.render(60'000);
                logs.at(streams) = rig.log();
            }
            QCOMPARE(logs[0].front(), refuses ? "0 missing a unreadable" : "0 start a");
            QCOMPARE(logs[1], logs[0]);
        }
    }

    void aFileReplacedBetweenPlaysIsPlayedAsItNowIs() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 100'000), {.stream = true});
        rig.playAt(0, "a");
        rig.render(101'000);
        rig.clip("audio/a.wav", flat(0.25F, 90'000));
        rig.playAt(102'000, "a");
        rig.render(0);
        QCOMPARE(peakFrom(rig.renderLeft(92'000)), 0.25F);
        QCOMPARE(rig.log().mid(2), (QStringList{"102000 start a", "192000 end a"}));
    }
};

CUESTACK_SUITE(LostStreamTest)
#include "lost_stream_test.moc"
