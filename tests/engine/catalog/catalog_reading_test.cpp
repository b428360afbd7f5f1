#include "engine/base/limits.h"
#include "engine/catalog/files/project_writer.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

struct Typed {
    const char* name;
    std::string text;
    QString report;
};

void addTypedRows(const std::vector<Typed>& rows) {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("report");
    for (const Typed& row : rows) QTest::newRow(row.name) << QByteArray::fromStdString(row.text) << row.report;
}

/// `count` items with commas between them. A `%` in the item stands for its number.
std::string listOf(std::size_t count, const std::string& item) {
    std::string list;
    const std::size_t mark = item.find('%');
    for (std::size_t index = 0; index < count; ++index)
        list += (index == 0 ? "" : ",") +
                (mark == std::string::npos ? item : std::string(item).replace(mark, 1, std::to_string(index)));
    return list;
}

std::string withGain(const std::string& typed) {
    return projectWithCues(R"("a": {"gain_db": )" + typed + "}");
}

const std::string plainStacks = R"({"s": {"tracks": [{"target": "a #1 // /* ,]"}, {"target": "}{"}]}})";

std::vector<Typed> repairable() {
    const auto typed = [](const std::string& before, const std::string& between, const std::string& after) {
        return before + R"({"s": {"tracks": [{"target": "a #1 // /* ,]"})" + between + R"({"target": "}{"})" + after +
               "]}}";
    };
    return {
        {"a BOM", typed("\xEF\xBB\xBF", ",", ""), "p.json:1: warning: skipped a byte order mark"},
        {"tabs and CRLF", typed("\r\n\t", ",\r\n\t", "\r\n"), ""},
        {"a # comment with a quote", typed("\n", ", # 7\" single\n", ""), ""},
        {"a // comment in Latin-1", typed("\r\n\r\n// Gr\xF6\xDF\r\n", ",", ""), ""},
        {"a comment ended by CR", typed("\r# a\r", ",", ""), ""},
        {"a missing comma", typed("\n", "\n\n", ""), "p.json:2: warning: added a missing comma between two objects"},
        {"a trailing comma before a block comment", typed("", ",", "\n,\n/* {\n */"),
         "p.json:2: warning: skipped a trailing comma"},
    };
}

/// Each report is the start of the one error.
std::vector<Typed> refused() {
    return {
        {"empty", " \n", "p.json:2: error: the file is empty"},
        {"UTF-16", std::string("\xFF\xFE{\0}\0", 6), "p.json: error: this is not UTF-8 text"},
        {"Latin-1", "{\n\"Gr\xF6\xDF\": {}}", "p.json:2: error: this is not UTF-8 text"},
        {"a merge conflict", "{\n\n<<<<<<< HEAD\n}", "p.json:3: error: a merge conflict marker"},
        {"an open comment", "{\n/* }", "p.json:2: error: this comment is never closed"},
        {"an open string", "{\n\"a: {},\n\"b\": {}}", "p.json:2: error: this string is not closed"},
        {"cut short", "{\n\"a\": {\n\"limit\": 1\n", "p.json:3: error: the file ends before the bracket of line 2"},
        {"a bracket too many", "{\"a\": {}}\n}", "p.json:2: error: not JSON: more follows the last closing bracket"},
        {"no comma between members", "{\"a\": {}\n\"b\": {}}", "p.json:2: error: not JSON: a comma is missing"},
        {"a lone comma", "{\"a\": {\"tracks\":\n[,]}}", "p.json:2: error: not JSON: unexpected ','"},
        {"a decimal comma", withGain("-3,5"), "p.json:2: error: not JSON: a comma inside a number"},
        {"a leading zero", withGain("03"), "p.json:2: error: not JSON: a number cannot start with 0"},
        {"a plus sign", withGain("+3"), "p.json:2: error: not JSON: write a number without its +"},
        {"a bare point", withGain(".5"), "p.json:2: error: not JSON: a number needs a digit before its point"},
        {"a typographic minus",
         withGain("\u2212"
                  "3"),
         "p.json:2: error: not JSON: a typographic dash"},
        {"a no-break space",
         withGain("\u00A0"
                  "3"),
         "p.json:2: error: not JSON: a no-break or invisible space"},
        {"a unit", withGain("3dB"),
         "p.json:2: error: not JSON: keys and text need double quotes, numbers take no unit"},
        {"curly quotes", "{\n\u201Ca\u201D: {}}",
         "p.json:2: error: not JSON: keys and text need straight double quotes"},
        {"NaN", withGain("NaN"), "p.json:2: error: not JSON: a number cannot be NaN or infinite"},
        {"minus infinity", withGain("-Infinity"), "p.json:2: error: not JSON: a - needs a digit after it"},
        {"a Markdown fence", "```json\n{}\n```", "p.json:1: error: not JSON: remove the ``` lines"},
        {"a NUL in a path", projectWithCues(R"("a": {"clips": ["x\u0000"]})"),
         R"(p.json:2: error: cue "a", clip 1: cannot hold a NUL character, as in "x\u0000")"},
        {"an overflow", withGain("1e999"), "p.json:2: error: not JSON: number overflow"},
        {"a Windows path", projectWithCues(R"("a": {"clips": ["sfx\hit.wav"]})"),
         "p.json:2: error: a backslash in a string"},
        {"a duplicate key", withGain("1,\n\"gain_db\": 2"),
         R"(p.json:3: error: duplicate key "gain_db" in "a", first on line 2)"},
        {"a duplicate among many", projectWithCues(listOf(40, R"("c%": {})") + ",\n\"c7\": {}"),
         R"(p.json:3: error: duplicate key "c7" in "cues", first on line 2)"},
        {"names alike but for case", projectWithCues("\"hit\": {},\n\"HIT\": {}"),
         R"(p.json:3: error: cue "HIT": differs from "hit" on line 2 only in letter case)"},
        {"out of range", withGain("24.5"),
         R"(p.json:2: error: cue "a", gain_db: must be a number from -96 to 24, not 24.5)"},
        {"a quoted number", withGain(R"("-3")"),
         R"(p.json:2: error: cue "a", gain_db: must be a number from -96 to 24, not "-3")"},
        {"a list for a number", withGain("[1]"), R"(p.json:2: error: cue "a", gain_db: must be one value, not a list)"},
        {"a mode that there is not", projectWithCues(R"("a": {"mode": "loop"})"),
         R"(p.json:2: error: cue "a", mode: must be "shuffle", "random", "cycle", "join", "together", "sequence", "switch", "blend" or "scatter", not "loop")"},
        {"a cue that waits", projectWithCues(R"("a": {"when_full": "wait"})"),
         R"(p.json:2: error: cue "a", when_full: must be "discard", )"},
        {"a falloff of plain numbers", projectWithCues(R"("a": {"falloff": [0]})"),
         R"(p.json:2: error: cue "a", falloff, point 1: must be a pair, [distance, gain])"},
        {"a falloff in decibels", projectWithCues(R"("a": {"falloff": [[9, -40]]})"),
         R"(p.json:2: error: cue "a", falloff, point 1, gain: must be a number from 0 to 16, not -40)"},
        {"a curve with no points",
         projectWithCues(R"("a": {"curves": [{"parameter": "p", "target": "pan", "points": []}]})"),
         R"(p.json:2: error: cue "a", curve 1: needs at least one point)"},
        {"a curve with no target", projectWithCues(R"("a": {"curves": [{"parameter": "p", "points": [[0, 0]]}]})"),
         R"(p.json:2: error: cue "a", curve 1: has no "target")"},
        {"five pan weights", projectWithCues(R"("a": {"pan_weights": [1, 0, 0, 0, 1]})"),
         R"(p.json:2: error: cue "a", pan_weights: must be six numbers)"},
        {"a negative weight", projectWithCues(R"("a": {"clips": [{"file": "x", "weight": -1}]})"),
         R"(p.json:2: error: cue "a", clip 1, weight: must be a number from 0)"},
        {"a fraction of a play", R"({"s": {"limit": 2.5}})",
         R"(p.json:1: error: stack "s", limit: must be a whole number from 0)"},
        {"a clip with no file", projectWithCues(R"("a": {"clips": ["x", {}]})"),
         R"(p.json:2: error: cue "a", clip 2: has no "file")"},
        {"a track with no target", R"({"s": {"tracks": [{}]}})",
         R"(p.json:1: error: stack "s", track 1: has no "target")"},
        {"an empty name", projectWithCues(R"("": {})"),
         R"(p.json:2: error: cue "": its name must be text that is not empty)"},
        {"a parent for the master", R"({"cuestack": 1, "buses": {"Master": {"parent": "x"}}})",
         R"(p.json:1: error: bus "Master": the master bus has no parent)"},
        {"two banks of one name", R"({"cuestack": 1, "banks": [{"name": "ui"}, {"name": "UI"}]})",
         R"(p.json:1: error: bank "UI": another bank has this name)"},
        {"a bank kept in the project's own file", R"({"cuestack": 1, "banks": [{"name": "a", "file": "./p.json"}]})",
         R"(p.json:1: error: bank "a": "./p.json" already holds the project)"},
        {"a newer format", R"({"banks": 7, "cuestack": 3})",
         "p.json:1: error: cuestack: format 3 needs a newer Cuestack"},
        {"a quoted version", R"({"cuestack": "1"})", "p.json:1: error: cuestack: must be the number 2"},
        {"no version", R"({"banks": []})", "p.json:1: error: this looks like a project, but it lacks"},
        {"a bank file", R"({"cues": {"a": {}}})", "p.json:1: error: this is a bank file"},
        {"a scenario", R"({"steps": []})", "p.json:1: error: this is a scenario"},
        {"a list", "[]", "p.json:1: error: the file: must be an object"},
    };
}

std::vector<Typed> doubtful() {
    const auto withClip = [](const std::string& keys) {
        return projectWithCues(R"("a": {"clips": [{"file": "x", )" + keys + "}]}");
    };
    const std::string loop =
        R"({"cuestack": 1, "banks": [{"name": "b", "cues": {"bed": {"loop": true, "clips": ["x"]}}}],
        "stacks": {"s": {"async": false, "tracks": [{"target": "line"}, {"target": "bed", "priority": )";
    return {
        {"a misspelt key", projectWithCues("\"a\": {\"clips\": [\"x\"],\n\"gian_db\": 1}"),
         R"(p.json:3: warning: cue "a": unknown key "gian_db" is kept, but has no effect; did you mean "gain_db"?)"},
        {"a key without its unit", withClip(R"("gain": 1)"),
         R"(p.json:2: warning: cue "a", clip 1: unknown key "gain" is kept, but has no effect; did you mean "gain_db"?)"},
        {"a key like no other", R"({"$schema": "x", "s": {"colour": 1}})",
         R"(p.json:1: warning: stack "s": unknown key "colour" is kept, but has no effect)"},
        {"an unknown stack", R"({"cuestack": 1, "stacks": {"music": {}},
             "banks": [{"name": "b", "cues": {"a": {"stack": "musci", "clips": ["x"]}, "c": {"stack": "MUSIC", "clips": ["x"]}}}]})",
         R"(p.json:2: error: cue "a", stack: there is no stack "musci"; did you mean "music"?)"},
        {"a layer of itself", projectWithCues(R"("a": {"layers": ["A"]})"),
         R"(p.json:2: error: cue "a", layers: is a layer of itself, through "A")"},
        {"an unknown layer", projectWithCues(R"("shot": {"layers": ["tial"]}, "tail": {"clips": ["x"]})"),
         R"(p.json:2: error: cue "shot", layers: there is no cue "tial"; did you mean "tail"?)"},
        {"too many layers",
         projectWithCues(R"("a": {"layers": ["b", "b"]}, "c": {"clips": ["x"]}, "b": {"layers": [)" +
                         listOf(32, R"("c")") + "]}"),
         R"(p.json:2: error: cue "a", layers: more than the limit of 64 layers, with their own layers counted)"},
        {"an unknown parameter",
         R"({"cuestack": 1, "parameters": {"zoom": {}}, "buses": {"a": {"curves": [{"parameter": "zom", "target": "PAN", "points": [[0, 0]]}]}}})",
         R"(p.json:1: error: bus "a", curve 1: there is no parameter "zom"; did you mean "zoom"?)"},
        {"an empty range", R"({"cuestack": 1, "parameters": {"p": {"min": 2}}})",
         R"(p.json:1: error: parameter "p": max 1 must be above min 2)"},
        {"a default out of range", R"({"cuestack": 1, "parameters": {"p": {"default": 2}}})",
         R"(p.json:1: error: parameter "p", default: must be from 0 to 1, not 2)"},
        {"weights in a shuffle", projectWithCues(R"("a": {"clips": ["x", {"file": "y", "weight": 2}]})"),
         R"(p.json:2: warning: cue "a", mode: its clips' weights count only in the mode "random")"},
        {"an unknown bus", R"({"cuestack": 1, "buses": {"a": {"parent": "mastr"}}})",
         R"(p.json:1: error: bus "a", parent: there is no bus "mastr"; did you mean "master"?)"},
        {"a bus that feeds itself, and its child",
         R"({"cuestack": 1, "buses": {"a": {"parent": "a"}, "b": {"parent": "a"}}})",
         R"(p.json:1: error: bus "a", parent: feeds itself through "a")"},
        {"a padded reference", R"({"cuestack": 1, "buses": {"sfx": {}, "a": {"parent": " sfx "}}})",
         R"(p.json:1: error: bus "a", parent: there is no bus " sfx "; did you mean "sfx"?)"},
        {"a reference that only looks right",
         R"({"cuestack": 1, "buses": {"große Höhle 2": {}, "a": {"parent": "große Ho\u0308hle\u00a01"}}})",
         R"(p.json:1: error: bus "a", parent: there is no bus "große Ho\u0308hle\u00a01"; did you mean "große Höhle 2"?)"},
        {"crossed cuts", withClip(R"("start_frame": 5, "end_frame": 5)"),
         R"(p.json:2: error: cue "a", clip 1: end_frame 5 must be after start_frame 5)"},
        {"a loop past the end", withClip(R"("end_frame": 5, "loop_end_frame": 6)"),
         R"(p.json:2: warning: cue "a", clip 1: the loop reaches outside the start and end, and is cut to fit)"},
        {"a track behind a loop", loop + "99}]}}}",
         R"(p.json:2: warning: stack "s", track 2: "bed" loops and is not async, so "line" waits behind it until it is stopped)"},
        {"a loop that comes last", loop + "100}]}}}", ""},
        {"doubled backslashes", projectWithCues(R"("a": {"clips": ["sfx\\hit.wav"]})"),
         R"(p.json:2: warning: cue "a", clip 1: read the path as "sfx/hit.wav", since paths are written with /)"},
        {"a backslash that makes an escape", projectWithCues(R"("a": {"clips": ["sfx\note.wav"]})"),
         R"(p.json:2: warning: cue "a", clip 1: JSON reads the backslash in "sfx\note.wav" as a control character; write paths with /)"},
        {"a padded name", projectWithCues(R"("a ": {"clips": ["x"]})"),
         R"(p.json:2: warning: cue "a ": its name starts or ends with a space, which a game must ask for too)"},
    };
}

struct Limit {
    const char* unit;
    std::size_t most;
    std::string (*textOf)(std::size_t count);
};

const std::array<Limit, 7> smallLimits{{
    {"levels", limits::jsonDepth,
     [](std::size_t count) {
         return R"({"cuestack": 1, "x": )" + std::string(count - 1, '[') + std::string(count - 1, ']') + '}';
     }},
    {"banks", limits::banks,
     [](std::size_t count) { return R"({"cuestack": 1, "banks": [)" + listOf(count, R"({"name": "%"})") + "]}"; }},
    {"stacks", limits::stacks, [](std::size_t count) { return '{' + listOf(count, R"("%": {})") + '}'; }},
    {"buses", limits::buses,
     [](std::size_t count) { return R"({"cuestack": 1, "buses": {)" + listOf(count - 1, R"("%": {})") + "}}"; }},
    {"clips", limits::clipsPerCue,
     [](std::size_t count) { return projectWithCues(R"("a": {"clips": [)" + listOf(count, R"("x")") + "]}"); }},
    {"tracks", limits::tracksPerStack,
     [](std::size_t count) { return R"({"s": {"tracks": [)" + listOf(count, R"({"target": "x"})") + "]}}"; }},
    {"bytes", limits::nameBytes,
     [](std::size_t count) { return projectWithCues('"' + std::string(count, 'n') + "\": {}"); }},
}};

std::string bankWithCue(const std::string& name) {
    return R"({"cues": {")" + name + R"(": {"clips": ["a.wav"]}}})";
}

const std::string mixedBanks = R"({"cuestack": 1, "banks": [
    {"name": "A", "file": "a.json"}, {"name": "B", "file": "b.json"}, {"name": "C", "cues": {"c": {"clips": ["a.wav"]}}},
    {"name": "D", "file": "d.json"}, {"name": "E", "file": "e.json"}]})";

const std::string twoBankFiles = R"({"cuestack": 1, "banks": [
    {"name": "a", "file": "a.json"},
    {"name": "b", "file": "b.json"}]})";
const std::string soundBank = R"({"cues": {"hit": {"clips": ["x"]}}})";

std::vector<Typed> brokenBanks() {
    return {{"a conflict", "{\"cues\": {\n<<<<<<< ours\n", "a.json:2: error: a merge conflict marker"},
            {"one bad cue", "{\"cues\": {\"good\": {},\n\"bad\": {\"pan\": 2}}}",
             R"(a.json:2: error: cue "bad", pan: must be)"},
            {"another project", twoBankFiles, "a.json:1: error: this is a project, not a bank file"},
            {"no file", "", R"(p.json:2: error: bank "a": cannot read "a.json": no such file)"}};
}

const std::string namesakes = R"({"cuestack": 1, "banks": [
    {"name": "a", "cues": {"hit": {}, "new": {"aliases": ["old", "step"]}}},
    {"name": "b", "cues": {"HIT": {}, "step": {}, "hit.ogg": {}}}]})";

} // namespace
#endif

class CatalogReadingTest : public QObject {
    Q_OBJECT

private slots:
    void typedJsonReadsAsTheStrictFileWithAWarningAtEachRepair_data() { addTypedRows(repairable()); }
    void typedJsonReadsAsTheStrictFileWithAWarningAtEachRepair() {
        QFETCH(QByteArray, text);
        QFETCH(QString, report);
        const ReadProject read = readText(text.toStdString());
        QCOMPARE(reportOf(read), report);
        QCOMPARE(writeProjectFile(read.catalog.value(), WithComments::No),
                 writeProjectFile(readText(plainStacks).catalog.value()));
    }

    void aRefusalNamesFileLinePlaceAndCause_data() { addTypedRows(refused()); }
    void aRefusalNamesFileLinePlaceAndCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, report);
        const ReadProject read = readText(text.toStdString());
        QVERIFY2(reportOf(read).startsWith(report), qPrintable(reportOf(read)));
        QCOMPARE(read.problems.size(), 1U);
        QVERIFY(!read.catalog);
    }

    void aDoubtfulProjectOpensAndIsReported_data() { addTypedRows(doubtful()); }
    void aDoubtfulProjectOpensAndIsReported() {
        QFETCH(QByteArray, text);
        QFETCH(QString, report);
        const ReadProject read = readText(text.toStdString());
        QCOMPARE(reportOf(read), report);
        QVERIFY(read.catalog);
    }

    void aBrokenBankFileHoldsNoCuesAndTheOthersOpen_data() { addTypedRows(brokenBanks()); }
    void aBrokenBankFileHoldsNoCuesAndTheOthersOpen() {
        QFETCH(QByteArray, text);
        QFETCH(QString, report);
        ProjectTexts texts{{"p.json", twoBankFiles}, {"b.json", soundBank}};
        if (!text.isEmpty()) texts["a.json"] = text.toStdString();
        const ReadProject read = readTexts(texts);
        QVERIFY2(reportOf(read).startsWith(report), qPrintable(reportOf(read)));
        QVERIFY(read.catalog && read.catalog->banks[BankId(0)].unreadable &&
                !read.catalog->banks[BankId(1)].unreadable);
        QCOMPARE(read.catalog->cues.size(), 1U);
        QCOMPARE(read.catalog->cues[CueId(0)].name, "hit");
    }

    void everyCutOfAProjectIsRefusedAtALine() {
        for (std::size_t length = 1; length < namesakes.size(); ++length) {
            const ReadProject read = readText(namesakes.substr(0, length));
            QVERIFY(!read.catalog && read.problems.size() == 1 && read.problems[0].line > 0);
        }
    }

    void aLimitAdmitsItsNumberAndRefusesOneMore() {
        for (const Limit& limit : smallLimits) {
            QVERIFY2(readText(limit.textOf(limit.most)).catalog, limit.unit);
            const ReadProject past = readText(limit.textOf(limit.most + 1));
            QVERIFY2(!past.catalog, limit.unit);
            QVERIFY2(reportOf(past).contains(QString("the limit of %1 %2").arg(limit.most).arg(limit.unit)),
                     limit.unit);
        }
    }

    void aHugeInputIsRefusedBeforeItsContentIsRead() {
        // Each input has other faults from its start, which would be reported if it were read.
        QCOMPARE(reportOf(readText("[oops" + std::string(limits::jsonValues, ','))),
                 "p.json:1: error: more than the limit of 3000000 values in one file");
        QCOMPARE(reportOf(readText(projectWithCues(listOf(limits::cues + 1, "\"%\":0")))),
                 "p.json:1: error: cues: more than the limit of 250000 cues in one project");
        const Scratch folder;
        std::filesystem::resize_file(folder.write("p.json", ""), limits::jsonFileBytes + 1);
        QCOMPARE(reportOf(readProject(folder.path("p.json"))),
                 "p.json: error: cannot read it: the file is over the limit of 64 MiB");
    }

    void cuesAreReadInTheBanksOrderWhereverTheyAreKept() {
        const ReadProject read = readTexts({{"p.json", mixedBanks},
                                            {"a.json", bankWithCue("a")},
                                            {"b.json", bankWithCue("b")},
                                            {"d.json", "{"},
                                            {"e.json", bankWithCue("e")}});
        std::string names;
        read.catalog->cues.forEach(
            [&](CueId, const Cue& cue) { names += read.catalog->banks[cue.bank].name + cue.name; });
        QCOMPARE(names, "AaBbCcEe");
        QCOMPARE(read.problems.size(), 1U);
        QVERIFY(read.problems[0].subject == Subject(BankId(3)));
    }

    void aFloodOfErrorsIsCutShort() {
        const Problems problems = readText(projectWithCues(listOf(500, "\"%\":0"))).problems;
        QCOMPARE(problems.size(), 201U);
        QCOMPARE(problems.back().message, "more errors follow, and are not listed");
    }

    void aStackFileBorrowsCuesFromTheCatalogBesideItAndNeverSavesThem() {
        const ReadProject read = readTexts({{"p.json", plainStacks}, {"catalog.json", namesakes}});
        QCOMPARE(reportOf(read), "");
        QCOMPARE(read.catalog->cues.size(), 5U);
        QCOMPARE(writeProjectFile(*read.catalog), writeProjectFile(*readText(plainStacks).catalog));
    }

    void aStackFileSaysWhyItGotNoCuesFromTheCatalogBesideIt() {
        const Scratch folder;
        const auto warns = [&](const QString& cause) {
            const ReadProject read = readProject(folder.write("p.json", plainStacks));
            return read.catalog && !hasErrors(read.problems) && reportOf(read).contains(cause);
        };
        folder.write("catalog.json", "{\n\n<<<<<<<");
        QVERIFY(warns("catalog.json:3: error: a merge conflict"));
        folder.write("catalog.json", twoBankFiles);
        QVERIFY(warns("was left out: catalog.json:2: error: bank"));
        std::filesystem::resize_file(folder.path("catalog.json"), limits::jsonFileBytes + 1);
        QVERIFY(warns("over the limit"));
    }

    void aNameFindsTheFirstOpenBankThenAliasesThenDropsItsExtension() {
        const Catalog catalog = *readText(namesakes).catalog;
        const NameIndex names(catalog);
        const auto found = [&](const char* name, const std::vector<BankId>& banks) {
            const std::optional<CueId> cue = names.find(name, banks);
            return cue ? catalog.cues[*cue].name : "nothing";
        };
        const BankId a{0};
        const BankId b{1};
        QCOMPARE(found("Hit", {a, b}), "hit");
        QCOMPARE(found("Hit", {b, a}), "HIT");
        QCOMPARE(found("step", {a, b}), "step");
        QCOMPARE(found("step", {a}), "new");
        QCOMPARE(found("hit.ogg", {a, b}), "hit.ogg");
        QCOMPARE(found("OLD.WAV", {a, b}), "new");
        QCOMPARE(found("old", {b}), "nothing");
        QCOMPARE(found("hit.txt", {a, b}), "nothing");
    }

    void theIndexFollowsEditsAndTheirUndoing() {
        const Catalog before = *readText(namesakes).catalog;
        const std::vector<BankId> banks = before.inOrder<Bank>();
        Catalog after = before;
        after.cues.remove(CueId(0));
        after.cues.set(CueId(1), {.name = "newer"});
        NameIndex names(before);
        names.update(after);
        QVERIFY(names.find("hit", banks) == CueId(2) && names.find("newer", banks) == CueId(1));
        QVERIFY(!names.find("old", banks) && !names.find("new", banks));
        names.update(before);
        QVERIFY(names.named("hit") == (std::vector{CueId(0), CueId(2)}));
        QVERIFY(names.find("old", banks) == CueId(1) && !names.find("newer", banks));
    }
};

CUESTACK_SUITE(CatalogReadingTest)
#include "catalog_reading_test.moc"
