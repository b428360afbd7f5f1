#include "models/parts/cue_making.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_edits.h"
#include "models/parts/part_listening.h"
#include "models/parts/part_roles.h"
#include "models/workspace/part_commands.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

namespace {

struct PartsProject : SmallProject {
    explicit PartsProject(const std::string& cues, const std::string& more = {}) : SmallProject(R"("banks": [])") {
        const std::string text = R"({"cuestack": 2, "banks": [{"name": "b", "cues": {)" + cues + "}}]" + more + '}';
        if (!document.open(folder.write("parts.cuestack.json", text)).empty()) throw std::runtime_error(text);
    }

    /// Calls an edit that takes the draft, the names and the cue `c`.
    template <class Edit, class... More>
    bool apply(const Edit& change, const More&... more) {
        return edit([&](Catalog& draft, const NameIndex& names) { change(draft, names, CuePart{id("c")}, more...); });
    }
    bool setMode(ClipMode mode, const std::optional<Parameter>& wanted = {}) { return apply(changeMode, mode, wanted); }
    bool add(const char* file) { return apply(addParts, std::vector{partOfFile(file)}, SIZE_MAX); }

    const Cue& c() const { return cue("c"); }
    SoundNode sound() const { return soundAt(catalog(), document.names(), {id("c")}); }
    QString titles() const {
        QStringList all;
        for (const Cue& part : c().parts) all += titleOfPart(part);
        return all.join(' ');
    }
    std::vector<double> places() const {
        std::vector<double> all;
        for (const Cue& part : c().parts) all.push_back(part.at.value());
        return all;
    }
};

constexpr const char* fourParts = R"("c": {"mode": "together", "parts": [
    {"clips": ["a.wav"]}, {"clips": ["b.wav"]}, {"clips": ["d.wav"]}, {"clips": ["e.wav"]}]})";

} // namespace

class PartEditsTest : public QObject {
    Q_OBJECT

private slots:
    void severalPartsChangeTheirModeAsEachWouldAlone() {
        const std::string members = R"("banks": [{"name": "main", "cues": {"c": {"mode": "together", "loop": true,
            "parts": [{"clips": ["kept.wav"]},
                      {"mode": "random", "parts": [{"clips": ["a.wav"], "weight": 2}, {"clips": ["b.wav"]}]},
                      // Two takes.
                      {"clips": ["d.wav", "e.wav"]}],
            "tail": {"clips": ["f.wav", "g.wav"]}}}}])";
        for (const ClipMode mode : {ClipMode::Switch, ClipMode::Blend, ClipMode::Scatter, ClipMode::Sequence}) {
            SmallProject together(members, 2);
            SmallProject inTurn(members, 2);
            std::vector<SettingsRef> refs;
            for (const std::size_t step : PartSteps{1, 2, PartPath::tail}) {
                refs.push_back({together.id("c"), PartPath().child(step)});
                QVERIFY(inTurn.edit([&](Catalog& draft, const NameIndex& names) {
                    changeMode(draft, names, {inTurn.id("c"), refs.back().path}, mode);
                }));
            }
            enterMode(together.document, refs, {std::string(choiceOf(mode).key)});
            QCOMPARE(together.cue("c").parts[2].mode, mode);
            QVERIFY(together.cue("c") == inTurn.cue("c"));
            QCOMPARE(together.catalog().parameters.size(), inTurn.catalog().parameters.size());
        }
    }

    void clipsBecomePartsAndClipsAgain() {
        PartsProject project(
            R"("c": {"mode": "join", "clips": [{"file": "a.wav", "gain_db": -3, "weight": 2}, "b.wav"]})");
        const Cue before = project.c();
        QVERIFY(project.apply(clipsToParts));
        QCOMPARE(project.c().mode, ClipMode::Sequence);
        QCOMPARE(project.c().parts.at(0).gainDb, -3);
        QVERIFY(project.c().clips.empty());
        QVERIFY(project.apply(partsToClips));
        QVERIFY(project.c() == before);
    }

    void aPartWithMoreThanAClipCanHoldStaysAPart() {
        PartsProject project(R"("c": {"mode": "together", "parts": [{"clips": ["a.wav"], "delay_ms": 40}]})");
        QVERIFY(!project.setMode(ClipMode::Join));
        QCOMPARE(project.refusal, "a cannot become a clip, since it sets Delay.");
    }

    void takesStayOnePartWhenAnotherIsAdded() {
        PartsProject project(R"("c": {"mode": "cycle", "clips": ["hit_1.wav", "hit_2.wav"]})");
        QVERIFY(project.add("ring.wav"));
        QCOMPARE(project.titles(), "hit ring");
        QCOMPARE(project.c().mode, ClipMode::Together);
        QCOMPARE(project.sound().parts[0].settings.mode, ClipMode::Cycle);
    }

    void layersBecomePartsAtTheFirstEdit() {
        PartsProject project(R"("a": {"clips": ["a.wav"]}, "c": {"layers": ["a"]})");
        QVERIFY(project.add("b.wav"));
        QCOMPARE(project.titles(), "a b");
        QVERIFY(project.c().layers.empty());
        QCOMPARE(project.c().mode, ClipMode::Together);
    }

    void aBlendLoopsAndSpreadsItsPartsUntilOneIsMoved() {
        PartsProject project(R"("c": {"clips": ["idle.wav", "high.wav"]})");
        QVERIFY(project.setMode(ClipMode::Blend, Parameter{.name = "rpm", .min = 1000, .max = 7000}));
        QVERIFY(project.sound().parts[1].settings.loop);
        QCOMPARE(project.c().parameter, "rpm");
        QVERIFY(project.add("top.wav"));
        QCOMPARE(project.places(), (std::vector<double>{1000, 4000, 7000}));
        project.edit([&](Catalog& draft, const NameIndex&) {
            updatePart(draft, {project.id("c")}, [](Cue& cue) { cue.parts[1].at = 2000; });
        });
        QVERIFY(project.add("mid.wav"));
        QCOMPARE(project.places(), (std::vector<double>{1000, 2000, 7000, 4500}));
    }

    void partsInTheOrderOfTheirParameterTradePlacesOnIt() {
        PartsProject project(fourParts);
        const Parameter rpm{.name = "rpm", .min = 0, .max = 6000};
        const auto moveFirstToEnd = [&] {
            return project.edit([&](Catalog& draft, const NameIndex&) { moveParts(draft, {project.id("c")}, {0}, 4); });
        };
        QVERIFY(project.setMode(ClipMode::Switch, rpm) && moveFirstToEnd());
        QCOMPARE(project.titles(), "b d e a");
        QVERIFY(!project.c().parts[0].whenFrom && project.c().parts[3].whenFrom == 4500);
        QVERIFY(project.setMode(ClipMode::Blend, rpm) && moveFirstToEnd());
        QCOMPARE(project.titles(), "d e a b");
        QCOMPARE(project.places(), (std::vector<double>{0, 2000, 4000, 6000}));

        // A list that is out of order can be tidied.
        project.edit([&](Catalog& draft, const NameIndex&) {
            updatePart(draft, {project.id("c")}, [](Cue& cue) { cue.parts[0].at = 5000; });
        });
        QVERIFY(moveFirstToEnd());
        QCOMPARE(project.places(), (std::vector<double>{2000, 4000, 6000, 5000}));
    }

    void titlesTellTheOrderOfABlend() {
        const auto sorted = [](const QString& titles) {
            std::vector<Cue> parts;
            for (const QString& title : titles.split(' ')) parts.push_back({.cue = title.toStdString()});
            sortFromLowToHigh(parts);
            QStringList all;
            for (const Cue& part : parts) all += titleOfPart(part);
            return all.join(' ');
        };
        QCOMPARE(sorted("heavy_v8_High heavy_v8_idle heavy_v8_mid"), "heavy_v8_idle heavy_v8_mid heavy_v8_High");
        QCOMPARE(sorted("v8_3000rpm v8_900rpm v8_idle"), "v8_idle v8_900rpm v8_3000rpm");
        QCOMPARE(sorted("wind_high gale wind_low"), "wind_high gale wind_low");
    }

    void aSwitchGivesEachLabelToThePartThatIsNamedForIt() {
        PartsProject project(R"("c": {"clips": ["step_wood.wav", "step_mud.wav", "step_grass.wav"]})",
                             R"(, "parameters": {"surface": {"labels": ["grass", "wood", "stone", "ice"]}})");
        QVERIFY(project.setMode(ClipMode::Switch, Parameter{.name = "surface"}));
        const Parameter surface = project.catalog().parameters[*project.catalog().find<Parameter>("surface")];
        QCOMPARE(casesOf(project.c().parts, surface), (std::vector<std::optional<std::size_t>>{2, 0, 1, {}}));
        QVERIFY(!project.setMode(ClipMode::Blend, surface));
        QCOMPARE(project.refusal, "A blend follows a number, and surface has labels.");
    }

    void aSwitchWithNoParameterGetsOneWithItsPartsAsLabels() {
        PartsProject project(R"("c": {"clips": ["step_wood.wav", "step_mud.wav"]})");
        QVERIFY(project.setMode(ClipMode::Switch));
        const Catalog& catalog = project.catalog();
        QCOMPARE(catalog.parameters[catalog.find<Parameter>(project.c().parameter.value()).value()].labels,
                 (std::vector<std::string>{"wood", "mud"}));
    }

    void aSwitchOnANumberSharesItsRangeOut() {
        PartsProject project(fourParts);
        QVERIFY(project.setMode(ClipMode::Switch, Parameter{.name = "speed", .max = 8}));
        const std::vector<Cue>& parts = project.c().parts;
        QVERIFY(!parts[0].whenFrom && !parts[3].whenBelow);
        QCOMPARE(parts[1].whenFrom, 2.0);
        QCOMPARE(parts[1].whenBelow, 4.0);
    }

    void aModeThatWasOnlyTriedLeavesNothing() {
        PartsProject project(fourParts);
        const Cue before = project.c();
        QVERIFY(project.setMode(ClipMode::Scatter));
        QVERIFY(project.c().intervalMs > 0 && project.c().intervalJitterMs > 0 && project.c().radius > 0);
        QVERIFY(project.setMode(ClipMode::Switch));
        QVERIFY(project.setMode(ClipMode::Together));
        QVERIFY(project.c() == before);
    }

    void aPartShufflesThoughItsHolderCycles() {
        PartsProject project(R"("c": {"mode": "cycle", "parts": [{"clips": ["a.wav", "b.wav"]}]})");
        QVERIFY(project.edit([&](Catalog& draft, const NameIndex& names) {
            changeMode(draft, names, {project.id("c"), PartPath().child(0)}, ClipMode::Shuffle);
        }));
        QCOMPARE(project.sound().parts[0].settings.mode, ClipMode::Shuffle);
    }

    void partsAreMovedCopiedAndRemoved() {
        PartsProject project(fourParts);
        const CuePart c{project.id("c")};
        PartSteps moved;
        project.edit([&](Catalog& draft, const NameIndex&) { moved = moveParts(draft, c, {0, 2}, 4); });
        QCOMPARE(project.titles(), "b e a d");
        QCOMPARE(moved, (PartSteps{2, 3}));
        project.apply(duplicateParts, PartSteps{0, 1});
        QCOMPARE(project.titles(), "b e b e a d");
        project.apply(toggleTail, std::size_t{4});
        QCOMPARE(titleOfPart(project.c().tail.at(0)), "a");
        project.edit([&](Catalog& draft, const NameIndex&) { removeParts(draft, c, {1, PartPath::tail}); });
        QCOMPARE(project.titles(), "b b e d");
        QVERIFY(project.c().tail.empty());
    }

    void ungroupedPartsKeepWhatTheGroupGaveThem() {
        PartsProject project(fourParts);
        const Cue before = project.c();
        const auto group = [&](Catalog& draft, const NameIndex&) { groupParts(draft, {project.id("c")}, {1, 2}); };
        QVERIFY(project.edit(group));
        QCOMPARE(project.titles(), "a b e");
        QVERIFY(project.apply(ungroupPart, std::size_t{1}));
        QVERIFY(project.c() == before);

        PartsProject nested(R"("c": {"mode": "together", "parts": [{"mode": "together", "gain_db": -3, "delay_ms": 10,
            "loop": true, "parts": [{"clips": ["a.wav"], "gain_db": -2, "delay_ms": 5}]}]})");
        QVERIFY(nested.apply(ungroupPart, std::size_t{0}));
        const Cue& freed = nested.c().parts.at(0);
        QCOMPARE(std::tuple(freed.gainDb, freed.delayMs, freed.loop), std::tuple(-5.0, 15.0, true));
    }

    void groupingStopsAtTheLimitOfDepth() {
        PartsProject project(fourParts);
        const auto group = [&](Catalog& draft, const NameIndex&) { groupParts(draft, {project.id("c")}, {0}); };
        for (std::size_t depth = 1; depth < limits::partDepth; ++depth) QVERIFY(project.edit(group));
        QVERIFY(!project.edit(group));
        QVERIFY(project.refusal.contains("16"));
    }

    void aPartBecomesACueAndLeavesItsRoleBehind() {
        PartsProject project(R"("a": {"clips": ["x.wav"]},
            "c": {"mode": "random", "parts": [{"clips": ["a.wav"], "gain_db": -4, "weight": 3, "delay_ms": 20}]})");
        QVERIFY(project.apply(makeCueOfPart, std::size_t{0}));
        QCOMPARE(project.c().parts.at(0).cue, "a_2");
        QCOMPARE(project.cue("a_2").weight, 1);
        const Cue heard = project.sound().parts[0].settings;
        QCOMPARE(std::tuple(heard.gainDb, heard.delayMs, heard.weight), std::tuple(-4.0, 20.0, 3.0));
    }

    void aCueThatIsUsedElsewhereIsNotMovedIn() {
        PartsProject project(R"("a": {"clips": ["a.wav"], "gain_db": -2}, "b": {"clips": ["b.wav"]},
            "user": {"parts": ["b"]})");
        QVERIFY(project.edit([&](Catalog& draft, const NameIndex& names) {
            makeCueOfCues(draft, names, {project.id("a"), project.id("b")}, "c", true);
        }));
        QCOMPARE(project.namesIn("b"), "b c user");
        QCOMPARE(project.c().parts.at(0).gainDb, -2);
        QCOMPARE(project.c().parts.at(1).cue, "b");
    }

    void aSoloGoesWithItsPartAndSilencesTheOthers() {
        PartsProject project(fourParts);
        const CueId c = project.id("c");
        PartListening listening;
        listening.set({c, PartPath().child(2)}, PartListening::Mark::Solo, true);
        const Catalog before = project.catalog();
        project.edit([&](Catalog& draft, const NameIndex&) { removeParts(draft, {c}, {0}); });
        listening.follow(before, project.catalog());
        const Catalog heard = withSilenced(project.catalog(), listening.silencedIn(project.catalog(), c));
        std::vector<double> gains;
        for (const Cue& part : heard.cues[c].parts) gains.push_back(part.gainDb);
        QCOMPARE(gains, (std::vector<double>{silenceDb, 0, silenceDb}));
    }
};

CUESTACK_SUITE(PartEditsTest)
#include "part_edits_test.moc"
