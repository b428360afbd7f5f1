#include "models/document/edit_field.h"
#include "models/edits/field_edits.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/cues/placeholders.h"
#include "ui/import/importing.h"
#include "ui/widgets/level_meter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QTreeView>

namespace cuestack::test {
namespace {

struct OwnProject : Editor {
    void open(const std::string& members) {
        workspace.document.open(scratch.write("game.cuestack.json", R"({"cuestack": 2, )" + members + '}'));
        settle();
    }
    void settle() const {
        if (!QTest::qWaitFor([this] { return workspace.problems.isCurrent(); }, 60'000))
            throw std::runtime_error("the check never ended");
    }
    QTableView* showProblems() const {
        window.findChild<QAction*>("nextProblem")->trigger();
        return named<QTableView>(&window, "Problems");
    }
};

} // namespace

class DailyWorkTest : public QObject {
    Q_OBJECT

private slots:
    void problemsAreFilteredGroupedAndDismissedForGood() {
        OwnProject editor;
        editor.open(
            R"("banks": [{"name": "a", "cues": {"x": {"mood": 1}, "y": {"tint": 1}, "z": {"bus": "nowhere"}}}])");
        QTableView* table = editor.showProblems();
        const QAbstractItemModel& rows = *table->model();
        const int all = rows.rowCount();
        named<QLineEdit>(&editor.window, "Filter problems")->setText("UNKNOWN key");
        QCOMPARE(rows.rowCount(), 2);
        named<QComboBox>(&editor.window, "Group problems")->setCurrentText("By kind");
        QCOMPARE(rows.rowCount(), 1);
        QVERIFY(rows.index(0, 0).data().toString().endsWith("Unknown key (2)"));
        clickCell(table, rows.index(0, 0));
        QCOMPARE(rows.rowCount(), 3);
        clickButton(&editor.window, "Dismiss (2)");
        editor.workspace.document.save();
        editor.workspace.document.open(editor.workspace.document.file());
        editor.settle();
        QCOMPARE(std::ssize(editor.workspace.problems.problems()), all - 2);

        clickButton(&editor.window, "2 dismissed");
        clickCell(table, rows.index(1, 0));
        clickButton(&editor.window, "Restore");
        QCOMPARE(editor.workspace.catalog().dismissed, (Dismissals{{"unknown_key", {"tint"}}}));
    }

    void aFileThatPlaysInexactlyIsConvertedFromItsProblem() {
        OwnProject editor;
        encode(editor.scratch.path("a.wav"), SF_FORMAT_WAV | SF_FORMAT_PCM_16, {flat(0.5F, 4800)});
        editor.scratch.write("a.wav", editor.scratch.read("a.wav").replace(40, 4, littleEndian(960)));
        editor.open(R"("banks": [{"name": "a", "cues": {"x": {"clips": ["a.wav"]}}}])");
        QTableView* table = editor.showProblems();
        clickCell(table, table->model()->index(0, 0));
        const NextDialog note("OK");
        clickButton(&editor.window, "Convert");
        QCOMPARE(decodeAudio(editor.workspace.document.resolve(editor.cue("x").clips[0].file)).left.size(), 4800U);
    }

    void aSecondDeliveryShowsOnlyWhatChangesAndUpdatesItsOwnBank() {
        OwnProject editor;
        editor.open(R"("banks": [{"name": "first"}, {"name": "voice"}])");
        const Scratch delivery;
        for (const char* name : {"in/hello.wav", "in/bye.wav"}) delivery.writeWav(name, {flat(0.1F, 8)});
        {
            const NextDialog preview("Import");
            importSources(&editor.window, editor.workspace, {delivery.qtPath("in")},
                          editor.workspace.catalog().find<Bank>("voice"));
        }
        delivery.writeWav("in/hello.wav", {flat(0.2F, 8)});
        const NextDialog preview([](QDialog& dialog) {
            named<QCheckBox>(&dialog, "Show only what changes")->click();
            const auto* tree = named<QTreeView>(&dialog, "Proposed cues");
            QVERIFY(tree->isRowHidden(0, {}) && !tree->isRowHidden(1, {}));
            QCOMPARE(tree->model()->index(1, 2).data().toString(), "Updates hello");
            clickButton(&dialog, "Import");
        });
        importSources(&editor.window, editor.workspace, {delivery.qtPath("in")}, {});
        QCOMPARE(editor.workspace.catalog().cues.size(), 2U);
        QCOMPARE(decodeAudio(editor.workspace.document.resolve(editor.cue("hello").clips.at(0).file)).left,
                 flat(0.2F, 8));
    }

    void aNewRangeOffersToRescaleItsCurves() {
        OwnProject editor;
        editor.open(R"("parameters": {"speed": {}}, "buses": {"b": {"curves": [
            {"parameter": "speed", "target": "gain_db", "points": [[0, 0], [0.5, -6]]}]}})");
        Document& document = editor.workspace.document;
        const ParameterId speed = document.catalog().find<Parameter>("speed").value();
        editor.workspace.selection.select(speed);
        editField(document, {speed}, fieldOf<Parameter>("max"), {200.0});
        editField(document, {speed}, fieldOf<Parameter>("min"), {100.0});
        clickButton(editor.inspector(), "Rescale its curves");
        const std::vector<Point> points =
            document.catalog().buses[document.catalog().find<Bus>("b").value()].curves[0].points;
        QVERIFY(points[0].x == 100 && points[1].x == 150);
    }

    void placeholdersKeepToTheSelection() {
        OwnProject editor;
        editor.open(R"("banks": [{"name": "a", "cues": {"x": {"text": "One"}, "y": {"text": "Two"}}}])");
        editor.clickCues({"y"});
        const NextDialog language("Make placeholders");
        makePlaceholders(&editor.window, editor.workspace);
        QVERIFY(editor.cue("x").clips.empty() && editor.cue("y").clips.size() == 1);
    }

    void aPlaceholderHasTheVoiceThatItsFolderSets() {
        OwnProject editor;
        editor.open(R"("folders": {"ann": {"gender": "female"}}, "banks": [{"name": "a", "cues": {
            "x": {"text": "One", "folder": "ann"}, "y": {"text": "One", "gender": "female"}}}])");
        const NextDialog language("Make placeholders");
        makePlaceholders(&editor.window, editor.workspace);
        QVERIFY(editor.scratch.read(editor.cue("x").clips.at(0).file) ==
                editor.scratch.read(editor.cue("y").clips.at(0).file));
        QVERIFY(!editor.cue("x").gender);
    }

    void theClipLightGoesOutWithTheProject() {
        Editor editor;
        editor.openSample();
        auto* meter = named<LevelMeter>(&editor.window, "Master");
        meter->showPeak({2, 2});
        QVERIFY(meter->hasClipped());
        editor.workspace.document.open(editor.workspace.document.file());
        QVERIFY(!meter->hasClipped());
    }

    void allCuesShowsTheBankAndNamesKeepTheirRoom() {
        OwnProject editor;
        const QString name = "DOORWood_Creak_Slow_Heavy_AB_Cabin";
        editor.open(R"("banks": [{"name": "a", "cues": {")" + name.toStdString() + R"(": {}}}, {"name": "b"}])");
        QVERIFY(!editor.table()->isColumnHidden(cueColumnIndex("bank")));
        QVERIFY(editor.table()->columnWidth(cueColumnIndex("name")) >
                editor.table()->fontMetrics().horizontalAdvance(name));
        editor.workspace.selection.browse(editor.workspace.catalog().find<Bank>("a"));
        QVERIFY(editor.table()->isColumnHidden(cueColumnIndex("bank")));
    }
};

CUESTACK_SUITE(DailyWorkTest)

} // namespace cuestack::test

#include "daily_work_test.moc"
