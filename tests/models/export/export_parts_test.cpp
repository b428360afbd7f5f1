#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QFileInfo>

using namespace cuestack;
using namespace cuestack::test;

class ExportPartsTest : public QObject {
    Q_OBJECT

    static void writeProject(const Scratch& scratch, const std::string& cues, const std::string& more) {
        scratch.writeWav("game/one.wav", {flat(0.1F, 4800)});
        scratch.writeWav("game/two.wav", {ramp(2400)});
        scratch.writeWav("secret_library/three.wav", {sine(440, 4800)});
        std::string text = projectWith(cues, more);
        std::ranges::replace(text, '\'', '"');
        scratch.write("game/p.json", text);
    }

    /// Each override in it is of a default, which an export drops anywhere else.
    static void writeGun(const Scratch& scratch) {
        writeProject(scratch, R"(
            'boom': {'folder': 'guns/big', 'delay_ms': 30, 'fade_in_ms': 20, 'tail': {'clips': ['one.wav']},
                     'curves': [{'parameter': 'p', 'target': 'gain_db', 'points': [[0, -9]]}], 'clips': ['two.wav']},
            'gun': {'folder': 'guns', 'mode': 'together', 'pitch_random_st': 1,
                    'tail': {'$import': {'source': '../secret_library/x.xml'}, 'clips': ['../secret_library/three.wav']},
                    'parts': [
                        // secret remark
                        {'note': '/home/secret/take.wav', 'clips': ['one.wav']},
                        {'cue': 'boom', 'delay_ms': 0, 'curves': [], 'tail': null, 'loop': false,
                         'fade_in_ms': 0 // secret, and all that keeps it set
                        }]})",
                     R"('parameters': {'p': {}}, 'falloffs': {'near': [[0, 1], [10, 0]]},
            'folders': {
                // secret plan
                'guns': {'gain_db': -6, 'loop': true, 'falloff': 'near', '$import': {'source': 'secret'},
                         'actions': [{'do': 'set_parameter', 'parameter': 'p', 'value': 1 /* secret */}]},
                'guns/big': {'gain_db': -3, 'pan': 0.5}})");
    }

private slots:
    void itHoldsTheFilesOfPartsAndTailsWithInheritanceResolved() {
        const Scratch scratch;
        writeGun(scratch);
        Catalog project = catalogIn(scratch, "game/p.json");
        project.banks.update({}, [](Bank& bank) { bank.encoding = BankEncoding::Ogg; });
        const ExportResult result = exportProject(project, scratch.path("game/p.json"), scratch.path("out"));
        QVERIFY2(result.done, qPrintable(problemsOf(result)));
        QCOMPARE(listing(scratch, "out/media"), QStringList({"external", "external/three.ogg", "one.ogg", "two.ogg"}));
        QCOMPARE(result.banks.at(0).sounds, 3);
        QCOMPARE(result.banks.at(0).memory.bytes, sizeof(float) * (4800 + 2400 + 4800));

        const Catalog catalog = catalogIn(scratch, "out/catalog.json");
        QCOMPARE(catalog.folders.size(), 0U);
        const Cue& boom = catalog.cues[*catalog.find<Cue>("boom")];
        QVERIFY(boom.gainDb == -9 && boom.pan == 0.5 && boom.loop && boom.falloffName == "near" && !boom.folder);
        const Cue& gun = catalog.cues[*catalog.find<Cue>("gun")];
        QCOMPARE(gun.parts.at(0).clips.at(0).file, "media/one.ogg");
        QCOMPARE(gun.tail.at(0).clips.at(0).file, "media/external/three.ogg");
    }

    void nothingPrivateLeavesAPartAnActionOrAFolder() {
        const Scratch scratch;
        writeGun(scratch);
        const ExportResult result = exportFrom(scratch, "game/p.json", "out");
        QVERIFY2(result.done, qPrintable(problemsOf(result)));
        QVERIFY(scratch.read("out/catalog.json").find("set_parameter") != std::string::npos);
        QVERIFY(scratch.read("out/catalog.json").find("$import") == std::string::npos);
        for (const QString& file : listing(scratch, "out")) {
            if (QFileInfo(scratch.qtPath("out/") + '/' + file).isDir()) continue;
            QVERIFY2(scratch.read("out/" + file.toStdString()).find("secret") == std::string::npos, qPrintable(file));
        }
    }

    void aPartKeepsTheDefaultsThatOverrideTheCueItNames() {
        const Scratch scratch;
        writeGun(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        const Catalog catalog = catalogIn(scratch, "out/catalog.json");
        const SoundNode gun = SoundResolver(catalog, NameIndex(catalog)).treeOf(*catalog.find<Cue>("gun"));
        const Cue& boom = gun.parts.at(1).settings;
        QVERIFY(boom.delayMs == 0 && boom.fadeInMs == 0 && boom.curves.empty() && !boom.loop);
        QVERIFY(gun.parts.at(1).tail.empty());
    }

    void itPlaysTheSameSamplesAsTheProject() {
        const Scratch scratch;
        writeGun(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        scratch.write("s.json", R"({"duration_ms": 600, "steps": [
            {"do": "play", "cue": "gun", "distance": 5, "as": "it"}, {"do": "play", "cue": "boom", "at_ms": 20},
            {"do": "stop", "play": "it", "at_ms": 250}]})");
        for (const auto& [project, wav] : {std::pair("game/p.json", "a.wav"), std::pair("out/catalog.json", "b.wav")}) {
            const Outcome outcome =
                runCli(scratch, {"render", project, "--scenario", "s.json", "--out", wav, "--seed", "4"});
            QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        }
        QVERIFY(scratch.read("a.wav") == scratch.read("b.wav"));
        // Before the second play, the gun's first part is 0.1 at -6 dB, half way down its falloff and in the centre.
        const Samples left = decodeAudio(scratch.path("b.wav")).left;
        QVERIFY(std::abs(left.at(1) - 0.1 * 0.501 * 0.5 * std::sqrt(0.5)) < 1e-3);
    }

    void anotherGamesFormatNamesWhatItCannotHold() {
        const Scratch scratch;
        writeProject(scratch,
                     "'gun': {'mode': 'together', 'parts': [{'clips': ['one.wav']}]}, "
                     "'hum': {'folder': 'f', 'loop': false, 'tail': {'clips': ['one.wav']}, 'clips': ['two.wav']}",
                     "'folders': {'f': {'gain_db': -6.0206, 'loop': true, 'delay_ms': 5}}, "
                     "'triggers': [{'message': 'bang', 'cue': 'gun'}, {'message': 'hum', 'cue': 'hum'}]");
        for (const ExportFormat format : {ExportFormat::NetHack, ExportFormat::SoundGroups}) {
            const ExportResult result =
                exportProject(catalogIn(scratch, "game/p.json"), scratch.path("game/p.json"),
                              scratch.path(format == ExportFormat::NetHack ? "a" : "b"), {}, format);
            const QString said = problemsOf(result);
            QVERIFY2(result.done, qPrintable(said));
            QCOMPARE(result.cues, 1);
            VERIFY_CONTAINS(said, "a cue with parts, so it is left out (Render to WAV makes one file of it): \"gun\"");
            VERIFY_CONTAINS(said, "a cue's tail: \"hum\"");
            VERIFY_CONTAINS(said, "a cue's delay_ms: \"hum\"");
            QVERIFY2(!said.contains("loop") && !said.contains("folder"), qPrintable(said));
        }
        VERIFY_CONTAINS(QString::fromStdString(scratch.read("a/sounds.nethackrc")), "\"two.wav\" 50");
        VERIFY_CONTAINS(QString::fromStdString(scratch.read("b/audio/hum.xml")), "<Gain>0.5");
    }
};

CUESTACK_SUITE(ExportPartsTest)
#include "export_parts_test.moc"
