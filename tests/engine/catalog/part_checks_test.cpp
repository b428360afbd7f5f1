#include "engine/catalog/checks/cue_survey.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/sound_tree.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/random_parts.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

/// The cues start on line 2, and `one` and `hum` follow them.
std::string projectOfParts(const std::string& cues, const std::string& members = {}) {
    const std::string parameters =
        members.find("parameters") == std::string::npos
            ? "'parameters': {'surface': {'labels': ['grass', 'wood', 'snow']}, 'rpm': {'max': 9000}}, "
            : "";
    return quotedByDoubles("{'cuestack': 2, " + parameters + members + " 'banks': [{'name': 'b', 'cues': {\n" + cues +
                           ", 'one': {'clips': ['x']}, 'hum': {'loop': true, 'clips': ['x']}}}]}");
}

QString reportOnParts(const std::string& cues, const std::string& members = {}) {
    return reportOf(readText(projectOfParts(cues, members))).replace('"', '\'').remove("p.json:");
}

std::string nestedParts(std::size_t levels, std::string inner) {
    for (; levels > 0; --levels) inner.insert(0, "{'parts': [").append("]}");
    return inner;
}

std::string repeatedPart(std::size_t count, const std::string& part) {
    std::string parts = part;
    while (--count > 0) (parts += ", ") += part;
    return "{'parts': [" + parts + "]}";
}

} // namespace

class PartChecksTest : public QObject {
    Q_OBJECT

private slots:
    void eachFaultIsReportedAtItsPlace_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("report");
        const auto row = [](const char* cue, const char* report, const char* members = "") {
            QTest::newRow(qPrintable((QString(cue) + members).simplified())) << cue << members << report;
        };
        row("{'parts': ['one', {'parts': [\n'A']}]}",
            "3: error: cue 'a', part 2, part 1: makes the cue a part of itself, through 'A'");
        row("{'clips': ['x'], 'tail': 'b'}, 'b': {'layers': ['a']}, 'user': {'parts': ['a']}",
            "2: error: cue 'a', tail: makes the cue a part of itself, through 'b'\n"
            "2: error: cue 'b', layers: is a layer of itself, through 'a'");
        row("{'parts': ['one', \n'onee']}", "3: error: cue 'a', part 2: there is no cue 'onee'; did you mean 'one'?");
        row("{'mode': 'switch', 'parameter': 'surface', 'parts': ['one', \n{'cue': 'one', 'when': ['WOOD', 'snwo']}]}",
            "3: error: cue 'a', part 2, when: the parameter 'surface' has no label 'snwo'; did you mean 'snow'?");
        row("{'mode': 'switch', 'parameter': 'rpm', 'parts': ['one', {'cue': 'one', 'when': 'high'}]}",
            "2: error: cue 'a', part 2, when: the parameter 'rpm' has no label 'high'; for a number, use when_from and "
            "when_below");
        row("{'folder': 'f/g', 'parts': [{'cue': 'one', 'when': 'wood'}]}",
            "2: warning: cue 'a': is silent when 'surface' is 'grass', 'snow', since no part is for that and none is "
            "the default",
            "'folders': {'f': {'mode': 'switch', 'parameter': 'surface'}},");
        row("{'mode': 'switch', 'parameter': 'rpm', 'parts': [{'cue': 'one', 'when_below': 1000}, {'cue': 'one', "
            "'when_from': 2000, 'when_below': 9000}]}",
            "2: warning: cue 'a': is silent when 'rpm' is 1000 to 2000, 9000, since no part is for that and none is "
            "the default");
        row("{'mode': 'switch', 'parameter': 'rpm', 'parts': [{'cue': 'one', 'when_from': 0}, {'cue': 'one', "
            "'when_from': 50}]}",
            "2: warning: cue 'a', part 2: never plays, since 'rpm' cannot have its values, or earlier parts take them");
        row("{'mode': 'switch', 'parameter': 'surface', 'parts': ['one', 'one']}",
            "2: warning: cue 'a', part 2: never plays, since part 1 is already for any other value");
        row("{'mode': 'blend', 'parts': ['one']}", "2: error: cue 'a', mode: a blend needs a 'parameter' to follow");
        row("{'parameter': 'rpm', 'parts': [{'mode': 'blend', 'parts': [{'cue': 'hum', 'at': 9000}, {'cue': 'hum', "
            "'at': 9500}]}]}",
            "2: warning: cue 'a', part 1, part 2, at: is never heard, since 'rpm' only goes from 0 to 9000");
        row("{'clips': ['x'], 'parts': ['one']}", "2: error: cue 'a': has both 'clips' and 'parts'; keep one");
        row("{'parts': [{'cue': 'one', 'clips': ['x']}]}",
            "2: error: cue 'a', part 1: has both 'cue' and 'clips'; keep one");
        row("{'mode': 'together', 'clips': ['x']}",
            "2: warning: cue 'a', mode: 'together' is for parts, so its clips are shuffled");
        row("{'mode': 'join', 'parts': ['one']}",
            "2: warning: cue 'a', mode: 'join' is for clips, so its parts play as a 'sequence'");
        row("{'mode': 'scatter', 'parts': ['one']}",
            "2: warning: cue 'a', interval_ms: is not set, so the scatter plays a part every 10 ms");
        row("{'mode': 'random', 'parts': ['one', {'cue': 'one', 'weight': 0}]}",
            "2: warning: cue 'a', part 2, weight: is 0, so the part never plays");
        row("{'mode': 'together', 'parts': [{}]}", "2: warning: cue 'a', part 1: has no clips, so it plays nothing");
        row("{'mode': 'sequence', 'parts': ['hum', 'one']}",
            "2: warning: cue 'a', part 1: loops until the stop, so part 2 never follows; what plays at the stop "
            "belongs in the tail");
        row("{'clips': ['x'], 'tail': 'hum'}",
            "2: warning: cue 'a', tail: loops, so the sound goes on after it is stopped");
        row("{'mode': 'together', 'parts': [{'cue': 'one', 'at': 1}]}",
            "2: warning: cue 'a', part 1, at: has no effect, except on a part of a blend");
        row("{'gap_ms': 5, 'parts': ['one']}",
            "2: warning: cue 'a', gap_ms: has no effect, except on the parts of a sequence");
        row("{'mode': 'sequence', 'gap_ms': 5, 'crossfade_ms': 5, 'parts': ['one']}",
            "2: warning: cue 'a', crossfade_ms: has no effect, since the sequence has a gap");
        row("{'cue': 'one'}", "2: warning: cue 'a', cue: has no effect, except on a part; put it in 'parts'");
        row("{'parts': [{'clips': ['x', \n{'file': 'y', 'start_frame': 5, 'end_frame': 2}]}]}",
            "3: error: cue 'a', part 1, clip 2: end_frame 2 must be after start_frame 5");
        row("{'parts': [{'clips': ['x', {'file': 'y', 'weight': 2}]}]}",
            "2: warning: cue 'a', part 1, mode: its clips' weights count only in the mode 'random'");
        row("{'clips': ['x']}",
            "1: error: parameter 'p', labels: 'wood' and 'Wood' are alike, since labels ignore letter case; keep one",
            "'parameters': {'p': {'labels': ['wood', 'Wood']}},");
        row("{'clips': ['x']}", "1: warning: parameter 'p', lfo_hz: has no effect unless the source is 'lfo'",
            "'parameters': {'p': {'lfo_hz': 3}},");
        row("{'folder': 'f', 'mode': 'together', 'parts': [{'clips': ['x']}]}",
            "1: warning: stack 's', track 1: 'a' loops and is not async, so 'one' waits behind it until it is stopped",
            "'folders': {'f': {'loop': true}}, 'stacks': {'s': {'async': false, 'tracks': [{'target': 'a'}, {'target': "
            "'one'}]}},");
        row("{'mode': 'sequence', 'parts': ['one', 'hum']}",
            "1: warning: score 's', step 2: never plays, since a cue before it loops",
            "'scores': {'s': {'steps': ['a', 'one']}},");
        row("{'clips': ['x'], 'tail': ['one']}",
            "2: error: cue 'a', tail: must be one part, not a list; write it without [ ]");
        row("{'clips': ['x']}", "1: error: folder '/': its path has no name in it", "'folders': {'/': {}},");

        row("{'parts': [{'cue': 'one', 'tail': 'one'}]}", "");
        row("{'folder': 'never/listed', 'clips': ['x']}", "");
        row("{'mode': 'sequence', 'loop': true, 'parts': [{'cue': 'hum', 'loop': false}, 'one'], 'tail': 'one'}", "");
        row("{'mode': 'random', 'parts': [{'clips': ['x', {'file': 'y', 'weight': 2}]}, {}]}", "");
        row("{'folder': 'f', 'bars': 2, 'clips': ['x']}", "",
            "'folders': {'f': {'tempo_bpm': 90}}, 'scores': {'s': {'steps': ['a']}, 't': {'sync': 'bar', 'steps': "
            "['a']}},");
    }

    void eachFaultIsReportedAtItsPlace() {
        QFETCH(const QString, cue);
        QFETCH(const QString, members);
        QFETCH(const QString, report);
        QCOMPARE(reportOnParts("'a': " + cue.toStdString(), members.toStdString()), report);
    }

    void theLimitsCountThroughNamedCuesAndAreReportedOnce() {
        const std::string deep = ", 'deep': " + nestedParts(10, "'one'") + ", 'user': {'parts': ['a']}";
        QCOMPARE(reportOnParts("'a': " + nestedParts(5, "'deep'") + deep), "");
        QCOMPARE(reportOnParts("'a': " + nestedParts(7, "'deep'") + deep),
                 "2: error: cue 'a'" + QString(", part 1").repeated(7) +
                     ": parts nest deeper than the limit of 16, through 'deep'");
        QCOMPARE(reportOnParts("'a': " + nestedParts(16, "{'cue': 'one', 'tail': null}")), "");
        QVERIFY(!readText(projectOfParts("'a': " + nestedParts(17, "'one'"))).catalog);

        const std::string wide = ", 'wide': " + repeatedPart(1023, "'one'");
        QCOMPARE(reportOnParts("'a': " + repeatedPart(4, "'wide'") + wide), "");
        QCOMPARE(reportOnParts("'a': " + repeatedPart(5, "'wide'") + wide),
                 "2: error: cue 'a': more than the limit of 4096 parts, with their own parts counted");
    }

    void aCycleThroughEveryCueOfALargeProjectIsFound() {
        constexpr std::size_t count = 20'000;
        Catalog catalog;
        catalog.banks.add({.name = "b"});
        for (std::size_t number = 0; number < count; ++number)
            catalog.cues.add(
                {.name = std::to_string(number), .parts = {{.cue = std::to_string((number + 1) % count)}}});
        QCOMPARE(validate(catalog, NameIndex(catalog), "p.json").size(), count);
    }

    /// A tree for each of them would be eighty million parts.
    void manyCuesMayNameOneLargeTree() {
        constexpr std::size_t count = 20'000;
        Catalog catalog =
            readText(projectOfParts("'wide': " + repeatedPart(1000, "'hum'") + ", 'big': " + repeatedPart(4, "'wide'")))
                .catalog.value();
        for (std::size_t number = 0; number < count; ++number)
            catalog.cues.add({.name = std::to_string(number),
                              .mode = ClipMode::Sequence,
                              .parts = {{.cue = "big"}, {.cue = "one"}}});
        const Problems problems = validate(catalog, NameIndex(catalog), "p.json");
        QCOMPARE(problems.size(), count);
        QVERIFY(problems.back().message.starts_with("loops until the stop"));
    }

    void theSurveyAgreesWithTheTreeThatPlays() {
        int faulty = 0;
        for (unsigned seed = 0; seed < 200; ++seed) {
            std::mt19937 random(seed);
            const Catalog catalog = randomPartsProject(random, seed % 2 == 0);
            const NameIndex names(catalog);
            const std::vector<BankId> banks = banksOpenFirst(catalog);
            CueSurvey survey(catalog, names);
            for (const CueId id : catalog.cues.ids()) {
                const SoundNode tree = soundTreeOf(id, {catalog.cues, names, survey.inheritance, banks});
                bool hasFault = false;
                forEachNode(
                    tree, [&](const SoundNode& node) { hasFault = hasFault || node.fault != SoundNode::Fault::None; });
                faulty += hasFault ? 1 : 0;
                const bool isWhole = survey.nesting.isWhole(id);
                QVERIFY2(!hasFault || !isWhole, writeProjectFile(catalog).c_str());
                if (isWhole)
                    QVERIFY2(survey.loopingOf(survey.ofCue(id)).may == mayLoop(tree),
                             writeProjectFile(catalog).c_str());
            }
        }
        QVERIFY(faulty > 50 && faulty < 600);
    }

    void aFoldersPathIsReadAsTheCleanOne() {
        const ReadProject read = readText(
            projectOfParts("'a': {'folder': ' guns\\\\small/', 'clips': ['x']}, 'b': {'folder': '/', 'clips': ['x']}",
                           "'folders': {'/guns//small': {'loop': true}},"));
        QCOMPARE(read.problems.size(), 3U);
        QVERIFY(!hasErrors(read.problems));
        QVERIFY(Inheritance(*read.catalog).resolved(read.catalog->cues[CueId(0)]).loop);
        QCOMPARE(read.catalog->cues[CueId(1)].folder, std::nullopt);
        QCOMPARE(reportOf(readText(writeProjectFile(*read.catalog))), "");
        QVERIFY(!readText(projectOfParts("'a': {}", "'folders': {'a/b': {}, 'A//b': {}},")).catalog);
    }

    void commentsStayByTheirParts() {
        const std::string text = projectOfParts(
            "'a': {'parts': [\n// n1\n'one', // n2\n{'cue': 'one', // n3\n'when': 'wood', // n4\n'falloff': [] // "
            "n5\n}],\n'tail': 'one' // n6\n}",
            "'falloffs': {\n// n7\n'near': [[0, 1], // n8\n[1, 0]], // n9\n'far': {'points': []} // n10\n},");
        const Catalog catalog = readText(text).catalog.value();
        const std::string saved = writeProjectFile(catalog);
        QCOMPARE(QString::fromStdString(saved).count("// n"), 10);
        QVERIFY2(readText(saved).catalog == catalog, saved.c_str());
    }
};

} // namespace cuestack::test

using cuestack::test::PartChecksTest;
CUESTACK_SUITE(PartChecksTest)
#include "part_checks_test.moc"
