#include "engine/devices/live/device_list.h"
#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

/// What must hold on both kinds of server, whichever the other tests use.
class SoundServersTest : public QObject {
    Q_OBJECT

    std::optional<SoundServer> server_;

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("isPipeWire");
        QTest::addRow("PulseAudio") << false;
        QTest::addRow("PipeWire") << true;
    }

    void init() {
        QFETCH_GLOBAL(const bool, isPipeWire);
        server_.emplace(isPipeWire ? SoundServer::Kind::PipeWire : SoundServer::Kind::PulseAudio);
        if (!server_->isInstalled()) QSKIP("This kind of server is not installed");
        QVERIFY(server_->start());
    }

    void cleanup() { server_.reset(); }

    void itIsHeardWithTheGrantedBufferAndNoFalseUnderruns() {
        QVERIFY(server_->startRecording());
        Source source;
        const LiveOutput output(source.callback(), {});
        QCOMPARE(hear(*server_, 4800), std::vector(4800, source.signal(0)));
        QVERIFY(playsASecondWithNoUnderrun(output, source));
        QCOMPARE_GE(output.status().bufferMs, (server_->isPipeWire() ? 1024 : 7 * 128) / 48.0);
    }

    void aServerThatDiesIsRejoined() {
        Source source;
        const LiveOutput output(source.callback(), {}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device));
        server_->kill();
        QVERIFY(reaches(output, OutputState::Silent) && source.isLost && source.runsOn());
        QVERIFY(server_->start() && server_->startRecording());
        QCOMPARE(hear(*server_, 480).back(), source.signal(0));
    }

    void aServerWithNoSinkIsAnOutage() {
        Source source;
        const LiveOutput output(source.callback(), {}, source.outageCallback());
        QVERIFY(reaches(output, OutputState::Device) && server_->removeEverySink());
        QTRY_COMPARE_WITH_TIMEOUT(output.status().problem, "No output device was found.", patienceMs);
        QVERIFY(source.isLost && source.runsOn() && listOutputDevices("pulse").empty());
        QVERIFY(server_->addSink("Headphones") && reaches(output, OutputState::Device));
        QCOMPARE(output.status().device, "Headphones");
    }

    void twoSinksOfOneDescriptionAreToldApart_data() {
        QTest::addColumn<QString>("chosen");
        QTest::addRow("by name") << "Desk (second)";
        QTest::addRow("as the default") << "";
    }
    void twoSinksOfOneDescriptionAreToldApart() {
        QFETCH(const QString, chosen);
        QVERIFY(server_->addSink("first", "Desk") && server_->addSink("second", "Desk"));
        QVERIFY(server_->setDefaultSink(chosen.isEmpty() ? "second" : "first") && server_->startRecording("second"));
        Source source;
        const LiveOutput output(source.callback(), {.device = chosen.toStdString()});
        QVERIFY(std::abs(hear(*server_, 9600).back().left) > 0);
        QCOMPARE(output.status().device, "Desk (second)");
        QCOMPARE(output.status().devices.size(), 3U);

        QVERIFY(server_->removeSink("first"));
        QTRY_COMPARE_WITH_TIMEOUT(output.status().device, "Desk", patienceMs);
        QVERIFY(reaches(output, OutputState::Device));
    }
};

CUESTACK_SUITE(SoundServersTest)
#include "sound_servers_test.moc"
