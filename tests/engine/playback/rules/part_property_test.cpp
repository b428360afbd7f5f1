#include "tests/engine/playback/rules/log_rules.h"
#include "tests/engine/playback/rules/parts.h"
#include "tests/support/suite.h"

#include <random>

namespace cuestack::test {
namespace {

int runs() {
    return qMax(qEnvironmentVariableIntValue("CUESTACK_PROPERTY_RUNS"), 60);
}

/// A small, crowded project of random trees in every mode, and random things to do to it.
class Forest {
public:
    explicit Forest(unsigned seed) : random_(seed) {
        Catalog& catalog = rig.catalog;
        catalog.voices = {2 + below(10), 6 + below(60)};
        catalog.parameters.add({.name = "p", .risePerS = 40});
        catalog.parameters.add({.name = "kind", .labels = {"x", "y", "z"}});
        catalog.parameters.add({.name = "lfo", .source = ParameterSource::Lfo, .lfoHz = 50});
        catalog.parameters.add({.name = "swell", .source = ParameterSource::Envelope, .attackMs = 5, .releaseMs = 8});
        catalog.folders.add({{.name = "f", .gainDb = -3, .limit = 2, .whenFull = WhenFull::StealQuietest}});
        rig.addBus({.name = "b"});
        rig.addStack({.name = "s0",
                      .limit = 4,
                      .async = false,
                      .tracks = {{"c0"}, {"c1"}},
                      .crossfadeMs = 2,
                      .repeat = true,
                      .cutIn = true});
        rig.addStack({.name = "s1", .limit = 3, .whenFull = WhenFull::StealOldest, .maxWaitMs = 4});
        clips_ = {rig.clip("a.wav", ramp(300)),
                  rig.clip("b.wav", sine(700, 90, 22050), 22050),
                  rig.clip("c.wav", flat(0.5, 1)),
                  rig.clip("d.wav", noise(700)),
                  {"gone.wav"}};
        for (int cue = 0; cue < cueCount; ++cue) rig.add("c" + std::to_string(cue), tree(3), 0);
        catalog.scores.add({.name = "t0", .crossfadeMs = 2, .steps = {{.cues = {"c2"}}, {.cues = {"c3"}}}});
        catalog.scores.add({.name = "t1", .sync = Sync::End, .steps = {{.cues = {"c0"}}}});
        catalog.instruments.add({.name = "i", .cue = "c1"});
    }

    /// Runs a few rounds of moves, stops everything, and runs on until it is silent.
    Samples play(Frames block) {
        Samples all;
        const auto render = [&](Frames count) {
            const Sound sound = rig.render(count, block);
            for (const Samples* side : {&sound.left, &sound.right}) all.insert(all.end(), side->begin(), side->end());
        };
        for (int round = 0; round < 16; ++round) {
            for (int moves = below(4); moves > 0; --moves) move(Frames{256} * round + below(256));
            render(256);
        }
        rig.engine().send(Stop{.fadeMs = 0, .tail = false});
        render(1024);
        rig.render(quantumFrames);
        return all;
    }

    PartRig rig;
    std::vector<PlayHandle> handles;

private:
    static constexpr int cueCount = 4;

    int below(int bound) { return static_cast<int>(random_() % bound); }
    bool oneIn(int odds) { return below(odds) == 0; }
    std::string anyCue() { return "c" + std::to_string(below(cueCount + 1)); }
    const char* anyOf(std::initializer_list<const char*> names) {
        return names.begin()[below(static_cast<int>(names.size()))];
    }

    Cue tree(int depth) {
        Cue cue;
        if (depth > 0 && !oneIn(4)) {
            cue.mode = static_cast<ClipMode>(oneIn(4) ? below(3) : 4 + below(5));
            cue.follow = oneIn(2);
            cue.parameter = anyOf({"p", "kind", "lfo", "unknown"});
            for (int parts = 1 + below(3); parts > 0; --parts) cue.parts.push_back(tree(depth - 1));
            if (cue.mode == ClipMode::Switch) cue.parts.back().whenFrom = 0.6;
        } else if (depth < 3 && oneIn(6)) {
            cue.cue = anyCue();
        } else {
            cue.clips = {clips_[below(5)], clips_[below(4)]};
        }
        if (depth > 0 && oneIn(4)) cue.tail = {tree(depth - 1)};
        if (oneIn(10)) cue.layers = {anyCue()};
        for (int settings = below(5); settings > 0; --settings) vary(cue);
        return cue;
    }

    void vary(Cue& cue) {
        const double ms = below(8);
        switch (below(20)) {
        case 0:
        case 1: cue.loop = !cue.loop; break;
        case 2: cue.stopAt = StopAt::LoopEnd; break;
        case 3: cue.fadeInMs = ms; break;
        case 4: cue.fadeOutMs = ms; break;
        case 5: cue.delayMs = ms; break;
        case 6: cue.crossfadeMs = cue.loopCrossfadeMs = ms; break;
        case 7: cue.gapMs = cue.startRandomMs = ms; break;
        case 8: cue.followMs = ms; break;
        case 9: cue.when = {anyOf({"x", "y", "z"})}; break;
        case 10: cue.whenFrom = cue.at = ms / 8; break;
        case 11: cue.chancePercent = 50; break;
        case 12: cue.stack = anyOf({"s0", "s1"}); break;
        case 13: cue.folder = "f"; break;
        case 14: cue.priority = below(200); break;
        case 15: cue.bus = "b"; break;
        case 16: std::tie(cue.radius, cue.falloff) = std::pair(10, std::vector<Point>{{0, 1}, {20, 0}}); break;
        case 17: cue.pitchSt = ms - 4; break;
        case 18: std::ranges::reverse(cue.parts); break;
        default:
            cue.curves = {{anyOf({"p", "lfo", "swell"}),
                           oneIn(2) ? CurveTarget::GainDb : CurveTarget::PitchSt,
                           {{0, -6}, {1, 6}}}};
        }
    }

    void move(Frames at) {
        Controller& engine = rig.engine();
        const PlayHandle handle = handles.empty() ? PlayHandle() : handles[below(static_cast<int>(handles.size()))];
        const std::optional<double> fadeMs = oneIn(4) ? std::optional<double>(below(8)) : std::nullopt;
        const CueId cue{static_cast<std::uint32_t>(below(cueCount))};
        switch (below(33)) {
        case 0:
        case 1:
        case 2: engine.send(Stop{.play = handle, .fadeMs = fadeMs, .tail = !oneIn(6)}, at); break;
        case 3: engine.send(oneIn(3) ? Stop() : Stop{.cue = anyCue()}, at); break;
        case 4:
            engine.send(
                SetPlay{
                    .play = handle, .pitchSt = below(12) - 6, .loop = oneIn(2), .parameters = {{"p", below(9) / 8.0}}},
                at);
            break;
        case 5: engine.send(SetParameter{"p", below(9) / 8.0}, at); break;
        case 6: engine.send(SetParameter{"kind", 1.0 * below(3)}, at); break;
        case 7: engine.send(Pause{anyOf({"master", "b"})}, at); break;
        case 8:
        case 9: engine.send(Resume(), at); break;
        case 10:
            engine.send(SetEmitter{anyOf({"e0", "e1"}),
                                   !oneIn(3),
                                   {.cue = anyCue(), .gainDb = oneIn(3) ? -90.0 : 0},
                                   oneIn(3) ? 10 : 0},
                        at);
            break;
        case 11: engine.send(oneIn(3) ? Command(ClearStack{anyOf({"s0", "s1"})}) : StartStack{"s0"}, at); break;
        case 12: engine.send(SetScore{oneIn(4) ? std::nullopt : std::optional(anyOf({"t0", "t1"}))}, at); break;
        case 13: handles.push_back(*engine.send(PlayNotes{"i", "ce"}, at).play); break;
        case 14:
            rig.edit(cue, [&](Cue& edited) { vary(edited.parts.empty() || oneIn(2) ? edited : edited.parts.back()); });
            break;
        case 15:
            rig.edit(cue, [&](Cue& edited) {
                const std::string name = edited.name;
                (edited = tree(2)).name = name;
            });
            break;
        case 16:
        case 17:
        case 18: engine.send(SetPlay{.play = handle, .fromMs = below(12)}, at); break;
        case 19: engine.send(SetPlay{.play = handle, .paused = oneIn(2)}, at); break;
        case 20:
            engine.send(SetPlay{.play = handle, .gainDb = -below(30), .pitchSt = below(7), .fadeMs = below(20)}, at);
            break;
        case 21: engine.send(SetTimeScale{std::exp2(below(4) - 2), anyOf({"master", "b"}), fadeMs}, at); break;
        case 22: handles.push_back(engine.play({.cue = anyCue(), .fromMs = below(12)}, at)); break;
        default: handles.push_back(engine.play({.cue = anyCue(), .priority = below(200)}, at));
        }
    }

    std::mt19937 random_;
    std::vector<Clip> clips_;
};

/// A random tree of flat one-shots, whose sound follows from sums.
class Arithmetic {
public:
    explicit Arithmetic(unsigned seed) : random_(seed) {}

    /// It is added to `expected` from `frame`, which is left at its end.
    Cue tree(int depth, double gain, int& frame) {
        Cue cue{.gainDb = -1.0 * below(6), .delayMs = 1.0 * below(3)};
        gain *= std::pow(10, cue.gainDb / 20);
        frame += 48 * static_cast<int>(cue.delayMs);
        if (depth == 0 || below(5) == 0) {
            const int frames = 1 + below(200);
            expected.resize(std::max<std::size_t>(expected.size(), frame + frames));
            for (const int end = frame + frames; frame < end; ++frame) expected[frame] += 0.125 * gain;
            return rig.part(0.125F, frames, cue);
        }
        cue.mode = below(2) == 0 ? ClipMode::Together : ClipMode::Sequence;
        fieldOf<Cue>("gap_ms").set(cue, 1.0 * below(2));
        const int start = frame;
        for (int parts = 1 + below(4); parts > 0; --parts) {
            int from = cue.mode == ClipMode::Together
                           ? start
                           : frame + (cue.parts.empty() ? 0 : 48 * static_cast<int>(cue.gapMs));
            cue.parts.push_back(tree(depth - 1, gain, from));
            frame = std::max(frame, from);
        }
        return cue;
    }

    PartRig rig;
    std::vector<double> expected;

private:
    int below(int bound) { return static_cast<int>(random_() % bound); }

    std::mt19937 random_;
};

} // namespace

class PartPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void anyTreeOfOneShotsIsTheSumOfItsClips() {
        for (int seed = 0; seed < runs() / 3; ++seed) {
            Arithmetic sums(seed);
            int end = 0;
            sums.rig.add("a", sums.tree(3, 1, end));
            sums.rig.playAt(0, "a");
            const Samples left = sums.rig.renderLeft(end + 1);
            sums.expected.push_back(0);
            for (int frame = 0; frame <= end; ++frame)
                QVERIFY2(std::abs(left[frame] - sums.expected[frame]) < 1e-5,
                         qPrintable(QString("seed %1, frame %2").arg(seed).arg(frame)));
            QCOMPARE(std::pair(sums.rig.decisions.back().play, sums.rig.decisions.back().frame),
                     std::pair(std::uint64_t{1}, Frames{end}));
        }
    }

    void anyTreesAndCommandsKeepTheInvariants() {
        std::set<Reason> reasons;
        for (int seed = 0; seed < runs(); ++seed) {
            const QByteArray which = "seed " + QByteArray::number(seed);
            Forest first(seed);
            const Samples sound = first.play(4096);
            Controller& engine = first.rig.engine();
            const std::string fault = faultInLog(first.rig.decisions, first.rig.catalog.voices);
            QVERIFY2(fault.empty(), which + ' ' + fault.c_str());
            const EngineStatus& status = engine.status();
            QVERIFY2(status.plays == 0 && status.rampingOut == 0 && status.virtualPlays == 0 && status.pausedPlays == 0,
                     which);
            QVERIFY2(std::ranges::all_of(status.stacks,
                                         [](const auto& stack) { return stack.sounding == 0 && stack.waiting == 0; }),
                     which);
            QVERIFY2(std::ranges::all_of(first.handles, [&](PlayHandle play) { return engine.isDone(play); }), which);
            QVERIFY2(std::ranges::all_of(sound, [](float sample) { return std::isfinite(sample); }), which);
            for (const Decision& decision : first.rig.decisions) reasons.insert(decision.reason);

            Forest second(seed);
            QVERIFY2(second.play(1 + seed * 37 % 200) == sound && second.rig.decisions == first.rig.decisions, which);
            Forest silent(seed);
            silent.rig.options.silent = true;
            silent.play(4096);
            QVERIFY2(silent.rig.decisions == first.rig.decisions, which);
        }
        for (const Reason reason :
             {Reason::Chance, Reason::Label, Reason::Range, Reason::DefaultPart, Reason::Drawn, Reason::Blend,
              Reason::NoCase, Reason::BlendedOut, Reason::Switched, Reason::LoopEnd, Reason::Tail, Reason::LayerCycle,
              Reason::LogicalFull, Reason::NoVoice, Reason::CueLimit, Reason::Seek, Reason::CannotSeek})
            QVERIFY2(reasons.contains(reason), nameOf(reason));
    }
};

} // namespace cuestack::test

using cuestack::test::PartPropertyTest;
CUESTACK_SUITE(PartPropertyTest)
#include "part_property_test.moc"
