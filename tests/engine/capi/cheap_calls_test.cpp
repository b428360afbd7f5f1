#include "tests/engine/capi/game.h"
#include "tests/engine/capi/watched_files.h"
#include "tests/support/allocation_guard.h"

#include <array>
#include <functional>

namespace cuestack::test {

class CheapCallsTest : public QObject {
    Q_OBJECT

    // Too long for a string to hold in itself, and spelt in another case than the catalog's where that is allowed.
    static constexpr const char* longCue = "Ambience/Forest/ÉTANG with frogs.wav";
    static constexpr const char* longStack = "EFFETS DE LA FORÊT PROFONDE";
    static constexpr const char* speed = "vitesse du VÉHICULE principal";
    static constexpr const char* surface = "surface under the left foot";
    static constexpr const char* longLabel = "PLANCHER DE CHÊNE MOUILLÉ";
    static constexpr const char* longOwner = "the third archer of the second company";

    struct Forest : Game {
        explicit Forest(const Options& options) {
            const std::string catalog = catalogOf(
                R"("ambience/forest/étang with frogs": {"stack": "effets de la forêt profonde", "clips": ["hit.wav"]},
                   "a streamed river that loops": {"stream": true, "loop": true, "clips": ["hum.wav"]},
                   "a cue whose sound is missing": {"clips": ["no such file at all.wav"]},
                   "a gun that is made of parts": {"mode": "together", "layers": ["hit"],
                       "parts": [{"clips": ["hit.wav"]}, {"mode": "shuffle", "parts": ["hit", "hum"]}]},
                   "a cue that sends an action": {"clips": ["hit.wav"], "actions": [{"do": "play", "cue": "hit"}]},
                   "hit": {"clips": ["hit.wav"]}, "hum": {"loop": true, "clips": ["hum.wav"]})",
                R"("stacks": {"effets de la forêt profonde": {}},
                   "parameters": {"vitesse du véhicule principal": {},
                                  "surface under the left foot": {"labels": ["herbe", "plancher de chêne mouillé"]}})");
            const std::string current = R"({"cuestack": 2)" + catalog.substr(catalog.find(','));
            scratch.writeWav("a file that is played by its path.wav", {flat(0.25F, 480)});
            Result<Engine> opened =
                Engine::open(scratch.write("catalog.json", current).string(), options, &files.calls);
            if (!opened) throw std::runtime_error(opened.message);
            engine = *std::move(opened);
        }
        ~Forest() { engine.close(); }

        /// The first call may cost anything. The rest are counted, with the mixer running between their frames.
        bool isFreeAfterFirst(const std::function<bool(int)>& call) const {
            if (!call(0) || !engine.waitForMedia()) return false;
            long allocations = 0;
            int fileCalls = 0;
            for (int frame = 0; frame < 8; ++frame) {
                // In all, longer than an emitter's statement lasts.
                render(9600);
                log();
                const int fileCallsBefore = files.callsHere;
                const AllocationGuard guard;
                for (int index = 1; index <= 25; ++index)
                    if (!call(25 * frame + index)) return false;
                allocations += guard.allocations();
                fileCalls += files.callsHere - fileCallsBefore;
            }
            if (allocations + fileCalls > 0) qWarning("%ld allocations, %d file calls", allocations, fileCalls);
            return allocations + fileCalls == 0;
        }

        WatchedFiles files;
    };

    static Options opening(bool isOffline) { return Options().backend("host").offline(isOffline); }

    static Options everything(int count) {
        return Options()
            .position(count, 2)
            .gainDb(-count % 7)
            .stack(longStack)
            .owner(longOwner)
            .scope("the siege of the northern gate")
            .parameter(speed, count / 1000.0)
            .label(surface, longLabel);
    }

    static void addCues() {
        QTest::addColumn<QByteArray>("cue");
        QTest::addColumn<bool>("isOffline");
        for (const bool isOffline : {false, true})
            for (const char* cue :
                 {longCue, "a streamed river that loops", "a streamed rivver, misspelt", "a gun that is made of parts",
                  "a cue that sends an action", "a file that is played by its path.wav"})
                QTest::addRow("%s, %s", cue, isOffline ? "offline" : "live") << QByteArray(cue) << isOffline;
        // Offline, a play looks for it, so that no decision depends on when that was last done.
        QTest::newRow("a missing sound, live") << QByteArray("a cue whose sound is missing") << false;
    }

private slots:
    void theFirstUseOfANameIsSeenToAllocateAndLookForAFile() {
        const Forest game(opening(false));
        const int fileCallsBefore = game.files.callsHere;
        const AllocationGuard guard;
        cuestack_play(game.engine.handle(), "a streamed rivver, misspelt", nullptr, nullptr);
        QVERIFY(guard.allocations() > 0);
        QVERIFY(game.files.callsHere > fileCallsBefore);
    }

    void playingAgainIsFree_data() { addCues(); }
    void playingAgainIsFree() {
        QFETCH(const QByteArray, cue);
        QFETCH(const bool, isOffline);
        const Forest game(opening(isOffline));
        QVERIFY(game.isFreeAfterFirst([&](int count) {
            const Result<Play> play = game.engine.play(cue.constData(), count % 2 == 0 ? everything(count) : Options());
            return play && play->stop(Options().fadeMs(10));
        }));
    }

    void statingAnEmitterAgainIsFree_data() { addCues(); }
    void statingAnEmitterAgainIsFree() {
        QFETCH(const QByteArray, cue);
        QFETCH(const bool, isOffline);
        const Forest game(opening(isOffline));
        QVERIFY(game.isFreeAfterFirst([&](int count) {
            const char* name = "the waterfall behind the old mill";
            if (count % 50 == 49) return bool(game.engine.stopEmitter(name));
            const Options options =
                count % 10 == 0 ? everything(count) : Options().position(count, 0).priority(count / 20);
            return bool(game.engine.setEmitter(name, cue.constData(), options));
        }));
    }

    void changingAPlayAgainIsFree() {
        const Forest game(opening(false));
        const std::array plays{*game.engine.play("hum"), *game.engine.play("a gun that is made of parts")};
        QVERIFY(game.isFreeAfterFirst([&](int count) {
            const std::array moves{plays[0].moveTo(count, 1), plays[1].moveTo(1, count)};
            const Options values = Options().parameter(speed, count / 1000.0).label(surface, longLabel).pitchSt(1);
            return plays[count % 2].set(values) && plays[0].set(Options().position(count, 0)) &&
                   game.engine.movePlays(moves);
        }));
    }

    void settingAParameterOrTheListenerAgainIsFree() {
        const Forest game(opening(false));
        QVERIFY(game.isFreeAfterFirst([&](int count) {
            return game.engine.setParameter(speed, count / 1000.0) && game.engine.setLabel(surface, longLabel) &&
                   game.engine.setListener(Options().position(count, 0).right(1, count));
        }));
    }

    void theCHelpersAreFreeToo() {
        const Forest game(opening(false));
        QVERIFY(game.isFreeAfterFirst([&](int count) {
            const std::array options{cuestack_integer("owner", INT64_MAX - count),
                                     cuestack_text("scope", longOwner),
                                     cuestack_text("parameters.surface under the left foot", longLabel),
                                     cuestack_position("position", count, 0, 0),
                                     cuestack_flag("loop", 0),
                                     cuestack_option()};
            return cuestack_play(game.engine.handle(), longCue, options.data(), nullptr).status == CUESTACK_OK;
        }));
    }

    void thousandsOfPlaysInOneFrameAreFree() {
        const Forest game(opening(true));
        QVERIFY(game.engine.play("hit", everything(0)));
        const AllocationGuard guard;
        for (int count = 0; count < 4000; ++count) game.engine.play("hit", everything(count));
        QCOMPARE(guard.allocations(), 0);
    }

    void aCallTakesNothingFromTheOneBefore() {
        const Game game;
        QVERIFY(game.engine.play("fading", Options().gainDb(-20).parameter("zoom", 1).owner("first").stack("work")));
        QVERIFY(!game.engine.play("fading", Options().pan(1).deadlineMs(-1)));
        QVERIFY(game.engine.play("fading"));
        QVERIFY(isClose(game.level(), 0.5 + 0.005));
        QCOMPARE(game.engine.playsIn("work")->size(), 1U);
        QVERIFY(game.engine.stopAll(Options().owner("first")));
        QVERIFY(isClose(game.level(), 0.5));
        // A volume adds to this call's gain alone.
        for (int count = 0; count < 2; ++count) QVERIFY(game.engine.event("wind", Options().volumePercent(50)));
        QVERIFY(isClose(game.level(), 0.5 + 2 * 0.25));
    }

    void anArgumentWinsOverAnOptionOfItsKey() {
        const Game game;
        QVERIFY(game.engine.setEmitter("fire", "hum") && game.engine.stopEmitter("fire"));
        QVERIFY(game.engine.setEmitter("fire", "hum", Options().flag("on", false).cue("hit")));
        QVERIFY(isClose(game.level(), 0.5));
        QVERIFY(game.engine.stopEmitter("fire") && game.engine.setEmitter("fire", "hum", Options().gainDb(-20)));
        QVERIFY(isClose(game.level(), 0.05));
    }

    void membersOfTwoKeysMayComeInAnyOrder() {
        const Game game;
        const std::array options{cuestack_number("parameters.zoom", 0),
                                 cuestack_integer("values.rank", 1),
                                 cuestack_number("parameters", 5),
                                 cuestack_text("values.side", "red"),
                                 cuestack_number("parameters.zoom", 1),
                                 cuestack_integer("values.rank", 3),
                                 cuestack_option()};
        cuestack_answer answer;
        QVERIFY(Status(cuestack_event(game.engine.handle(), "won", options.data(), &answer)));
        QCOMPARE(answer.trigger, 3);
    }

    void aFileThatWasMissingIsFoundSoonAfterItAppears() {
        const Game game;
        QVERIFY(game.engine.play("later.wav"));
        game.scratch.writeWav("later.wav", {flat(0.25F, 48000), flat(0.25F, 48000)});
        QCOMPARE(game.render(24000).back(), 0);
        QVERIFY(game.engine.play("later.wav"));
        QVERIFY(isClose(game.level(), 0.25));
    }

    void anEmitterThatIsStatedAlikeComesBackAfterAStop() {
        const Game game;
        const auto state = [&](double gainDb) {
            return game.engine.setEmitter("fire", "hum", Options().owner("camp").gainDb(gainDb));
        };
        QVERIFY(state(0) && state(-20));
        QVERIFY(isClose(game.level(), 0.05));
        QVERIFY(game.engine.stopAll(Options().owner("camp")));
        QVERIFY(isClose(game.level(), 0));
        QVERIFY(state(0));
        QVERIFY(isClose(game.level(), 0.5));
        // Short and full messages keep their order.
        QVERIFY(state(-20) && game.engine.stopAll() && state(-40));
        QVERIFY(isClose(game.level(), 0.005));
        QVERIFY(state(0) && game.engine.stopAll());
        QVERIFY(isClose(game.level(), 0));
    }

    void anEmitterTakesAnotherOwnerOrCueAtOnce() {
        const Game game;
        QVERIFY(game.engine.setEmitter("fire", "hum", Options().owner("camp")));
        QVERIFY(game.engine.setEmitter("fire", "hum", Options().owner("town")));
        QVERIFY(game.engine.stopAll(Options().owner("camp")));
        QVERIFY(isClose(game.level(), 0.5));
        QVERIFY(game.engine.setEmitter("fire", "hit", Options().owner("town")));
        QVERIFY(isClose(game.level(), 0.25));
    }

    void manyPlaysMoveAsTheyWouldOneByOne() {
        const std::string catalog = usualCatalog(R"("falloff": [[0, 1], [10, 0]], )");
        const Game together(Options().offline(), catalog);
        const Game apart(Options().offline(), catalog);
        std::vector<cuestack_move> moves(1);
        std::vector<Play> plays;
        // The last has not begun when it is moved.
        for (const double atMs : {0, 0, 150}) {
            moves.push_back(together.engine.play("hum", Options().atMs(atMs))->moveTo(0, 0, 7 + std::ssize(plays)));
            plays.push_back(*apart.engine.play("hum", Options().atMs(atMs)));
        }
        QCOMPARE(together.render(2400), apart.render(2400));
        QVERIFY(together.engine.movePlays(moves, Options().atMs(101)));
        for (int index = 0; index < 3; ++index)
            QVERIFY(plays[index].set(Options().position(0, 0, 7 + index).atMs(101)));
        const Samples left = together.render(9600);
        QCOMPARE(left, apart.render(9600));
        QVERIFY(isClose(left[2400], 1));
        QVERIFY(isClose(left.back(), 0.5 * (0.3 + 0.2 + 0.1)));
        QCOMPARE(together.log(), apart.log());
    }

    void noPlayMovesIfOneIsRefused() {
        const Game game(Options().offline(), usualCatalog(R"("falloff": [[0, 1], [10, 0]], )"));
        const Game other;
        const Play play = *game.engine.play("hum");
        const auto movingAlso = [&](cuestack_move bad) {
            return game.engine.movePlays(std::array{play.moveTo(0, 0, 5), bad});
        };
        QVERIFY(refuses(movingAlso(play.moveTo(NAN, 0)), CUESTACK_BAD_ARGUMENT,
                        "moves[1]: the option \"position\" is not"));
        QVERIFY(refuses(movingAlso(play.moveTo(1e300, 0)), CUESTACK_BAD_ARGUMENT, "moves[1]: position: must be"));
        QVERIFY(refuses(movingAlso(other.engine.play("hum")->moveTo(0, 0)), CUESTACK_BAD_HANDLE, "moves[1]"));
        std::vector moves(16385, play.moveTo(0, 0, 5));
        QVERIFY(refuses(game.engine.movePlays(moves), CUESTACK_BAD_ARGUMENT, "the limit is 16384"));
        moves.resize(10'000);
        QVERIFY(refuses(game.engine.movePlays(moves, Options().gainDb(1)), CUESTACK_BAD_ARGUMENT, "unknown key"));
        QVERIFY(
            refuses(cuestack_move_plays(game.engine.handle(), nullptr, 1, nullptr), CUESTACK_BAD_ARGUMENT, "moves"));
        QVERIFY(isClose(game.level(), 0.5));

        QVERIFY(game.engine.movePlays(moves));
        std::ranges::fill(moves, play.moveTo(0, 0, 9));
        QCOMPARE(game.engine.movePlays(moves).code, CUESTACK_QUEUE_FULL);
        QVERIFY(isClose(game.level(), 0.25));
    }
};

} // namespace cuestack::test

using cuestack::test::CheapCallsTest;
CUESTACK_SUITE(CheapCallsTest)
#include "cheap_calls_test.moc"
