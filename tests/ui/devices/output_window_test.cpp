#include "tests/support/sound_server.h"
#include "tests/support/suite.h"
#include "tests/ui/support/editor.h"
#include "ui/theme/preferences.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>

namespace cuestack::test {

class OutputWindowTest : public QObject {
    Q_OBJECT

    static constexpr int patienceMs = 30'000;

    static bool statusSays(const Editor& editor, const QString& words) {
        const auto* button = named<QAbstractButton>(&editor.window, "Output device");
        if (QTest::qWaitFor([&] { return button->text().contains(words); }, patienceMs)) return true;
        qWarning() << "The status bar says" << button->text();
        return false;
    }

    static bool hears(SoundServer& server, double level) {
        const auto isAtLevel = [&](StereoFrame frame) { return std::abs(frame.left - level) < 1e-3; };
        return QTest::qWaitFor([&] { return std::ranges::count_if(server.recording(), isAtLevel) > 4800; }, patienceMs);
    }

    /// From the open list, so that the rows on the way are not chosen.
    static void pick(const QWidget* dialog, const QString& name, const QString& text) {
        auto* box = named<QComboBox>(dialog, name);
        QTRY_VERIFY_WITH_TIMEOUT(box->findText(text) >= 0, patienceMs);
        box->showPopup();
        box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        QCOMPARE(box->currentText(), text);
    }

private slots:
    void theWindowLivesThroughAnOutageAndSoundReturns_data() {
        QTest::addColumn<bool>("freezes");
        QTest::addRow("killed") << false;
        QTest::addRow("frozen") << true;
    }

    void theWindowLivesThroughAnOutageAndSoundReturns() {
        QFETCH(const bool, freezes);
        SoundServer server;
        QVERIFY(server.start());
        Editor editor;
        editor.openSample();
        editor.chooseMenu({"Audition", "Output", "System default"});
        QVERIFY(statusSays(editor, "Null Output · 48 kHz"));
        editor.clickCues({"hum"});
        press(Qt::Key_Space);
        QTRY_COMPARE_WITH_TIMEOUT(editor.workspace.audition.status().voices.size(), 1U, patienceMs);

        if (freezes)
            server.freeze();
        else
            server.kill();
        QVERIFY(statusSays(editor, "Lost Null Output"));
        editor.clickCues({"step2"});
        press(Qt::Key_L);
        QVERIFY(editor.cue("step2").loop);
        QVERIFY(isNear(editor.ears.peakOver(4800).left, 0.5 * centreShare));

        if (freezes)
            server.thaw();
        else
            QVERIFY(server.start(44100));
        QVERIFY(statusSays(editor, freezes ? "Null Output · 48 kHz" : "Null Output · 44.1 kHz"));
        QVERIFY(server.startRecording() && hears(server, 0.5 * centreShare));
    }

    void aOneShotWaitsOutAnOutageEvenInANewEngine() {
        SoundServer server;
        QVERIFY(server.start());
        Editor editor;
        editor.openSample();
        Audition& audition = editor.workspace.audition;
        QStringList log;
        connect(&audition, &Audition::decided, &editor.window, [&](const std::vector<Decision>& decisions) {
            for (const Decision& decision : decisions)
                log += QStringList{nameOf(decision.event), decision.cue.c_str(), nameOf(decision.reason)}.join(' ');
        });
        editor.chooseMenu({"Audition", "Output", "System default"});
        QVERIFY(statusSays(editor, "latency"));
        server.kill();
        QVERIFY(statusSays(editor, "Lost"));

        // Changing the voice settings replaces the engine.
        editor.clickCues({"step2"});
        editor.workspace.document.edit("Wait", [&](Catalog& draft) {
            draft.voices.outageWaitMs = 60'000;
            draft.cues.update(editor.workspace.selection.cues().front(), [](Cue& cue) { cue.deadlineMs = 300; });
        });
        audition.setInContext(true);
        press(Qt::Key_Space);
        editor.clickCues({"bell"});
        press(Qt::SHIFT | Qt::Key_Space);
        QTRY_VERIFY2_WITH_TIMEOUT(log.contains("drop step2 expired") && log.contains("wait bell no_output"),
                                  qPrintable(log.join(", ")), patienceMs);
        QVERIFY(log.filter("start").isEmpty());

        QVERIFY(server.start() && server.startRecording());
        QVERIFY(hears(server, 0.25 * centreShare));
    }

    void theWindowClosesWhileTheServerIsFrozen() {
        SoundServer server;
        QVERIFY(server.start());
        Editor editor;
        editor.chooseMenu({"Audition", "Output", "System default"});
        QVERIFY(statusSays(editor, "latency"));
        server.freeze();
        editor.chooseMenu({"Audition", "Output", "Audio settings…"});
        pick(named(&editor.window, "Audio settings"), "Buffer", "80 ms");
        QVERIFY(editor.window.close());
    }

    void audioSettingsApplyAtOnceAndAreRemembered() {
        SoundServer server;
        QVERIFY(server.start() && server.addSink("Headphones"));
        Editor editor;
        editor.openSample();
        editor.chooseMenu({"Audition", "Output", "Audio settings…"});
        const QWidget* dialog = named(&editor.window, "Audio settings");
        QCOMPARE(named<QComboBox>(dialog, "Device")->currentText(), "No output");
        pick(dialog, "Back end", "Pulse");
        pick(dialog, "Device", "Headphones");
        pick(dialog, "Buffer", "160 ms");
        QVERIFY(statusSays(editor, "Headphones · 44.1 kHz · 162 ms latency"));
        QCOMPARE(preferredOutput(), (OutputChoice{.device = "Headphones", .backend = "pulse", .bufferMs = 160}));

        editor.workspace.document.edit("Limit", [](Catalog& draft) {
            draft.buses.update(masterBusId, [](Bus& bus) { bus.limiterCeilingDb = -1; });
        });
        QVERIFY(statusSays(editor, "164 ms latency"));
        editor.chooseMenu({"Audition", "Output", "System default"});
        QCOMPARE(preferredOutput(), (OutputChoice{.backend = "pulse", .bufferMs = 160}));
        QCOMPARE(named<QComboBox>(dialog, "Device")->currentText(), "System default");
    }

    void preferencesWithNoBackEndOrBufferStillApply() {
        QSettings().clear();
        QSettings().setValue("output/device", "Desk");
        QCOMPARE(preferredOutput(), OutputChoice{.device = "Desk"});
        QSettings().setValue("output/buffer_ms", "plenty");
        QCOMPARE(preferredOutput(), OutputChoice{.device = "Desk"});
    }
};

} // namespace cuestack::test

using cuestack::test::OutputWindowTest;
CUESTACK_SUITE(OutputWindowTest)
#include "output_window_test.moc"
