#include "engine/dsp/sinc_filter.h"
#include "tests/engine/dsp/reading.h"
#include "tests/support/suite.h"

#include <complex>
#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

/// Prints the worst figures that it finds, which docs/performance.md quotes.
class ResamplerQualityTest : public QObject {
    Q_OBJECT

    static constexpr int heardFrames = 512;
    static constexpr double tonePower = 0.5 * 0.5 / 2;

    /// A tone's way through the resampler, clear of the clip's ends.
    struct Heard {
        Samples samples;
        double hz = 0; ///< Where the tone should be, even if that is more than the output can hold.
    };

    static Heard hear(double clipHz, int rateHz, double semitones) {
        const double step = stepOf(rateHz, semitones);
        const int margin = sincFilterFor(step).framesAhead() + 1;
        const Samples clip = sine(clipHz, static_cast<int>(heardFrames * step) + 2 * margin, rateHz);
        const Frames end = std::ssize(clip);
        ClipReader reader({.left = clip.data(), .rateHz = rateHz}, {0, end, 0, end}, margin);
        reader.setPitch(semitones);
        return {readLeft(reader, heardFrames), clipHz * std::exp2(semitones / 12)};
    }

    static double decibels(double powerRatio) { return 10 * std::log10(powerRatio); }

    static double powerOf(const Samples& samples) {
        double sum = 0;
        for (const double sample : samples) sum += sample * sample;
        return sum / heardFrames;
    }

    /// Subtracts the least-squares fit of the tone, and returns its power.
    static double removeTone(Heard& heard) {
        const auto turn = [&](int frame) {
            return std::polar(1.0, 2 * std::numbers::pi * heard.hz * frame / outputRateHz);
        };
        std::complex<double> match;
        std::complex<double> leak; // Zero only over a whole number of cycles.
        for (int frame = 0; frame < heardFrames; ++frame) {
            const std::complex<double> back = std::conj(turn(frame));
            match += back * (2.0 * heard.samples[frame] / heardFrames);
            leak += back * back / double{heardFrames};
        }
        const std::complex<double> tone = (match - leak * std::conj(match)) / (1 - std::norm(leak));
        for (int frame = 0; frame < heardFrames; ++frame)
            heard.samples[frame] -= static_cast<float>((tone * turn(frame)).real());
        return std::norm(tone) / 2;
    }

    /// All that is heard besides the tone, against the tone that went in.
    static double aliasesDb(Heard heard) {
        if (heard.hz < outputRateHz / 2.0) removeTone(heard);
        return decibels(powerOf(heard.samples) / tonePower);
    }

    /// A tone that lands here folds back above 20 kHz, which the filters allow.
    static bool foldsOutOfHearing(double hz) { return hz > 23500 && hz < 28000; }

private slots:
    void tonesWithinTwoSemitonesAreCleanAndLevel() {
        for (const int rateHz : {44100, 48000, 96000, 192000}) {
            double sinadDb = 200;
            double levelErrorDb = 0;
            for (const double semitones : {-2.0, -1.0, -0.3, 0.0, 0.5, 1.0, 2.0}) {
                for (int hz = 1000; hz <= 15000; hz += 500) {
                    Heard heard = hear(hz, rateHz, semitones);
                    const double power = removeTone(heard);
                    sinadDb = std::min(sinadDb, decibels(power / powerOf(heard.samples)));
                    levelErrorDb = std::max(levelErrorDb, std::abs(decibels(power / tonePower)));
                }
            }
            qInfo("%d Hz clips: SINAD %.1f dB, level within %.3f dB", rateHz, sinadDb, levelErrorDb);
            QCOMPARE_GE(sinadDb, 80);
            QCOMPARE_LE(levelErrorDb, 0.1);
        }
    }

    void aliasesStayDownWithinTwoOctaves() {
        for (const int rateHz : {44100, 48000, 96000}) {
            double worstDb = -200;
            for (int semitones = -24; semitones <= 24; ++semitones) {
                for (int hz = 1000; hz <= 15000; hz += 2000) {
                    const Heard heard = hear(hz, rateHz, semitones);
                    if (!foldsOutOfHearing(heard.hz)) worstDb = std::max(worstDb, aliasesDb(heard));
                }
            }
            qInfo("%d Hz clips: aliases at %.1f dB", rateHz, worstDb);
            QCOMPARE_LE(worstDb, -60);
        }
    }

    void everyFastStepPassesFifteenKilohertzAndStopsWhatWouldFoldBelowTwenty() {
        double worstDb = -200;
        for (int semitones = 3; semitones <= 60; ++semitones) { // Against a 48 kHz clip.
            const int rateHz = semitones <= 24 ? 48000 : 384000;
            const double pitch = semitones <= 24 ? semitones : semitones - 36;
            const auto landingAt = [&](double hz) { return hear(hz / std::exp2(pitch / 12), rateHz, pitch); };
            Heard passed = landingAt(15000);
            QCOMPARE_LE(std::abs(decibels(removeTone(passed) / tonePower)), 0.1);
            worstDb = std::max(worstDb, aliasesDb(landingAt(28000)));
        }
        qInfo("Tones that land at 28 kHz: aliases at %.1f dB", worstDb);
        QCOMPARE_LE(worstDb, -60);
    }

    void slowingAClipBringsNoImageOfItsTopOctaveIntoHearing() {
        for (const double semitones : {-3, -12, -24}) QCOMPARE_LE(aliasesDb(hear(20000, 44100, semitones)), -60);
        QCOMPARE_LE(aliasesDb(hear(10000, 22050, 0)), -60);
    }

    void theShortFilterKeepsItsStatedLimitsAboveFifteenKilohertz() {
        for (const auto& [hz, limitDb] : {std::pair{18000, -37}, std::pair{20000, -20}}) {
            Heard heard = hear(hz, 44100, 0);
            const double imageDb = aliasesDb(heard);
            qInfo("%d Hz in a 44100 Hz clip: level %.1f dB, image at %.1f dB", hz,
                  decibels(removeTone(heard) / tonePower), imageDb);
            QCOMPARE_LE(imageDb, limitDb);
        }
    }

    void noFilterOutgrowsTheRoomKeptForIt() {
        for (int tenths = 1; tenths <= 10 * maxStepFrames; ++tenths)
            QCOMPARE_LE(sincFilterFor(tenths / 10.0).taps, SincFilter::maxTaps);
    }
};

CUESTACK_SUITE(ResamplerQualityTest)
#include "resampler_quality_test.moc"
