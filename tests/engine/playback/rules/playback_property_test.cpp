#include "tests/engine/playback/rules/log_rules.h"
#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <set>
#include <sstream>
#include <thread>

using namespace cuestack;
using namespace cuestack::test;

namespace {

/// What to do, then numbers that it reads as it needs.
using Move = std::array<std::uint8_t, 5>;
/// The moves made between two render calls.
using Round = std::vector<Move>;

constexpr int physicalVoices = 4;
constexpr int logicalVoices = 9;
constexpr int lineLimit = 3;
constexpr int cueLimit = 2;

std::string nameIn(const char* kind, int number, int count) {
    return kind + std::to_string(number % count);
}

/// Plays moves against a small, crowded project. Each count is one past the real names, so some are unknown.
class Table {
public:
    Table() {
        rig.catalog.voices = {physicalVoices, logicalVoices, 8};
        rig.catalog.parameters.add({.name = "p"});
        const auto curve = [](CurveTarget target, double low, double high) {
            return Curve{"p", target, {{0, low}, {1, high}}};
        };
        rig.addStack({.name = "s0",
                      .limit = lineLimit,
                      .async = false,
                      .tracks = {{"c0"}, {"c1", true}, {"c2"}},
                      .crossfadeMs = 3,
                      .cutIn = true});
        rig.addStack({.name = "s1",
                      .limit = 2,
                      .tracks = {{"c3"}, {"nothing"}, {"c5"}},
                      .maxWaitMs = 6,
                      .startJitterMs = 1,
                      .repeat = true,
                      .emitterLimit = 1});
        rig.addBus(
            {.name = "b0", .curves = {curve(CurveTarget::LowpassHz, 20'000, 200), curve(CurveTarget::PitchSt, 0, 3)}});
        rig.addBus({.name = "b1", .parent = "b0"});
        const Clip slow = rig.clip("slow.wav", sine(700, 300, 22050), 22050);
        const Clip plain = rig.clip("plain.wav", ramp(500));
        rig.folder.writeWav("both.wav", {ramp(90), sine(900, 90)});
        rig.addCue(
            {.name = "c0", .clips = {plain}, .stack = "s0", .bus = "b0", .protectAttack = true, .layers = {"c4"}});
        rig.addCue({.name = "c1",
                    .clips = {slow, plain, {"both.wav"}},
                    .gainRandomDb = 6,
                    .pitchRandomSt = 5,
                    .limit = cueLimit,
                    .ownerLimit = 1,
                    .whenFull = WhenFull::StealQuietest,
                    .falloff = {{0, 1}, {200, 0}}});
        rig.addCue({.name = "c2",
                    .clips = {{"both.wav"}},
                    .loop = true,
                    .fadeOutMs = 30,
                    .bus = "b1",
                    .curves = {curve(CurveTarget::LowpassHz, 50, 24'000), curve(CurveTarget::PitchSt, -9, 9)}});
        rig.addCue({.name = "c3", .clips = {slow, {"gone.wav"}}, .fadeInMs = 4, .stack = "s1", .layers = {"c1", "c0"}});
        rig.addCue(
            {.name = "c4", .clips = {slow, {"both.wav"}}, .mode = ClipMode::Join, .delayMs = 1, .deadlineMs = 2});
        rig.addCue({.name = "c5", .limit = 2, .whenFull = WhenFull::StealOldest, .layers = {"c3", "c2"}});
        addGameRules();
        original_ = rig.catalog;
    }

    void make(const Move& move, Frames now) {
        const int a = move[1];
        const int b = move[2];
        const int c = move[3];
        const When at = move[4] % 2 == 0 ? When() : When(now + move[4] * 3);
        const auto fadeMs = b % 2 == 0 ? std::optional<double>() : b / 8.0;
        const CueId cue{a % 6U};
        const PlayHandle handle = handles_.empty() ? PlayHandle() : handles_[a % handles_.size()];
        const Play placed{.cue = nameIn("c", a, 7),
                          .priority = c,
                          .position = Position{1.0 * b, 1.0 * c},
                          .owner = nameIn("o", b, 2),
                          .scope = nameIn("m", c, 2),
                          .identity = b % 8};
        Controller& engine = rig.engine();
        switch (move[0] % 42) {
        case 0:
            engine.send(std::array<Stop, 4>{{{}, {.owner = "o0"}, {.scope = "m0"}, {.identity = c % 8}}}[a % 4], at);
            break;
        case 1: engine.send(Stop{handle, fadeMs}, at); break;
        case 2:
            engine.send(SetPlay{.play = handle, .pitchSt = b % 13, .loop = c % 2 == 0, .position = Position{1.0 * c}},
                        at);
            break;
        case 3:
        case 4: engine.send(StartStack{nameIn("s", a, 3)}, at); break;
        case 5: engine.send(ClearStack{nameIn("s", a, 3), fadeMs}, at); break;
        case 6: engine.send(SetBus{nameIn("b", a, 3), -b / 4.0, c % 4 == 0, fadeMs}, at); break;
        case 7: engine.setSoloed({BusId(a % 5)}); break;
        case 8: engine.send(SetCue{nameIn("c", a, 7), -b / 8.0, 0.5, b % 2 == 0}); break;
        case 9: handles_.push_back(*engine.send(Preview{CueId(2 * (a % 3)), b % 3, c}).play); break;
        case 10:
        case 11:
        case 12: rig.edit(cue, [&](Cue& edited) { editCue(edited, b, c); }); break;
        case 13:
        case 14: editCatalog(a, b); break;
        case 15: {
            const std::string bus = a % 2 == 0 ? "master" : nameIn("b", b, 2);
            engine.send(c % 2 == 0 ? Command(Pause{bus}) : Resume{bus}, at);
            break;
        }
        case 16: engine.send(SetParameter{"p", b / 255.0, {}, {}, fadeMs}, at); break;
        case 17: engine.send(SetListener{Position{1.0 * a}, Position{b - 128.0, c - 128.0}}, at); break;
        case 18:
        case 19:
        case 20: engine.send(SetEmitter{nameIn("e", b, 3), c % 5 != 0, placed, c % 2 * 10, 2}, at); break;
        case 21:
        case 22:
        case 23: handles_.push_back(engine.play(placed, at)); break;
        case 24:
        case 25:
        case 26: handles_.push_back(engine.play({nameIn("c", a, 7), nameIn("s", b, 3), b % 2 == 0, c}, at)); break;
        case 27:
        case 28:
            engine.send(SetScore{a % 5 == 4 ? std::nullopt : std::optional(nameIn("t", a, 4)), {}, fadeMs}, at);
            break;
        case 29: handles_.push_back(engine.send(Message{nameIn("m", a, 3), placed}, at).play.value_or(handle)); break;
        case 30:
            handles_.push_back(
                *engine.send(PlayNotes{nameIn("i", a, 3), std::string("gabbc", b % 6), placed}, at).play);
            break;
        case 31: handles_.push_back(engine.send(Say{nameIn("line ", a, 2)}, at).play.value_or(handle)); break;
        case 32: editScore(ScoreId{a % 3U}, b, c); break;
        case 33:
        case 34: engine.send(SetPlay{.play = handle, .fromMs = b / 16.0}, at); break;
        case 35:
            engine.send(SetPlay{.play = handle, .gainDb = -b / 8.0, .fadeMs = fadeMs, .paused = c % 2 == 0}, at);
            break;
        case 36: engine.send(SetTimeScale{(b + 16) / 128.0, nameIn("b", a, 3), fadeMs}, at); break;
        default: handles_.push_back(engine.play({.cue = nameIn("c", a, 7), .pitchSt = b % 3 * 7.0}, at));
        }
    }

    bool isAllDone() {
        return std::ranges::all_of(handles_, [&](PlayHandle play) { return rig.engine().isDone(play); });
    }

    /// Runs the rounds, stops everything, and runs on until it is silent.
    Sound play(const std::vector<Round>& rounds, Frames block) {
        Sound all;
        const auto render = [&](Frames count) {
            const Sound sound = rig.render(count, block);
            all.left.insert(all.left.end(), sound.left.begin(), sound.left.end());
            all.right.insert(all.right.end(), sound.right.begin(), sound.right.end());
        };
        for (const Round& round : rounds) {
            for (const Move& move : round) make(move, std::ssize(all.left));
            render(200);
        }
        rig.engine().send(Stop{.fadeMs = 0}, std::ssize(all.left) + 800);
        render(1200);
        rig.render(quantumFrames);
        return all;
    }

    Rig rig;

private:
    void addGameRules() {
        rig.edit(CueId(0), [](Cue& cue) { cue.text = "line 0"; });
        for (const CueId cue : {CueId(0), CueId(2)}) rig.edit(cue, [](Cue& timed) { timed.tempoBpm = 999; });
        Catalog& catalog = rig.catalog;
        catalog.scores.add({.name = "t0",
                            .priority = 50,
                            .sync = Sync::Bar,
                            .crossfadeMs = 4,
                            .steps = {playing("c0"), playing("c4", 50), offer(), jumpTo(1)}});
        catalog.scores.add(
            {.name = "t1",
             .priority = 10,
             .sync = Sync::Beat,
             .stinger = "c1",
             .steps = {{.kind = StepKind::Pick, .cues = {"c2", "c3", "nothing"}}, offer(), jumpTo(1, 70)}});
        catalog.scores.add({.name = "t2",
                            .priority = 50,
                            .sync = Sync::End,
                            .crossfadeMs = 2,
                            .randomStart = true,
                            .steps = {playing("c5"), playing("c1")}});
        catalog.triggers.add({.message = "m[01]", .cue = "c1", .gainDb = -6});
        catalog.triggers.add({.message = "m1", .cue = "c3", .score = "t1"});
        catalog.instruments.add({.name = "i0", .cue = "c1"});
        catalog.instruments.add({.name = "i1", .noteMs = 2, .cue = "c2", .noteB = "c0"});
    }

    void editScore(ScoreId id, int what, int value) {
        Catalog& catalog = rig.catalog;
        if (!catalog.scores.find(id)) return;
        if (what % 5 == 0) return catalog.scores.remove(id);
        catalog.scores.update(id, [&](Score& score) {
            if (what % 5 == 1) score.priority = value;
            if (what % 5 == 2) std::ranges::reverse(score.steps);
            if (what % 5 == 3 && !score.steps.empty()) score.steps.pop_back();
            if (what % 5 == 4) score.steps.push_back(jumpTo(1 + value % 4));
        });
    }

    static void editCue(Cue& cue, int what, int value) {
        if (cue.clips.empty()) what = 8 + what % 3;
        switch (what % 12) {
        case 0: cue.gainDb = 24 - value / 2.0; break;
        case 1: cue.pitchSt = value % 49 - 24; break;
        case 2: cue.loop = !cue.loop; break;
        case 3: cue.bus = nameIn("b", value, 3); break;
        case 4: cue.clips[0].startFrame = value; break;
        case 5: cue.clips[0].endFrame = value; break;
        case 6: (value % 2 == 0 ? cue.clips[0].loopStartFrame : cue.clips[0].loopEndFrame) = value; break;
        case 7: cue.mode = static_cast<ClipMode>(value % 4); break;
        case 8: cue.layers = {nameIn("c", value, 7)}; break;
        case 9: cue.delayMs = value % 4; break;
        case 10: cue.cooldownMs = value % 4; break;
        default: std::ranges::reverse(cue.clips);
        }
    }

    void editCatalog(int what, int which) {
        Catalog& catalog = rig.catalog;
        switch (what % 12) {
        case 0: catalog.cues.remove(CueId(which % 4)); break;
        case 1: catalog.stacks.remove(StackId(which % 2)); break;
        case 2: catalog.buses.remove(BusId(1 + which % 2)); break;
        case 3: catalog.buses.update(BusId(1), [](Bus& bus) { bus.parent = "b1"; }); break;
        case 4: catalog.stacks.update(StackId(1), [&](Stack& stack) { stack.limit = which % 4; }); break;
        case 5: rig.engine().reloadMedia("plain.wav"); break;
        case 6:
            catalog.stacks.update(StackId(0), [&](Stack& stack) { stack.whenFull = static_cast<WhenFull>(which % 4); });
            break;
        case 7:
            catalog.stacks.update(StackId(1), [&](Stack& stack) { stack.whenFull = static_cast<WhenFull>(which % 5); });
            break;
        case 8: catalog.stacks.update(StackId(which % 2), [](Stack& stack) { stack.repeat = !stack.repeat; }); break;
        case 9: catalog.stacks.update(StackId(which % 2), [&](Stack& stack) { stack.mergeMs = which % 3; }); break;
        case 10: catalog.parameters.remove(ParameterId(0)); break;
        default: catalog = original_;
        }
    }

    Catalog original_;
    std::vector<PlayHandle> handles_;
};

/// Also holds the stack `s0` and the cue `c1` to their limits.
std::string faultInTablesLog(const std::vector<Decision>& decisions) {
    std::set<std::uint64_t> inLine;
    std::set<std::uint64_t> ofLimitedCue;
    for (const Decision& decision : decisions) {
        if (closesPlay(decision.event)) {
            inLine.erase(decision.play);
            ofLimitedCue.erase(decision.play);
        } else if (decision.play != 0) {
            if (decision.stack == "s0") inLine.insert(decision.play);
            if (decision.cue == "c1") ofLimitedCue.insert(decision.play);
        }
        if (inLine.size() > lineLimit || ofLimitedCue.size() > cueLimit) return "past a limit: " + toJsonLine(decision);
    }
    return faultInLog(decisions, {physicalVoices, logicalVoices});
}

rc::Gen<std::vector<Round>> anyRounds() {
    return rc::gen::container<std::vector<Round>>(
        rc::gen::resize(12, rc::gen::container<Round>(rc::gen::resize(100, rc::gen::arbitrary<Move>()))));
}

} // namespace

class PlaybackPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void anyCommandsAndEditsKeepTheInvariants() {
        std::set<Reason> reasons;
        const auto property = [&] {
            const std::vector<Round> rounds = *anyRounds();
            Table first;
            const Sound sound = first.play(rounds, 4096);
            RC_ASSERT(faultInTablesLog(first.rig.decisions) == "");
            RC_ASSERT(first.rig.engine().status().plays + first.rig.engine().status().rampingOut == 0);
            RC_ASSERT(first.isAllDone());
            for (const Decision& decision : first.rig.decisions) reasons.insert(decision.reason);
            for (const Samples* side : {&sound.left, &sound.right})
                RC_ASSERT(std::ranges::all_of(*side, [](float sample) { return std::isfinite(sample); }));

            Table second;
            RC_ASSERT(second.play(rounds, *rc::gen::element(1, 37, 128, 131)) == sound);
            RC_ASSERT(second.rig.decisions == first.rig.decisions);

            Table silent;
            silent.rig.options.silent = true;
            silent.play(rounds, 4096);
            RC_ASSERT(silent.rig.decisions == first.rig.decisions);
        };
        const auto result = rc::detail::checkTestable(
            property, rc::detail::TestMetadata{},
            rc::detail::TestParams{.seed = 1,
                                   .maxSuccess = qMax(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), 150),
                                   .maxSize = 40});
        std::ostringstream message;
        rc::detail::printResultMessage(result, message);
        QVERIFY2(result.is<rc::detail::SuccessResult>(), message.str().c_str());
        for (const Reason reason : {Reason::CueLimit, Reason::OwnerLimit, Reason::Cooldown, Reason::Merged,
                                    Reason::Duplicate, Reason::Expired, Reason::Paused, Reason::CutIn, Reason::Parent,
                                    Reason::LayerCycle, Reason::NotLoudest, Reason::Inaudible, Reason::LayersOnly,
                                    Reason::LogicalFull, Reason::NoVoice, Reason::Beat, Reason::HandOver})
            QVERIFY2(reasons.contains(reason), nameOf(reason));
    }

    void everyPlayClosesOnceWhileAnotherThreadRenders() {
        Table table;
        Rig& rig = table.rig;
        const Engine engine =
            makeEngine(rig.catalog, rig.folder.path(), rig.media, {.queuedCommands = 8192, .keepsEveryDecision = true});
        Controller& controller = *engine.controller;
        // Each poll lets it render a few more blocks, so that the log is of one size however the threads are served.
        constexpr int blocksPerPoll = 4;
        std::atomic<int> blocksAllowed = 0;
        const std::jthread audio([&](const std::stop_token& stop) {
            std::array<StereoFrame, 100> block;
            while (!stop.stop_requested()) {
                if (blocksAllowed-- > 0)
                    engine.renderer->render(block);
                else
                    std::this_thread::sleep_for(std::chrono::microseconds(100));
            }
        });
        const auto poll = [&] {
            blocksAllowed = blocksPerPoll;
            std::ranges::move(controller.poll(), std::back_inserter(rig.decisions));
        };
        for (int play = 0; play < 2000; ++play) {
            const PlayHandle handle = controller.play({nameIn("c", play, 7)});
            controller.send(SetEmitter{
                nameIn("e", play, 3), play % 7 != 0, {.cue = nameIn("c", play / 9, 7), .distance = play % 250}});
            controller.send(SetParameter{"p", play % 10 / 10.0});
            if (play % 100 == 0) controller.send(StartStack{"s1"});
            if (play % 40 == 0) controller.send(SetScore{nameIn("t", play / 40, 3)});
            if (play % 3 == 0) controller.send(Stop{handle});
            rig.edit(CueId(play % 4), [&](Cue& cue) { cue.gainDb = -(play % 7); });
            controller.setCatalog(rig.catalog, rig.folder.path());
            // Or a starved renderer would see most of the plays dropped.
            for (poll(); controller.status().pendingCommands > 4096; poll()) std::this_thread::yield();
        }
        controller.send(Stop());
        for (poll(); controller.status().pendingCommands > 0; poll()) std::this_thread::yield();
        QCOMPARE(faultInTablesLog(rig.decisions), "");
        QVERIFY(std::ranges::count_if(rig.decisions, closesPlay, &Decision::event) > 2000);
    }
};

CUESTACK_SUITE(PlaybackPropertyTest)
#include "playback_property_test.moc"
