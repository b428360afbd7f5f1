#include "engine/catalog/files/project_writer.h"
#include "engine/json/json_comments.h"
#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/score_edits.h"
#include "models/edits/stack_edits.h"
#include "models/merge/catalog_merge.h"
#include "models/merge/json_merge.h"
#include "models/scenarios/scenario_edits.h"
#include "models/stacks/stack_text.h"
#include "tests/app/cli/program.h"
#include "tests/support/suite.h"
#include "tests/support/village.h"

namespace cuestack::test {

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

constexpr const char* notedProject = R"(# secret project
{"cuestack": 2,
 "banks": [{"name": "work", "file": "work.json"}, {"name": "spare", "cues": {}}],
 "stacks": {"jobs": {"tracks": [
   {"target": "axe"}, # secret track
   {"target": "saw"}]}},
 "parameters": {"p": {}},
 "scores": {"calm": {"steps": ["axe", "saw"]}},
 "triggers": [{"message": "chop", "cue": "axe"}]})";

constexpr const char* notedBank = R"(# secret bank
{"cues": {
  # secret cue
  "axe": {"gain_db": -3, # secret gain
    "curves": [{"parameter": "p", "target": "pan", "points": [[0, 0], [1, 1]]}],
    "clips": [
      "a.wav", # secret clip
      "b.wav"]},
  "saw": {"clips": ["b.wav"]}}})";

struct NotedProject : Scratch {
    NotedProject() {
        write("p.cuestack.json", notedProject);
        write("work.json", notedBank);
        writeWav("a.wav", {noise(480, 1)});
        writeWav("b.wav", {noise(480, 2)});
        document.open(path("p.cuestack.json"));
    }

    CueId axe() const { return document.names().named("axe").at(0); }
    void edit(const std::function<void(Catalog&)>& change) { QVERIFY(document.edit("Edit", change)); }
    void editAxe(const std::function<void(Cue&)>& change) {
        edit([&](Catalog& draft) { draft.cues.update(axe(), change); });
    }
    void replace(const std::string& file, const char* old, const char* with) const {
        write(file, toQt(read(file)).replace(old, with).toStdString());
    }

    Document document;
};

/// A line for each comment in the text: the path of its value, and its words.
QStringList notesIn(const std::string& text) {
    Problems problems;
    const Comments comments = commentsIn(parseJson(text, {}, problems).root.value());
    QStringList lines;
    for (const Comment& comment : comments.all()) {
        std::string line;
        for (const JsonStep& step : comment.path)
            line += (step.listLength > 0 ? std::to_string(step.index) : step.key) + '/';
        lines += toQt(line + comment.text);
    }
    return lines;
}

const QStringList notesOfBank{"# secret bank", "cues/axe/# secret cue", "cues/axe/clips/0/# secret clip",
                              "cues/axe/gain_db/# secret gain"};
const QStringList notesOfProject{"# secret project", "stacks/jobs/tracks/0/# secret track"};

} // namespace
#endif

class CommentedProjectTest : public QObject {
    Q_OBJECT

private slots:
    void commentsFollowTheirRecordsThroughEditsAndUndo() {
        NotedProject project;
        Document& document = project.document;
        const CueId axe = project.axe();
        project.editAxe([](Cue& cue) {
            cue.gainDb = 0;
            std::ranges::reverse(cue.clips);
        });
        project.edit([&](Catalog& draft) { moveTracks(draft, {{{}, 0}}, {{}, 2}); });
        project.edit([&](Catalog& draft) { copyCues(draft, document.names(), {axe}, std::nullopt); });
        project.edit([&](Catalog& draft) { renameCues(draft, document.names(), {{axe, "chop"}}); });
        project.edit([&](Catalog& draft) { moveCues(draft, document.names(), {axe}, *draft.find<Bank>("spare")); });
        document.save();
        QCOMPARE(notesIn(project.read("p.cuestack.json")),
                 QStringList({"# secret project", "banks/1/cues/chop/# secret cue",
                              "banks/1/cues/chop/clips/1/# secret clip", "banks/1/cues/chop/gain_db/# secret gain",
                              "stacks/jobs/tracks/1/# secret track"}));
        QCOMPARE(notesIn(project.read("work.json")).filter("cues/axe_2/").size(), 3);

        document.undoStack().setIndex(0);
        document.save();
        QCOMPARE(notesIn(project.read("work.json")), notesOfBank);
        QCOMPARE(notesIn(project.read("p.cuestack.json")), notesOfProject);
    }

    void aCopyHasTheCommentsToo() {
        NotedProject project;
        std::filesystem::create_directory(project.path("copy"));
        project.document.saveAs(project.path("copy/q.cuestack.json"));
        QCOMPARE(notesIn(project.read("copy/q.cuestack.json")), notesOfProject);
        QCOMPARE(notesIn(project.read("copy/" + *project.document.catalog().banks[{}].file)), notesOfBank);
    }

    void commentsAddedOutsideAndEditsMadeInsideBothLand() {
        NotedProject project;
        const Catalog base = project.document.catalog();
        project.editAxe([](Cue& cue) {
            cue.gainDb = -9;
            cue.curves[0].points[1].y = 0.5;
            cue.clips.pop_back();
        });
        project.edit([](Catalog& draft) {
            draft.scores.update({}, [](Score& score) { swapSteps(score, 0, 1); });
            draft.triggers.update({}, [](Trigger& trigger) { trigger.message = "hack"; });
        });
        project.replace("work.json", "# secret gain", "# new gain");
        project.replace("work.json", "# secret bank", "# new bank");
        project.replace("work.json", "[1, 1]", "[1, 1] /*point*/");
        project.replace("work.json", "\"b.wav\"]},", "\"b.wav\" /*gone*/]},");
        project.replace("p.cuestack.json", "[\"axe\"", "[\"axe\" /*step*/");
        project.replace("p.cuestack.json", "\"chop\"", "\"chop\" /*trigger*/");
        const Catalog outside = readProject(project.path("p.cuestack.json")).catalog.value();

        const auto [merged, conflicts] = mergeCatalogs(base, project.document.catalog(), outside);
        QVERIFY(conflicts.empty());
        QCOMPARE(notesIn(writeBankFiles(merged, {BankId()}).at({})),
                 QStringList({"# new bank", "cues/axe/# secret cue", "cues/axe/clips//*gone*/",
                              "cues/axe/clips/0/# secret clip", "cues/axe/curves/0/points/1//*point*/",
                              "cues/axe/gain_db/# new gain"}));
        QCOMPARE(notesIn(writeProjectFile(merged)),
                 QStringList({"# secret project", "scores/calm/steps/1//*step*/", "stacks/jobs/tracks/0/# secret track",
                              "triggers/0/message//*trigger*/"}));
        QCOMPARE(jsonOf(merged.cues[{}]), jsonOf(project.document.catalog().cues[{}]));
        QCOMPARE(writeProjectFile(merged, WithComments::No),
                 writeProjectFile(project.document.catalog(), WithComments::No));

        QVERIFY(mergeCatalogs(base, outside, project.document.catalog()).catalog == merged);
    }

    void aScenariosCommentsOutliveEditsAndAMerge() {
        const auto scenarioOf = [](const char* step) {
            Problems problems;
            return parseJson(std::string("{\"steps\": [{") + step + "}]}", {}, problems).root.value();
        };
        const Json base = scenarioOf("\"at_ms\": 1, \"pan\": 1 /*old*/");
        const Json theirs = scenarioOf("\"at_ms\": 1 /*new*/, \"pan\": 1 /*old*/");
        Json mine = base;
        setMember(listIn(mine, "steps")[0], "at_ms", Value(2.0));
        setMember(listIn(mine, "steps")[0], "pan", Value());
        ConflictResolver resolver;
        const Json merged = mergeJson(&base, &mine, &theirs, {}, resolver).value();
        QCOMPARE(notesIn(writeJson(merged)), QStringList({"steps/0//*old*/", "steps/0/at_ms//*new*/"}));
        QCOMPARE(withoutComments(merged), scenarioOf("\"at_ms\": 2"));
        QCOMPARE(mergeJson(&base, &theirs, &mine, {}, resolver), merged);
        QVERIFY(resolver.unsettled().empty());
    }

    void anImportKeepsCommentsAndNoOutputHoldsThem() {
        const NotedProject project;
        const auto run = [&](const QStringList& arguments) {
            const Outcome outcome = runCli(project, arguments);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.out + outcome.errors));
            QVERIFY(!outcome.out.contains("secret") && !outcome.errors.contains("secret"));
        };
        project.write("sheet.csv", "name,gain_db,clips,falloff\naxe,0,b.wav,\"[[0, 1] /*cell*/]\"\n");
        run({"import", "sheet.csv", "--into", "p.cuestack.json"});
        QCOMPARE(notesIn(project.read("work.json")),
                 QStringList({"# secret bank", "cues/axe/# secret cue", "cues/axe/clips/# secret clip",
                              "cues/axe/gain_db/# secret gain"}));
        QVERIFY(project.read("work.json.bak").empty());

        run({"check", "p.cuestack.json", "--json"});
        run({"export", "p.cuestack.json", "--out", "out", "--json"});
        const auto exported = contentsOf(project.path("out"));
        QVERIFY(exported.contains("catalog.json") && exported.contains("stacks.json"));
        for (const auto& [file, bytes] : exported) QVERIFY2(bytes.find("secret") == std::string::npos, file.c_str());
    }

    void commentsTypedInTheStackTextAreAnEdit() {
        NotedProject project;
        StackText pane(project.document);
        QString text = "# all stacks\n" + toQt(pane.write()) + "# end";
        text.replace("\"tracks\"", "\"limit\": null, # none yet\n\"tracks\"");
        QVERIFY(pane.apply(text.toStdString(), Gesture::None));
        project.edit([](Catalog& draft) { renameRecord(draft, StackId{}, "chores"); });
        const QStringList shown{"# all stacks", "# end", "chores/limit/# none yet", "chores/tracks/0/# secret track"};
        QCOMPARE(notesIn(pane.write()), shown);

        project.document.save();
        Document reopened;
        reopened.open(project.path("p.cuestack.json"));
        QCOMPARE(notesIn(StackText(reopened).write()), shown);

        project.document.undoStack().setIndex(0);
        QCOMPARE(notesIn(pane.write()), QStringList{"jobs/tracks/0/# secret track"});
    }
};

} // namespace cuestack::test

using cuestack::test::CommentedProjectTest;
CUESTACK_SUITE(CommentedProjectTest)
#include "commented_project_test.moc"
