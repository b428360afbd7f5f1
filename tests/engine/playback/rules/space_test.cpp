#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class SpaceTest : public QObject {
    Q_OBJECT

    static CueId addBed(Rig& rig, Cue cue, const Samples& samples = flat(1, 480)) {
        cue.name = "a";
        cue.clips = {rig.clip("a.wav", samples)};
        cue.loop = true;
        return rig.addCue(cue);
    }

    static StereoFrame heardAt(Cue cue, Play play, const SetListener& listener = {}) {
        Rig rig;
        addBed(rig, std::move(cue));
        play.cue = "a";
        rig.engine().play(play, 0);
        rig.engine().send(listener, 0);
        const Sound sound = rig.render(1);
        return {sound.left[0], sound.right[0]};
    }

    /// Of a Butterworth low-pass after the bilinear transform.
    static double responseAt(double hz, double cutoffHz) {
        const auto warped = [](double frequency) { return std::tan(std::numbers::pi * frequency / outputRateHz); };
        return 1 / std::sqrt(1 + std::pow(warped(hz) / warped(cutoffHz), 4));
    }

    static double amplitudeOfLast(const Samples& samples, int frames) {
        double energy = 0;
        for (const float sample : std::span(samples).last(frames)) energy += sample * sample;
        return std::sqrt(2 * energy / frames);
    }

    const std::vector<Point> falloff_{{10, 1}, {110, 0.5}};

private slots:
    void falloffIsStraightLinesWithItsEndsHeld() {
        for (const auto& [distance, gain] : {std::pair(0.0, 1.0), {60, 0.75}, {500, 0.5}})
            COMPARE_LEVEL(heardAt({.pan = -1, .falloff = falloff_}, {.position = Position{0, distance}}).left, gain);
        COMPARE_LEVEL(heardAt({.pan = -1, .falloff = falloff_}, {.distance = 60}).left, 0.75);
        COMPARE_LEVEL(heardAt({.pan = -1, .falloff = {{0, 0.5}}}, {}).left, 1);
    }

    void theShareAlongTheListenersRightAddsToPan() {
        const double angle = (0.6 - 0.2 + 1) * std::numbers::pi / 4;
        const StereoFrame sides = heardAt({.pan = -0.2}, {.position = Position{3, 0, 4}});
        COMPARE_LEVEL(sides.left, std::cos(angle));
        COMPARE_LEVEL(sides.right, std::sin(angle));
        QCOMPARE(heardAt({}, {.position = Position{5, 1}}, {Position{5, 9}, Position{0, 7}}), (StereoFrame{1, 0}));
    }

    void aFlatCueIgnoresHeightAndOneWithNoSpaceIgnoresItsPlace() {
        const Play play{.position = Position{60, 0, 80}};
        const auto levelIn = [&](Space space) {
            const StereoFrame sides = heardAt({.space = space, .falloff = falloff_}, play);
            return std::hypot(sides.left, sides.right);
        };
        COMPARE_LEVEL(levelIn(Space::ThreeD), 0.55);
        COMPARE_LEVEL(levelIn(Space::TwoD), 0.75);
        COMPARE_LEVEL(heardAt({.space = Space::None, .falloff = falloff_}, play).left, std::sqrt(0.5));
    }

    void sixWeightsFoldToTwoSides() {
        const Cue cue{.panWeights = {1, 0.5, 0.2, 0.1, 1, 0.5}};
        const double around = 1 + 0.5 * std::sqrt(0.5);
        const double middle = 0.2 * std::sqrt(0.5) + 0.05;
        COMPARE_LEVEL(heardAt(cue, {}).left, around + middle);
        COMPARE_LEVEL(heardAt(cue, {}).right, around / 2 + middle);
        COMPARE_LEVEL(heardAt(cue, {.pan = 0.75}).left, (around + middle) / 4);
    }

    void aMoveOfThePlayOrTheListenerGlidesIn10Ms() {
        Rig rig;
        addBed(rig, {.pan = -1, .falloff = falloff_});
        const PlayHandle play = rig.engine().play({.cue = "a", .position = Position{}}, 0);
        rig.engine().send(SetPlay{.play = play, .position = Position{0, 110}}, 100);
        rig.engine().send(SetListener{.position = Position{0, 50}}, 1000);
        const Samples left = rig.renderLeft(1500);
        for (const auto& [frame, level] : {std::pair(100, 1.0), {340, 0.75}, {580, 0.5}, {1240, 0.625}, {1480, 0.75}})
            COMPARE_LEVEL(left[frame], level);
    }

    void numbersThatAreNotFiniteNeverReachTheMix() {
        const StereoFrame sides =
            heardAt({.falloff = falloff_}, {.position = Position{NAN, INFINITY, -INFINITY}, .distance = NAN},
                    {Position{INFINITY}, Position{NAN}});
        QVERIFY(std::isfinite(sides.left) && std::isfinite(sides.right) && sides.left > 0);
    }

    void curvesAddToGainPanAndPitchWithinTheParametersRange() {
        Rig rig;
        rig.catalog.parameters.add({.name = "speed", .max = 10, .defaultValue = 5});
        const auto curve = [](CurveTarget target, double at20) { return Curve{"Speed", target, {{0, 0}, {20, at20}}}; };
        rig.addCue(
            "a", flat(1, 1000),
            {.curves = {curve(CurveTarget::GainDb, -40), curve(CurveTarget::Pan, 2), curve(CurveTarget::PitchSt, 24)}});
        QCOMPARE(rig.engine().parameter("speed"), 5);
        QVERIFY(rig.engine().send(SetParameter{"speed", 99}, 0) && !rig.engine().send(SetParameter{"sped", 1}));
        QCOMPARE(rig.engine().parameter("speed"), 10);
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.render(600).right[250], 0.1 * std::sqrt(0.5));
        QCOMPARE(rig.log().last(), "500 end a");
    }

    void aPlaysOwnValueBeatsItsDistanceWhichBeatsTheGlobalValue() {
        Rig rig;
        rig.catalog.parameters.add({.name = "far", .max = 100, .defaultValue = 20, .fromDistance = true});
        rig.addCue("a", {1}, {.curves = {{"far", CurveTarget::GainDb, {{0, 0}, {100, -100}}}}});
        rig.playAt(0, "a");
        rig.engine().play({.cue = "a", .distance = 40}, 1);
        rig.engine().play({.cue = "a", .distance = 40, .parameters = {{"far", 0}}}, 2);
        const Samples left = rig.renderLeft(3);
        for (const auto& [frame, level] : {std::pair(0, 0.1), {1, 0.01}, {2, 1}}) COMPARE_LEVEL(left[frame], level);
    }

    void theLowpassIsButterworthOnACueAndOnABusAndGlidesByOctaves() {
        for (const bool isOnBus : {false, true})
            for (const double hz : {200.0, 1000.0, 4000.0}) {
                Rig rig;
                rig.catalog.parameters.add({.name = "p", .defaultValue = 0.5});
                const std::vector<Curve> curves{{"p", CurveTarget::LowpassHz, {{0, 100}, {1, 10'000}}},
                                                {"p", CurveTarget::LowpassHz, {{0, 5000}}}};
                rig.addBus({.name = "b", .curves = isOnBus ? curves : std::vector<Curve>()});
                addBed(rig, {.pan = -1, .bus = "b", .curves = isOnBus ? std::vector<Curve>() : curves}, sine(hz, 480));
                rig.playAt(0, "a");
                COMPARE_LEVEL(amplitudeOfLast(rig.renderLeft(4800), 2400), 0.5 * responseAt(hz, 1000));
            }
    }

    void anOpenLowpassTouchesNothingAndClosesWithoutAClick() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p"});
        const Samples tone = sine(100, 480);
        addBed(rig, {.pan = -1, .curves = {{"p", CurveTarget::LowpassHz, {{0, 20'000}, {1, 300}}}}}, tone);
        rig.playAt(0, "a");
        rig.engine().send(SetParameter{"p", 1}, 600);
        rig.engine().send(SetParameter{"p", 0}, 2040);
        const Samples left = rig.renderLeft(3360);
        QCOMPARE(Samples(left.begin(), left.begin() + 480), tone);
        QCOMPARE(Samples(left.end() - 480, left.end()), tone);
        QVERIFY(largestStep(left) < 1.5 * largestStep(tone));
    }

    void aBussFilterRingsOnAfterItsLastVoice() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p"});
        rig.addBus({.name = "b", .curves = {{"p", CurveTarget::LowpassHz, {{0, 100}}}}});
        rig.addCue("a", {1}, {.bus = "b"});
        rig.playAt(0, "a");
        const Samples left = rig.renderLeft(4800);
        // A low-pass passes a constant unchanged, so its impulse response sums to 1.
        QVERIFY(std::abs(std::accumulate(left.begin(), left.end(), 0.0) - 1) < 1e-3);
    }

    void aBussCurvesReachEveryPlayThatFeedsIt() {
        Rig rig;
        rig.catalog.parameters.add({.name = "p"});
        const auto curve = [](CurveTarget target, double top) { return Curve{"p", target, {{0, 0}, {1, top}}}; };
        rig.addBus({.name = "all",
                    .curves = {curve(CurveTarget::GainDb, -20), curve(CurveTarget::Pan, 0.5),
                               curve(CurveTarget::PitchSt, 12)}});
        rig.addBus({.name = "steps", .parent = "all"});
        rig.addCue("a", flat(1, 4000), {.bus = "steps"});
        rig.playAt(0, "a");
        rig.engine().send(SetParameter{"p", 1}, 1000);
        QVERIFY(std::abs(rig.renderLeft(3000)[2000] - 0.05) < 1e-4);
        QCOMPARE(rig.log().last(), "2500 end a");
    }

    void anEditedCurveOrParameterIsHeardOnWhatPlays() {
        Rig rig;
        const CueId cue = addBed(rig, {.pan = -1});
        rig.playAt(0, "a");
        rig.render(128);
        rig.edit(cue, [](Cue& edited) { edited.curves = {{"p", CurveTarget::GainDb, {{0, -20}, {1, -40}}}}; });
        QCOMPARE(rig.renderLeft(640).back(), 1);
        const ParameterId parameter = rig.catalog.parameters.add({.name = "p"});
        COMPARE_LEVEL(rig.renderLeft(640).back(), 0.1);
        rig.catalog.parameters.update(parameter, [](Parameter& edited) { edited.defaultValue = 1; });
        COMPARE_LEVEL(rig.renderLeft(640).back(), 0.01);
        rig.catalog.parameters.remove(parameter);
        QCOMPARE(rig.renderLeft(640).back(), 1);
    }
};

CUESTACK_SUITE(SpaceTest)
#include "space_test.moc"
