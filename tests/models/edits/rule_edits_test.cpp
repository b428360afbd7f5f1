#include "engine/base/limits.h"
#include "engine/catalog/checks/validation.h"
#include "models/audition/selection_render.h"
#include "models/curves/selected_curves.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/cue_edits.h"
#include "models/edits/list_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/uses.h"
#include "models/merge/catalog_merge.h"
#include "models/problems/problem_fixes.h"
#include "models/scenarios/replay/lane_words.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QSignalSpy>
#include <QTest>

using namespace cuestack;
using namespace cuestack::test;

#ifndef Q_MOC_RUN
namespace {

const std::string layeredGame = R"("parameters": {"zoom": {"default": 1}},
    "buses": {"sfx": {"curves": [{"parameter": "zoom", "target": "pan", "points": [[0, 0]]}]}},
    "banks": [{"name": "main", "cues": {
        "shot": {"pan": -1, "clips": ["a.wav"], "layers": ["Tail"]},
        "tail": {"pan": -1, "loop": true, "delay_ms": 1, "clips": ["a.wav"],
                 "curves": [{"parameter": "ZOOM", "target": "gain_db", "points": [[1, -20], [0, 0]]}]}}}])";

} // namespace
#endif

class RuleEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aLayerFollowsARenameAndGoesWithItsCue() {
        SmallProject project(layeredGame);
        QVERIFY(rename(project.document, project.id("tail"), "echo"));
        QCOMPARE(project.cue("shot").layers, std::vector<std::string>{"echo"});
        const CueId echo = project.id("echo");
        QCOMPARE(usesOfCues(project.catalog(), project.document.names(), {echo}),
                 QStringList{"echo: a layer of the cue shot"});
        project.edit([&](Catalog& draft, const NameIndex& names) { removeCues(draft, names, {echo}); });
        QVERIFY(project.cue("shot").layers.empty());
    }

    void noEditMakesACycleThroughANameOrABank() {
        SmallProject project(R"("banks": [{"name": "mod", "cues": {"axe": {"clips": ["a.wav"]}}},
            {"name": "base", "cues": {"axe": {"layers": ["axe"]}, "saw": {"layers": ["drill"]},
                                      "knot": {"layers": ["knot"]}}}])");
        QSignalSpy refusals(&project.document, &Document::refused);
        QVERIFY(!editField(project.document, {BankId(0)}, fieldOf<Bank>("open"), {false}));
        QVERIFY(!rename(project.document, project.id("saw"), "drill"));
        QCOMPARE(refusals.at(0).at(0), "axe would be a layer of itself.");
        QCOMPARE(refusals.at(1).at(0), "drill would be a layer of itself.");
        QVERIFY(project.document.names().named("drill").empty());
        QVERIFY(rename(project.document, project.id("knot"), "bow"));
    }

    void aLayerCannotTakeACueAboveItPastTheLimit() {
        SmallProject project(layeredGame);
        const auto add = [&](const char* cue, const char* layer) {
            return project.document.edit("Add", [&](Catalog& draft) {
                insertElement(draft, project.id(cue), &Cue::layers, std::string(layer));
            });
        };
        project.edit([](Catalog& draft, const NameIndex& names) { addCue(draft, names, BankId(0), "ring"); });
        for (std::size_t count = 1; count < limits::layersPerPlay; ++count) QVERIFY(add("tail", "ring"));
        QVERIFY(!add("tail", "ring"));
    }

    void curvesFollowTheirParameterAndGoWithIt() {
        SmallProject project(layeredGame);
        const BusId sfx = *project.catalog().find<Bus>("sfx");
        QVERIFY(rename(project.document, ParameterId(0), "height"));
        QCOMPARE(project.cue("tail").curves.at(0).parameter, "height");
        QCOMPARE(project.catalog().buses[sfx].curves.at(0).parameter, "height");
        project.edit([](Catalog& draft, const NameIndex&) { removeRecord(draft, ParameterId(0)); });
        QVERIFY(project.cue("tail").curves.empty() && project.catalog().buses[sfx].curves.empty());
    }

    void aCopiedCurveReplacesItsTwinAndLeavesOthers() {
        SmallProject project(layeredGame);
        const CueId shot = project.id("shot");
        project.edit([&](Catalog& draft, const NameIndex&) {
            for (const CurveTarget target : {CurveTarget::Pan, CurveTarget::GainDb})
                addCurve(draft, {shot}, ParameterId(0), target);
        });
        const SettingsRef tail{project.id("tail")};
        project.edit([&](Catalog& draft, const NameIndex&) {
            SelectedCurves(ancestryOf(project.document), tail, {tail, {shot}})
                .change(draft, {tail, 0}, [](Catalog&, const CurveRef&) {});
        });
        QCOMPARE(project.cue("shot").curves.size(), 2U);
        QCOMPARE(project.cue("shot").curves[1].points, (std::vector<Point>{{0, 0}, {1, -20}}));
    }

    void aMergeKeepsBothSidesCurvesLayersAndRenames() {
        const SmallProject project(layeredGame);
        const CueId shot = project.id("shot");
        const CueId tail = project.id("tail");
        Catalog mine = project.catalog();
        movePoint(mine, {{tail}, 0}, 1, {1, -9});
        addFalloff(mine, {shot});
        Catalog theirs = project.catalog();
        renameRecord(theirs, ParameterId(0), "height");
        addCurve(theirs, {tail}, addRecord(theirs, Parameter{.name = "speed"}), CurveTarget::PitchSt);
        theirs.cues.update(shot, [](Cue& cue) { cue.layers.clear(); });
        const auto [merged, conflicts] = mergeCatalogs(project.catalog(), mine, theirs);
        QVERIFY(conflicts.empty());
        QCOMPARE(merged.parameters.size(), 2U);
        QCOMPARE(merged.cues[tail].curves.size(), 2U);
        QCOMPARE(merged.cues[tail].curves[0], (Curve{"height", CurveTarget::GainDb, {{0, 0}, {1, -9}}}));
        QVERIFY(merged.cues[shot].layers.empty() && merged.cues[shot].falloff.size() == 2);
    }

    void aSlipInALayerOrAParameterHasAFix() {
        SmallProject project(
            QString::fromStdString(layeredGame).replace("Tail", "tial").replace("ZOOM", "zom").toStdString());
        const auto problems = [&] { return validate(project.catalog(), project.document.names(), "p.json"); };
        const Problems found = problems();
        QCOMPARE(found.size(), 2U);
        QVERIFY(fixProblems(project.document, {&found[0], &found[1]}, Fix::UseSuggestion));
        QVERIFY(problems().empty() && project.cue("shot").layers.size() == 1 && project.cue("tail").curves.size() == 1);
    }

    void aRenderedCueHasItsLayersOnceThroughAtTheParametersDefaults() {
        const SmallProject project(layeredGame);
        project.folder.writeWav("a.wav", {flat(0.5F, 48)});
        QVERIFY(renderWavs(project.catalog(), project.folder.path(),
                           {{{project.id("shot")}, project.folder.path("out.wav")}}));
        const Samples left = decodeAudio(project.folder.path("out.wav")).left;
        QCOMPARE(left.size(), 96U);
        QVERIFY(left[47] == 0.5F && std::abs(left[48] - 0.05) < 1e-6);
    }

    void aChoiceIsTypedByItsKeyOrItsLabel() {
        const FieldInfo& field = fieldOf<Stack>("when_full");
        for (const char* typed : {"STEAL_OLDEST", " steal  oldest "})
            QVERIFY(parseEntry(field, typed).value == Value("steal_oldest"));
        QVERIFY_THROWS_EXCEPTION(EditRefused, parseEntry(field, "steal"));
    }

    void onlyAttacksThump() {
        const auto thumps = [](const Cue& cue, Decision start) {
            Catalog catalog;
            start.cueId = catalog.cues.add(cue);
            start.file = "a.wav";
            LaneHistory history;
            for (start.play = 1; start.play <= 3; ++start.play) history.add(std::array{start}, catalog);
            return history.thump().has_value();
        };
        QVERIFY(thumps({.name = "sword"}, {}));
        QVERIFY(thumps({.name = "axe", .intervalMs = 900}, {.emitter = "woodcutter"}));
        QVERIFY(!thumps({.name = "drain"}, {.emitter = "map"}));
        QVERIFY(!thumps({.name = "wind", .loop = true}, {}));
        QVERIFY(!thumps({.name = "flute_f"}, {.origin = {.instrument = "flute"}}));
    }

    void lanesReuseSlotsAndTellEachPlaysStory() {
        const auto decision = [](Frames frame, Event event, std::uint64_t play, Reason reason = Reason::None) {
            return Decision{frame, event, reason, play, "a", "s", event == Event::Start ? "audio/a.wav" : ""};
        };
        LaneHistory history;
        history.add(std::vector{decision(0, Event::Start, 1), decision(100, Event::Start, 2),
                                decision(100, Event::Wait, 3, Reason::Turn),
                                decision(4800, Event::Steal, 1, Reason::CutIn), decision(4800, Event::Start, 3),
                                decision(9600, Event::Virtual, 2, Reason::NoVoice)});
        const auto& marks = history.lanes().at("s").marks;
        QCOMPARE(marks.size(), 5U);
        QVERIFY(marks[3].slot == 0 && marks[4].slot == 1 && marks[4].kind == LaneHistory::Mark::Kind::Virtual &&
                !history.thump());
        QCOMPARE(sentenceOn(marks[0]),
                 "a started a.wav at 0.000 s and was stolen at 0.100 s. A more important play or score cut in.");
        history.add(std::vector{decision(9601 + LaneHistory::keptFrames, Event::End, 3)});
        QCOMPARE(marks.size(), 2U);
    }
};

CUESTACK_SUITE(RuleEditsTest)
#include "rule_edits_test.moc"
