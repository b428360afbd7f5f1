#include "models/audio/conversion/audio_conversion.h"
#include "models/problems/project_check.h"
#include "tests/models/import/import_desk.h"

namespace cuestack::test {
namespace {

constexpr int toneFrames = 24'001;
const std::string id3Tag = std::string("ID3\3\0\0\0\0\0\x20", 10) + std::string(32, '\0');

/// Has the usual tools make files of `tone.wav`, which is 500 Hz at 0.5.
struct ToolDesk : ImportDesk {
    ToolDesk() { encode(disk.path("tone.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_16, {sine(500, toneFrames)}); }

    void run(const QString& commands) const {
        const Outcome outcome = Program(disk, "sh", {"-ec", commands}).finish();
        if (outcome.status != 0) throw std::runtime_error(outcome.errors.toStdString());
    }
    QString check() const {
        QStringList lines;
        for (const Problem& problem : checkProject(catalog(), document.file())) lines += toQt(describe(problem));
        return lines.join('\n');
    }
};

} // namespace

class ConversionTest : public QObject {
    Q_OBJECT

private slots:
    void aFileComesInWholeAndExact_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<int>("frames");
        const auto row = [](const char* name, const QString& commands, int frames = toneFrames) {
            QTest::newRow(name) << commands << frames;
        };
        row("a.m4a", "ffmpeg -i tone.wav a.m4a");
        row("a.wv", "ffmpeg -i tone.wav a.wv");
        row("a.mka", "ffmpeg -i tone.wav -c:a flac a.mka");
        row("ms.wav", "sox tone.wav -e ms-adpcm ms.wav");
        row("ima.wav", "sox tone.wav -e ima-adpcm ima.wav");
        row("a.oga", "flac --ogg tone.wav -o a.oga");
        row("32.flac", "sox tone.wav -b 32 32.wav; flac 32.wav");
        row("chain.opus", "opusenc tone.wav 1.opus; opusenc tone.wav 2.opus; cat 1.opus 2.opus > chain.opus",
            2 * toneFrames);
        row("twice.ogg", "ffmpeg -i tone.wav 1.ogg; cat 1.ogg 1.ogg > twice.ogg", 2 * toneFrames);
        row("rates.ogg",
            "ffmpeg -i tone.wav 1.ogg; sox tone.wav -r 24000 2.ogg trim 0 24000s; cat 1.ogg 2.ogg > rates.ogg",
            toneFrames + 24'000);
        row("cover.ogg", "ffmpeg -f lavfi -i color=s=16x16:d=0.04 -i tone.wav -map 0 -map 1 cover.ogg");
        row("id3.wav", "cat tag tone.wav > id3.wav");
        row("id3.flac", "flac tone.wav; cat tag tone.flac > id3.flac");
        row("id3.ogg", "ffmpeg -i tone.wav 1.ogg; cat tag 1.ogg > id3.ogg");
        row("zero.wav",
            R"(head -c 40 tone.wav > zero.wav; printf '\0\0\0\0' >> zero.wav; tail -c +45 tone.wav >> zero.wav)");
        row("stale.wav",
            R"(head -c 40 tone.wav > stale.wav; printf '\0\20\0\0' >> stale.wav; tail -c +45 tone.wav >> stale.wav)");
    }

    void aFileComesInWholeAndExact() {
        QFETCH(QString, commands);
        ToolDesk desk;
        desk.disk.write("tag", id3Tag);
        desk.run(commands);
        const std::string file = QTest::currentDataTag();
        QCOMPARE(desk.bring({file}), "1 new");
        const Samples heard = desk.audio(file.substr(0, file.find('.'))).left;
        QTEST(static_cast<int>(heard.size()), "frames");
        const Samples tone = sine(500, toneFrames);
        // A slip of one frame would be an error of 0.033.
        for (int frame = 4800; frame < 19'200; ++frame) QVERIFY(std::abs(heard[frame] - tone[frame]) < 0.025);
        QCOMPARE(desk.check(), "");
    }

    void formatsWithoutAHeaderComeIn() {
        ToolDesk desk;
        desk.run("mkdir in; for kind in ac3 eac3 mp2; do ffmpeg -i tone.wav in/$kind.$kind; done");
        QCOMPARE(desk.bring({"in"}), "3 new");
    }

    void aFileToBeConvertedIsATwinOnlyIfItSoundsTheSame() {
        ToolDesk desk;
        desk.run("mkdir in; cp tone.wav in/same.wav; cp tone.wav in/other.wav; ffmpeg -i tone.wav in/same.m4a; "
                 "sox tone.wav high.wav synth sine 900; ffmpeg -i high.wav in/other.m4a");
        desk.bring({"in"});
        QCOMPARE(desk.namesIn("main"), "other.m4a other.wav same");
    }

    void aWmaKeepsItsStart() {
        ToolDesk desk;
        desk.run("sox tone.wav late.wav pad 4800s; ffmpeg -i late.wav a.wma");
        QCOMPARE(desk.bring({"a.wma"}), "1 new");
        const Samples heard = desk.audio("a").left;
        QVERIFY(std::ssize(heard) >= 4800 + toneFrames);
        QVERIFY(std::abs(std::ranges::find_if(heard, [](float sample) { return sample > 0.25F; }) - heard.begin() -
                         4808) < 4);
    }

    void mp3InsideAWavPlaysToItsEndAndNothingIsPrinted() {
        ToolDesk desk;
        desk.run(
            "ffmpeg -i tone.wav -c:a libmp3lame -q:a 5 a.wav; ffmpeg -i tone.wav b.mp3; head -c 3000 b.mp3 > cut.mp3");
        QCOMPARE(runCli(desk.disk, {"import", "a.wav", "cut.mp3", "--into", "p/g.cuestack.json"}).errors, "");
        QVERIFY(decodeAudio(desk.disk.path("p/audio/a.wav")).info.frames >= toneFrames);
    }

    void speakersGoToTheirSides_data() {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<double>("left");
        QTest::addColumn<double>("right");
        const QString masked =
            "sox tone.wav %1 remix 0 0 1 0; metaflac --set-tag=WAVEFORMATEXTENSIBLE_CHANNEL_MASK=%2 %1";
        const double half = std::numbers::sqrt2 / 2;
        QTest::newRow("a.flac") << masked.arg("a.flac", "0xF") << half << half;
        QTest::newRow("quad.flac") << masked.arg("quad.flac", "0x33") << half << 0.0;
        QTest::newRow("a.m4a") << "ffmpeg -i tone.wav -af 'pan=4.0|c2=c0' -c:a alac a.m4a" << half << half;
        // A source on the right: W is 3 dB down, and Y points left.
        QTest::newRow("a.amb") << "sox tone.wav a.amb remix -m 1v0.7071 0 1v-1 0" << 0.0 << 1.0;
        QTest::newRow("third.amb") << "sox tone.wav third.amb remix -m 1v0.7071 0 1v-1 0 0 0 0 0 0" << 0.0 << 1.0;
    }

    void speakersGoToTheirSides() {
        QFETCH(QString, commands);
        QFETCH(double, left);
        QFETCH(double, right);
        ToolDesk desk;
        desk.run(commands);
        const std::string file = QTest::currentDataTag();
        QCOMPARE(desk.bring({file}), "1 new");
        const DecodedAudio heard = desk.audio(file.substr(0, file.find('.')));
        QVERIFY2(std::abs(amplitudeAt(heard.left, 500) - left / 2) < 0.002,
                 qPrintable(QString::number(amplitudeAt(heard.left, 500))));
        QVERIFY(std::abs(amplitudeAt(heard.right, 500) - right / 2) < 0.002);
    }

    void aLoopSurvivesConversion() {
        ToolDesk desk;
        desk.disk.write("tag", id3Tag);
        addLoopToWav(desk.disk.path("tone.wav"), {4800, 9600});
        desk.run("cat tag tone.wav > a.wav; flac --keep-foreign-metadata tone.wav -o b.flac;"
                 "flac --ogg -T LOOPSTART=4800 -T LOOPEND=9600 tone.wav -o c.oga;"
                 "ffmpeg -i tone.wav -movflags use_metadata_tags -metadata LOOP_START=0:00.1 -metadata LOOP_END=0:00.2 "
                 "d.m4a");
        QCOMPARE(desk.bring({"a.wav", "b.flac", "c.oga", "d.m4a"}), "4 new");
        for (const char* name : {"a", "b", "c", "d"}) QCOMPARE(desk.audio(name).info.loop, (FrameRange{4800, 9600}));
    }

    void aMidiLoopIsCountedThroughItsTempos() {
        ImportDesk desk;
        // A beat of 1 s, the loop's start, then two beats of 0.5 s.
        const std::string head = "4D546864 00000006 0000 0001 0060 4D54726B ";
        const std::string before = " 00FF51030F4240 00904564 60";
        const std::string after = " 00FF510307A120 8140804500 00FF2F00";
        desk.disk.write("a.mid", fromHex((head + "0000001F" + before + "B06F00" + after).c_str()));
        desk.disk.write("b.mid", fromHex((head + "00000028" + before + "FF0609 6C6F6F705374617274" + after).c_str()));
        QCOMPARE(desk.bring({"a.mid", "b.mid"}), "2 new");
        for (const char* name : {"a", "b"}) QCOMPARE(desk.audio(name).info.loop, (FrameRange{48'000, 96'000}));
    }

    void aFileNamedDirectlyIsAProblemThatAnImportCures() {
        ToolDesk desk;
        desk.run("sox tone.wav -e ms-adpcm padded.wav; ffmpeg -i tone.wav foreign.m4a");
        desk.edit([&](Catalog& draft, const NameIndex&) {
            for (const char* file : {"padded.wav", "foreign.m4a"})
                draft.cues.add(
                    {.name = std::string(1, *file),
                     .clips = {{.file = pathInProject(desk.disk.path(file), desk.document.folder()), .gainDb = -3}}});
        });
        VERIFY_CONTAINS(desk.check(), R"(warning: cue "p")");
        VERIFY_CONTAINS(desk.check(), R"(error: cue "f")");
        QCOMPARE(desk.bring({"padded.wav", "foreign.m4a"}), "2 updated");
        QCOMPARE(desk.check(), "");
        QCOMPARE(desk.clips("f"), "foreign.wav");
        QCOMPARE(desk.cue("f").clips[0].gainDb, -3);
    }

    void aPlaylistLeadsToNoOtherFile() {
        ToolDesk desk;
        desk.disk.write("list.m4a", "ffconcat version 1.0\nfile tone.wav\n");
        QCOMPARE(Program(desk.disk, cliProgram, {"import", "list.m4a", "--into", "g.cuestack.json"}).finish().status,
                 1);
    }
};

CUESTACK_SUITE(ConversionTest)

} // namespace cuestack::test

#include "conversion_test.moc"
