#include "engine/catalog/files/project_reader.h"
#include "models/scenarios/replay/holders.h"
#include "models/scenarios/replay/lane_words.h"
#include "models/scenarios/replay/mix_test.h"
#include "models/scenarios/replay/play_history.h"
#include "tests/app/cli/program.h"
#include "tests/models/scenarios/inquest.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ExplainPartsTest : public QObject {
    Q_OBJECT

private slots:
    void aSwitchSaysWhichCaseItTookAndByWhoseValue();
    void aBlendAndADrawAreExplainedAndASilentPartIsNoLoss();
    void aFailedChanceIsChangedOnThePartThatHasIt();
    void aPartWithoutAVoiceNamesOnlyThoseThatHoldOne();
    void aPartThatCannotPlayIsNamedWithItsSound();
    void anInheritedLimitIsRaisedWhereItIsSet();
    void aPriorityThatRivalsShareIsOverriddenEvenByTheDefault();
    void aPartsPriorityIsTracedToItsParent();
    void aSlowStopAndAnActionAreExplained();
    void everyShotOfAScatterIsFoundAgainByItsKey();
    void aCueWithPartsCountsAsOnePlayYetAPartCanBeAskedAbout();
    void lostPartsCountOnceAgainstTheirPlay();
    void theLanesShowOneBarWithItsChoiceAndACrossForALostPart();
    void aPathReachesAFolderAPartOrATail();
    void aScenarioEndsWithItsLastTailAndOneWithNoEndIsRefused();
};

namespace {

/// A project of these keys, in which `SOUND` stands for the clips of a sound of 100 ms.
struct PartsProject : Rig {
    explicit PartsProject(QString keys) {
        clip("a.wav", flat(0.1F, 4800));
        folder.write("p.json",
                     (R"({"cuestack": 2, )" + keys.replace("SOUND", R"("clips": ["a.wav"])") + '}').toStdString());
        catalog = readProject(folder.path("p.json")).catalog.value();
    }

    Inquest run(const std::string& steps) {
        Problems problems;
        return {*this,
                readScenario(std::string_view(R"({"steps": [)" + steps + "]}"), "s", catalog, problems).value().steps};
    }
    TestReport test(const std::string& steps, const std::string& expectations) {
        Problems problems;
        const std::string text = R"({"steps": [)" + steps + R"(], "expect": [)" + expectations + "]}";
        return runMixTest(parseJson(text, "s", problems).root.value(), "s", catalog, folder.path(), media, {});
    }
    /// The value of one expectation, or else its error.
    QString measure(const std::string& steps, const std::string& keys) {
        const TestReport report = test(steps, R"({"min": 0, )" + keys + '}');
        return report.lines.empty() ? QString::fromStdString(report.problems.at(0).message)
                                    : QString::number(report.lines[0].value);
    }
    QString count(const std::string& steps, const std::string& event, const std::string& keys = {}) {
        return measure(steps, R"("measure": "count", "event": ")" + event + '"' + (keys.empty() ? "" : ", " + keys));
    }
    /// In milliseconds, or else why it has no end.
    QString length(const std::string& steps) {
        Problems problems;
        const auto scenario = readScenario(std::string_view(R"({"steps": [)" + steps + "]}"), "s", catalog, problems);
        try {
            return QString::number(measureScenario(scenario.value(), catalog, folder.path(), media) / 48);
        } catch (const ScenarioError& error) {
            return error.what();
        }
    }
};

QString bankOf(const QString& list) {
    return R"("banks": [{"name": "main", "cues": {)" + list + "}}]";
}
std::string playStep(const std::string& cue, const std::string& keys = {}) {
    return R"({"do": "play", "cue": ")" + cue + '"' + (keys.empty() ? "" : ", " + keys) + '}';
}

const QString gunCues = R"("gun": {"mode": "together", "parts": [{SOUND}, "boom", {SOUND}]}, "boom": {SOUND})";
const QString partParameters =
    R"("parameters": {"surface": {"labels": ["grass", "wood", "snow"]}, "rpm": {"max": 90}}, )";

} // namespace

void ExplainPartsTest::aSwitchSaysWhichCaseItTookAndByWhoseValue() {
    PartsProject project(partParameters + bankOf(R"(
        "step": {"mode": "switch", "parameter": "surface", "parts": [{SOUND}, {"when": "wood", SOUND}]},
        "bare": {"mode": "switch", "parameter": "surface", "parts": [{"when": "wood", SOUND}]},
        "gear": {"mode": "switch", "parameter": "rpm", "parts": [{"when_from": 20, SOUND}]})"));
    QCOMPARE(project.run(playStep("step", R"("parameters": {"surface": "Wood"})")).sentence(Event::Choose),
             "step (play 1) chose part 2 at 0.000 s because surface was wood (the play's own value), and that "
             "part is for it.");
    QCOMPARE(project.run(playStep("step")).sentence(Event::Choose),
             "step (play 1) chose part 1 at 0.000 s because surface was grass (the global value), which no part "
             "is for, and that part is the default.");
    QCOMPARE(project.run(playStep("bare")).sentence(Event::Missing),
             "bare (play 1) was missing at 0.000 s because surface was grass (the global value), which no part "
             "is for, and the switch has no default.");
    VERIFY_CONTAINS(project.run(playStep("gear", R"("parameters": {"rpm": 25.5})")).sentence(Event::Choose),
                    "rpm was 25.5 (the play's own value), which is in that part's range.");
}

void ExplainPartsTest::aBlendAndADrawAreExplainedAndASilentPartIsNoLoss() {
    PartsProject project(partParameters + bankOf(R"(
        "car": {"mode": "blend", "parameter": "rpm", "parts": [{SOUND}, {SOUND}, {SOUND}]},
        "die": {"mode": "random", "parts": [{"weight": 0, SOUND}, {"weight": 3, SOUND}]})"));
    const Inquest car = project.run(playStep("car", R"("parameters": {"rpm": 60})"));
    VERIFY_CONTAINS(car.sentence(Event::Choose), "blended parts 2 and 3 at 0.000 s because rpm was 60");
    QVERIFY(std::ranges::none_of(car.log.decisions(), isSetback));
    VERIFY_CONTAINS(project.run(playStep("die")).sentence(Event::Choose),
                    "chose part 2 at 0.000 s because that part was drawn at random, with a weight of 3 in 3.");
}

void ExplainPartsTest::aFailedChanceIsChangedOnThePartThatHasIt() {
    PartsProject project(bankOf(R"("boom": {SOUND},
        "gun": {"mode": "together", "parts": [{SOUND}, {"cue": "boom", "chance_percent": 0}]})"));
    const Inquest inquest = project.run(playStep("gun"));
    QCOMPARE(inquest.sentence(Event::Drop),
             "boom (part 2 of gun, in play 1) was dropped at 0.000 s because its chance of 0% did not come up. "
             "Its Chance comes from part 2 of the cue gun.");
    QVERIFY(inquest.changes(Event::Drop).at(0).startsWith("Raise Chance of part 2 of the cue gun from 0% to "));
    QCOMPARE(project.count(playStep("gun"), "drop"), "0");
    QCOMPARE(project.count(playStep("gun"), "drop", R"("reason": "chance")"), "1");
}

void ExplainPartsTest::aPartWithoutAVoiceNamesOnlyThoseThatHoldOne() {
    PartsProject project(R"("voices": {"physical": 2}, )" + bankOf(gunCues));
    const Inquest inquest = project.run(playStep("gun"));
    QVERIFY2(inquest.sentence(Event::Drop)
                 .startsWith("gun's part 3 (in play 1) was dropped at 0.000 s because every voice was busy"),
             qPrintable(inquest.sentence(Event::Drop)));
    QCOMPARE(holdersOf(inquest.last(Event::Drop), inquest.log).size(), 2U);
    QCOMPARE(inquest.changes(Event::Drop).at(0), "Raise Sounding under Voices from 2 to 3");
}

void ExplainPartsTest::aPartThatCannotPlayIsNamedWithItsSound() {
    PartsProject project(
        bankOf(gunCues + R"(, "lame": {"mode": "together", "parts": [{SOUND}, {"clips": ["b.wav"]}]})"));
    QCOMPARE(
        project.run(playStep("lame")).sentence(Event::Missing),
        "lame's part 2 (in play 1) was missing at 0.000 s because its file, b.wav, is missing or cannot be decoded.");
    project.catalog.cues.remove(NameIndex(project.catalog).named("boom").at(0));
    const QString unknown = project.run(playStep("gun")).sentence(Event::Missing);
    VERIFY_CONTAINS(unknown,
                    "boom (part 2 of gun, in play 1) was missing at 0.000 s because no open bank has this cue");
    QCOMPARE(project.count(playStep("gun"), "missing", R"("cue": "gun")"), "1");
}

void ExplainPartsTest::anInheritedLimitIsRaisedWhereItIsSet() {
    PartsProject project(R"("folders": {"x": {"limit": 1}, "x/y": {"gain_db": -1}}, )" +
                         bankOf(R"("a": {"folder": "x/y", SOUND})"));
    const Inquest inquest = project.run(playStep("a", R"("count": 2)"));
    QVERIFY(inquest.sentence(Event::Drop).endsWith(" Its Limit comes from the folder x."));
    QCOMPARE(inquest.changes(Event::Drop), QStringList{"Raise Limit of the folder x from 1 to 2"});
    inquest.advice(Event::Drop).remedies.at(0).applyTo(project.catalog);
    QCOMPARE(project.catalog.folders[*project.catalog.find<Folder>("x")].limit, 2);
    QVERIFY(project.catalog.cues == inquest.replay.catalog.cues);
}

void ExplainPartsTest::aPriorityThatRivalsShareIsOverriddenEvenByTheDefault() {
    PartsProject project(R"("stacks": {"s": {"limit": 1, "when_full": "steal_lowest"}},
        "folders": {"x": {"priority": 101, "stack": "s"}}, )" +
                         bankOf(R"("a": {"folder": "x", SOUND}, "b": {"folder": "x", SOUND})"));
    const Inquest inquest = project.run(playStep("a") + ',' + playStep("b", R"("at_ms": 10)"));
    QVERIFY(inquest.sentence(Event::Drop).endsWith(" Its Stack comes from the folder x."));
    QCOMPARE(inquest.changes(Event::Drop), (QStringList{"Raise Limit of the stack s from 1 to 2",
                                                        "Make the cue b more important, from Priority 101 to 100"}));
}

void ExplainPartsTest::aPartsPriorityIsTracedToItsParent() {
    PartsProject project(R"("voices": {"physical": 1}, )" + bankOf(R"("a": {SOUND},
        "b": {"mode": "together", "parts": [{"priority": 110, "mode": "together", "parts": [{SOUND}]}]})"));
    const Inquest inquest = project.run(playStep("a") + ',' + playStep("b", R"("at_ms": 10)"));
    const auto lost = std::ranges::find(inquest.log.decisions(), Reason::NoVoice, &Decision::reason);
    LoggedSounds sounds(project.catalog);
    QCOMPARE(Setting::behind(*lost, "priority", project.catalog, sounds)->pathIn(project.catalog),
             "cues.b.parts.1.priority");
}

void ExplainPartsTest::aSlowStopAndAnActionAreExplained() {
    PartsProject project(R"("folders": {"x": {"stop_at": "loop_end"}}, )" + bankOf(R"(
        "hum": {"loop": true, "folder": "x", SOUND}, "ping": {SOUND},
        "off": {"actions": [{"do": "stop", "cue": "hum"}], SOUND},
        "on": {"actions": [{"do": "play", "cue": "ping", "at_ms": 500}], SOUND})"));
    const Inquest stop = project.run(playStep("hum") + ',' + playStep("off", R"("at_ms": 50)"));
    QCOMPARE(stop.sentence(Event::Action),
             "off (play 2) sent its action 1, \"stop hum\", at 0.050 s. On that frame a stop reached hum (play 1).");
    QCOMPARE(stop.sentence(Event::Stopping), "hum (play 1) began to stop at 0.050 s. It was stopped, and finishes the "
                                             "pass that it is in. Its Stop at comes from the folder x.");
    const Inquest start = project.run(playStep("on"));
    QVERIFY(start.sentence(Event::Action).endsWith("at 0.500 s. That asked for ping."));
    QVERIFY(start.sentence(Event::Start).endsWith("Action 1 of on had asked for it."));
}

void ExplainPartsTest::everyShotOfAScatterIsFoundAgainByItsKey() {
    PartsProject project(
        bankOf(R"("rain": {"mode": "scatter", "interval_ms": 200, "parts": [{SOUND}, "gun"]}, )" + gunCues));
    const Inquest inquest = project.run(playStep("rain", R"("count": 2)"));
    int shots = 0;
    for (const Decision& decision : inquest.log.decisions()) {
        if (decision.event != Event::End) continue;
        const PlayHistory history = historyOf(inquest.log.keyOf(decision), inquest.replay, project.media, {});
        QVERIFY(!history.empty() && history.back() == decision);
        ++shots;
    }
    QVERIFY(shots > 30);
}

void ExplainPartsTest::aCueWithPartsCountsAsOnePlayYetAPartCanBeAskedAbout() {
    PartsProject project(
        R"("stacks": {"s": {}}, "buses": {"low": {}}, )" +
        bankOf(gunCues + R"(, "raid": {"mode": "sequence", "stack": "s", "bus": "low", "parts": ["gun", "gun"]},
                                   "pair": {"layers": ["boom", "gun"]})"));
    const std::string twice = playStep("gun", R"("count": 2)");
    QCOMPARE(project.count(twice, "start"), "2");
    QCOMPARE(project.count(twice, "end", R"("cue": "gun")"), "2");
    QCOMPARE(project.count(twice, "start", R"("cue": "gun", "part": 2)"), "2");
    QCOMPARE(project.count(twice, "start", R"("cue": "boom")"), "2");
    QCOMPARE(project.count(playStep("raid"), "start", R"("cue": "gun", "part": "3")"), "2");
    QCOMPARE(project.count(playStep("raid"), "start", R"("cue": "raid", "part": "2.1")"), "1");
    QCOMPARE(project.count(playStep("pair"), "start"), "2");
    QCOMPARE(project.measure(twice, R"("measure": "voices", "cue": "gun")"), "6");
    QCOMPARE(project.measure(twice, R"("measure": "voices", "cue": "gun", "part": 1)"), "2");
    QCOMPARE(project.measure(playStep("pair"), R"("measure": "voices", "cue": "pair")"), "4");
    for (const std::string scope : {R"("stack": "s")", R"("bus": "low")"})
        QCOMPARE(project.measure(twice + ',' + playStep("raid"), R"("measure": "voices", )" + scope), "3");

    VERIFY_CONTAINS(project.count(twice, "start", R"("cue": "gun", "part": 4)"), "is not in the cue");
    VERIFY_CONTAINS(project.count(twice, "start", R"("cue": "gun", "part": 0)"), "must be a part's place");
    VERIFY_CONTAINS(project.count(twice, "start", R"("part": 1)"), "needs a cue");
    VERIFY_CONTAINS(project.measure(twice, R"("measure": "lufs", "cue": "gun", "part": 1)"), "only voices and count");
}

void ExplainPartsTest::lostPartsCountOnceAgainstTheirPlay() {
    PartsProject project(R"("voices": {"physical": 1}, )" + bankOf(gunCues));
    const std::string apart = playStep("gun") + ',' + playStep("gun", R"("at_ms": 500)");
    QCOMPARE(project.count(apart, "drop", R"("cue": "gun")"), "2");
    const MixFigures figures = measureMix(project.run(apart).replay, project.media, {}, {});
    QCOMPARE(figures.drops, 2);
    QCOMPARE(figures.voices, 1);
}

void ExplainPartsTest::theLanesShowOneBarWithItsChoiceAndACrossForALostPart() {
    PartsProject project(partParameters + R"("voices": {"physical": 2}, "stacks": {"s": {}}, )" + bankOf(gunCues + R"(,
        "step": {"mode": "switch", "parameter": "surface", "stack": "s", "parts": ["gun"]})"));
    const Inquest inquest = project.run(playStep("step", R"("count": 1)"));
    LaneHistory history;
    history.add(inquest.log.decisions(), project.catalog);
    QCOMPARE(history.lanes().size(), 1U);
    const auto& marks = history.lanes().at("s").marks;
    QCOMPARE(marks.size(), 2U);
    QCOMPARE(std::ranges::count(marks, LaneHistory::Mark::Kind::Dropped, &LaneHistory::Mark::kind), 1);
    const auto bar = std::ranges::find(marks, LaneHistory::Mark::Kind::Sounding, &LaneHistory::Mark::kind);
    VERIFY_CONTAINS(
        sentenceOn(*bar, history.asidesOf(*bar)),
        "step started at 0.000 s and ended at 0.100 s. It chose part 1 at 0.000 s because surface was grass");
    QVERIFY(!history.isBusy());
}

void ExplainPartsTest::aPathReachesAFolderAPartOrATail() {
    PartsProject project(R"("folders": {"x/y": {"limit": 4}}, )" + bankOf(R"("a.tail": {"gain_db": -1, SOUND},
        "a": {"folder": "x/y", "priority": 7, "tail": {SOUND}, "parts": [{"tail": {"gain_db": -2, SOUND}, SOUND}]})"));
    Catalog& catalog = project.catalog;
    for (const auto& [path, value] : {std::pair{"folders.x/y.limit", 4.0},
                                      {"cues.a.limit", 4},
                                      {"cues.a.tail.gain_db", -1},
                                      {"cues.a.parts.1.tail.gain_db", -2},
                                      {"cues.a.parts.1.priority", 7}}) {
        const Setting setting = Setting::numberAt(path, catalog);
        QCOMPARE(setting.pathIn(catalog), path);
        QVERIFY2(setting.get(catalog) == Value(value), path);
        Catalog changed = catalog;
        setting.set(changed, 3.0);
        QVERIFY(setting.get(changed) == Value(3.0));
        setting.copy(changed, catalog);
        QVERIFY(changed == catalog);
    }
    QVERIFY_THROWS_EXCEPTION(std::runtime_error, Setting::numberAt("cues.a.parts.2.gain_db", catalog));
}

void ExplainPartsTest::aScenarioEndsWithItsLastTailAndOneWithNoEndIsRefused() {
    PartsProject project(bankOf(R"("rain": {"mode": "scatter", "interval_ms": 700, "parts": [{SOUND}]},
        "round": {"mode": "sequence", "loop": true, "gap_ms": 900, "parts": [{SOUND}, {SOUND}]},
        "slow": {"mode": "sequence", "gap_ms": 2000, "parts": [{SOUND}, {"actions": [{"do": "stop", "cue": "hum"}], SOUND}]},
        "hum": {"loop": true, "pitch_st": -24, "stop_at": "loop_end", "tail": {SOUND}, SOUND})"));
    for (const std::string cue : {"rain", "round", "hum"})
        VERIFY_CONTAINS(project.length(playStep(cue)),
                        QString::fromStdString('"' + cue + "\" loops and nothing stops it"));
    QCOMPARE(project.length(playStep("round", R"("loop": false)")), "1100");
    // The pass and the tail are 400 ms each, at this pitch.
    QCOMPARE(project.length(playStep("hum") + R"(, {"at_ms": 410, "do": "stop"})"), "1200");
    QCOMPARE(project.length(playStep("hum") + ',' + playStep("slow")), "2800");
    const int stopped = project.length(playStep("rain") + R"(, {"at_ms": 2500, "do": "stop"})").toInt();
    QVERIFY(stopped >= 2200 && stopped <= 2510);
}

CUESTACK_SUITE(ExplainPartsTest)

} // namespace cuestack::test

#include "explain_parts_test.moc"
