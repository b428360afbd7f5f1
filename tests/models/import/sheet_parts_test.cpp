#include "engine/catalog/files/project_writer.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/inheritance.h"
#include "models/export/cue_sheet.h"
#include "tests/models/import/import_desk.h"
#include "tests/support/random_parts.h"

namespace cuestack::test {
namespace {

/// Every file counts as one that is there.
Catalog afterSheet(Catalog catalog, const QString& csv, QString* notes = nullptr) {
    Package package{.source = "/sheet.csv", .sheet = IncomingSheet{readCueSheet(csv)}};
    for (const CueSheet::Row& row : package.sheet->table.rows)
        for (const std::string& path : namesInCell(package.sheet->table.cell(row, "clips").value_or("")))
            package.sheet->played.insert(path);
    for (const Problem& note : applyImport(catalog, {{}, {&package}, "main"}, "/absent", {}).notes)
        if (notes) *notes += toQt(describe(note)) + '\n';
    return catalog;
}

Catalog gunInAFolder() {
    Catalog catalog;
    catalog.banks.add({.name = "main"});
    catalog.falloffs.add({.name = "near"});
    catalog.folders.add({{.name = "guns", .loop = true, .limit = 2}});
    catalog.cues.add(
        {.name = "gun", .mode = ClipMode::Together, .folder = "guns", .parts = {{.clips = {{.file = "a.wav"}}}}});
    catalog.cues.add({.name = "boom", .clips = {{.file = "b.wav"}}});
    return catalog;
}

} // namespace

class SheetPartsTest : public QObject {
    Q_OBJECT

private slots:
    void aRoundTripOfRandomTreesChangesNothingAndRebuildsThemInAnyOrder() {
        for (unsigned seed = 0; seed < 25; ++seed) {
            std::mt19937 random(seed);
            Catalog catalog = randomPartsProject(random);
            for (const CueId id : catalog.cues.ids())
                catalog.cues.update(id, [](Cue& cue) {
                    // These switch off the tails of the cues that they play.
                    forEachPart(cue, [](Cue& part, const PartPath&) {
                        if (part.cue && part.tail.empty())
                            replaceSettings(part, {"tail"}, {.type = Json::Type::Object, .items = {{.key = "tail"}}});
                    });
                });
            const QString csv = textOf(writeCueSheet(catalog, seed % 2 == 0));
            QVERIFY2(afterSheet(catalog, csv) == catalog, qPrintable(csv));

            QStringList lines = csv.split("\r\n", Qt::SkipEmptyParts);
            std::shuffle(lines.begin() + 1, lines.end(), random);
            Catalog empty = catalog;
            empty.cues = {};
            const Catalog rebuilt = afterSheet(empty, lines.join('\n'));
            const auto linesOf = [](const Cue& cue) {
                return toQt(writeJson(jsonOf(cue, WithComments::Yes))).split('\n');
            };
            for (const Cue& cue : catalog.cues.records())
                QCOMPARE(linesOf(rebuilt.cues[rebuilt.find<Cue>(cue.name).value()]), linesOf(cue));
        }
    }

    void aDefaultOverridesAFolderAndAnEmptyCellInheritsAgain() {
        const Catalog set = afterSheet(gunInAFolder(), "name,loop,limit,priority\ngun,no,none,100\nboom,no,none,100");
        QVERIFY(setsKey(set.cues[CueId(0)], "loop") && setsKey(set.cues[CueId(0)], "limit"));
        QVERIFY(!setsKey(set.cues[CueId(0)], "priority") && !setsKey(set.cues[CueId(1)], "loop"));
        QVERIFY(afterSheet(set, "name,loop,limit\ngun,,") == set);
        QVERIFY(afterSheet(set, "name,part,loop,limit\ngun,,,") == gunInAFolder());
    }

    void rowsMoveCuesToFoldersNameFalloffsAndAddParts() {
        const Catalog catalog = afterSheet(
            gunInAFolder(), "name,part,plays,folder,falloff,delay_ms\nboom,,,GUNS\\big/,Near,\ngun,2,boom,,,40");
        QCOMPARE(catalog.cues[CueId(1)].folder, "guns/big");
        QCOMPARE(catalog.cues[CueId(1)].falloffName, "near");
        QCOMPARE(catalog.cues[CueId(0)].parts.at(1), (Cue{.delayMs = 40, .cue = "boom"}));
        const Cue points = afterSheet(catalog, "name,falloff\nboom,\"[[0, 1]]\"").cues[CueId(1)];
        QVERIFY(!points.falloffName && points.falloff.size() == 1);
    }

    void aScriptsColumnOfRolesIsNoColumnOfParts() {
        ImportDesk desk;
        desk.disk.write("gains.csv", "name,gain\nhit,-3\n");
        desk.bring({"gains.csv"});
        desk.disk.write("script.csv", "name,Part,text,gain\nhello,Narrator,Hello,\nhit,,Ow,\n");
        QCOMPARE(desk.bring({"script.csv"}), "1 new, 1 updated");
        QCOMPARE(desk.cue("hello").text, "Hello");
        QCOMPARE(desk.cue("hit").gainDb, -3);
        VERIFY_CONTAINS(desk.notes, "the column \"Part\" is no setting");
    }

    void aRowThatWouldBreakACueIsNamedAndChangesNothing_data() {
        QTest::addColumn<QString>("note");
        QTest::newRow("gun,first,,") << "must be a path such as 2, 2.1 or tail";
        QTest::newRow("gun,3,boom,") << "a new one must follow the last";
        QTest::newRow("boom,1,gun,") << "has clips, or plays a cue";
        QTest::newRow("gun,1,boom,") << "has only one of clips, parts and a cue";
        QTest::newRow("gun,2,gun,") << "gun would be a part of itself";
        QTest::newRow("gun,tail,ghost,") << "No cue is named";
        QTest::newRow("gun,1,,naer") << "Did you mean \"near\"";
    }

    void aRowThatWouldBreakACueIsNamedAndChangesNothing() {
        QFETCH(const QString, note);
        QString notes;
        QVERIFY(afterSheet(gunInAFolder(), QString("name,part,plays,falloff\n") + QTest::currentDataTag(), &notes) ==
                gunInAFolder());
        VERIFY_CONTAINS(notes, ":2: error: ");
        VERIFY_CONTAINS(notes, note);
    }
};

} // namespace cuestack::test

using cuestack::test::SheetPartsTest;
CUESTACK_SUITE(SheetPartsTest)
#include "sheet_parts_test.moc"
