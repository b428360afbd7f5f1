#include "tests/support/sound_files.h"
#include "tests/support/sound_server.h"
#include "tests/support/suite.h"
#include "tests/ui/import/desk.h"
#include "ui/import/record_take.h"
#include "ui/widgets/level_meter.h"

namespace cuestack::test {
namespace {

constexpr int recordingPatienceMs = 30'000;
constexpr const char* voiceBank =
    R"("banks": [{"name": "sfx"}, {"name": "voice", "cues": {"hello": {"clips": ["old.wav"]}}}])";

/// Waits for the tone to show on the meter, then starts a take and lets it reach half a second.
void startTake(QDialog& dialog, const QString& level) {
    QTRY_COMPARE_WITH_TIMEOUT(named<LevelMeter>(&dialog, "Input level")->heldText(), level, recordingPatienceMs);
    clickButton(&dialog, "Record");
    QTRY_VERIFY_WITH_TIMEOUT(named<QLabel>(&dialog, "time")->text() >= "00:00.5", recordingPatienceMs);
}

/// Less the silence that an underrun of the player inserts.
std::set<float> levelsIn(const Samples& samples) {
    std::set<float> levels(samples.begin(), samples.end());
    levels.erase(0);
    return levels;
}

} // namespace

/// Qt connects to one server for the life of a process, so these share one and run in order.
class RecordTakeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        server_.emplace();
        QVERIFY(server_->start());
        constexpr int toneFrames = 48000 * 10;
        scratch_.writeWav("tone.wav", {flat(0.5F, toneFrames), flat(0.25F, toneFrames)});
        connect(&player_, &QProcess::finished, this, [this](int status) {
            if (status == 0) player_.start();
        });
        player_.start("paplay", {"--latency-msec=200", scratch_.qtPath("tone.wav")});
        QVERIFY(player_.waitForStarted());
    }

    void cleanupTestCase() {
        player_.disconnect(this);
        player_.kill();
        player_.waitForFinished();
        server_.reset();
    }

    void withNoInputItSaysSoAndFindsOneThatIsPluggedIn() {
        Desk desk(voiceBank);
        const NextDialog recorder([this](QDialog& dialog) {
            QVERIFY(statusOf(dialog).startsWith("There is no microphone"));
            QVERIFY(!named(&dialog, "Record")->isEnabled() && !named(&dialog, "Keep")->isEnabled());
            // Qt lists no monitors, so the sink's is dressed up as a microphone.
            QProcess pactl;
            pactl.start("pactl", {"load-module", "module-remap-source", "master=null_out.monitor", "source_name=mic"});
            QVERIFY(pactl.waitForFinished());
            QTRY_VERIFY_WITH_TIMEOUT(named(&dialog, "Record")->isEnabled(), recordingPatienceMs);
            startTake(dialog, monoLevelText());
            {
                const NextDialog question("Cancel");
                press(Qt::Key_Escape);
                QVERIFY(question.appeared() && dialog.isVisible());
                QCOMPARE(statusOf(dialog), "Keep the take, or record again.");
            }
            const NextDialog question("Discard");
            dialog.close();
            QVERIFY(question.appeared() && !dialog.isVisible());
        });
        recordTake(&desk.window, desk.workspace, {});
        QCOMPARE(desk.history().count(), 0);
        QVERIFY(!std::filesystem::exists(desk.folder.path("audio")));
    }

    void escapeOffersToKeepATakeAndOtherwiseJustCloses() {
        Desk desk(voiceBank);
        {
            const NextDialog recorder([](QDialog& dialog) {
                const NextDialog question("Discard");
                QTest::keyClick(&dialog, Qt::Key_Escape);
                QVERIFY(!question.appeared());
            });
            recordTake(&desk.window, desk.workspace, desk.id("hello"));
        }
        const NextDialog recorder([this](QDialog& dialog) {
            startTake(dialog, monoLevelText());
            const NextDialog question("Keep");
            press(Qt::Key_Escape);
        });
        recordTake(&desk.window, desk.workspace, desk.id("hello"));
        QCOMPARE(desk.cues(), "voice/hello:2");
    }

    void aMonoTakeJoinsTheCueInOneUndoStep() {
        Desk desk(voiceBank);
        const NextDialog recorder([this](QDialog& dialog) {
            startTake(dialog, monoLevelText());
            clickButton(&dialog, "Stop");
            QCOMPARE(statusOf(dialog), "Keep the take, or record again.");
            press(Qt::Key_Return);
        });
        recordTake(&desk.window, desk.workspace, desk.id("hello"));

        QCOMPARE(desk.cues(), "voice/hello:2");
        QCOMPARE(desk.workspace.selection.clip()->file, "audio/takes/hello_01.wav");
        const DecodedAudio take = decodeAudio(desk.folder.path("audio/takes/hello_01.wav"));
        QCOMPARE(take.info.rateHz, 48000);
        QVERIFY(take.right.empty() && take.left.size() >= 23'000);
        QCOMPARE(levelsIn(take.left).size(), 1U);
        QCOMPARE(*levelsIn(take.left).begin(), monoLevel());
        desk.history().undo();
        QVERIFY(!desk.workspace.document.isModified());
    }

    void aStereoTakeSurvivesTheLossOfItsInputAndBecomesANewCue() {
        Desk desk(voiceBank);
        desk.workspace.selection.browse(desk.workspace.catalog().find<Bank>("voice"));
        const NextDialog recorder([this](QDialog& dialog) {
            clickButton(&dialog, "Stereo");
            startTake(dialog, "-6.0 dB");
            server_->kill();
            QTRY_VERIFY_WITH_TIMEOUT(statusOf(dialog) != "Recording\u2026", recordingPatienceMs);
            QVERIFY2(statusOf(dialog).startsWith("No sound comes from"), qPrintable(statusOf(dialog)));
            retype(dialog, "Cue name", "");
            clickButton(&dialog, "Keep");
            QCOMPARE(statusOf(dialog), "A name cannot be empty.");
            retype(dialog, "Cue name", "bye");
            clickButton(&dialog, "Keep");
        });
        recordTake(&desk.window, desk.workspace, {});

        QCOMPARE(desk.cues(), "voice/bye:1 voice/hello:1");
        const DecodedAudio take = decodeAudio(desk.folder.path("audio/takes/bye_01.wav"));
        QCOMPARE(levelsIn(take.left), std::set{0.5F});
        QCOMPARE(levelsIn(take.right), std::set{0.25F});
    }

private:
    /// The server makes the mono: PulseAudio takes the mean of both sides, and PipeWire keeps their power.
    float monoLevel() const { return (0.5F + 0.25F) / (server_->isPipeWire() ? std::sqrt(2.0F) : 2); }
    QString monoLevelText() const { return QString::number(20 * std::log10(monoLevel()), 'f', 1) + " dB"; }

    std::optional<SoundServer> server_;
    Scratch scratch_;
    QProcess player_;
};

CUESTACK_SUITE(RecordTakeTest)

} // namespace cuestack::test

#include "record_take_test.moc"
