#include "tests/support/sound_server.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"

#include <QAction>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>

namespace cuestack::test {

class OutputRecordsTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 30'000;

    static QList<QJsonObject> linesOf(const Editor& editor, const std::string& file) {
        QList<QJsonObject> lines;
        for (const QByteArray& line : QByteArray::fromStdString(editor.scratch.read(file)).split('\n'))
            if (!line.isEmpty()) lines += QJsonDocument::fromJson(line).object();
        return lines;
    }

    static void write(const Editor& editor, const QString& command, const std::string& file) {
        const NextDialog dialog(choosing(editor.scratch.qtPath(file)));
        editor.chooseMenu({"Audition", command});
    }

    static bool isWritingLog(const Editor& editor) {
        return editor.window.findChild<QAction*>("writeLog")->isChecked();
    }

private slots:
    void theStatisticsFollowWhatPlays() {
        const SoundServer server;
        Editor editor;
        editor.openSample();
        editor.clickCues({"hum"});
        press(Qt::Key_Space);
        editor.chooseMenu({"Audition", "Output", "Statistics…"});
        const QWidget* dialog = named(&editor.window, "Statistics");
        const auto shown = [dialog](const char* name) { return named<QLabel>(dialog, name)->text(); };
        QTRY_COMPARE_WITH_TIMEOUT(shown("Voices"), "1", patienceMs);
        const qint64 frames = shown("Frames rendered").toLongLong();
        editor.workspace.audition.stopAll();
        QTRY_COMPARE_WITH_TIMEOUT(shown("Voices"), "0", patienceMs);
        QVERIFY(shown("Frames rendered").toLongLong() > frames);
    }

    void theLogIsWrittenOnlyWhileItIsSwitchedOn() {
        Editor editor;
        editor.openSample();
        write(editor, "Write log to file…", "a.jsonl");
        write(editor, "Write statistics to file…", "b.jsonl");
        QVERIFY(isWritingLog(editor));
        editor.clickCues({"hum"});
        press(Qt::Key_Space);
        const auto hasStarted = [&] { return editor.scratch.read("a.jsonl").find("start") != std::string::npos; };
        QTRY_VERIFY_WITH_TIMEOUT(hasStarted(), patienceMs);
        QTRY_COMPARE_WITH_TIMEOUT(linesOf(editor, "b.jsonl").value(1)["voices"].toInt(), 1, patienceMs);

        editor.chooseMenu({"Audition", "Write log to file…"});
        QVERIFY(!isWritingLog(editor));
        editor.workspace.audition.stopAll();
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.audition.status().plays == 0, patienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(editor.message().endsWith("to a.jsonl."), patienceMs);
        const QList<QJsonObject> log = linesOf(editor, "a.jsonl");
        QCOMPARE(log.back()["event"].toString(), "start");
        for (const QJsonObject& line : log) QCOMPARE(line["cue"].toString(), "hum");
    }

    void aFileThatCannotBeWrittenIsToldOfAndSwitchedOff() {
        Editor editor;
        editor.openSample();
        Diagnostics& diagnostics = editor.workspace.diagnostics;
        diagnostics.startWriting(Diagnostics::Record::Log, editor.scratch.path("gone/log.jsonl"));
        QTRY_VERIFY_WITH_TIMEOUT(editor.message().startsWith("Writing to log.jsonl has stopped"), patienceMs);
        QVERIFY(!isWritingLog(editor));

        diagnostics.startWriting(Diagnostics::Record::Log, editor.scratch.path("audio/hum.wav"));
        QCOMPARE(editor.message(), "hum.wav was not replaced: the project uses it.");
        QVERIFY(!isWritingLog(editor) && editor.scratch.read("audio/hum.wav").size() > 4800);
    }
};

} // namespace cuestack::test

using cuestack::test::OutputRecordsTest;
CUESTACK_SUITE(OutputRecordsTest)
#include "output_records_test.moc"
