#include "models/document/rename.h"
#include "models/tables/cue_clipboard.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/suite.h"

namespace cuestack::test {
namespace {

constexpr const char* sheetProject = R"(
    "banks": [{"name": "sfx", "cues": {"axe": {"clips": ["a.wav"]}, "saw": {"stack": "work"}, "loop": {}}},
              {"name": "mod", "cues": {"saw": {}}}],
    "stacks": {"work": {"tracks": [{"target": "axe"}]}})";

constexpr const char* awkwardProject = R"(
    "banks": [{"name": "sfx", "cues": {
        "=a \u0022b\u0022": {"gain_db": -3.123456, "pan": -0.125, "fade_in_ms": 1.125, "loop": true, "stack": "=s"},
        "007": {"priority": -1000, "pitch_st": 1e-7, "bus": "2d", "allow_repeat": true}}}],
    "stacks": {"=s": {}}, "buses": {"2d": {}})";

ColumnList columnsFrom(const char* key, std::size_t count = SIZE_MAX) {
    ColumnList columns;
    for (const CueColumn& column : std::span(cueColumns()).subspan(cueColumnIndex(key)))
        if (columns.size() < count) columns.push_back(&column);
    return columns;
}

/// With the cursor on the first row of the bank sfx.
bool paste(SmallProject& project, const QString& text, const char* column = "name", std::vector<CueId> selected = {},
           QStringList* skipped = nullptr) {
    const PasteTarget target{std::move(selected), project.catalog().cues.ids(), columnsFrom(column),
                             project.bank("sfx")};
    return project.edit(
        [&](Catalog& draft, const NameIndex& names) { pasteCells(draft, names, gridFromText(text), target, skipped); });
}

} // namespace

class CueClipboardTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QLocale::setDefault(QLocale::c()); }

    void aSheetIsReadHoweverItWasTyped_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("plain") << "Name\tGain\tFade in\naxe\t-3.5\t500\n";
        QTest::newRow("windows") << "\uFEFFName\tGain\tFade in\r\naxe\t-3,5\t500";
        QTest::newRow("keys, reordered") << "fade_in_ms\tGAIN_DB\t name \n500\t\u22123.5 dB\t AXE\u00a0\n";
        QTest::newRow("title") << "Mix notes\t\t\n\nName\tGain\tFade-in\n\t\t\naxe\t-3.5\t500\n\t\t\n";
        QTest::newRow("units above") << "Name\tGain (dB)\tFade in [s]\naxe\t-3.5\t0.5\n";
        QTest::newRow("notes") << "\tName\tNotes\tGain\tFade in\n1\t\"axe\"\t\"too \"\"dull\"\"\n\tredo\"\t-3.5\t500\n";
        QTest::newRow("stray quote") << "Name\tNotes\tGain\tFade in\naxe\t\"big\" one\t-3.5\t500\n";
        QTest::newRow("repeats") << "Name\tGain\tFade in\naxe\t-=3.5\t500\nName\tGain\tFade in\naxe\t-=3.5\t500\n";
    }
    void aSheetIsReadHoweverItWasTyped() {
        QFETCH(const QString, text);
        SmallProject project(sheetProject);
        Catalog expected = project.catalog();
        expected.cues.update(project.id("axe"), [](Cue& cue) {
            cue.gainDb = -3.5;
            cue.fadeInMs = 500;
        });
        QVERIFY2(paste(project, text), qPrintable(project.refusal));
        QVERIFY(project.catalog() == expected);
    }

    void pastingTheSameValueLeavesASetDefaultSet() {
        SmallProject project(sheetProject);
        const Field<Cue>& gain = fieldOf<Cue>("gain_db");
        project.edit([&](Catalog& draft, const NameIndex&) {
            draft.cues.update(project.id("axe"), [&](Cue& cue) { gain.set(cue, 0.0); });
        });
        QVERIFY(paste(project, "Name\tGain\naxe\t0\n"));
        QVERIFY(gain.isSet(project.cue("axe")));
    }

    void aPastedBankNeverGetsOneNameTwice() {
        SmallProject project(sheetProject);
        QVERIFY(!paste(project, "sfx\nmod\n", "bank"));
        QCOMPARE(project.refusal, "The bank mod already has a cue named saw.");
    }

    void whatCouldBeMisreadIsRefusedWithItsCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("bad cell") << "Name\tGain\naxe\t-3\nsaw\tloud\n"
                                  << "Row 3: Gain cannot be \"loud\"";
        QTest::newRow("thousands") << "Name\tFade in\naxe\t1,500\n"
                                   << "thousands or decimals";
        QTest::newRow("other unit") << "Name\tGain (linear)\naxe\t0.5\n"
                                    << "\"0.5 linear\"";
        QTest::newRow("unknown cue") << "Name\tGain\nlance\t-3\n"
                                     << "Row 2: No cue is named \"lance\"";
        QTest::newRow("no setting") << "Name\tVolume\naxe\t-3\n"
                                    << "No heading names a setting";
        QTest::newRow("two gains") << "Name\tGain\tgain_db\naxe\t-3\t-4\n"
                                   << "Two columns are headed Gain";
        QTest::newRow("two rows") << "Name\tGain\naxe\t-3\naxe\t-4\n"
                                  << "Row 3: A row above gives axe other values";
        QTest::newRow("semicolons") << "Name;Gain\naxe;-3\n"
                                    << "not separated by tabs";
        QTest::newRow("too long") << "a\nb\nc\nd\ne\n"
                                  << "Row 5: The table has no row left";
        QTest::newRow("namesake") << "saw\tmod\n"
                                  << "The bank mod already has a cue named saw";
    }
    void whatCouldBeMisreadIsRefusedWithItsCause() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        SmallProject project(sheetProject);
        QVERIFY(!paste(project, text));
        QVERIFY2(project.refusal.contains(cause), qPrintable(project.refusal));
        QVERIFY(!project.document.isModified());
    }

    void rowsFindTheirCuesByBankOrByAnOldNameAndSkippedColumnsAreNamed() {
        SmallProject project(sheetProject);
        rename(project.document, project.id("axe"), "hatchet");
        QStringList skipped;
        QVERIFY(
            paste(project, "Bank\tName\tPan\tGian\nmod\tsaw\tL20\t1\n\tsaw\tR40\n\taxe\t1\n", "name", {}, &skipped));
        QCOMPARE(project.cue("saw", "mod").pan, -0.2);
        QCOMPARE(project.cue("saw", "sfx").pan, 0.4);
        QCOMPARE(project.cue("hatchet").pan, 1.0);
        QCOMPARE(skipped, QStringList{"Gian"});
    }

    void anAccentMatchesHoweverItIsComposed() {
        SmallProject project(sheetProject);
        rename(project.document, project.id("axe"), "\u00e9p\u00e9e");
        QVERIFY(paste(project, "Name\tGain\ne\u0301pe\u0301e\t-3\n"));
        QCOMPARE(project.cue("axe").gainDb, -3.0);
    }

    void cellsWithoutHeadingsLandFromTheCursorAndOneRowFillsTheSelection() {
        SmallProject project(sheetProject);
        QVERIFY(paste(project, "-1\tL50\n\n-3\n", "gain_db"));
        QVERIFY(paste(project, "+=2\n\n", "gain_db", {project.id("saw"), project.id("loop")}));
        QCOMPARE(project.cue("axe").gainDb, -1.0);
        QCOMPARE(project.cue("axe").pan, -0.5);
        QCOMPARE(project.cue("saw").gainDb, 2.0);
        QCOMPARE(project.cue("loop").gainDb, -1.0);

        QVERIFY(paste(project, "loop\naxe\npitch\tmod\n"));
        QCOMPARE(project.namesIn("sfx"), "loop axe");
        QCOMPARE(project.namesIn("mod"), "pitch saw");
        QCOMPARE(project.tracks(), "loop");
    }

    void aCopiedColumnOfStacksClearsAsWellAsSets() {
        SmallProject project(sheetProject);
        const std::vector cues{project.id("saw"), project.id("axe")};
        QVERIFY(
            paste(project, gridToText(copyCells(project.catalog(), cues, columnsFrom("stack", 1), false)), "stack"));
        QCOMPARE(project.cue("axe").stack, "work");
        QVERIFY(!project.cue("saw").stack);
    }

    void namesStayTextInASpreadsheet() {
        for (const QString name : {"=1+1", "+a", "-a", "@a", "007", "1e3", "3-4", ".5", "$5", "(5)", "#N/A", "TRUE",
                                   "mar1", "March 5", "sept-2", "'tis"}) {
            QCOMPARE(guardedCell(name), '\'' + name);
            QCOMPARE(unguardedCell(guardedCell(name)), name);
        }
        for (const QString name : {"axe_1", "march", "marble1", "true_shot", "_a", "足音"})
            QCOMPARE(guardedCell(name), name);
    }

    void aCopyPastedBackRestoresEverySettingInAnyLocale() {
        for (const QLocale& locale : {QLocale::c(), QLocale(QLocale::German)}) {
            QLocale::setDefault(locale);
            SmallProject project(awkwardProject);
            const std::vector<CueId> cues = project.catalog().cues.ids();
            const QString text = gridToText(copyCells(project.catalog(), cues, columnsFrom("status"), true));
            QVERIFY(text.contains("\t-3" + locale.decimalPoint() + "123456\t"));
            project.edit([&](Catalog& draft, const NameIndex&) {
                for (const CueId id : cues)
                    draft.cues.update(id, [](Cue& cue) { cue = {.name = cue.name, .bank = cue.bank, .gainDb = 1}; });
            });
            QVERIFY2(paste(project, text), qPrintable(project.refusal));
            QVERIFY(!project.document.isModified());
        }
    }
};

CUESTACK_SUITE(CueClipboardTest)

} // namespace cuestack::test

#include "cue_clipboard_test.moc"
