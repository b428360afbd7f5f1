#include "engine/devices/live/device_list.h"
#include "tests/engine/devices/live_source.h"
#include "tests/support/suite.h"

#include <QElapsedTimer>
#include <QFile>
#include <QThread>

using namespace cuestack;
using namespace cuestack::test;

/// Through ALSA's own plugins, with a configuration that has no other device.
class AlsaOutputTest : public QObject {
    Q_OBJECT

    void configure(const QString& defaultDevice) {
        QFile file(folder_.filePath(QString("%1.conf").arg(++configurations_)));
        QVERIFY(file.open(QFile::WriteOnly));
        file.write("pcm.plug { @args [ SLAVE ] @args.SLAVE { type string } type plug slave.pcm $SLAVE }\n");
        if (!defaultDevice.isEmpty()) file.write("pcm.default { " + defaultDevice.toUtf8() + " }\n");
        qputenv("ALSA_CONFIG_PATH", file.fileName().toUtf8());
    }

    static Source ramp() {
        return {[](Frames n) { return StereoFrame{static_cast<float>(n % 65536 + 1) / 65536, -0.5F}; }};
    }

    QTemporaryDir folder_;
    int configurations_ = 0;

private slots:
    void init() {
        if (QSysInfo::kernelType() != "linux") QSKIP("ALSA is Linux's");
    }
    void cleanup() { qunsetenv("ALSA_CONFIG_PATH"); }

    void aFileGetsEverySampleAndTimeDoesNotRace() {
        QFile file(folder_.filePath("heard.raw"));
        configure(QString(R"(type file file "%1" format raw slave.pcm { type null })").arg(file.fileName()));
        Source source = ramp();
        QElapsedTimer clock;
        clock.start();
        const LiveOutput output(source.callback(), {.backend = "alsa"});
        QVERIFY(reaches(output, OutputState::Device) && source.runsOn(24000));
        const Frames rendered = source.frames;
        QCOMPARE_LE(rendered, (clock.elapsed() + 60) * 49);
        QCOMPARE(output.status().backend, "ALSA");
        QCOMPARE(output.status().device, "default");
        QCOMPARE(output.status().bufferMs, 7 * 128 / 48.0);

        std::vector<StereoFrame> heard(9600);
        QVERIFY(file.open(QFile::ReadOnly));
        file.read(reinterpret_cast<char*>(heard.data()), std::ssize(heard) * qint64{sizeof(StereoFrame)});
        for (Frames n = 0; n < std::ssize(heard); ++n) QCOMPARE(heard[n], source.signal(n));
    }

    void aDeviceOfOneRateAndSixteenBitsIsOpenedAtThatRate() {
        configure("type plug slave { pcm { type null } rate 44100 format S16_LE channels 1 }");
        Source source;
        const LiveOutput output(source.callback(), {.backend = "alsa"});
        QVERIFY(reaches(output, OutputState::Device) && source.runsOn());
        QCOMPARE(output.status().rateHz, 44100);
        QVERIFY(output.status().converterMs > 0);
    }

    void withNoDeviceItSaysSo() {
        configure({});
        Source source;
        const LiveOutput output(source.callback(), {.backend = "alsa"});
        QVERIFY(reaches(output, OutputState::Silent) && source.runsOn());
        QCOMPARE(output.status().problem, "No output device was found.");
    }

    void itIsHeardCountsUnderrunsAndRejoinsAServerThatDied() {
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        configure("type pulse");
        std::atomic<bool> oversleeps = false;
        Source source{[&](Frames) {
            if (oversleeps.exchange(false)) QThread::msleep(1000);
            return StereoFrame{0.5F, 0.25F};
        }};
        const LiveOutput output(source.callback(), {.backend = "alsa", .bufferMs = 200}, source.outageCallback());
        QCOMPARE(hear(server, 4800), std::vector(4800, StereoFrame{0.5F, 0.25F}));
        QVERIFY(playsASecondWithNoUnderrun(output, source));

        const std::uint64_t underrunsBefore = output.statistics().underruns;
        oversleeps = true;
        QTRY_VERIFY_WITH_TIMEOUT(output.statistics().underruns > underrunsBefore, patienceMs);

        server.kill();
        QVERIFY(reaches(output, OutputState::Silent) && source.isLost && source.runsOn());
        QVERIFY(server.start() && server.startRecording());
        QCOMPARE(hear(server, 480).back(), (StereoFrame{0.5F, 0.25F}));
    }
};

CUESTACK_SUITE(AlsaOutputTest)
#include "alsa_output_test.moc"
