#include "engine/base/text.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/records.h"
#include "engine/json/json_comments.h"
#include "tests/engine/catalog/project_texts.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <random>

using namespace cuestack;
using namespace cuestack::test;

// moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace {

/// A numbered comment of a random style in the gaps between tokens: in each of them when `share` is 1.
std::string sprinkled(const std::string& json, double share, std::mt19937& random, int& count) {
    static const QRegularExpression token(R"("(?:[^"\\]|\\.)*"|[\[\]{},:]|[^\s\[\]{},:]+|\z)");
    constexpr std::array styles{" # n%1\n", "\n// n%1\n", " /* n%1 */ ", "\n/* n%1\n \"more\" */\n", "/*n%1*/\n"};
    QString text;
    for (const QRegularExpressionMatch& match : token.globalMatch(QString::fromStdString(json))) {
        if (std::bernoulli_distribution(share)(random)) text += QString(styles[random() % styles.size()]).arg(++count);
        text += match.captured();
    }
    return text.toStdString();
}

/// A line for each comment: its file, the path of its value, and its text.
QStringList commentPlacesIn(const ProjectTexts& texts) {
    QStringList lines;
    for (const auto& [file, text] : texts) {
        Problems problems;
        const Comments comments = commentsIn(parseJson(text, file, problems).root.value());
        for (const Comment& comment : comments.all()) {
            std::string line = file;
            for (const JsonStep& step : comment.path)
                line += '/' + (step.listLength > 0 ? std::to_string(step.index) : step.key);
            lines += QString::fromStdString(line + ' ' + comment.text);
        }
    }
    lines.sort();
    return lines;
}

ProjectTexts savedTextsOf(const Catalog& catalog) {
    ProjectTexts texts{{"p.json", writeProjectFile(catalog)}};
    catalog.banks.forEach([&](BankId id, const Bank& bank) {
        if (bank.file) texts[*bank.file] = writeBankFiles(catalog, {id}).at(id);
    });
    return texts;
}

ProjectTexts textsOfProject(const std::filesystem::path& project) {
    ProjectTexts texts;
    readProject("p.json", [&](const std::string& path) {
        return texts[path] = readJsonFile(path == "p.json" ? project : project.parent_path() / path);
    });
    return texts;
}

/// Every setting that may be given at its default, each followed by a comma. A falloff is given as a list.
template <class Record>
std::string defaultsOf() {
    std::string members;
    for (const Field<Record>& field : fieldsOf<Record>())
        if (!field.refusal(field.defaultValue) && field.target != &kindOf<Falloff>)
            members += inQuotes(field.key) + ':' + writeJsonLine(toJson(field.defaultValue)) + ',';
    return members;
}

std::string projectOfDefaults() {
    return R"({"cuestack": 2, "odd": [[1, {"x": []}]], "scenario_folder": "scenarios", "voices": {)" +
           defaultsOf<VoiceLimits>() + R"(}, "media": {)" + defaultsOf<MediaLimits>() +
           R"(}, "banks": [{"name": "empty", "cues": {}}, {)" + defaultsOf<Bank>() +
           R"("name": "b", "aliases": [], "cues": {"c": {)" + defaultsOf<Cue>() +
           R"("layers": [], "tail": null, "actions": [], "falloff": [], "curves": [], "aliases": ["x", "x"], "odd": {"a": 1}, "pan_weights": [1, 1, 1, 1, 1, 1],
           "clips": ["dir\\a.wav", {"file": "b.wav"}, {)" +
           defaultsOf<Clip>() +
           R"("file": "c.wav"}]}, "w": {"tail": "c", "parts": ["c", {"cue": "c", "when": ["x"], "tail": {"clips": []}}]}}}],
           "folders": {"f": {"loop": false, "falloff": "n"}}, "falloffs": {"n": [[0, 1]], "o": {"aliases": ["p"], "points": []}}, "stacks": {"none": {"tracks": []}, "s": {)" +
           defaultsOf<Stack>() + R"("tracks": [{)" + defaultsOf<Track>() +
           R"("target": "c"}]}}, "buses": {"master": {}, "u": {)" + defaultsOf<Bus>() +
           R"("sends": [], "ducked_by": [{)" + defaultsOf<Duck>() + R"("bus": "master"}]}}, "parameters": {"p": {)" +
           defaultsOf<Parameter>() + R"(}}, "snapshots": {"n": {)" + defaultsOf<Snapshot>() + R"("buses": {"u": {)" +
           defaultsOf<SnapshotLevel>() + R"(}}}}, "scores": {"m": {)" + defaultsOf<Score>() +
           R"("steps": ["c", {"cues": []}, {)" + defaultsOf<ScoreStep>() +
           R"("cue": "c"}]}}, "instruments": {}, "triggers": [{"event": "e", "when": {"x": 1}},
           {)" +
           defaultsOf<Trigger>() + R"("when": {}}]})";
}

const std::string stackFileOfDefaults =
    R"({"$schema": "s", "a": {"async": true, "tracks": [{"target": "t"}]}, "b": {}})";

} // namespace
#endif

class RecordCommentsTest : public QObject {
    Q_OBJECT

    static void checkCommentsSurvive(const ProjectTexts& plain) {
        const ReadProject original = readTexts(plain);
        QVERIFY2(original.catalog, qPrintable(reportOf(original)));
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), 6); ++seed) {
            std::mt19937 random(seed);
            int count = 0;
            ProjectTexts typed = plain;
            for (auto& [file, text] : typed) text = sprinkled(text, seed % 2 == 0 ? 1 : 0.15, random, count);
            const ReadProject read = readTexts(typed);
            QCOMPARE(read.problems.size(), original.problems.size());
            const ProjectTexts saved = savedTextsOf(read.catalog.value());
            QCOMPARE(commentPlacesIn(saved).size(), count);
            QCOMPARE(commentPlacesIn(saved), commentPlacesIn(typed));

            const Catalog reopened = readTexts(saved).catalog.value();
            QVERIFY(savedTextsOf(reopened) == saved);
            QCOMPARE(writeProjectFile(reopened, WithComments::No),
                     writeProjectFile(*original.catalog, WithComments::No));
            QCOMPARE(writeStackFile(reopened, WithComments::No), writeStackFile(*original.catalog, WithComments::No));
        }
    }

private slots:
    void commentsAnywhereInTheDemoAndTemplatesStayByTheirSettings() {
        QDirIterator projects(CUESTACK_SOURCE_DIR "/resources", {"*.cuestack.json"}, QDir::Files,
                              QDirIterator::Subdirectories);
        QVERIFY(projects.hasNext());
        while (projects.hasNext()) checkCommentsSurvive(textsOfProject(projects.next().toStdString()));
    }

    void commentsStayByDefaultsEmptyListsAndUnknownKeys() {
        // Without its trailing commas, each of which is a repair.
        Problems repairs;
        checkCommentsSurvive({{"p.json", writeJson(parseJson(projectOfDefaults(), {}, repairs).root.value())}});
        checkCommentsSurvive({{"p.json", stackFileOfDefaults}});
    }

    void aCommentInAnotherEncodingKeepsItsBytes() {
        QCOMPARE(writeProjectFile(readText("# Gr\xF6\xDF\n{}").catalog.value()), "# Gr\xF6\xDF\n{}\n");
    }
};

CUESTACK_SUITE(RecordCommentsTest)
#include "record_comments_test.moc"
