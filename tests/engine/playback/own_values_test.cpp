#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class OwnValuesTest : public QObject {
    Q_OBJECT

    /// Each of its 33 parameters takes half a decibel off the cue.
    static void furnish(Rig& rig) {
        Cue cue{.loop = true};
        for (const ParameterValue& value : valuesOf(0, 33)) {
            rig.catalog.parameters.add({.name = value.parameter});
            cue.curves.push_back({value.parameter, CurveTarget::GainDb, {{0, 0}, {1, -0.5}}});
        }
        rig.addCue("a", flat(1, 64), cue);
    }

    static std::vector<ParameterValue> valuesOf(int first, int count) {
        std::vector<ParameterValue> values;
        values.reserve(count);
        for (int number = first; number < first + count; ++number) values.push_back({'p' + std::to_string(number), 1});
        return values;
    }

private slots:
    void aPlayHoldsThirtyTwoAndRefusesOneMore() {
        for (const Frames start : {0, 20'000}) {
            Rig rig;
            furnish(rig);
            const PlayHandle play = rig.engine().play({.cue = "a", .parameters = valuesOf(0, 4)}, start);
            for (int first = 4; first < 32; first += 4) {
                rig.render(128);
                QCOMPARE(rig.engine().send(SetPlay{.play = play, .parameters = valuesOf(first, 4)}).refusal,
                         Reason::None);
            }
            QCOMPARE(rig.engine().send(SetPlay{.play = play, .gainDb = -9, .parameters = valuesOf(31, 2)}).refusal,
                     Reason::TooManyParameters);
            QCOMPARE(rig.engine().send(SetPlay{.play = play, .parameters = valuesOf(0, 32)}).refusal, Reason::None);
            COMPARE_LEVEL(rig.renderLeft(21'000).back(), std::pow(10, -32 * 0.5 / 20));
        }
    }

    void tooManyAtOnceOrInAScenarioAreLogged() {
        Rig rig;
        furnish(rig);
        rig.engine().play({.cue = "a", .parameters = valuesOf(0, 33)});
        const PlayHandle play = rig.engine().play({.cue = "a", .parameters = valuesOf(0, 32)});
        rig.engine().sendAsSteps(true);
        rig.engine().send(SetPlay{.play = play, .gainDb = -9, .parameters = valuesOf(32, 1)}, 10);
        COMPARE_LEVEL(rig.renderLeft(1000).back(), std::pow(10, -32 * 0.5 / 20));
        QCOMPARE(rig.log(),
                 (QStringList{"0 drop a too_many_parameters", "0 start a", "10 ignored  too_many_parameters"}));
        QVERIFY(QString(explanationOf(Reason::TooManyParameters)).contains(QString::number(maxPlayParameters)));
    }

    void anEmitterFollowsItsValues() {
        Rig rig;
        furnish(rig);
        for (const int count : {20, 20, 12}) {
            rig.engine().send(SetEmitter{.emitter = "e", .play = {.cue = "a", .parameters = valuesOf(0, count)}});
            COMPARE_LEVEL(rig.renderLeft(1024).back(), std::pow(10, -count * 0.5 / 20));
        }
    }
};

} // namespace cuestack::test

using cuestack::test::OwnValuesTest;
CUESTACK_SUITE(OwnValuesTest)
#include "own_values_test.moc"
