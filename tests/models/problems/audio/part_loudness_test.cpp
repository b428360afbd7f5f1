#include "models/problems/audio/loudness_match.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class PartLoudnessTest : public QObject {
    Q_OBJECT

    /// BS.1770 reads a sine of 997 Hz and amplitude 0.1 as -23 LUFS.
    static void open(Listening& project, const std::string& cues) {
        project.writeWav("tone.wav", {hum(0.1, 48'000, 997)});
        project.writeWav("loud.wav", {hum(0.3, 48'000, 997)});
        project.open(cues, "'folders': {'f': {'gain_db': -4}}, 'buses': {'low': {'gain_db': -30}}, "
                           "'parameters': {'p': {'default': 1}}");
    }

    static double lufsOf(const Listening& project, const std::string& name) {
        return project.level(name).loudness.lufs;
    }

private slots:
    void itIsThatOfTheMix_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<double>("lufs");
        QTest::newRow("two in step add 6 dB") << "'mode': 'together', 'parts': ['tone', 'tone']" << -17.0;
        QTest::newRow("so do layers") << "'layers': ['tone', 'loud']" << -11.0;
        QTest::newRow("the gains count, but no bus, chance or spread")
            << "'mode': 'together', 'folder': 'f', 'gain_db': -1, 'bus': 'low', 'chance_percent': 1, "
               "'gain_random_db': 20, 'parts': [{'cue': 'tone', 'gain_db': -2, 'chance_percent': 1}]"
            << -30.0;
        QTest::newRow("a folder counts once") << "'folder': 'f', 'parts': ['inF']" << -27.0;
        QTest::newRow("also through a layer") << "'folder': 'f', 'layers': ['inF']" << -27.0;
        QTest::newRow("takes have their mean power") << "'parts': ['tone', 'loud']" << -23 + 10 * std::log10(5);
        QTest::newRow("a blend is at the default")
            << "'mode': 'blend', 'parameter': 'p', 'loop': true, 'parts': ['loud', 'tone']" << -23.0;
        QTest::newRow("a scatter is heard for a time")
            << "'mode': 'scatter', 'interval_ms': 1000, 'parts': ['tone']" << -23.0;
        QTest::newRow("a missing part leaves the rest")
            << "'mode': 'together', 'parts': ['tone', {'clips': ['gone.wav']}]" << -23.0;
        QTest::newRow("a plain cue takes its folder's gain")
            << "'folder': 'f', 'gain_db': -1, 'clips': ['tone.wav']" << -28.0;
    }

    void itIsThatOfTheMix() {
        QFETCH(QString, cue);
        QFETCH(double, lufs);
        Listening project;
        open(project, "'a': {" + cue.toStdString() +
                          "}, 'tone': {'clips': ['tone.wav']}, 'loud': {'clips': ['loud.wav']}, "
                          "'inF': {'folder': 'f', 'clips': ['tone.wav']}");
        VERIFY_WITHIN(lufsOf(project, "a"), lufs, 0.06);
    }

    void itFollowsEditsAndMeasuresOnlyWhatTheyChange() {
        Listening project;
        open(project, "'a': {'folder': 'f', 'mode': 'together', 'parts': ['tone', {'clips': ['tone.wav']}]}, "
                      "'tone': {'clips': ['tone.wav']}");
        const std::size_t decoded = project.report.regionsDecoded;
        project.change("a", [](Cue& cue) { cue.gainDb = -1; });
        VERIFY_WITHIN(lufsOf(project, "a"), -22.0, 0.06);
        project.document.edit("Edit",
                              [](Catalog& draft) { draft.folders.update({}, [](Folder& f) { f.gainDb = -9; }); });
        project.listen();
        VERIFY_WITHIN(lufsOf(project, "a"), -27.0, 0.06);
        QCOMPARE(project.report.regionsDecoded, decoded);

        project.change("tone", [](Cue& cue) { cue.clips[0].file = "loud.wav"; });
        project.listen();
        VERIFY_WITHIN(lufsOf(project, "a"), -21.0, 0.06);
        project.change("a", [](Cue& cue) { cue.parts[0].gainDb = silenceDb; });
        QVERIFY(!project.report.levelOf(project.id("a"), project.cue("a")));
        project.listen();
        VERIFY_WITHIN(lufsOf(project, "a"), -33.0, 0.06);
        project.writeWav("tone.wav", {hum(0.01, 47'000, 997)});
        project.listen();
        VERIFY_WITHIN(lufsOf(project, "a"), -53.0, 0.06);
    }

    void aPartInAClosedBankIsHeard() {
        Listening project;
        open(project, "'a': {'mode': 'together', 'parts': ['b', 'b']}}}, "
                      "{'name': 'later', 'open': false, 'cues': {'b': {'clips': ['tone.wav']}");
        VERIFY_WITHIN(lufsOf(project, "a"), -17.0, 0.06);
    }

    void itsWaveIsThatOfTheMix() {
        Listening project;
        open(project, "'a': {'mode': 'sequence', 'gap_ms': 1000, 'pan': -1, "
                      "'parts': [{'clips': ['tone.wav']}, {'clips': ['loud.wav']}]}");
        const Peaks wave = project.report.outlineOf(project.id("a")).value();
        VERIFY_WITHIN(wave.info().frames, 3 * 48'000, 1024);
        VERIFY_WITHIN(wave.extent(0, {10'000, 20'000})->high, 0.1, 1e-3);
        QCOMPARE(wave.extent(0, {60'000, 70'000})->high, 0.0F);
        VERIFY_WITHIN(wave.extent(0, {110'000, 120'000})->high, 0.3, 1e-3);
    }

    void matchingSetsTheCuesOwnGain() {
        Listening project;
        open(project, "'a': {'folder': 'f', 'mode': 'together', 'parts': ['b', 'b']}, "
                      "'b': {'folder': 'f', 'clips': ['tone.wav']}");
        const auto plan = [&](const std::string& name, const MatchRule& rule = {}) {
            return planMatches(project.document.catalog(), project.report, {project.id(name)}, rule);
        };
        // Two in step add 6 dB, and the folder takes off its 4 once, as in a game.
        QCOMPARE(plan("a").at(0).newGainDb, -2.0);
        QCOMPARE(plan("a", {.scope = MatchRule::Scope::Takes}).at(0).outcome, Match::Outcome::HasParts);
        QCOMPARE(plan("b").at(0).newGainDb, 4.0);
        QVERIFY(applyMatches(project.document, plan("b")));
        QCOMPARE(plan("a").at(0).outcome, Match::Outcome::Unmeasured);
        project.listen();
        QVERIFY(applyMatches(project.document, plan("a")));
        QCOMPARE(project.cue("a").gainDb, -6.0);
        VERIFY_WITHIN(lufsOf(project, "a"), -23.0, 0.06);
    }

    void matchingBothACueAndOneThatItNamesMeetsTheTarget() {
        Listening project;
        open(project, "'a': {'mode': 'together', 'parts': ['b', 'b']}, 'b': {'clips': ['loud.wav']}");
        const Catalog& catalog = project.document.catalog();
        const Matches matches = planMatches(catalog, project.report, catalog.cues.ids(), {});
        QCOMPARE(matches.at(1).outcome, Match::Outcome::IsPart);
        QVERIFY(applyMatches(project.document, matches));
        project.listen();
        VERIFY_WITHIN(lufsOf(project, "a"), -23.0, 0.06);
    }
};

CUESTACK_SUITE(PartLoudnessTest)

} // namespace cuestack::test

#include "part_loudness_test.moc"
