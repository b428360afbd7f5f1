#include "models/problems/cue_length.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

namespace cuestack::test {

/// Many cues name `big`, which is large enough to be pruned. Its last part is the longest and the loudest.
class LargeTreeTest : public QObject {
    Q_OBJECT

    static void open(Listening& project, const std::string& cues) {
        project.writeWav("short.wav", {hum(0.01, 4800, 1000)});
        project.writeWav("long.wav", {hum(0.5, 48'000, 1000)});
        std::string big = "'big': {'mode': 'together', 'parts': [";
        for (std::size_t part = 0; part < Pruner::fewestParts; ++part)
            big += "{'gain_db': -60, 'clips': ['short.wav']}, ";
        project.open(cues + ", " + big + "{'clips': ['long.wav']}]}", "'folders': {'slow': {'pitch_st': -12}}");
    }

    static SoundSizes sizes() { return {{"short.wav", {4800, 48'000, 1}}, {"long.wav", {48'000, 48'000, 1}}}; }

private slots:
    void cuesThatPassDownTheSameShareABranch() {
        Listening project;
        open(project, "'a': {'parts': ['big']}, 'b': {'gain_db': -3, 'pan': 1, 'parts': ['big']}, "
                      "'c': {'pitch_st': 1, 'parts': ['big']}");
        const SoundResolver resolver(project.document.catalog(), project.document.names());
        Pruner pruner(resolver);
        const auto branchIn = [&](const char* name) {
            return pruner.soundOf(project.id(name)).branches.begin()->second;
        };
        QCOMPARE(pruner.soundOf(project.id("a")).node->parts.at(0).parts.size(), 1U);
        QCOMPARE(branchIn("a"), branchIn("b"));
        QVERIFY(branchIn("a") != branchIn("c"));
        QCOMPARE(branchIn("c")->sameMedia, branchIn("a"));
    }

    void lengthsAndCostsAreThoseOfTheWholeTree() {
        Listening project;
        open(project, "'a': {'parts': ['big']}, 'b': {'folder': 'slow', 'parts': ['big']}, "
                      "'c': {'parts': [{'cue': 'big', 'mode': 'sequence', 'delay_ms': 100}]}, "
                      "'d': {'mode': 'sequence', 'parts': ['a', 'big', {'clips': ['long.wav']}]}, "
                      "'e': {'loop': true, 'stream': true, 'parts': ['big']}, "
                      "'f': {'clips': ['short.wav'], 'tail': 'big'}, "
                      "'g': {'parts': [{'cue': 'big', 'mode': 'scatter'}]}");
        const Catalog& catalog = project.document.catalog();
        const SoundSizes known = sizes();
        const SoundResolver resolver(catalog, project.document.names());
        Pruner pruner(resolver);
        LengthGauge gauge(pruner, catalog, known);
        MemoryLedger ledger(catalog, known);
        MemoryLedger unpruned(catalog, known);
        for (const CueId id : catalog.cues.ids()) {
            const ResolvedSound sound = pruner.soundOf(id);
            QCOMPARE(sound.branches.empty(), id == project.id("big"));
            const CueLength length = gauge.lengthOf(sound);
            const CueLength whole = gauge.lengthOf(resolver.soundOf(id));
            VERIFY_WITHIN(length.seconds.value(), whole.seconds.value(), 1e-9);
            QCOMPARE(length.isEndless, whole.isEndless);
            QCOMPARE(length.scatters, whole.scatters);
            QVERIFY(ledger.add(sound, pruner) == unpruned.add(resolver.soundOf(id), pruner));
        }
        QVERIFY(ledger.banks() == unpruned.banks());
        VERIFY_WITHIN(gauge.lengthOf(pruner.soundOf(project.id("b"))).seconds.value(), 2.0, 1e-9);
        VERIFY_WITHIN(gauge.lengthOf(pruner.soundOf(project.id("d"))).seconds.value(), 3.0, 1e-9);
    }

    void onlyTheCuesThatAreTooLoudClip() {
        Listening project;
        open(project, "'a': {'gain_db': -20, 'parts': ['big']}, 'b': {'gain_db': 12, 'parts': ['big']}, "
                      "'c': {'gain_db': 3, 'parts': ['big']}, 'd': {'parts': ['big']}, "
                      "'e': {'parts': [{'cue': 'big', 'gain_db': 11}]}");
        std::set<CueId> clipping;
        for (const AudioFinding* finding : project.found(ProblemKind::Clipping))
            clipping.insert(std::get<CueId>(finding->problem.subject));
        QVERIFY((clipping == std::set{project.id("b"), project.id("e")}));
        QCOMPARE(project.found(ProblemKind::Clipping).size(), 2U);
        QCOMPARE(project.report.levelsOf(project.id("e"), project.cue("e"))->highestPartGainDb, 11.0);
    }

    void loudnessFollowsTheTreeAndItsFiles() {
        Listening project;
        open(project, "'a': {'gain_db': -6, 'parts': ['big']}");
        const auto lufs = [&] { return project.level("a").loudness.lufs; };
        VERIFY_WITHIN(lufs(), -15.0, 0.1);
        project.change("big", [](Cue& cue) { cue.parts.back().gainDb = -2; });
        project.listen();
        VERIFY_WITHIN(lufs(), -17.0, 0.1);
        project.writeWav("short.wav", {hum(0.01, 4320, 1000)});
        const std::size_t decoded = project.report.regionsDecoded;
        project.listen();
        // The file, and the mixes of both cues.
        QCOMPARE(project.report.regionsDecoded, decoded + 3);
    }

    void measurementsOutlastAForgottenCatalog() {
        Listening project;
        open(project, "'a': {'parts': ['big']}");
        const std::size_t decoded = project.report.regionsDecoded;
        project.checker.forgetCatalog();
        project.listen();
        QCOMPARE(project.report.regionsDecoded, decoded);
        VERIFY_WITHIN(project.level("a").loudness.lufs, -9.0, 0.1);
    }
};

CUESTACK_SUITE(LargeTreeTest)

} // namespace cuestack::test

#include "large_tree_test.moc"
