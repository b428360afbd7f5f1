#include "tests/engine/playback/mixer/measures.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class ReverbTest : public QObject {
    Q_OBJECT

    static Samples windowed(Samples samples) {
        const auto frames = static_cast<double>(samples.size());
        for (std::size_t n = 0; n < samples.size(); ++n)
            samples[n] *= static_cast<float>(1 - std::abs(2 * static_cast<double>(n) / frames - 1));
        return samples;
    }

    /// By Schroeder's method: the energy that is still to come falls from -5 to -35 dB in half the decay time.
    static double decayMsOf(const Samples& response) {
        std::vector<double> toCome(response.size() + 1);
        for (std::size_t n = response.size(); n-- > 0;) toCome[n] = toCome[n + 1] + response[n] * response[n];
        const auto reaches = [&](double db) {
            return std::ranges::lower_bound(toCome, toCome.front() * std::pow(10, db / 10), std::greater());
        };
        return 2 * static_cast<double>(reaches(-35) - reaches(-5)) / 48;
    }

    static Sound responseOf(Bus reverb, const Samples& samples, Frames frames) {
        Rig rig;
        reverb.name = "hall";
        rig.addBus(reverb);
        rig.addCue("in", samples, {.bus = "hall"});
        rig.playAt(0, "in");
        return rig.render(frames);
    }

private slots:
    void theTailFalls60DbInTheDecayTime_data() {
        QTest::addColumn<double>("decayMs");
        QTest::addColumn<double>("hz");
        QTest::addColumn<double>("share");
        for (const double decayMs : {800.0, 1500.0, 4000.0}) {
            QTest::addRow("%g ms, low", decayMs) << decayMs << 400.0 << 1.0;
            QTest::addRow("%g ms, at the damping frequency", decayMs) << decayMs << 6000.0 << 0.5;
        }
    }

    void theTailFalls60DbInTheDecayTime() {
        QFETCH(const double, decayMs);
        QFETCH(const double, hz);
        QFETCH(const double, share);
        const Sound tail = responseOf({.reverbDecayMs = decayMs}, windowed(sine(hz, 240)), framesFromMs(1.2 * decayMs));
        for (const Samples& side : {tail.left, tail.right}) COMPARE_WITHIN(decayMsOf(side) / decayMs / share, 1, 0.1);
    }

    void thePredelayMakesItLateAndTheDryPassesAtOnce() {
        const Samples prompt = responseOf({.reverbDecayMs = 500}, {1}, 4800).left;
        const Samples late =
            responseOf({.reverbDecayMs = 500, .reverbPredelayMs = 50, .reverbDryDb = -6}, {1}, 7200).left;
        QVERIFY(peakFrom(prompt) > 0.001F);
        COMPARE_LEVEL(late[0], factorOf(-6));
        QCOMPARE(Samples(late.begin() + 2400, late.end()), prompt);
    }

    void aSendsTailOutlivesItsSoundAndThenFallsSilent() {
        Rig rig;
        rig.addBus({.name = "hall", .reverbDecayMs = 1000});
        rig.addBus({.name = "sfx", .sends = {{.bus = "hall"}}});
        rig.addCue("shot", noise(480), {.bus = "sfx"});
        rig.playAt(0, "shot");
        const Samples left = rig.renderLeft(96'000);
        QCOMPARE(rig.log(), (QStringList{"0 start shot", "480 end shot"}));
        QCOMPARE(Samples(left.begin(), left.begin() + 480), noise(480));
        QVERIFY(peakFrom(left, 24'000) > 1e-4F);
        const Frames end = rig.engine().status().lastEndFrame;
        COMPARE_WITHIN(static_cast<double>(end), 1.5 * 48'000, 4800);
        QVERIFY(peakFrom(left, end - 2400) < factorOf(-90));
        QCOMPARE(peakFrom(left, end + 2 * Frames{quantumFrames}), 0.0F);
    }

    void aSendIsTakenAfterTheFader() {
        Rig rig;
        rig.addBus({.name = "aux", .gainDb = -2});
        rig.addBus({.name = "sfx", .gainDb = -6, .sends = {{.bus = "aux", .gainDb = -12}}});
        rig.addCue("a", flat(1, 10), {.bus = "sfx"});
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(10)[5], factorOf(-6) + factorOf(-6 - 12 - 2));
    }

    void theBlockSizeChangesNothingInAFullMix() {
        const auto renderIn = [](Frames block) {
            Rig rig;
            rig.catalog.buses.update(masterBusId, [](Bus& bus) { bus.limiterCeilingDb = -9; });
            rig.addBus({.name = "hall", .highpassHz = 200, .reverbDecayMs = 300});
            rig.addBus({.name = "music", .sends = {{.bus = "hall"}}, .duckedBy = {{.bus = "hall", .releaseMs = 30}}});
            rig.catalog.snapshots.add({.name = "menu", .fadeMs = 70, .buses = {{"music", -9, 700}}});
            rig.addCue("bed", noise(9000), {.bus = "music"});
            rig.addCue("hit", noise(700, 2), {.bus = "hall"});
            rig.playAt(3, "bed");
            rig.playAt(1001, "hit");
            rig.engine().send(SetSnapshot{"menu"}, 2222);
            return rig.render(12'000, block);
        };
        QVERIFY(renderIn(1) == renderIn(4096) && renderIn(441) == renderIn(4096));
    }
};

CUESTACK_SUITE(ReverbTest)
#include "reverb_test.moc"
