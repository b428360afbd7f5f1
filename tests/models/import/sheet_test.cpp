#include "models/export/cue_sheet.h"
#include "tests/models/import/import_desk.h"
#include "tests/models/import/sample_projects.h"

#include <QRegularExpression>
#include <QStringEncoder>

namespace cuestack::test {

class SheetTest : public QObject {
    Q_OBJECT

private slots:
    void aSheetAsPeopleSaveItGivesTheSameEdit_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        row("plain", "name,gain_db,fade_in_ms,loop\ndoor,-3.5,1500,true\n");
        row("German",
            "\xef\xbb\xbfMix notes, March;;\r\n\r\nName;Gain_dB;Fade in (s);Loop\r\nDoor ;-3,5;1,5;TRUE\r\n;;\r\n");
        row("quoted", "sep=,\r\"LOOP\",\" Gain \",Cue,\"fade in\",\r1,\"-3,5 dB\",DOOR,1500,");
        row("bars", "|Name|Gain|Fade in|Loop|\n|gate|-3.5|1.5 s|x|\n");
        row("UTF-16 tabs", QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(
                               "name\tpitch_st\tgain_db\tfade_in_ms\tloop\r\ndoor\t\t\u22123.5\t1500\tyes\r\n")));
    }

    void aSheetAsPeopleSaveItGivesTheSameEdit() {
        QFETCH(const QByteArray, bytes);
        ImportDesk desk(sheetProject);
        Cue expected = desk.cue("door");
        expected.gainDb = -3.5;
        expected.fadeInMs = 1500;
        expected.loop = true;
        desk.disk.write("sheet.txt", bytes.toStdString());
        QCOMPARE(desk.bring({"sheet.txt"}), "1 updated");
        QCOMPARE(desk.cue("door"), expected);
        QCOMPARE(desk.notes, "");
    }

    void whatCannotBeTakenIsNamedAndChangesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* bytes, const char* note) { QTest::newRow(note) << QByteArray(bytes) << note; };
        row("name,gain_db,pan\n\ndoor,-1,far", ":3: error: the row is left out. Pan cannot be \"far\"");
        row("name,gain_db\ndoor,-3,5", "more cells than there are headings");
        row("name,gain_db\ntwin,-1", "Several banks have a cue named");
        row("name,gain_db\n,-1", "It has no name");
        row("name,bus\ndoor,mastr", "Did you mean \"master\"");
        row("name,gain_db\ndoor,-2\nT\xfcr,-1", ":3: error: it is not UTF-8");
        row("name,gain_db,caf\xe9\ndoor,-2,", ":1: error: it is not UTF-8");
        row("name,gain_db,text\ndoor,-2,caf\xc3", ":2: error: it is not UTF-8");
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE)(u"name,gain_db,text\ndoor,-2,a");
        QTest::newRow("UTF-16 with no mark") << wide << "save it as UTF-8";
        QTest::newRow("UTF-16 cut short") << QByteArray("\xff\xfe" + wide + "\x3d\xd8") << "save it as UTF-8";
        row("name,gain_db\n\"door,-1\nx,2", ":2: error: a quote is opened");
        row("name,Gain,gain_db\ndoor,1,2", "both give gain_db");
        row("title,gain_db\ndoor,1", "no column is headed Name");
        row("name,gain_bd\ndoor,1", "did you mean \"gain_db\"");
        row("name,falloff\ndoor,[[1]]", "falloff");
        row("name,gain_db\ndoor,-2\nTotal:,-2", "\"Total:\" is taken for a remark");
        row("name,gain_db\nChecked in March\ndoor,-2", "\"Checked in March\" is taken for a remark");
        row("name,text\ndoor,\"Halt\" he said\nx,y\nz,\"Go\"", ":2: error: a cell with a quote in it");
        row("name,gain_db,\ndoor,-3,5", "a comma in a cell needs quotes");
        row("name,layers\ndoor,ghost", ":2: error: its layers stay as they are. No cue is named \"ghost\"");
        row("name,layers\ndoor,gate", "layer of itself");
        row("name,clips\ndoor,typo.wav", "\"typo.wav\" is missing");
        row("name,gain_db\ndoor,-2\nDOOR,5", "Row 2 gives this cue other values");
    }

    void whatCannotBeTakenIsNamedAndChangesNothing() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, note);
        ImportDesk desk(sheetProject);
        desk.disk.write("sheet.csv", bytes.toStdString());
        desk.bring({"sheet.csv"});
        VERIFY_CONTAINS(desk.notes, note);
        QVERIFY(!desk.document.isModified());
    }

    void rowsMakeCuesAndBanksAndABadOneStopsNoOther() {
        ImportDesk desk(sheetProject);
        desk.disk.writeWav("in/sub/a.wav", {flat(0.5F, 8)});
        desk.disk.write(
            "in/sheet.csv",
            "bank,name,limit,stack,clips\nother,twin,2,S,\n,door,,,\n,x,many,,\nnew,hum,,,sub\\A.wav | sub/a.wav\n");
        QCOMPARE(desk.bring({"in"}), "1 new, 2 updated");
        QCOMPARE(desk.cue("twin", "other").stack, "s");
        QCOMPARE(desk.cue("twin", "main").limit, std::nullopt);
        QCOMPARE(desk.cue("door").limit, std::nullopt);
        QCOMPARE(desk.namesIn("new"), "hum");
        QCOMPARE(desk.audio("hum", 1).left, flat(0.5F, 8));
        QCOMPARE(desk.bring({"in"}), "3 unchanged");

        desk.change("hum", [](Cue& cue) { cue.clips[0].startFrame = 3; });
        desk.disk.writeWav("in/sub/a.wav", {flat(0.25F, 8)});
        desk.bring({"in"});
        QCOMPARE(desk.audio("hum").left, flat(0.25F, 8));
        QCOMPARE(desk.cue("hum").clips[0].startFrame, 3);
    }

    void aLayerMayBeALaterRowButMayNotLeadBack() {
        ImportDesk desk;
        desk.disk.write("sheet.csv", "name,layers\na,b\nb,a\n");
        QCOMPARE(desk.bring({"sheet.csv"}), "2 new");
        QCOMPARE(desk.cue("a").layers.size(), 1U);
        QCOMPARE(desk.cue("b").layers.size(), 0U);
        VERIFY_CONTAINS(desk.notes, ":3: error: its layers stay");
    }

    void aProjectsOwnSheetChangesNothingAndRebuildsItsCues() {
        for (const bool decimalCommas : {false, true}) {
            ImportDesk desk(awkwardProject);
            const QByteArray csv = writeCueSheet(desk.catalog(), decimalCommas);
            for (const CueSheet::Row& row : readCueSheet(textOf(csv)).rows)
                for (const QString& cell : row.cells)
                    QVERIFY2(!cell.contains(QRegularExpression("^(?:[=+@]|-[^0-9])")), qPrintable(cell));
            desk.disk.write("cues.csv", csv.toStdString());
            QCOMPARE(desk.bring({"cues.csv"}), "5 unchanged");

            ImportDesk fresh(R"("stacks": {"none": {}}, "parameters": {"p": {}})");
            for (const char* name : {"-a|b.wav", "c.wav"}) fresh.folder.writeWav(name, {flat(0.1F, 8)});
            fresh.disk.write("cues.csv", csv.toStdString());
            QCOMPARE(fresh.bring({"cues.csv"}), "5 new");
            QVERIFY(std::ranges::is_permutation(fresh.namesIn("@b").split(' '), desk.namesIn("@b").split(' ')));
            Cue rebuilt = fresh.cue("=1+1");
            rebuilt.clips.at(0).gainDb = 1;
            rebuilt.text = desk.cue("=1+1").text; // A cell's edges and line ends are tidied.
            QCOMPARE(rebuilt, desk.cue("=1+1"));
        }
    }

    void theCommandWritesASheetButNeverOverTheProject() {
        const ImportDesk desk(sheetProject);
        QCOMPARE(runCli(desk.folder, {"sheet", "game.cuestack.json", "--out", "a.csv", "--decimal-comma"}).out,
                 "Wrote 3 cues to a.csv\n");
        QVERIFY(desk.folder.read("a.csv").starts_with("\xef\xbb\xbf"
                                                      "bank;name;part;plays;gain_db;"));
        QCOMPARE(runCli(desk.folder, {"sheet", "game.cuestack.json", "--out", "game.cuestack.json"}).status, 1);
    }
};

CUESTACK_SUITE(SheetTest)

} // namespace cuestack::test

#include "sheet_test.moc"
