#include "engine/base/text.h"
#include "models/export/media_places.h"
#include "tests/app/cli/program.h"
#include "tests/models/export/exporting.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class ExportContentTest : public QObject {
    Q_OBJECT

    /// Two banks, a sound outside the project, and a stack that names a cue and a file.
    static void writeGame(const Scratch& scratch);

    static int schemaStatus(const Scratch& scratch, const QString& catalog) {
        return Program(scratch, "/usr/bin/jsonschema", {"-i", catalog, "out/catalog.schema.json"}).finish().status;
    }

private slots:
    void aSoundWhoseNameIsStoredInAnotherFormPlaysAndExports() {
        const Scratch scratch;
        scratch.writeWav("game/Tu\u0308ren/Tu\u0308r.wav", {flat(0.5F, 480)});
        scratch.write("game/p.json", projectWith("\"Tu\u0308r\": {\"clips\": [\"T\u00fcren/T\u00fcr.wav\"]}"));
        QCOMPARE(runCli(scratch, {"check", "game/p.json"}).status, 0);
        const ExportResult result = exportFrom(scratch, "game/p.json", "out");
        QVERIFY2(result.done, qPrintable(problemsOf(result)));
        QCOMPARE(scratch.read("out/media/T\u00fcren/T\u00fcr.wav"), scratch.read("game/Tu\u0308ren/Tu\u0308r.wav"));
        for (const char* project : {"game/p.json", "out/catalog.json"}) {
            QCOMPARE(runCli(scratch, {"render", project, "--cue", "t\u00fcr", "--out", "out.wav"}).status, 0);
            QVERIFY(scratch.read("out.wav").size() > 8 * 480);
        }
    }

    void anExportSoundsTheSameAloneMovedAndExportedAgain() {
        const Scratch scratch;
        writeGame(scratch);
        QCOMPARE(runCli(scratch, {"render", "game/p.json", "--out", "source.wav", "--seed", "4"}).status, 0);
        QVERIFY(scratch.read("source.wav").size() > 8 * (1990 + 700 + 300 + 700));
        const ExportResult result = exportFrom(scratch, "game/p.json", "out");
        QVERIFY2(result.done, qPrintable(problemsOf(result)));
        QCOMPARE(result.cues, 3);
        QCOMPARE(result.mediaFiles, 3);
        QCOMPARE(scratch.read("out/media/Größe/足音 01.wav"), scratch.read("game/Größe/足音 01.wav"));

        for (const char* source : {"game", "shared"}) std::filesystem::remove_all(scratch.path(source));
        std::filesystem::rename(scratch.path("out"), scratch.path("moved"));
        QVERIFY(exportFrom(scratch, "moved/catalog.json", "again").done);
        QVERIFY(exportFrom(scratch, "moved/stacks.json", "from stacks").done);
        for (const char* project :
             {"moved/catalog.json", "moved/stacks.json", "again/catalog.json", "from stacks/stacks.json"}) {
            QCOMPARE(runCli(scratch, {"render", project, "--out", "out.wav", "--seed", "4"}).status, 0);
            QVERIFY2(scratch.read("out.wav") == scratch.read("source.wav"), project);
        }
    }

    void aTrackThatNamedAFileBecomesACueInALastBank() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        const Catalog catalog = catalogIn(scratch, "out/catalog.json");
        const Cue& cue = catalog.cues[catalog.cues.ids().back()];
        QCOMPARE(cue.name, "music/calm #1.wav");
        QCOMPARE(cue.clips.at(0).file, "media/music/calm #1.wav");
        QCOMPARE(cue.bank, catalog.inOrder<Bank>().at(2));
        QVERIFY(!catalog.banks[*catalog.find<Bank>("late")].open);
        QCOMPARE(catalog.unknown.back().text, "kept");
    }

    void whatAnExportCouldNotExpressIsRefused() {
        const Scratch scratch;
        scratch.write("p.json", projectWith("", R"("stacks": {"cuestack": {}})"));
        VERIFY_CONTAINS(problemsOf(exportFrom(scratch, "p.json", "out")), "stacks.json");

        scratch.writeWav("a.wav", {ramp(10)});
        scratch.writeWav("A.wav", {ramp(20)});
        scratch.write("s.json", R"({"s": {"tracks": [{"target": "a.wav"}, {"target": "A.wav"}]}})");
        QVERIFY(hasErrors(exportFrom(scratch, "s.json", "out").problems));
        QVERIFY(!std::filesystem::exists(scratch.path("out")));
    }

    void mediaKeepsItsOwnPathWhereThatIsSafeEverywhere() {
        const Scratch scratch;
        const std::string inside = pathToUtf8(scratch.path("game/abs.wav"));
        const std::map<std::string, std::string> expected{{"a/b.wav", "media/a/b.wav"},
                                                          {"./a/x/../b.wav", "media/a/b.wav"},
                                                          {inside, "media/abs.wav"},
                                                          {"Ä/c.wav", "media/Ä/c.wav"},
                                                          {"ä/C.wav", "media/Ä/C~2.wav"},
                                                          {"ä/d.wav", "media/Ä/d.wav"},
                                                          {"what_.wav", "media/what_.wav"},
                                                          {"what?.wav", "media/what_~2.wav"},
                                                          {"aux.wav", "media/aux_.wav"},
                                                          {"end./e.wav", "media/end_/e.wav"},
                                                          {"F", "media/F"},
                                                          {"f/g.wav", "media/f~2/g.wav"}};
        std::set<MediaUse> paths;
        for (const auto& [path, place] : expected) paths.insert({path});
        const auto places = placeMedia(paths, scratch.path("game"));
        for (const auto& [path, place] : expected) QCOMPARE(QString::fromStdString(places.at({path})), place.c_str());
    }

    void soundsFromOutsideGetPlacesOfTheirOwnThatNameNoFolder() {
        const Scratch scratch;
        const std::map<std::string, std::string> expected{{"external/a.wav", "media/external/a.wav"},
                                                          {"../../a.wav", "media/external/a~2.wav"},
                                                          {"../x/a.wav", "media/external/a~3.wav"},
                                                          {"/y/a.wav", "media/external/a~4.wav"},
                                                          {"/y/b.wav", "media/external/b.wav"}};
        std::set<MediaUse> paths;
        for (const auto& [path, place] : expected) paths.insert({path});
        for (const char* project : {"deep/game", "else/where/again"})
            for (const auto& [use, place] : placeMedia(paths, scratch.path(project)))
                QCOMPARE(place, expected.at(use.path));
    }

    void theSchemaTakesTheCatalogAndRejectsBadOnes() {
        const Scratch scratch;
        writeGame(scratch);
        QVERIFY(exportFrom(scratch, "game/p.json", "out").done);
        QCOMPARE(schemaStatus(scratch, "out/catalog.json"), 0);
        scratch.write("edge.json",
                      projectWith(R"("a": {"gain_db": -96, "stack": null})", R"("stacks": {"s": {"limit": null}})"));
        QCOMPARE(schemaStatus(scratch, "edge.json"), 0);
        for (const std::string& bad :
             {projectWith(R"("a": {"gain_db": 25})"), projectWith(R"("a": {"pan": "left"})"),
              projectWith(R"("a": {"mode": "loop"})"), projectWith(R"("a": {"falloff": [[1]]})"),
              projectWith(R"("a": {"curves": [{"parameter": "p", "target": "pan", "points": [[0, 3]]}]})"),
              projectWith(R"("a": {"clips": [{"gain_db": 1}]})"), projectWith("", R"("stacks": {"s": {"limit": 1.5}})"),
              projectWith("", R"("stacks": {"s": {"tracks": [{}]}})"), std::string(R"({"cuestack": 3})")}) {
            scratch.write("bad.json", bad);
            QVERIFY2(schemaStatus(scratch, "bad.json") == 1, bad.c_str());
        }
    }
};

// Below the class, since moc cannot read these raw strings.
void ExportContentTest::writeGame(const Scratch& scratch) {
    scratch.writeWav("game/Größe/足音 01.wav", {sine(500, 2000)});
    scratch.writeWav("game/music/calm #1.wav", {ramp(700)});
    scratch.writeWav("shared/hit.wav", {flat(0.25F, 300)}, 44100);
    scratch.write("game/banks/late.json", R"({"cues": {"late": {"clips": ["Größe/足音 01.wav"]}}})");
    scratch.write("game/p.json",
                  R"({"cuestack": 1, "note": "kept", "parameters": {"zoom": {"default": 0.5}}, "buses": {"sfx":
            {"gain_db": -2, "curves": [{"parameter": "zoom", "target": "lowpass_hz", "points": [[0, 9000], [1, 90]]}]}},
            "banks": [
            {"name": "tracks", "cues": {"step": {"gain_random_db": 3, "bus": "sfx", "mode": "join",
                "pan_weights": [1, 0.5, 0, 0, 1, 0.2], "falloff": [[0, 1]], "layers": ["late"], "clips":
                [{"file": "Größe/足音 01.wav", "start_frame": 10}, "../shared/hit.wav"]}}},
            {"name": "late", "file": "banks/late.json", "open": false}],
            "stacks": {"s": {"async": false, "limit": 9, "crossfade_ms": 5,
                "tracks": [{"target": "step"}, {"target": "music/calm #1.wav"},
                {"target": "STEP.wav"}, {"target": "music/calm #1.wav"}]}}})");
}

CUESTACK_SUITE(ExportContentTest)
#include "export_content_test.moc"
