#include "models/problems/audio/loudness_match.h"
#include "tests/app/cli/program.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace cuestack::test {
namespace {

/// BS.1770 reads a full-scale sine of 997 Hz on one channel as -3.01 LUFS.
Samples toneOf(double lufs, int frames = 48'000) {
    return hum(std::pow(10, (lufs + 3.01) / 20), frames, 997);
}

Matches matchAll(Listening& project, const MatchRule& rule) {
    const Catalog& catalog = project.document.catalog();
    Matches matches = planMatches(catalog, project.report, catalog.cues.ids(), rule);
    applyMatches(project.document, matches);
    project.listen();
    return matches;
}

/// From and to silence, since meters differ on what lies outside a file.
Samples eased(Samples samples) {
    constexpr int frames = 200;
    for (int frame = 0; frame < frames; ++frame) {
        samples[frame] *= static_cast<float>(frame) / frames;
        samples[samples.size() - 1 - frame] *= static_cast<float>(frame) / frames;
    }
    return samples;
}

std::vector<Samples> signalNamed(const QString& name, int rateHz) {
    const int frames = 3 * rateHz;
    if (name == "tone") return {eased(hum(0.25, frames, 997, rateHz))};
    if (name == "chord") return {eased(hum(0.5, frames, 60, rateHz)), eased(hum(0.1, frames, 3001, rateHz))};
    if (name == "gated") return {eased(followedBy(hum(0.5, frames, 500, rateHz), hum(0.005, frames, 500, rateHz)))};
    Samples samples = noise(frames);
    if (name == "between samples") {
        // Every sample is 3 dB under the crest.
        for (int frame = 0; frame < frames; ++frame)
            samples[frame] = static_cast<float>(0.8 * std::sin(std::numbers::pi * (frame / 2.0 + 0.25)));
        return {eased(samples)};
    }
    for (int pass = 0; pass < 3; ++pass)
        for (int frame = 1; frame < frames; ++frame) samples[frame] = 0.7F * samples[frame - 1] + 0.3F * samples[frame];
    return {eased(samples)};
}

/// The last that ffmpeg printed. Its summary has only one decimal, and its metadata three.
double lastValueOf(const QString& key, const QString& printed) {
    QRegularExpressionMatch match;
    if (printed.lastIndexOf(QRegularExpression("lavfi\\.r128\\." + key + "=(\\S+)"), -1, &match) < 0)
        throw std::runtime_error("ffmpeg printed no " + key.toStdString());
    return match.captured(1).toDouble();
}

} // namespace

class LoudnessTest : public QObject {
    Q_OBJECT

private slots:
    void weAgreeWithFfmpeg_data() {
        QTest::addColumn<QString>("signal");
        QTest::addColumn<int>("rateHz");
        for (const char* signal : {"tone", "chord", "gated", "between samples", "dull noise"})
            for (const int rateHz : {22'050, 44'100, 48'000, 96'000})
                QTest::addRow("%s at %d", signal, rateHz) << signal << rateHz;
    }

    void weAgreeWithFfmpeg() {
        QFETCH(QString, signal);
        QFETCH(int, rateHz);
        Listening project;
        project.writeWav("a.wav", signalNamed(signal, rateHz), rateHz);
        project.open("'a': {'clips': ['a.wav']}");
        const Outcome ffmpeg = Program(project, "ffmpeg",
                                       {"-nostdin", "-v", "error", "-i", "a.wav", "-af",
                                        "ebur128=peak=true:metadata=1,ametadata=print:file=-", "-f", "null", "-"})
                                   .finish();
        QVERIFY2(ffmpeg.status == 0, qPrintable(ffmpeg.errors));
        VERIFY_WITHIN(project.level("a").loudness.lufs, lastValueOf("I", ffmpeg.out), 0.1);
        VERIFY_WITHIN(project.level("a").truePeakDb, decibelsOf(lastValueOf("true_peak", ffmpeg.out)), 0.1);
    }

    void aCueIsMeasuredAsItPlays() {
        Listening project;
        project.writeWav("steps.wav", {followedBy(toneOf(-10), toneOf(-30))});
        project.writeWav("a.wav", {toneOf(-20)});
        project.writeWav("blip.wav", {toneOf(-20, 5760)});
        project.open(
            "'cut': {'gain_db': -1, 'clips': [{'file': 'steps.wav', 'start_frame': 48000, 'gain_db': 4}]},"
            "'takes': {'clips': ['a.wav', {'file': 'a.wav', 'gain_db': -10}]},"
            "'blip': {'clips': ['blip.wav']}, 'faded': {'fade_out_ms': 120, 'clips': ['blip.wav']},"
            "'join': {'mode': 'join', 'gain_db': 2, 'clips': ['blip.wav', 'blip.wav', 'blip.wav', 'blip.wav']},"
            "'off': {'gain_db': -96, 'clips': ['a.wav']}");
        QCOMPARE(loudnessText(project.level("cut")), "-27.0");
        QCOMPARE(truePeakText(project.level("cut")), "-24.0");
        VERIFY_WITHIN(project.level("takes").loudness.lufs, -20 + 10 * std::log10(1.1 / 2), 0.02);
        QCOMPARE(truePeakText(project.level("takes")), "-17.0");
        QCOMPARE(loudnessText(project.level("blip")), "\u2248 -20.0");
        // A straight fade leaves a third of the power.
        QCOMPARE(loudnessText(project.level("faded")), "\u2248 -24.8");
        QCOMPARE(loudnessText(project.level("join")), "-18.0");
        QCOMPARE(loudnessText(project.level("off")), "silent");
    }

    void matchingSkipsSilenceCapsTheBoostAndMindsTheCeiling() {
        Listening project;
        project.writeWav("loud.wav", {toneOf(-10)});
        project.writeWav("step.wav", {toneOf(-26, 5760)});
        project.writeWav("faint.wav", {toneOf(-50)});
        project.writeWav("zero.wav", {flat(0, 48'000)});
        Samples spiky = toneOf(-30);
        spiky[24'000] = 0.5F;
        project.writeWav("spiky.wav", {spiky});
        project.open("'loud': {'gain_db': 3, 'clips': ['loud.wav']}, 'step': {'clips': ['step.wav']},"
                     "'faint': {'clips': ['faint.wav']}, 'zero': {'gain_db': -2, 'clips': ['zero.wav']},"
                     "'spiky': {'clips': ['spiky.wav']}, 'gone': {'clips': ['gone.wav']}, 'empty': {}");
        QCOMPARE(summaryOf(matchAll(project, {.targetLufs = -20})),
                 "2 matched, 1 held at the highest gain, 1 held at the ceiling, 1 skipped as silent, "
                 "2 skipped with no sound to read");
        QCOMPARE(project.cue("loud").gainDb, -10);
        QCOMPARE(project.cue("step").gainDb, 6);
        QCOMPARE(project.cue("faint").gainDb, 12);
        QCOMPARE(project.cue("zero").gainDb, -2);
        VERIFY_WITHIN(project.level("spiky").truePeakDb, -1.05, 0.05);
        QCOMPARE(project.document.undoStack().count(), 1);

        QVERIFY(summaryOf(matchAll(project, {.targetLufs = -20})).startsWith("2 already there"));
        QCOMPARE(project.document.undoStack().count(), 1);
    }

    void takesAreMatchedByTheirOwnGains() {
        Listening project;
        for (const int lufs : {-14, -20, -23}) project.writeWav(std::to_string(-lufs) + ".wav", {toneOf(lufs)});
        project.writeWav("zero.wav", {flat(0, 480)});
        project.open("'step': {'gain_db': -5, 'clips': ['14.wav', '20.wav', '23.wav', 'zero.wav']},"
                     "'phrase': {'mode': 'join', 'clips': ['14.wav', '23.wav']}");
        const auto gains = [&] {
            std::vector<double> all{project.cue("step").gainDb};
            for (const Clip& clip : project.cue("step").clips) all.push_back(clip.gainDb);
            return all;
        };
        QCOMPARE(summaryOf(matchAll(project, {MatchRule::Scope::TakesToEachOther})),
                 "2 matched, 1 already there, 1 skipped as silent, 1 skipped as a join");
        QCOMPARE(gains(), (std::vector<double>{-5, -6, 0, 3, 0}));
        matchAll(project, {MatchRule::Scope::Takes, -30});
        QCOMPARE(gains(), (std::vector<double>{-5, -11, -5, -2, 0}));
    }
};

CUESTACK_SUITE(LoudnessTest)

} // namespace cuestack::test

#include "loudness_test.moc"
