#include "engine/catalog/files/project_reader.h"
#include "models/base/qt_text.h"
#include "models/files/demo_copy.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QToolButton>

#include <numbers>

namespace cuestack::test {
namespace {

QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonObject jsonIn(const QString& path) {
    return QJsonDocument::fromJson(bytesOf(path)).object();
}

} // namespace

class MainJobTest : public QObject {
    Q_OBJECT

private slots:
    void theDemoIsEditedHeardSavedAndExported() {
        const QString installedBank = CUESTACK_BIN_DIR "/../share/cuestack/demo/banks/menu.json";
        const QByteArray installedBytes = bytesOf(installedBank);
        QVERIFY(!installedBytes.isEmpty());
        Editor editor;
        clickButton(&editor.window, "Open the demo");
        clickCell(named<QAbstractItemView>(&editor.window, "Banks"),
                  named<QAbstractItemView>(&editor.window, "Banks")->model()->index(1, 0));
        QCOMPARE(editor.shownNames(), (QStringList{"building_done", "click", "confirm", "error"}));

        editor.clickCues({"confirm"});
        clickCell(editor.table(), editor.cell("confirm", "loop"));
        press(Qt::Key_Space);
        QTRY_COMPARE(editor.workspace.audition.status().voices.size(), 1U);
        const Frames onePass = std::lround(48'000 * 1.5);
        const StereoFrame before = editor.ears.peakOver(onePass);
        QVERIFY(before.left > 0.05);

        // From -1 dB at the centre to -7 dB at full left, while it plays.
        Editor::typeInto(named(editor.inspector(), "gain_db"), "-7");
        doubleClickCell(editor.table(), editor.cell("confirm", "pan"));
        enter("L100");
        const StereoFrame after = editor.ears.peakOver(onePass);
        QVERIFY(isNear(after.left, before.left * std::pow(10, -6.0 / 20) * std::numbers::sqrt2));
        QVERIFY(isNear(after.right, 0));

        press(Qt::CTRL | Qt::Key_Z);
        press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(isNear(editor.ears.peakOver(onePass).right, before.right));
        press(Qt::CTRL | Qt::Key_Y);
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QVERIFY(isNear(editor.ears.peakOver(onePass).left, after.left));
        press(Qt::Key_Space);
        QCOMPARE(editor.ears.peakOver(4800), StereoFrame());

        auto* stacks = named<QAbstractItemView>(&editor.window, "Stack list");
        clickCell(stacks, stacks->model()->index(1, 0));
        Editor::typeInto(named(editor.inspector(), "limit"), "2");
        press(Qt::Key_Space);
        QTRY_COMPARE(stacks->model()->index(1, 1).data().toString(), "2 / 2 full");
        press(Qt::Key_Escape);

        QVERIFY(editor.window.isWindowModified());
        editor.save();
        QVERIFY(!editor.window.isWindowModified());
        const QDir copy = QFileInfo(demoCopyFile()).dir();
        const QJsonObject saved = jsonIn(copy.filePath("banks/menu.json"))["cues"].toObject()["confirm"].toObject();
        QCOMPARE(saved["gain_db"], -7);
        QCOMPARE(saved["pan"], -1);
        QCOMPARE(saved["loop"], true);
        QCOMPARE(bytesOf(installedBank), installedBytes);

        press(Qt::CTRL | Qt::Key_E);
        QVERIFY2(editor.message().startsWith("Exported 33 cues"), qPrintable(editor.message()));
        const QJsonValue catalog = jsonIn(copy.filePath("export/catalog.json"));
        const QJsonValue exported = catalog["banks"][0]["cues"]["confirm"];
        QCOMPARE(exported["gain_db"], -7);
        QCOMPARE(exported["pan"], -1);
        QCOMPARE(exported["loop"], true);
        QCOMPARE(catalog["stacks"]["ambience"]["limit"], 2);
        QCOMPARE(QJsonValue(jsonIn(copy.filePath("export/stacks.json")))["ambience"]["limit"], 2);
        QVERIFY(bytesOf(copy.filePath("export/cues.h")).contains("\"confirm\""));
        QCOMPARE(bytesOf(copy.filePath("export/media/audio/menu/confirm.flac")),
                 bytesOf(copy.filePath("audio/menu/confirm.flac")));
    }

    void spacePlaysTheCueItselfAndInContextAsksAsTheGameWould() {
        Editor editor;
        editor.openSample();
        auto* banks = named<QAbstractItemView>(&editor.window, "Banks");
        QTest::mouseClick(banks->viewport(), Qt::LeftButton, {},
                          banks->visualRect(banks->model()->index(1, 0)).topLeft() + QPoint(10, 12));
        QVERIFY(!editor.workspace.catalog().banks[editor.cue("hum").bank].open);
        editor.clickCues({"hum"});
        press(Qt::Key_Space);
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.5 * centreShare));
        press(Qt::SHIFT | Qt::Key_Space);
        QVERIFY(isNear(editor.ears.peakOver(480).left, centreShare));
        QTRY_COMPARE(named<QLabel>(&editor.window, "Voices")->text(), "2 / 128");
        press(Qt::Key_Escape);
        QCOMPARE(editor.ears.peakOver(480), StereoFrame());

        clickButton(&editor.window, "In context");
        press(Qt::Key_Space);
        QCOMPARE(editor.ears.peakOver(480), StereoFrame());
        const QAbstractItemModel* log =
            editor.window.findChild<QWidget*>("logDock")->findChild<QAbstractItemView*>()->model();
        QTRY_COMPARE(log->index(log->rowCount() - 1, 1).data().toString(), "missing");
        QCOMPARE(log->index(log->rowCount() - 1, 4).data().toString(), explanationOf(Reason::UnknownName));
        editor.window.findChild<QWidget*>("logDock")->raise();
        clickButton(&editor.window, "Unheard only");
        QCOMPARE(log->rowCount(), 1);
    }

    void theMonitorChangesWhatIsHeardAndNotTheProject() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        Editor::typeInto(named(editor.inspector(), "pan"), "L100");
        press(Qt::Key_Space);
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.5));
        Editor::typeInto(named(&editor.window, "monitor"), "-20");
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.05));
        clickButton(&editor.window, "Dim");
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.005));
        clickButton(&editor.window, "Mono");
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).right, 0.0025));
        QCOMPARE(editor.undoSteps(), 1);
        QTRY_COMPARE(named<QLabel>(&editor.window, "Master peak")->text(), "-6.0 dB");
    }

    void autoplayPlaysEachRowInPlaceOfTheLast() {
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        QCOMPARE(editor.ears.peakOver(480), StereoFrame());
        clickButton(&editor.window, "Autoplay");
        press(Qt::Key_Down);
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.25 * centreShare * std::pow(10, -2.0 / 20)));
        press(Qt::Key_Up);
        QTRY_VERIFY(isNear(editor.ears.peakOver(480).left, 0.5 * centreShare));
    }

    void anExportWithAMissingSoundIsRefusedByName() {
        Editor editor;
        editor.openSample();
        const QString folder = editor.scratch.qtPath("ship");
        QVERIFY(QDir().mkpath(folder));
        const NextDialog where(choosing(folder));
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
        const std::string first = editor.scratch.read("ship/catalog.json");
        QVERIFY(!first.empty());

        editor.clickCues({"hum"});
        press(Qt::Key_L);
        std::filesystem::remove(editor.scratch.path("audio/hit2.wav"));
        const NextDialog refusal("OK");
        press(Qt::CTRL | Qt::Key_E);
        QVERIFY2(refusal.text().contains("audio/hit2.wav"), qPrintable(refusal.text()));
        QCOMPARE(editor.scratch.read("ship/catalog.json"), first);

        editor.scratch.writeWav("audio/hit2.wav", {flat(0.2F, 10)});
        clickButton(&editor.window, "Export");
        QVERIFY(editor.scratch.read("ship/catalog.json") != first);
    }

    void anExportNamesTheEditThatItKeptAndSoDoesOneOnSave() {
        Editor editor;
        editor.openSample();
        press(Qt::CTRL | Qt::Key_E);
        editor.scratch.write("export/stacks.json", "mine");
        const NextDialog told("OK");
        press(Qt::CTRL | Qt::Key_E);
        QVERIFY2(told.text().contains("kept as stacks.edited.json"), qPrintable(told.text()));
        QCOMPARE(editor.scratch.read("export/stacks.edited.json"), "mine");

        editor.window.findChild<QAction*>("exportOnSave")->trigger();
        editor.scratch.write("export/cues.h", "mine too");
        editor.clickCues({"hum"});
        press(Qt::Key_L);
        const NextDialog toldOnSave("OK");
        editor.save();
        QTRY_VERIFY_WITH_TIMEOUT(toldOnSave.text().contains("kept as cues.edited.h"), 60'000);
        QCOMPARE(editor.scratch.read("export/cues.edited.h"), "mine too");
    }

    void savingTakesWhatIsHalfTyped() {
        Editor editor;
        editor.openSample();
        doubleClickCell(editor.table(), editor.cell("hum", "gain_db"));
        type("-4,5");
        editor.save();
        QVERIFY(editor.scratch.read("game.cuestack.json").find("\"gain_db\": -4.5") != std::string::npos);
    }
};

} // namespace cuestack::test

using cuestack::test::MainJobTest;
CUESTACK_SUITE(MainJobTest)
#include "main_job_test.moc"
