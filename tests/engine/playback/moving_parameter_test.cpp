#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <numbers>

namespace cuestack::test {

class MovingParameterTest : public QObject {
    Q_OBJECT

    /// The level of the cue `a` is the parameter's value.
    static void furnish(Rig& rig, Parameter parameter) {
        parameter.name = "p";
        rig.catalog.parameters.add(parameter);
        rig.addCue("a", flat(1, 64),
                   {.loop = true, .curves = {{"p", CurveTarget::GainDb, {{0, -96}, {1, 0}}, CurveShape::Amplitude}}});
    }

    /// A gain glides for 10 ms, so it trails what it follows by about that.
    static bool follows(const Samples& left, double ms, double expected) {
        return std::abs(left[static_cast<std::size_t>((ms + 10) * 48)] - expected) < 0.01;
    }

private slots:
    void aValueRisesAndFallsAtItsOwnRates() {
        Rig rig;
        furnish(rig, {.risePerS = 1, .fallPerS = 2});
        rig.playAt(0, "a");
        rig.engine().send(SetParameter{"p", 50}, 4800);
        rig.engine().send(SetParameter{"p", 0.25}, 72000);
        const Samples left = rig.renderLeft(100000);
        QVERIFY(follows(left, 600, 0.5) && follows(left, 1750, 0.5));
        COMPARE_LEVEL(left[70000], 1);
        COMPARE_LEVEL(left.back(), 0.25);
    }

    void aNewPlaysOwnValueIsThereAtOnceAndThenMoves() {
        Rig rig;
        furnish(rig, {.risePerS = 1, .fallPerS = 1});
        const PlayHandle play = rig.engine().play({.cue = "a", .parameters = {{"p", 1}}});
        rig.engine().send(SetParameter{"p", 0.5, play}, 4800);
        const Samples left = rig.renderLeft(48000);
        COMPARE_LEVEL(left[0], 1);
        QVERIFY(follows(left, 350, 0.75));
        COMPARE_LEVEL(left.back(), 0.5);
    }

    void anEmitterThatIsStatedEveryFrameMovesAtTheRate() {
        Rig rig;
        furnish(rig, {.risePerS = 1});
        for (int tick = 0; tick < 60; ++tick)
            rig.engine().send(
                SetEmitter{
                    "e", true, {.cue = "a", .gainDb = tick % 2 * 1e-6, .parameters = {{"p", tick == 0 ? 0.1 : 1}}}},
                Frames{480} * tick);
        QVERIFY(follows(rig.renderLeft(30000), 510, 0.6));
    }

    void anLfoStartsWithEachPlay() {
        const double eighth = (1 + std::numbers::sqrt2 / 2) / 2;
        for (const auto& [shape, early, late] : {std::tuple(LfoShape::Sine, eighth, 1 - eighth),
                                                 {LfoShape::Triangle, 0.75, 0.25},
                                                 {LfoShape::Square, 1.0, 0.0},
                                                 {LfoShape::Saw, 0.125, 0.625}}) {
            Rig rig;
            furnish(rig, {.source = ParameterSource::Lfo, .lfoHz = 0.5, .lfoShape = shape});
            rig.playAt(4800, "a");
            const Samples left = rig.renderLeft(72000);
            QVERIFY2(follows(left, 350, early) && follows(left, 1350, late), choiceOf(shape).key);
        }
    }

    void aRandomLfoIsSmoothAndDiffersByPlay() {
        Rig rig;
        furnish(rig, {.source = ParameterSource::Lfo, .lfoHz = 4, .lfoShape = LfoShape::Random});
        const auto play = [&] {
            const PlayHandle handle = rig.engine().play({.cue = "a"});
            Samples left = rig.renderLeft(48000);
            rig.engine().send(Stop{handle});
            rig.render(1152);
            return left;
        };
        const Samples first = play();
        QVERIFY(largestStep(first) < 1.5 * 4 / 48000 * 1.1);
        QVERIFY(std::ranges::max(first) - std::ranges::min(first) > 0.1F);
        QVERIFY(first != play());
    }

    void anEnvelopeRisesHoldsAndIsHeardOutAfterAStop() {
        Rig rig;
        furnish(rig, {.source = ParameterSource::Envelope,
                      .attackMs = 400,
                      .decayMs = 400,
                      .sustainPercent = 50,
                      .releaseMs = 400});
        // An emitter is judged by how loud it will be.
        rig.engine().send(SetEmitter{"e", true, {.cue = "a"}});
        rig.engine().send(SetEmitter{"e", false}, 48000);
        const Samples left = rig.renderLeft(72000);
        QVERIFY(follows(left, 200, 0.5) && follows(left, 600, 0.75) && follows(left, 950, 0.5) &&
                follows(left, 1200, 0.25));
        QCOMPARE(peakFrom(left, 1400 * 48), 0.0F);
    }

    void aBusFollowsAnLfo() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p", .source = ParameterSource::Lfo, .lfoShape = LfoShape::Square});
        rig.addBus({.name = "b", .curves = {{"p", CurveTarget::GainDb, {{0, -20}, {1, 0}}}}});
        rig.addCue("a", flat(1, 64), {.loop = true, .bus = "b"});
        rig.playAt(0, "a");
        const Samples left = rig.renderLeft(48000);
        QVERIFY(follows(left, 250, 1) && follows(left, 750, 0.1));
    }

    void twoCurvesAtEqualPowerLeaveNoHole() {
        const Curve up{"p", CurveTarget::GainDb, {{0, -96}, {1, 0}}, CurveShape::EqualPower};
        const Curve down{"p", CurveTarget::GainDb, {{0, 0}, {1, -96}}, CurveShape::EqualPower};
        for (const double x : {0.01, 0.25, 0.5, 0.9}) {
            COMPARE_LEVEL(std::pow(10, up.at(x) / 20), std::sin(x * std::numbers::pi / 2));
            COMPARE_LEVEL(std::pow(10, up.at(x) / 10) + std::pow(10, down.at(x) / 10), 1);
        }
    }

    void aBendBowsEveryLineTheSameWay() {
        const Curve tent{"p", CurveTarget::PitchSt, {{0, 0}, {1, 10}, {2, 0}}, CurveShape::Straight, 1};
        Curve sagging = tent;
        sagging.bend = -1;
        for (const double x : {0.5, 1.5}) {
            COMPARE_LEVEL(tent.at(x), 9);
            COMPARE_LEVEL(sagging.at(x), 1);
        }
        COMPARE_LEVEL(tent.at(1), 10);
    }
};

} // namespace cuestack::test

using cuestack::test::MovingParameterTest;
CUESTACK_SUITE(MovingParameterTest)
#include "moving_parameter_test.moc"
