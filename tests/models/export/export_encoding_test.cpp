#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cuestack;
using namespace cuestack::test;

class ExportEncodingTest : public QObject {
    Q_OBJECT

    /// `p.json`, with a bank for each of these settings, and in each a looping cue of that file.
    static void writeBanks(const Scratch& scratch, const std::vector<std::string>& settings, const std::string& file,
                           const std::string& clipKeys = {});

    static ExportResult exported(const Scratch& scratch, const std::string& folder = "out") {
        ExportResult result = exportFrom(scratch, "p.json", folder);
        if (!result.done) throw std::runtime_error(problemsOf(result).toStdString());
        return result;
    }

    static std::string soundOfBank(const Scratch& scratch, std::size_t bank = 0) {
        const Catalog catalog = catalogIn(scratch, "out/catalog.json");
        return "out/" + catalog.cues[catalog.cues.ids().at(bank)].clips.at(0).file;
    }

    static Samples rendered(const Scratch& scratch, const QString& project) {
        runCli(scratch, {"render", project, "--cue", "cue0", "--duration-ms", "3000", "--out", "heard.wav"});
        return decodeAudio(scratch.path("heard.wav")).left;
    }

    static inline const std::string asFlac = "\"encoding\": \"flac\", ";
    static inline const std::string asOgg = "\"encoding\": \"ogg\", ";

private slots:
    void flacKeepsEverySampleOfSixteenAndTwentyFourBits() {
        for (const int depth : {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24}) {
            const Scratch scratch;
            Samples loud = noise(9001);
            loud[5] = 1;
            loud[6] = -1;
            encode(scratch.path("a.wav"), SF_FORMAT_WAV | depth, {loud, noise(9001, 2)}, 22050);
            writeBanks(scratch, {asFlac}, "a.wav");
            QVERIFY(exported(scratch).losses.empty());
            QCOMPARE(soundOfBank(scratch), "out/media/a.flac");
            const DecodedAudio source = decodeAudio(scratch.path("a.wav"));
            const DecodedAudio shipped = decodeAudio(scratch.path("out/media/a.flac"));
            QCOMPARE(shipped.info.rateHz, 22050);
            QVERIFY(shipped.left == source.left && shipped.right == source.right);
        }
    }

    void lengthsAndAFilesOwnLoopStayExact() {
        for (const int frames : {1, 100, 1023, 30011})
            for (const auto& [format, settings] : {std::pair(flac24, asOgg), std::pair(oggVorbis, asFlac)}) {
                const Scratch scratch;
                const std::string name = format == flac24 ? "a.flac" : "a.ogg";
                encode(scratch.path(name), format, {sine(440, frames, 44100)}, 44100);
                if (frames > 1) addTags(scratch.path(name), {{"LOOPSTART", "17"}, {"LOOPLENGTH", "61"}});
                writeBanks(scratch, {settings}, name);
                exported(scratch);
                const AudioInfo info = decodeAudio(scratch.path(soundOfBank(scratch))).info;
                QVERIFY(info.format.starts_with(format == flac24 ? "Ogg Vorbis" : "FLAC"));
                QCOMPARE(info.frames, frames);
                QCOMPARE(info.loop.has_value(), frames > 1);
                if (info.loop) QVERIFY(*info.loop == (FrameRange{17, 78}));
            }
    }

    void anOggLoopStaysInPhaseWithItsSource() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {sine(1000, 20000)});
        writeBanks(scratch, {asOgg}, "a.wav", "\"loop_start_frame\": 4800, \"loop_end_frame\": 9600, ");
        exported(scratch);
        const Samples source = rendered(scratch, "p.json");
        const Samples shipped = rendered(scratch, "out/catalog.json");
        QCOMPARE(shipped.size(), 144000U);
        // One frame out would differ by 0.354 * 2 * pi / 48, which is 0.046.
        for (std::size_t frame = 4800; frame < shipped.size(); ++frame)
            QVERIFY(std::abs(shipped[frame] - source[frame]) < 0.015);
    }

    void theBytesAreTheSameAndOnlyWhatChangedIsWritten() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {noise(48000)});
        writeBanks(scratch, {asOgg, asFlac, ""}, "a.wav");
        QCOMPARE(exported(scratch).mediaFiles, 3);
        exported(scratch, "other");
        for (const QString& file : listing(scratch, "out"))
            if (file.contains('.'))
                QVERIFY2(scratch.read("out/" + file.toStdString()) == scratch.read("other/" + file.toStdString()),
                         qPrintable(file));
        const auto flacTime = [&] { return std::filesystem::last_write_time(scratch.path("out/media/a.flac")); };
        const auto timeBefore = flacTime();
        const std::size_t bytesBefore = scratch.read("out/media/a.ogg").size();
        QCOMPARE(exported(scratch).writtenFiles, 0);

        writeBanks(scratch, {asOgg + "\"ogg_quality\": 0, ", asFlac, ""}, "a.wav");
        exported(scratch);
        QCOMPARE(soundOfBank(scratch), "out/media/a.q0.ogg");
        QVERIFY(scratch.read(soundOfBank(scratch)).size() < bytesBefore);
        QVERIFY(flacTime() == timeBefore);

        scratch.write("out/media/a.flac", "damaged");
        exported(scratch);
        QVERIFY(scratch.read("out/media/a.flac") == scratch.read("other/media/a.flac"));

        scratch.writeWav("a.wav", {noise(48000, 2)});
        exported(scratch);
        QVERIFY(scratch.read("out/media/a.flac") != scratch.read("other/media/a.flac"));

        writeBanks(scratch, {""}, "a.wav");
        exported(scratch);
        QCOMPARE(listing(scratch, "out/media"), (QStringList{"a.edited.flac", "a.wav"}));
    }

    void twoQualitiesOfOneFileAreTwoFiles() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {noise(48000)});
        writeBanks(scratch, {asOgg + "\"ogg_quality\": 0, ", asOgg, asOgg}, "a.wav");
        QCOMPARE(exported(scratch).mediaFiles, 2);
        QVERIFY(scratch.read(soundOfBank(scratch, 0)).size() < scratch.read(soundOfBank(scratch, 1)).size());
    }

    void aFileInTheFormatAlreadyIsCopied() {
        const Scratch scratch;
        encode(scratch.path("a.ogg"), oggVorbis, {sine(440, 4800)});
        writeBanks(scratch, {asOgg}, "a.ogg");
        exported(scratch);
        QVERIFY(scratch.read(soundOfBank(scratch)) == scratch.read("a.ogg"));
    }

    void aRateThatTheFormatCannotHoldIsCopied() {
        for (const auto& [rateHz, settings] : {std::pair(96001, asFlac), std::pair(384000, asOgg)}) {
            const Scratch scratch;
            scratch.writeWav("a.wav", {noise(100)}, rateHz);
            writeBanks(scratch, {settings}, "a.wav");
            exported(scratch);
            QCOMPARE(soundOfBank(scratch), "out/media/a.wav");
        }
    }

    void aSourceThatIsReplacedInMidExportIsEncodedAgain() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {flat(0.25F, 100)});
        scratch.writeWav("b.wav", {flat(0.5F, 100)});
        writeBanks(scratch, {asFlac}, "a.wav");
        // The second report is of the encoder's first look at the file.
        int reports = 0;
        const auto replace = [&](qint64, qint64) {
            if (++reports == 2) std::filesystem::rename(scratch.path("b.wav"), scratch.path("a.wav"));
            return true;
        };
        QVERIFY(exportFrom(scratch, "p.json", "out", replace).done);
        QCOMPARE(decodeAudio(scratch.path("out/media/a.flac")).left[0], 0.5);
        scratch.writeWav("a.wav", {flat(0.25F, 100)});
        exported(scratch);
        QCOMPARE(decodeAudio(scratch.path("out/media/a.flac")).left[0], 0.25);
    }

    void clippingIsToldAtEveryExport() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {flat(1.5F, 100)});
        writeBanks(scratch, {asFlac}, "a.wav");
        for (int time = 0; time < 2; ++time) VERIFY_CONTAINS(problemsOf(exported(scratch)), "full scale");
        QVERIFY(decodeAudio(scratch.path("out/media/a.flac")).left[50] > 0.999F);
    }

    void theReportGivesEachBanksSizes() {
        const Scratch scratch;
        scratch.writeWav("a.wav", {sine(440, 48000), sine(440, 48000)});
        writeBanks(scratch, {"", asOgg}, "a.wav");
        const QJsonArray banks =
            QJsonDocument::fromJson(
                runCli(scratch, {"export", "p.json", "--out", "out", "--json"}).out.toUtf8())["banks"]
                .toArray();
        QCOMPARE(banks.size(), 2);
        for (int bank = 0; bank < 2; ++bank) {
            QCOMPARE(banks[bank]["disk_bytes"].toInteger(), std::ssize(scratch.read(soundOfBank(scratch, bank))));
            QVERIFY(std::abs(banks[bank]["memory_bytes"].toInt() - 48000 * 2 * 4) < 4000);
        }
        const QStringList lines = runCli(scratch, {"export", "p.json", "--out", "out"}).out.split('\n');
        VERIFY_CONTAINS(lines.value(1), "On disk");
        VERIFY_CONTAINS(lines.value(3).simplified(), "bank1 Ogg Vorbis 1 1 0");
        QCOMPARE(Program(scratch, "/usr/bin/jsonschema", {"-i", "out/catalog.json", "out/catalog.schema.json"})
                     .finish()
                     .status,
                 0);
    }
};

void ExportEncodingTest::writeBanks(const Scratch& scratch, const std::vector<std::string>& settings,
                                    const std::string& file, const std::string& clipKeys) {
    QStringList banks;
    for (const std::string& keys : settings)
        banks += QString(R"({%2"name": "bank%1", "cues": {"cue%1": {"loop": true, "clips": [{%3"file": "%4"}]}}})")
                     .arg(QString::number(banks.size()), keys.c_str(), clipKeys.c_str(), file.c_str());
    scratch.write("p.json", R"({"cuestack": 1, "banks": [)" + banks.join(", ").toStdString() + "]}");
}

CUESTACK_SUITE(ExportEncodingTest)
#include "export_encoding_test.moc"
