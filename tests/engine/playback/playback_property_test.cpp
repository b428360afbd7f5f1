#include "tests/support/rig.h"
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

std::string nameIn(const char* kind, int number, int count) {
    return kind + std::to_string(number % count);
}

/// Plays moves against a small, crowded project. Each count is one past the real names, so some are unknown.
class Table {
public:
    Table() {
        rig.catalog.voices = {physicalVoices, logicalVoices};
        rig.addStack({.name = "s0", .limit = lineLimit, .async = false, .tracks = {{"c0"}, {"c1", true}, {"c2"}}});
        rig.addStack({.name = "s1", .limit = 2, .tracks = {{"c3"}, {"nothing"}}});
        rig.addBus({.name = "b0"});
        rig.addBus({.name = "b1", .parent = "b0"});
        const Clip slow = rig.clip("slow.wav", sine(700, 300, 22050), 22050);
        const Clip plain = rig.clip("plain.wav", ramp(500));
        rig.folder.writeWav("both.wav", {ramp(90), sine(900, 90)});
        rig.addCue({.name = "c0", .clips = {plain}, .stack = "s0", .bus = "b0"});
        rig.addCue({.name = "c1", .clips = {slow, plain, {"both.wav"}}, .gainRandomDb = 6, .pitchRandomSt = 5});
        rig.addCue({.name = "c2", .clips = {{"both.wav"}}, .loop = true, .fadeOutMs = 30, .bus = "b1"});
        rig.addCue({.name = "c3", .clips = {slow, {"gone.wav"}}, .fadeInMs = 4, .stack = "s1"});
        original_ = rig.catalog;
    }

    void make(const Move& move, Frames now) {
        const int a = move[1];
        const int b = move[2];
        const When at = move[4] % 2 == 0 ? When() : When(now + move[4] * 3);
        const auto fadeMs = b % 2 == 0 ? std::optional<double>() : b / 8.0;
        const CueId cue{a % 5U};
        Controller& engine = rig.engine();
        switch (move[0] % 20) {
        case 0: engine.stop({.fadeMs = fadeMs}, at); break;
        case 1:
        case 2: engine.stop({handles_.empty() ? PlayHandle() : handles_[a % handles_.size()], fadeMs}, at); break;
        case 3: engine.startStack(nameIn("s", a, 3), at); break;
        case 4: engine.clearStack(nameIn("s", a, 3), fadeMs, at); break;
        case 5: engine.setBus({nameIn("b", a, 3), -b / 4.0, move[3] % 4 == 0}, at); break;
        case 6: engine.setSoloed({BusId(a % 5)}); break;
        case 7: engine.setCue({nameIn("c", a, 5), -b / 8.0, 0.5, b % 2 == 0}); break;
        case 8: handles_.push_back(engine.preview({cue, b % 3, move[3]})); break;
        case 9:
        case 10:
        case 11: rig.edit(cue, [&](Cue& edited) { editCue(edited, b, move[3]); }); break;
        case 12: editCatalog(a, b); break;
        case 13:
            handles_.push_back(engine.play({nameIn("c", a, 5), nameIn("s", b, 3), b % 2 == 0, move[3]}, at));
            break;
        default: handles_.push_back(engine.play({.cue = nameIn("c", a, 5), .pitchSt = b % 3 * 7.0}, at));
        }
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
        rig.engine().stop({.fadeMs = 0}, std::ssize(all.left) + 800);
        render(1200);
        rig.render(quantumFrames);
        return all;
    }

    Rig rig;

private:
    static void editCue(Cue& cue, int what, int value) {
        switch (what % 8) {
        case 0: cue.gainDb = 24 - value / 2.0; break;
        case 1: cue.pitchSt = value % 49 - 24; break;
        case 2: cue.loop = !cue.loop; break;
        case 3: cue.bus = nameIn("b", value, 3); break;
        case 4: cue.clips[0].startFrame = value; break;
        case 5: cue.clips[0].endFrame = value; break;
        case 6: (value % 2 == 0 ? cue.clips[0].loopStartFrame : cue.clips[0].loopEndFrame) = value; break;
        default: std::ranges::reverse(cue.clips);
        }
    }

    void editCatalog(int what, int which) {
        Catalog& catalog = rig.catalog;
        switch (what % 7) {
        case 0: catalog.cues.remove(CueId(which % 4)); break;
        case 1: catalog.stacks.remove(StackId(which % 2)); break;
        case 2: catalog.buses.remove(BusId(1 + which % 2)); break;
        case 3: catalog.buses.update(BusId(1), [](Bus& bus) { bus.parent = "b1"; }); break;
        case 4: catalog.stacks.update(StackId(1), [&](Stack& stack) { stack.limit = which % 4; }); break;
        case 5: rig.engine().reloadMedia("plain.wav"); break;
        default: catalog = original_;
        }
    }

    Catalog original_;
    std::vector<PlayHandle> handles_;
};

/// Replays the log. Empty when it is in order, no limit was passed and each play closed once.
std::string faultInLog(const std::vector<Decision>& decisions) {
    std::set<std::uint64_t> held;
    std::set<std::uint64_t> sounding;
    std::set<std::uint64_t> inLine;
    std::set<std::uint64_t> closed;
    Frames frame = 0;
    for (const Decision& decision : decisions) {
        const std::string line = toJsonLine(decision);
        if (std::exchange(frame, decision.frame) > decision.frame) return "out of order: " + line;
        if (closed.contains(decision.play)) return "after its close: " + line;
        if (closesPlay(decision.event)) {
            if (decision.event == Event::End && !sounding.contains(decision.play)) return "never started: " + line;
            for (auto* plays : {&held, &sounding, &inLine}) plays->erase(decision.play);
            closed.insert(decision.play);
            continue;
        }
        held.insert(decision.play);
        if (decision.stack == "s0") inLine.insert(decision.play);
        if (decision.event == Event::Start && !sounding.insert(decision.play).second) return "started twice: " + line;
        if (held.size() > logicalVoices || sounding.size() > physicalVoices || inLine.size() > lineLimit)
            return "past a limit: " + line;
    }
    if (!held.empty()) return "a play never closed";
    return closed.empty() || *closed.rbegin() == closed.size() ? "" : "a play is not in the log";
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
        const auto property = [] {
            const std::vector<Round> rounds = *anyRounds();
            Table first;
            const Sound sound = first.play(rounds, 4096);
            RC_ASSERT(faultInLog(first.rig.decisions) == "");
            RC_ASSERT(first.rig.engine().status().plays + first.rig.engine().status().rampingOut == 0);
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
            property, rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = 1, .maxSuccess = 150, .maxSize = 40});
        std::ostringstream message;
        rc::detail::printResultMessage(result, message);
        QVERIFY2(result.is<rc::detail::SuccessResult>(), message.str().c_str());
    }

    void everyPlayClosesOnceWhileAnotherThreadRenders() {
        Table table;
        Rig& rig = table.rig;
        const Engine engine = makeEngine(rig.catalog, rig.folder.path(), rig.media, {.queuedCommands = 1024});
        Controller& controller = *engine.controller;
        const std::jthread audio([&](const std::stop_token& stop) {
            std::array<StereoFrame, 100> block;
            while (!stop.stop_requested()) engine.renderer->render(block);
        });
        const auto poll = [&] { std::ranges::move(controller.poll(), std::back_inserter(rig.decisions)); };
        for (int play = 0; play < 2000; ++play) {
            const PlayHandle handle = controller.play({nameIn("c", play, 5)});
            if (play % 3 == 0) controller.stop({handle});
            rig.edit(CueId(play % 4), [&](Cue& cue) { cue.gainDb = -(play % 7); });
            controller.setCatalog(rig.catalog, rig.folder.path());
            poll();
        }
        controller.stop({});
        for (poll(); controller.status().pendingCommands > 0; poll()) std::this_thread::yield();
        QCOMPARE(faultInLog(rig.decisions), "");
        QCOMPARE(std::ranges::count_if(rig.decisions, closesPlay, &Decision::event), 2000);
    }
};

CUESTACK_SUITE(PlaybackPropertyTest)
#include "playback_property_test.moc"
