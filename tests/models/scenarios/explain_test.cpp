#include "models/scenarios/replay/holders.h"
#include "models/scenarios/replay/play_history.h"
#include "tests/models/scenarios/inquest.h"
#include "tests/support/suite.h"

#include <random>

namespace cuestack::test {

class ExplainTest : public QObject {
    Q_OBJECT

    static ScenarioStep at(double ms, const char* cue, int count = 1, const char* owner = "") {
        return {.command = Play{.cue = cue, .owner = owner}, .atMs = ms, .count = count};
    }

    /// It lasts 100 ms.
    static CueId addSound(Rig& rig, const char* name, const Cue& settings) {
        return rig.addCue(name, flat(0.1F, 4800), settings);
    }

private slots:
    void aDropNamesThoseAdmittedOnTheSameFrame() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 2});
        addSound(rig, "a", {.stack = "s"});
        addSound(rig, "b", {.stack = "s"});
        const Inquest inquest(rig, {at(0, "a"), at(10, "b", 4)});
        QCOMPARE(inquest.sentence(Event::Drop),
                 "b (play 5) was dropped at 0.010 s because the stack s was at its limit of 2, "
                 "held by a (play 1) and b (play 2).");
        const Remedy remedy = inquest.advice(Event::Drop).remedies.at(0);
        QCOMPARE(changesText(remedy, rig.catalog), "Raise Limit of the stack s from 2 to 5");
        // Two plays of 0.1, then five.
        QCOMPARE(costText(remedy), "the peak goes from -14.0 dB to -6.0 dB, and the voice count goes from 2 to 5");
    }

    void aFarValueIsFoundExactly() {
        Rig rig;
        addSound(rig, "a", {.cooldownMs = 2000});
        const Inquest inquest(rig, {at(0, "a"), at(333, "a")});
        QCOMPARE(inquest.sentence(Event::Drop), "a (play 2) was dropped at 0.333 s because a (play 1) had played 333 "
                                                "ms before, within the cue's cooldown.");
        QCOMPARE(inquest.changes(Event::Drop), QStringList{"Lower Cooldown of the cue a from 2000 ms to 333 ms"});
    }

    void aStealNamesItsThiefAndOffersTwoWays() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::StealLowest});
        addSound(rig, "small", {.priority = 100, .stack = "s"});
        addSound(rig, "big", {.priority = 90, .stack = "s"});
        const Inquest inquest(rig, {at(0, "small"), at(50, "big")});
        QCOMPARE(inquest.sentence(Event::Steal),
                 "small (play 1) was stolen at 0.050 s because the stack s was at its limit of 1 "
                 "and big (play 2) took its place.");
        QCOMPARE(inquest.changes(Event::Steal),
                 (QStringList{"Raise Limit of the stack s from 1 to 2",
                              "Make the cue small more important, from Priority 100 to 90"}));
    }

    void aPlayThatWouldFallToTheNextRuleGetsBothChanges() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .mergeMs = 30});
        addSound(rig, "a", {.stack = "s"});
        const Inquest inquest(rig, {at(0, "a"), at(20, "a")});
        QVERIFY(inquest.sentence(Event::Drop).contains("the same clip 20 ms before, as a (play 1)"));
        QCOMPARE(
            inquest.changes(Event::Drop),
            QStringList{"Lower Merge of the stack s from 30 ms to 20 ms and raise Limit of the stack s from 1 to 2"});
    }

    void aWaitAndItsExpiryNameWhoHeldTheStack() {
        Rig rig;
        rig.addStack({.name = "s", .async = false, .maxWaitMs = 40});
        addSound(rig, "a", {.stack = "s"});
        addSound(rig, "b", {.stack = "s"});
        const Inquest inquest(rig, {at(0, "a"), at(10, "b")});
        QCOMPARE(inquest.sentence(Event::Wait),
                 "b (play 2) waited from 0.010 s because a (play 1), which is not async, held the stack s.");
        QCOMPARE(inquest.changes(Event::Wait), QStringList{"Switch on Async of the stack s"});
        QVERIFY(inquest.sentence(Event::Drop)
                    .endsWith("its stack allows, while a (play 1), which is not async, held the stack s."));
        // Its turn comes after 90 ms, and within a frame waits expire before stacks start plays.
        QVERIFY2(inquest.changes(Event::Drop).at(0).endsWith("from 40 ms to 91 ms"),
                 qPrintable(inquest.changes(Event::Drop).at(0)));
    }

    void anOwnersLimitNamesOnlyThatOwnersPlays() {
        Rig rig;
        addSound(rig, "a", {.ownerLimit = 1});
        const Inquest inquest(rig, {at(0, "a", 1, "x"), at(1, "a", 1, "y"), at(2, "a", 1, "y")});
        QVERIFY(inquest.sentence(Event::Drop).endsWith("its limit of 1 for this owner, held by a (play 2)."));
    }

    void aLayerSharesTheRemedyOfThePlayThatBroughtIt() {
        Rig rig;
        addSound(rig, "tail", {});
        addSound(rig, "a", {.limit = 1, .layers = {"tail"}});
        const Inquest inquest(rig, {at(0, "a", 2)});
        QVERIFY2(inquest.sentence(Event::Drop)
                     .startsWith("tail (play 4) was dropped at 0.000 s, as a layer of a (play 3), because the cue"),
                 qPrintable(inquest.sentence(Event::Drop)));
        QVERIFY(inquest.changes(Event::Drop).at(0).endsWith("of the cue a from 1 to 2"));
    }

    void aVirtualLoopIsOfferedAVoice() {
        Rig rig;
        rig.catalog.voices.physical = 2;
        addSound(rig, "a", {.loop = true});
        const Inquest inquest(rig, {at(0, "a", 3)});
        QVERIFY(inquest.sentence(Event::Virtual).endsWith("every voice was busy, held by a (plays 1 and 2)."));
        QCOMPARE(inquest.changes(Event::Virtual), QStringList{"Raise Sounding under Voices from 2 to 3"});
    }

    void aMissingSoundIsTracedToItsBankOrASlip() {
        Rig rig;
        const CueId cue = addSound(rig, "sword", {});
        QVERIFY(Inquest(rig, {at(0, "swrod")}).sentence(Event::Missing).endsWith("the nearest name is sword."));
        QCOMPARE(lackText(Inquest(rig, {at(0, "swrod")}).advice(Event::Missing)),
                 "No setting was found that would change this.");
        rig.catalog.banks.update(rig.catalog.cues[cue].bank, [](Bank& bank) { bank.open = false; });
        const Inquest inquest(rig, {at(0, "sword")});
        QVERIFY(inquest.sentence(Event::Missing).endsWith("because its bank, main, was closed."));
        QVERIFY(inquest.changes(Event::Missing).at(0).endsWith("of the bank main"));
    }

    void aRemedyMustLetThePlayBeHeard() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1, .whenFull = WhenFull::Wait, .maxWaitMs = 100});
        addSound(rig, "bed", {.loop = true, .stack = "s"});
        addSound(rig, "a", {.stack = "s"});
        // A longer wait would only outlast the scenario.
        QCOMPARE(Inquest(rig, {at(0, "bed"), at(10, "a")}).changes(Event::Drop),
                 QStringList{"Raise Limit of the stack s from 1 to 2"});
    }

    void aRemedyMayLeaveAScenarioWithNoEnd() {
        Rig rig;
        rig.addStack({.name = "s", .limit = 1});
        addSound(rig, "bed", {.loop = true, .stack = "s"});
        addSound(rig, "a", {.stack = "s"});
        Inquest inquest(rig, {at(0, "a"), at(10, "bed")});
        inquest.replay.scenario.durationMs.reset();
        QCOMPARE(inquest.changes(Event::Drop), QStringList{"Raise Limit of the stack s from 1 to 2"});
    }

    void aSetbackThatAnEditHasCuredIsSaidNotToRecur() {
        Rig rig;
        const CueId cue = addSound(rig, "a", {.limit = 1});
        Inquest inquest(rig, {at(0, "a", 2)});
        inquest.replay.catalog.cues.update(cue, [](Cue& edited) { edited.limit = 2; });
        QVERIFY(!inquest.advice(Event::Drop).recurs);
    }

    void inRandomCrowdsTheHoldersFillTheLimitAndEveryKeyFindsItsPlay() {
        int checked = 0;
        for (unsigned seed = 0; seed < 8; ++seed) {
            std::mt19937 random(seed);
            Rig rig;
            const int limit = 1 + static_cast<int>(random() % 5);
            rig.addStack({.name = "s",
                          .limit = limit,
                          .whenFull = static_cast<WhenFull>(seed % 4),
                          .startJitterMs = 7.0 * (seed % 3)});
            addSound(rig, "a", {.priority = 1, .stack = "s"});
            addSound(rig, "b", {.priority = 2, .stack = "s"});
            rig.edit(addSound(rig, "c", {.priority = 3, .stack = "s"}), [](Cue& cue) { cue.layers = {"a"}; });
            std::vector<ScenarioStep> steps{{SetEmitter{.emitter = "e", .play = {.cue = "b"}, .intervalMs = 130}}};
            for (int burst = 0; burst < 12; ++burst)
                steps.push_back(at(10.0 * (random() % 40), std::array{"a", "b", "c"}[random() % 3],
                                   1 + static_cast<int>(random() % 4)));
            const Inquest inquest(rig, steps);
            for (const Decision& decision : inquest.log.decisions()) {
                if (decision.reason != Reason::StackFull) continue;
                QCOMPARE(std::ssize(holdersOf(decision, inquest.log)),
                         limit - (decision.event == Event::Steal ? 1 : 0));
                if (++checked % 5 != 0) continue;
                const PlayHistory history = historyOf(inquest.log.keyOf(decision), inquest.replay, rig.media, {});
                QVERIFY(!history.empty() && history.back() == decision);
            }
        }
        QVERIFY(checked > 100);
    }

    void aLongLogKeepsThePlaysThatAreStillOpen() {
        PlayLog log;
        log.add({.play = 1, .cue = "bed", .stack = "s", .standing = {.admission = 1}});
        Decision drop{
            .event = Event::Drop, .reason = Reason::StackFull, .cue = "a", .stack = "s", .standing = {.admissions = 1}};
        for (drop.play = 2; drop.play < 100'000; ++drop.play) {
            ++drop.frame;
            log.add(drop);
        }
        QVERIFY(log.decisions().size() < 50'000);
        QVERIFY(explain(log.decisions().back(), log, {}).endsWith("held by bed (play 1)."));
    }
};

CUESTACK_SUITE(ExplainTest)

} // namespace cuestack::test

#include "explain_test.moc"
