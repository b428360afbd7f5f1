#include "tests/engine/playback/rules/parts.h"
#include "tests/support/suite.h"

#include <set>

namespace cuestack::test {

/// A sequence must sound as one file would.
class SequenceTest : public QObject {
    Q_OBJECT

    static Cue piece(PartRig& rig, const Samples& all, int first, int end, int rateHz, Cue settings = {}) {
        const std::string file = "from" + std::to_string(first) + ".wav";
        settings.clips = {rig.clip(file, Samples(all.begin() + first, all.begin() + end), rateHz)};
        return settings;
    }

    static float furthestApart(const Samples& one, const Samples& other, std::size_t frames) {
        float most = 0;
        for (std::size_t frame = 0; frame < frames; ++frame) most = std::max(most, std::abs(one[frame] - other[frame]));
        return most;
    }

    static std::vector<Cue> steps(PartRig& rig, int count, int frames) {
        std::vector<Cue> parts(count);
        for (Cue& part : parts) part = rig.part(0.5F, frames);
        return parts;
    }

private slots:
    void piecesOfASoundJoinUpAtAnyRateAndPitch_data() {
        QTest::addColumn<int>("rateHz");
        QTest::addColumn<double>("pitchSt");
        QTest::addColumn<bool>("streams");
        QTest::addColumn<bool>("isFiltered");
        QTest::newRow("44.1 kHz") << 44100 << 0.0 << false << false;
        QTest::newRow("22 kHz streams") << 22050 << 0.0 << true << false;
        QTest::newRow("pitched up") << 48000 << 7.3 << false << false;
        QTest::newRow("96 kHz pitched up") << 96000 << 3.0 << false << false;
        QTest::newRow("low-pass") << 44100 << -2.0 << false << true;
    }

    void piecesOfASoundJoinUpAtAnyRateAndPitch() {
        QFETCH(int, rateHz);
        QFETCH(double, pitchSt);
        QFETCH(bool, streams);
        QFETCH(bool, isFiltered);
        const Samples all = noise(20000);
        const auto heard = [&](bool isCut, Frames block) {
            PartRig rig;
            Cue settings{.pitchSt = pitchSt};
            settings.stream = streams;
            if (isFiltered) {
                rig.catalog.parameters.add({.name = "p"});
                settings.curves = {{.parameter = "p", .target = CurveTarget::LowpassHz, .points = {{0, 2000}}}};
            }
            const Cue nested = rig.group(ClipMode::Sequence,
                                         {piece(rig, all, 3001, 4444, rateHz), piece(rig, all, 4444, 4900, rateHz)});
            const std::vector<Cue> pieces{piece(rig, all, 0, 3001, rateHz), nested,
                                          rig.group(ClipMode::Together, {piece(rig, all, 4900, 20000, rateHz)})};
            rig.add("a", isCut ? rig.group(ClipMode::Sequence, pieces, settings)
                               : piece(rig, all, 0, 20000, rateHz, settings));
            rig.playAt(0, "a");
            return rig.render(8000, block).left;
        };
        const Samples whole = heard(false, 4096);
        QVERIFY(peakFrom(whole) > 0.1F);
        QCOMPARE_LT(furthestApart(heard(true, 4096), whole, 8000), 1e-4F);
        QCOMPARE(heard(true, 37), heard(true, 4096));
    }

    void aLoopMeetsItsTail() {
        const Samples all = noise(9000);
        const auto heard = [&](bool isCut) {
            PartRig rig;
            Cue cue = piece(rig, all, 0, isCut ? 4000 : 9000, 44100, {.loop = isCut});
            cue.stopAt = StopAt::LoopEnd;
            if (isCut) cue.tail = {piece(rig, all, 4000, 9000, 44100)};
            rig.add("a", cue);
            rig.playAt(0, "a");
            if (isCut) rig.engine().send(Stop(), 1000);
            return rig.renderLeft(9000);
        };
        QCOMPARE_LT(furthestApart(heard(true), heard(false), 9000), 1e-4F);
    }

    void roundsKeepTheirTrueLengthWithOrWithoutAVoice() {
        for (const int voices : {0, 4}) {
            PartRig rig;
            rig.catalog.voices.physical = voices;
            rig.add("a", rig.group(ClipMode::Sequence, {piece(rig, noise(1000), 0, 1000, 44100)}, {.loop = true}));
            rig.playAt(0, "a");
            rig.render(160'100);
            // 147 rounds of 1,000 frames at 44.1 kHz.
            QCOMPARE(rig.decisionsOf(Event::End).back().frame, 160'000);
        }
    }

    void aFadeOutReachesOverManyParts() {
        for (const bool isNested : {false, true}) {
            PartRig rig;
            Cue cue = rig.group(ClipMode::Sequence, steps(rig, 10, 960));
            if (isNested) cue = rig.group(ClipMode::Sequence, {rig.part(0.5F, 960), cue});
            cue.fadeOutMs = 100;
            rig.add("a", cue);
            rig.playAt(0, "a");
            const Samples left = rig.renderLeft(12000);
            const int end = isNested ? 10560 : 9600;
            for (const int before : {5000, 4000, 2400, 500})
                COMPARE_LEVEL(left[end - before], 0.5 * std::min(before / 4800.0, 1.0));
        }
    }

    void aQuickerStopOvertakesAFade() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, steps(rig, 20, 960)));
        rig.playAt(0, "a");
        rig.engine().send(Stop{.fadeMs = 200}, 0);
        rig.engine().send(Stop{.fadeMs = 50}, 4800);
        const Samples left = rig.renderLeft(9600);
        COMPARE_LEVEL(left[4800], 0.25);
        COMPARE_LEVEL(left[6000], 0.125);
        QCOMPARE(rig.log().back().section(' ', 0, 1), "7200 stop");
    }

    void layersOfItsPartsTakeTheFadeOfAStop() {
        PartRig rig;
        rig.add("hum", rig.part(0.125F, 64, {.loop = true}));
        std::vector<Cue> parts = steps(rig, 4, 2400);
        parts[0].layers = parts[1].layers = {"hum"};
        rig.add("a", rig.group(ClipMode::Sequence, parts));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(Stop{.play = play, .fadeMs = 100}, 1200);
        const Samples left = rig.renderLeft(9600);
        COMPARE_LEVEL(left[1800], (0.5 + 0.125) * 0.875);
        COMPARE_LEVEL(left[3600], (0.5 + 2 * 0.125) * 0.5);
        QCOMPARE(peakFrom(left, 6000), 0.0F);
        QVERIFY(rig.engine().isDone(play));
    }

    void aRandomStartLiesAnywhereInIt() {
        PartRig rig;
        const Samples all = ramp(48000);
        const auto tenth = [&](int index) { return piece(rig, all, 4800 * index, 4800 * (index + 1), outputRateHz); };
        Cue cue = rig.group(ClipMode::Sequence,
                            {tenth(0), rig.group(ClipMode::Sequence, {tenth(1), tenth(2), tenth(3), tenth(4)}),
                             tenth(5), rig.group(ClipMode::Together, {tenth(6)}), tenth(7), tenth(8), tenth(9)});
        cue.startRandomMs = 800;
        rig.add("a", cue);
        std::set<int> tenths;
        for (int play = 0; play < 40; ++play) {
            rig.engine().play({.cue = "a"});
            const Samples left = rig.renderLeft(7680);
            tenths.insert(static_cast<int>((left[1000] - 1000 / 48000.0) * 10));
            COMPARE_LEVEL(left[7000] - left[1000], 6000 / 48000.0);
            rig.engine().send(Stop());
            rig.render(1024);
        }
        QCOMPARE(tenths, (std::set{0, 1, 2, 3, 4, 5, 6, 7}));
    }
};

} // namespace cuestack::test

using cuestack::test::SequenceTest;
CUESTACK_SUITE(SequenceTest)
#include "sequence_test.moc"
