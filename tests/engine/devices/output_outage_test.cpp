#include "tests/engine/devices/live_source.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class OutputOutageTest : public QObject {
    Q_OBJECT

private slots:
    void aOneShotOutlastsAnOutageUnlessItsDeadlinePasses_data() {
        QTest::addColumn<bool>("freezes");
        QTest::addRow("killed") << false;
        QTest::addRow("frozen") << true;
    }

    void aOneShotOutlastsAnOutageUnlessItsDeadlinePasses() {
        QFETCH(const bool, freezes);
        Rig rig;
        rig.catalog.voices.outageWaitMs = 60'000;
        rig.addCue("patient", flat(0.25F, 4800));
        rig.addCue("hasty", flat(0.5F, 4800), {.deadlineMs = 100});
        const Engine engine = makeEngine(rig.catalog, rig.folder.path(), rig.media, rig.options);
        const auto hasLogged = [&](const QString& words) {
            std::ranges::move(engine.controller->poll(), std::back_inserter(rig.decisions));
            return !rig.log().filter(words).isEmpty();
        };

        SoundServer server;
        QVERIFY(server.start());
        Renderer& renderer = *engine.renderer;
        LiveOutput output([&](std::span<StereoFrame> out) { renderer.render(out); }, {.bufferMs = 200},
                          [&](bool isLost) { renderer.setOutputLost(isLost); });
        QVERIFY(reaches(output, OutputState::Device));
        if (freezes) {
            QVERIFY(server.startRecording());
            server.freeze();
        } else {
            server.kill();
        }
        QVERIFY(reaches(output, OutputState::Silent));

        engine.controller->play({.cue = "patient"});
        engine.controller->play({.cue = "hasty"});
        QTRY_VERIFY_WITH_TIMEOUT(hasLogged("drop hasty expired"), patienceMs);
        QVERIFY(hasLogged("wait patient no_output") && !hasLogged("start"));

        if (freezes) {
            server.thaw();
        } else {
            // No device by this name, so that the recorder is listening before sound returns.
            output.choose({.device = "Gramophone"});
            QVERIFY(server.start() && server.startRecording());
            output.choose({.bufferMs = 200});
        }
        QTRY_VERIFY_WITH_TIMEOUT(hasLogged("end patient"), patienceMs);
        QCOMPARE(hear(server, 4800), std::vector(4800, StereoFrame{0.25F, 0}));
        QCOMPARE(withoutSilence(server.recording()).size(), 4800U);
    }
};

CUESTACK_SUITE(OutputOutageTest)
#include "output_outage_test.moc"
