#include "engine/playback/api/random.h"
#include "engine/playback/rules/score_walk.h"
#include "engine/scenario/offline_render.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ScoreTest : public QObject {
    Q_OBJECT

    /// The worked example of a MUS program: 50% skip to the pick; 80% track 4; offer; track 6; 7 or 31; offer; again.
    static Score musExample() {
        return {.name = "air",
                .steps = {jumpTo(5, 50),
                          playing("4", 80),
                          offer(),
                          playing("6"),
                          {.kind = StepKind::Pick, .cues = {"7", "31"}},
                          offer(),
                          jumpTo(1)}};
    }

    static void addTracks(Rig& rig, const std::vector<std::string>& names, int frames = 100) {
        for (const std::string& name : names) rig.addCue(name, flat(0.5F, frames));
    }

    static QStringList startedCues(const Rig& rig) {
        QStringList cues;
        for (const Decision& start : rig.decisionsOf(Event::Start)) cues += QString::fromStdString(start.cue);
        return cues;
    }

private slots:
    void theMusExamplePicksItsStatedTracksFromItsStatedDraws() {
        const Score score = musExample();
        const std::vector<std::uint64_t> draws{70, 10, 1, 20, 0};
        std::vector<std::uint64_t> bounds;
        std::vector<std::string> tracks;
        std::vector<bool> offers;
        playback::ScoreCursor cursor;
        for (int track = 0; track < 4; ++track) {
            const playback::ScoreMove move =
                playback::nextMove(score.steps, cursor, [&](std::uint64_t bound, std::uint64_t index) {
                    bounds.push_back(bound);
                    return draws.at(index);
                });
            tracks.push_back(score.steps[move.step].cues[move.choice]);
            offers.push_back(move.offers);
            cursor = move.after;
        }
        QCOMPARE(tracks, (std::vector<std::string>{"4", "6", "31", "7"}));
        QCOMPARE(bounds, (std::vector<std::uint64_t>{100, 100, 2, 100, 2}));
        QCOMPARE(offers, (std::vector{false, true, false, true}));
    }

    void theEnginePlaysThoseTracksWithASeedThatGivesThoseDraws() {
        using playback::Random;
        const auto givesTheDraws = [](std::uint64_t seed) {
            const Random run = Random(seed, "air").branch(Random::ScoreSteps).branch(0);
            return run.below(100, 0) == 70 && run.below(100, 1) == 10 && run.below(2, 2) == 1 &&
                   run.below(100, 3) == 20 && run.below(2, 4) == 0;
        };
        Rig rig;
        while (!givesTheDraws(rig.options.seed)) ++rig.options.seed;
        addTracks(rig, {"4", "6", "7", "31"}, 128);
        rig.catalog.scores.add(musExample());
        rig.engine().send(SetScore{"air"});
        rig.render(4 * 128);
        QCOMPARE(startsOf(rig), (QStringList{"0 4", "128 6", "256 31", "384 7"}));
    }

    void chancesAndPicksComeUpAsOftenAsStated() {
        Rig rig;
        addTracks(rig, {"rare", "a", "b"}, 8);
        rig.catalog.scores.add(
            {.name = "s", .steps = {playing("rare", 25), {.kind = StepKind::Pick, .cues = {"a", "b"}}, jumpTo(1)}});
        rig.engine().send(SetScore{"s"});
        for (int block = 0; block < 10; ++block) rig.render(4096);
        const QStringList cues = startedCues(rig);
        const auto rounds = static_cast<double>(cues.count("a") + cues.count("b"));
        QVERIFY(std::abs(static_cast<double>(cues.count("rare")) / rounds - 0.25) < 0.03);
        QVERIFY(std::abs(static_cast<double>(cues.count("a")) / rounds - 0.5) < 0.03);
    }

    void aMenuPlaylistStartsAnywhereAndThenGoesInOrder() {
        QSet<QString> orders;
        for (std::uint64_t seed = 0; seed < 16; ++seed) {
            Rig rig;
            rig.options.seed = seed;
            addTracks(rig, {"a", "b", "c"}, 128);
            rig.catalog.scores.add(
                {.name = "menu", .randomStart = true, .steps = {playing("a"), playing("b"), playing("c"), jumpTo(1)}});
            rig.engine().send(SetScore{"menu"});
            rig.render(4 * 128);
            orders += startedCues(rig).join("");
        }
        QCOMPARE(orders, (QSet<QString>{"abca", "bcab", "cabc"}));
    }

    void tracksFollowWithNoGapAndTakeNoTurnInTheirStack() {
        Rig rig;
        rig.addStack({.name = "shut", .limit = 0});
        const Samples whole = sine(440, 2000);
        rig.addCue("a", {whole.begin(), whole.begin() + 1007}, {.stack = "shut"});
        rig.addCue("b", {whole.begin() + 1007, whole.end()});
        rig.catalog.scores.add({.name = "s", .steps = {playing("a"), playing("b")}});
        rig.engine().send(SetScore{"S"});
        QCOMPARE(rig.render(2000, 97).left, whole);
        rig.render(200);
        QCOMPARE(scoreLogOf(rig), (QStringList{"0 score_start s requested", "2000 score_end s finished"}));
        QVERIFY(toJsonLine(rig.decisionsOf(Event::Start)[1]).find(R"("score": "s", "step": 2)") != std::string::npos);
    }

    void anUrgentScoreCutsInAndACalmerOneWaitsForAnOffer() {
        Rig rig;
        addTracks(rig, {"calm", "x", "y"}, 1000);
        rig.catalog.scores.add({.name = "peace", .priority = 20, .steps = {playing("calm"), jumpTo(1)}});
        rig.catalog.scores.add(
            {.name = "war", .priority = 10, .steps = {playing("x"), playing("y"), offer(), jumpTo(1)}});
        rig.engine().send(SetScore{"peace"});
        rig.engine().send(SetScore{"peace"}, 100);
        rig.engine().send(SetScore{"war"}, 300);
        rig.engine().send(SetScore{"peace"}, 400);
        rig.render(2500);
        QCOMPARE(startsOf(rig), (QStringList{"0 calm", "300 x", "1300 y", "2300 calm"}));
        QCOMPARE(scoreLogOf(rig), (QStringList{"0 score_start peace requested", "300 score_end peace cut_in",
                                               "300 score_start war cut_in", "400 score_wait peace hand_over",
                                               "2300 score_end war hand_over", "2300 score_start peace hand_over"}));
    }

    void aCalmerScoreGetsInAtALoopsSeamOrWhenTheScoreStops() {
        Rig rig;
        addTracks(rig, {"calm", "fanfare"}, 1000);
        rig.addCue("war", flat(0.5F, 700), {.loop = true});
        rig.catalog.scores.add({.name = "peace", .priority = 30, .steps = {playing("calm")}});
        rig.catalog.scores.add({.name = "war",
                                .priority = 20,
                                .steps = {playing("war"), {.kind = StepKind::Offer, .chancePercent = 1}, jumpTo(1)}});
        rig.catalog.scores.add(
            {.name = "won", .priority = 10, .steps = {playing("fanfare"), {.kind = StepKind::Stop}}});
        rig.engine().send(SetScore{"won"});
        rig.engine().send(SetScore{"war"}, 10);
        rig.engine().send(SetScore{"peace"}, 2500);
        rig.render(3500);
        QCOMPARE(startsOf(rig), (QStringList{"0 fanfare", "1000 war", "3100 calm"}));
    }

    void askingForThePlayingScoreCallsOffAChange() {
        Rig rig;
        addTracks(rig, {"x", "calm"}, 1000);
        rig.catalog.scores.add({.name = "war", .priority = 10, .steps = {playing("x"), offer(), jumpTo(1)}});
        rig.catalog.scores.add({.name = "peace", .steps = {playing("calm")}});
        rig.engine().send(SetScore{"war"});
        rig.engine().send(SetScore{"peace"}, 100);
        rig.render(256);
        QCOMPARE(rig.engine().status().music.changeFrame, std::optional<Frames>(1000));
        rig.engine().send(SetScore{"war"}, 500);
        rig.render(1000);
        QCOMPARE(startsOf(rig), (QStringList{"0 x", "1000 x"}));
        QCOMPARE(scoreLogOf(rig).back(), "500 score_end peace replaced");
    }

    void aStopOfEverythingEndsTheScoreButOneByScopeDoesNot() {
        Rig rig;
        addTracks(rig, {"x"}, 1000);
        rig.catalog.scores.add({.name = "s", .steps = {playing("x"), jumpTo(1)}});
        rig.engine().send(SetScore{"s"});
        rig.engine().send(Stop{.scope = "match"}, 500);
        rig.engine().send(Stop(), 1500);
        QCOMPARE(peakFrom(rig.renderLeft(4000), 1500 + 240), 0);
        QCOMPARE(startsOf(rig), (QStringList{"0 x", "1000 x"}));
        QVERIFY(!rig.engine().status().music.score);
        QVERIFY(!rig.engine().send(SetScore{"no such"}));
    }

    void aScoreThatSpinsIsReportedAndEnds() {
        Rig rig;
        rig.catalog.scores.add({.name = "s", .steps = {playing("never", 0), offer(), jumpTo(1)}});
        rig.engine().send(SetScore{"s"});
        rig.render(256);
        QCOMPARE(scoreLogOf(rig), (QStringList{"0 score_start s requested", "0 score_end s spins"}));
    }

    void aScoreOfMissingTracksTriesOneASecond() {
        Rig rig;
        rig.catalog.scores.add({.name = "s", .steps = {playing("gone"), jumpTo(1)}});
        rig.engine().send(SetScore{"s"});
        rig.render(3 * 48000 - 128);
        const std::vector<Decision> missing = rig.decisionsOf(Event::Missing);
        QCOMPARE(missing.size(), 11U);
        QCOMPARE(missing[8].frame, 0);
        QCOMPARE(missing[10].frame, 96000);
    }

    void anEditIsFollowedFromThePlayingStep() {
        Rig rig;
        addTracks(rig, {"a", "b", "c"}, 1000);
        const ScoreId id = rig.catalog.scores.add({.name = "s", .steps = {playing("a"), playing("b")}});
        rig.engine().send(SetScore{"s"});
        rig.render(512);
        rig.catalog.scores.update(id, [](Score& score) {
            score.steps = {playing("b"), playing("a"), playing("c"), jumpTo(3)};
        });
        rig.engine();
        rig.render(1024);
        rig.catalog.scores.remove(id);
        rig.engine();
        rig.render(2000);
        QCOMPARE(startsOf(rig), (QStringList{"0 a", "1000 c"}));
        QCOMPARE(scoreLogOf(rig).back(), "1536 score_end s requested");
    }

    void aRenderEndsWithTheScoreAndRefusesAnEndlessOne() {
        Rig rig;
        addTracks(rig, {"a"}, 30000);
        rig.addCue("bed", flat(0.5F, 40000), {.loop = true});
        rig.catalog.scores.add({.name = "twice", .steps = {playing("a"), playing("a")}});
        rig.catalog.scores.add({.name = "round", .steps = {playing("a"), jumpTo(1)}});
        rig.catalog.scores.add({.name = "bed", .priority = 1, .steps = {playing("bed")}});
        const auto measure = [&](const std::vector<std::string>& scores) {
            Scenario scenario;
            for (const std::string& score : scores)
                scenario.steps.push_back({SetScore{score}, static_cast<double>(scenario.steps.size())});
            return measureScenario(scenario, rig.catalog, rig.folder.path(), rig.media);
        };
        QCOMPARE(measure({"twice"}), 60000);
        QCOMPARE(measure({"bed", "twice"}), 100000);
        QVERIFY_THROWS_EXCEPTION(ScenarioError, measure({"round"}));
        QVERIFY_THROWS_EXCEPTION(ScenarioError, measure({"bed"}));
    }

    void liveTheNextTrackIsReadyOnItsFrame() {
        Rig rig;
        rig.options.waitsForMedia = false;
        // A cache of one sound keeps no track that is not held.
        rig.catalog.media.maxSounds = 1;
        for (const char* name : {"a", "b", "c"}) rig.addCue(name, flat(0.5F, 30000), {.stream = true});
        rig.catalog.scores.add({.name = "s", .steps = {playing("a"), playing("b"), playing("c")}});
        rig.engine().send(SetScore{"s"});
        while (rig.decisionsOf(Event::ScoreEnd).empty()) {
            rig.render(1024);
            rig.engine().waitForMedia();
        }
        const std::vector<Decision> starts = rig.decisionsOf(Event::Start);
        QCOMPARE(starts.size(), 3U);
        QCOMPARE(starts[2].frame - starts[0].frame, 60000);
    }
};

} // namespace cuestack::test

using cuestack::test::ScoreTest;
CUESTACK_SUITE(ScoreTest)
#include "score_test.moc"
