#include "tests/engine/playback/rules/parts.h"
#include "tests/support/suite.h"

#include <numbers>
#include <set>

namespace cuestack::test {

class PartsTest : public QObject {
    Q_OBJECT

    static double fromDb(double db) { return std::pow(10, db / 20); }

private slots:
    void aCuesGainPanAndPitchAddToItsParts() {
        PartRig rig;
        Cue inner =
            rig.group(ClipMode::Together, {rig.part(0.2F, 4800, {.gainDb = -6, .pitchSt = -12})}, {.gainDb = -4});
        rig.add("a", rig.group(ClipMode::Together, {rig.part(0.1F, 4800), inner}, {.gainDb = -20, .pitchSt = 12}));
        rig.playAt(0, "a");
        const Sound sound = rig.render(5000);
        QVERIFY(std::abs(sound.left[1000] - (0.1 * fromDb(-20) + 0.2 * fromDb(-30))) < 1e-4);
        COMPARE_LEVEL(sound.left[3000], 0.2 * fromDb(-30));
        QCOMPARE(peakFrom(sound.right), 0.0F);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 start a", "0 start a", "0 start a", "2400 end a", "4800 end a",
                                         "4800 end a", "4800 end a"}));
        const Decision& deepest = rig.decisions[3];
        QCOMPARE(deepest.partOf->path.text(), "2.1");
        QCOMPARE(std::pair(deepest.layerOf, deepest.standing.parent), std::pair(std::uint64_t{1}, std::uint64_t{3}));
    }

    void aCuesDrawsMoveAllItsPartsAlike() {
        PartRig rig;
        Cue late = rig.part(0.5F, 100, {.delayMs = 10});
        rig.add("a", rig.group(ClipMode::Together, {rig.part(0.25F, 100), late}, {.gainRandomDb = 6, .panRandom = 0.5}),
                /*pan=*/0);
        std::set<float> levels;
        for (int play = 0; play < 8; ++play) {
            rig.engine().play({.cue = "a"});
            const Sound sound = rig.render(1024);
            COMPARE_LEVEL(sound.left[490], 2 * sound.left[10]);
            COMPARE_LEVEL(sound.right[490], 2 * sound.right[10]);
            levels.insert(sound.left[10] / sound.right[10]);
        }
        QCOMPARE(levels.size(), 8U);
    }

    void aNamedPartKeepsItsSettingsAndTakesTheRestFromItsParent() {
        PartRig rig;
        rig.addBus({.name = "quiet", .gainDb = -20});
        rig.addCue({.name = "boom", .clips = rig.part(0.5F, 100).clips, .gainDb = -6});
        rig.add("a", rig.group(ClipMode::Together, {{.gainDb = -6, .cue = "boom"}}, {.loop = true, .bus = "quiet"}));
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(1000).back(), 0.5 * fromDb(-32));
        rig.engine().send(Stop());
        rig.engine().send(SetCue{.cue = "boom", .gainDb = 0});
        rig.engine().send(SetCue{.cue = "a", .gainDb = -1});
        rig.engine().play({.cue = "a"});
        COMPARE_LEVEL(rig.renderLeft(1000).back(), 0.5 * fromDb(-27));
    }

    void setPlayAndEditsReachEveryPart() {
        PartRig rig;
        const CueId id =
            rig.add("a", rig.group(ClipMode::Together, {rig.part(0.1F, 64), rig.part(0.2F, 64)}, {.loop = true}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.render(128);
        rig.engine().send(SetPlay{.play = play, .pan = 2});
        COMPARE_LEVEL(rig.render(1024).right.back(), 0.3);
        // Each part is known again where it has moved to.
        rig.edit(id, [](Cue& cue) {
            std::ranges::reverse(cue.parts);
            cue.parts[0].gainDb = -20;
        });
        COMPARE_LEVEL(rig.render(1024).right.back(), 0.12);
        rig.engine().send(SetPlay{.play = play, .loop = false});
        rig.render(256);
        QVERIFY(rig.engine().isDone(play));
    }

    void aCuesFadesActOnTheWhole() {
        PartRig rig;
        // 100 ms of one part, then 50 ms of the other.
        rig.add("a", rig.group(ClipMode::Together, {rig.part(1, 4800), rig.part(1, 2400, {.delayMs = 100})},
                               {.fadeInMs = 25, .fadeOutMs = 100}));
        rig.playAt(0, "a");
        const Samples left = rig.renderLeft(7300);
        for (const auto& [frame, level] : {std::pair(600, 0.5), {2400, 1.0}, {3600, 0.75}, {6000, 0.25}, {7200, 0.0}})
            COMPARE_LEVEL(left[frame], level);
    }

    void aStopTakesTheWholesFade() {
        PartRig rig;
        rig.add("a",
                rig.group(ClipMode::Together, {rig.part(1, 64, {.fadeOutMs = 1})}, {.loop = true, .fadeOutMs = 100}));
        rig.engine().send(Stop{rig.playAt(0, "a")}, 1000);
        COMPARE_LEVEL(rig.renderLeft(8000)[3400], 0.5);
    }

    void itCountsOnceAndAPartMeetsOnlyItsOwnLimits() {
        PartRig rig;
        rig.addStack({.name = "s", .limit = 2});
        rig.addCue({.name = "boom", .clips = rig.part(0.01F, 1000).clips, .stack = "s"});
        rig.add("a",
                rig.group(ClipMode::Together,
                          {rig.part(0.1F, 1000), rig.part(0.2F, 1000, {.limit = 1}), {.cue = "boom"}}, {.stack = "s"}));
        for (int play = 0; play < 3; ++play) rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(100).back(), 2 * 0.1 + 0.2 + 2 * 0.01);
        QCOMPARE(rig.engine().playsIn("s").size(), 2U);
    }

    void aMissingPartIsLoggedAndTheRestPlay() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence,
                               {{.cue = "nothing"}, {.clips = {{"gone.wav"}}}, {.cue = "a"}, rig.part(0.5F, 10)}));
        rig.playAt(0, "a");
        COMPARE_LEVEL(rig.renderLeft(128)[0], 0.5);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "0 missing nothing unknown_name", "0 missing a unreadable",
                                         "0 drop a layer_cycle", "0 start a", "10 end a", "10 end a"}));
    }

    void aPartIsPickedAsAClipIs() {
        for (const ClipMode mode : {ClipMode::Shuffle, ClipMode::Random, ClipMode::Cycle}) {
            const auto levelsOf = [&](bool asParts) {
                PartRig rig;
                Cue cue{.mode = mode};
                for (const float level : {0.1F, 0.2F, 0.3F, 0.4F}) {
                    Cue part = rig.part(level, 10, {.weight = level});
                    part.clips[0].weight = level;
                    asParts ? cue.parts.push_back(part) : cue.clips.push_back(part.clips[0]);
                }
                rig.add("a", cue);
                for (int play = 0; play < 20; ++play) rig.playAt(Frames{20} * play, "a");
                return rig.renderLeft(400);
            };
            QCOMPARE(levelsOf(true), levelsOf(false));
        }
    }

    void aPartHasAChanceOfPlaying() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Together, {rig.part(0.1F, 4), rig.part(0.2F, 4, {.chancePercent = 25})}));
        for (int play = 0; play < 400; ++play) rig.playAt(Frames{8} * play, "a");
        const Samples left = rig.renderLeft(3200);
        const auto heard = std::ranges::count_if(left, [](float sample) { return sample > 0.2F; }) / 4;
        // Four standard deviations of 8.7.
        QVERIFY(std::abs(heard - 100) < 35);
        QCOMPARE(std::ranges::count(rig.decisions, Reason::Chance, &Decision::reason), 400 - heard);
    }

    void aRandomStartAndDelayAreSharedByTheParts() {
        PartRig rig;
        const Cue stem{.clips = {rig.clip("ramp.wav", ramp(4800))}};
        Cue left = stem;
        Cue right = stem;
        left.pan = -1;
        right.pan = 1;
        rig.add(
            "a",
            rig.group(ClipMode::Together, {left, right}, {.loop = true, .delayRandomMs = 10, .startRandomMs = 1000}),
            /*pan=*/0);
        std::set<float> places;
        std::set<Frames> delays;
        for (int play = 0; play < 6; ++play) {
            const PlayHandle handle = rig.engine().play({.cue = "a"});
            const Sound sound = rig.render(1024);
            QCOMPARE(sound.left, sound.right);
            places.insert(sound.left.back());
            delays.insert(rig.decisionsOf(Event::Start).back().frame % 1536);
            rig.engine().send(Stop{handle});
            rig.render(512);
        }
        QCOMPARE(std::pair(places.size(), delays.size()), std::pair(std::size_t{6}, std::size_t{6}));
        QVERIFY(*delays.rbegin() <= 480);
    }

    void aSequenceJoinsExactlyAndLoopsWhole() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 1001), rig.part(0.2F, 1), rig.part(0.3F, 499)},
                               {.loop = true}));
        rig.playAt(0, "a");
        const Samples left = rig.renderLeft(6004);
        for (int frame = 0; frame < 6004; ++frame)
            COMPARE_LEVEL(left[frame], frame % 1501 < 1001 ? 0.1 : frame % 1501 == 1001 ? 0.2 : 0.3);
    }

    void aSequenceHasAGapOrACrossfade() {
        PartRig rig;
        const std::vector parts{rig.part(0.1F, 1000), rig.part(0.2F, 1000), rig.part(0.4F, 1000)};
        rig.add("gap", rig.group(ClipMode::Sequence, parts, {.gapMs = 10}));
        rig.add("cross", rig.group(ClipMode::Sequence, parts, {.crossfadeMs = 10}));
        rig.playAt(0, "gap");
        Samples left = rig.renderLeft(4096);
        for (const auto& [frame, level] :
             {std::pair(999, 0.1), {1000, 0.0}, {1479, 0.0}, {1480, 0.2}, {2960, 0.4}, {3960, 0.0}})
            COMPARE_LEVEL(left[frame], level);
        rig.engine().play({.cue = "cross"});
        left = rig.renderLeft(4096);
        const double half = std::numbers::sqrt2 / 2;
        for (const auto& [frame, level] :
             {std::pair(520, 0.1), {760, 0.3 * half}, {1020, 0.2}, {1280, 0.6 * half}, {2039, 0.4}, {2040, 0.0}})
            COMPARE_LEVEL(left[frame], level);
    }

    void aSequenceThatCannotSoundDoesNotSpin() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {{.cue = "nothing"}}, {.loop = true}));
        rig.playAt(0, "a");
        rig.render(Frames{3} * outputRateHz);
        QVERIFY(rig.decisionsOf(Event::Missing).size() < 12);
    }

    void aSequenceKeepsTimeWithNoVoice() {
        PartRig rig;
        rig.catalog.voices.physical = 1;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 1000), rig.part(0.2F, 1000), rig.part(0.3F, 1000)}));
        rig.addCue("urgent", flat(0.5, 1000), {.priority = 1});
        rig.playAt(0, "a");
        rig.playAt(500, "urgent");
        const Samples left = rig.renderLeft(3100);
        for (const auto& [frame, level] : {std::pair(1400, 0.5), {1999, 0.2}, {2000, 0.3}, {3000, 0.0}})
            COMPARE_LEVEL(left[frame], level);
    }

    void aSwitchGoesByLabelOrRangeAndSaysWhy() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "surface", .labels = {"grass", "wood", "snow"}});
        rig.catalog.parameters.add({.name = "speed", .max = 10});
        const Cue bySpeed = rig.group(
            ClipMode::Switch, {rig.part(0.2F, 8, {.whenBelow = 3}), rig.part(0.3F, 8, {.whenFrom = 3, .whenBelow = 9})},
            {.parameter = "speed", .when = {"WOOD"}});
        rig.add("step", rig.group(ClipMode::Switch, {rig.part(0.1F, 8), bySpeed}, {.parameter = "surface"}));
        rig.playAt(0, "step");
        rig.engine().send(SetParameter{.parameter = "surface", .label = "wood"}, 10);
        rig.playAt(10, "step");
        rig.engine().play({.cue = "step", .parameters = {{"speed", 3}}}, 20);
        rig.engine().play({.cue = "step", .parameters = {{"speed", 9}}}, 30);
        const Samples left = rig.renderLeft(40);
        for (const auto& [frame, level] : {std::pair(0, 0.1), {10, 0.2}, {20, 0.3}, {30, 0.0}})
            COMPARE_LEVEL(left[frame], level);
        const std::vector<Decision> choices = rig.decisionsOf(Event::Choose);
        QCOMPARE(
            toJsonLine(choices[0]),
            R"({"frame": 0, "event": "choose", "play": 1, "cue": "step", "chosen": 1, "parameter": "surface", "value": "grass", "value_of": "global", "reason": "default"})");
        QVERIFY(
            toJsonLine(choices[4])
                .ends_with(
                    R"("part": "2", "chosen": 2, "parameter": "speed", "value": 3, "value_of": "play", "reason": "range"})"));
        QCOMPARE(rig.decisionsOf(Event::Missing).at(0).reason, Reason::NoCase);
    }

    void aSwitchInASequenceChoosesAtItsOwnStart() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "p", .labels = {"x", "y"}});
        const Cue choice = rig.group(ClipMode::Switch, {rig.part(0.2F, 100), rig.part(0.3F, 100, {.when = {"y"}})},
                                     {.parameter = "p"});
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 100), choice}));
        rig.playAt(0, "a");
        rig.engine().send(SetParameter{.parameter = "p", .label = "y"}, 99);
        COMPARE_LEVEL(rig.renderLeft(200)[100], 0.3);
    }

    void aSwitchThatFollowsCrossfades() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "p", .labels = {"none", "x", "y"}});
        rig.add("a",
                rig.group(ClipMode::Switch, {rig.part(0.1F, 64, {.when = {"x"}}), rig.part(0.2F, 64, {.when = {"y"}})},
                          {.loop = true, .parameter = "p", .follow = true, .followMs = 10}));
        const PlayHandle play = rig.playAt(0, "a");
        rig.engine().send(SetParameter{.parameter = "p", .label = "x"}, 1000);
        rig.engine().send(SetParameter{.parameter = "p", .play = play, .label = "y"}, 2000);
        const Samples left = rig.renderLeft(3000);
        for (const auto& [frame, level] :
             {std::pair(999, 0.0), {1999, 0.1}, {2240, 0.3 * std::numbers::sqrt2 / 2}, {2480, 0.2}})
            COMPARE_LEVEL(left[frame], level);
        QVERIFY(rig.log().contains("2000 stop a switched"));
    }

    void aBlendKeepsItsPowerAndItsSilentPartsKeepTime() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "rpm", .max = 9000});
        const Cue high{.clips = {rig.clip("ramp.wav", ramp(48000))}, .pan = 1, .at = 5000};
        rig.add("a",
                rig.group(ClipMode::Blend,
                          {rig.part(1, 64, {.pan = -1, .at = 1000}), rig.part(1, 64, {.pan = 1, .at = 3000}), high},
                          {.loop = true, .parameter = "rpm"}),
                /*pan=*/0);
        rig.playAt(0, "a");
        for (const int rpm : {0, 1000, 1500, 2000, 2900}) {
            rig.engine().send(SetParameter{"rpm", 1.0 * rpm});
            const Sound sound = rig.render(1024);
            const double angle = std::max(0, rpm - 1000) / 2000.0 * std::numbers::pi / 2;
            COMPARE_LEVEL(sound.left.back(), std::cos(angle));
            COMPARE_LEVEL(sound.right.back(), std::sin(angle));
        }
        QCOMPARE(rig.engine().status().voices.size(), 2U);
        rig.engine().send(SetParameter{"rpm", 9000});
        COMPARE_LEVEL(rig.render(1024).right.back(), ramp(48000)[6 * 1024 - 1]);
    }

    void aScatterShootsFromItsRingUntilStopped() {
        PartRig rig;
        const Cue ring{
            .intervalMs = 10, .intervalJitterMs = 10, .falloff = {{0, 0}, {100, 1}}, .radius = 50, .minRadius = 20};
        rig.add("a", rig.group(ClipMode::Scatter, {rig.part(1, 8)}, ring), /*pan=*/0);
        // With no position it is around the listener, wherever that is.
        rig.engine().send(SetListener{Position{500}});
        rig.engine().send(Stop{rig.playAt(0, "a")}, 48000);
        const Sound sound = rig.render(50000);
        const std::vector<Decision> shots = rig.decisionsOf(Event::Choose);
        QCOMPARE(shots[0].frame, 0);
        int onTheLeft = 0;
        for (std::size_t shot = 1; shot < shots.size(); ++shot) {
            const Frames frame = shots[shot].frame;
            QVERIFY(frame - shots[shot - 1].frame >= 480 && frame - shots[shot - 1].frame <= 960);
            const double distance = 100 * std::hypot(sound.left[frame], sound.right[frame]);
            QVERIFY(distance > 19.99 && distance < 50.01);
            onTheLeft += sound.left[frame] > sound.right[frame] ? 1 : 0;
        }
        QVERIFY(onTheLeft > 15 && std::ssize(shots) - onTheLeft > 15);
        QCOMPARE(peakFrom(sound.left, 48300), 0.0F);
    }

    void anEmitterLeavesAScattersIntervalToIt() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Scatter, {rig.part(1, 8)}, {.intervalMs = 10}));
        rig.engine().send(SetEmitter{"e", true, {.cue = "a"}});
        const Samples left = rig.renderLeft(4800);
        QCOMPARE(std::ranges::count(left, 1.0F), 80);
    }

    void aPauseHoldsTheWhole() {
        const auto play = [](Frames pausedFrames) {
            PartRig rig;
            const Cue birds = rig.group(ClipMode::Scatter, {rig.part(0.1F, 100)}, {.intervalMs = 20});
            const Cue song = rig.group(ClipMode::Sequence, {rig.part(0.2F, 2000), rig.part(0.3F, 2000)},
                                       {.fadeOutMs = 20, .crossfadeMs = 10});
            rig.add("a", rig.group(ClipMode::Together, {birds, song}, {.fadeInMs = 60}));
            rig.playAt(0, "a");
            if (pausedFrames > 0) rig.engine().send(Pause(), 500);
            rig.engine().send(Resume(), 500 + pausedFrames);
            const Samples left = rig.renderLeft(5000 + pausedFrames);
            return Samples(left.end() - 4200, left.end());
        };
        const Samples paused = play(1234);
        const Samples unpaused = play(0);
        for (std::size_t frame = 0; frame < paused.size(); ++frame) COMPARE_LEVEL(paused[frame], unpaused[frame]);
    }

    void aPlaylistCrossfadesBetweenCuesOfParts() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 1800), rig.part(0.1F, 200)}));
        rig.add("b", rig.group(ClipMode::Together, {rig.part(0.2F, 2000), rig.part(0.2F, 2000)}));
        rig.addStack({.name = "s", .async = false, .tracks = {{"a"}, {"b"}}, .crossfadeMs = 10});
        rig.engine().send(StartStack{"s"});
        const Samples left = rig.renderLeft(4000);
        for (const int frame : {1520, 1640, 1880, 2000}) {
            const double angle = (frame - 1520) / 480.0 * std::numbers::pi / 2;
            COMPARE_LEVEL(left[frame], 0.1 * std::cos(angle) + 0.4 * std::sin(angle));
        }
    }

    void aScoreMovesOnWhenASequenceEnds() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 300), rig.part(0.2F, 300), rig.part(0.3F, 300)}));
        rig.addCue("b", flat(0.5, 100));
        rig.catalog.scores.add({.name = "s", .steps = {{.cues = {"a"}}, {.cues = {"b"}}}});
        rig.engine().send(SetScore{"s"});
        const Samples left = rig.renderLeft(1100);
        for (const auto& [frame, level] : {std::pair(299, 0.1), {300, 0.2}, {899, 0.3}, {900, 0.5}})
            COMPARE_LEVEL(left[frame], level);
    }

    void aCalmerScoreComesInAsASequenceGoesRound() {
        PartRig rig;
        rig.add("a", rig.group(ClipMode::Sequence, {rig.part(0.1F, 300), rig.part(0.2F, 300)}, {.loop = true}));
        rig.addCue("b", flat(0.5, 1000));
        rig.catalog.scores.add(
            {.name = "urgent", .priority = 1, .steps = {{.cues = {"a"}}, {.kind = StepKind::Offer}}});
        rig.catalog.scores.add({.name = "calm", .steps = {{.cues = {"b"}}}});
        rig.engine().send(SetScore{"urgent"});
        rig.engine().send(SetScore{"calm"}, 700);
        const Samples left = rig.renderLeft(1300);
        COMPARE_LEVEL(left[1199], 0.2);
        COMPARE_LEVEL(left[1200], 0.5);
    }

    void aPreviewPlaysOnePartAsItSoundsInTheWhole() {
        PartRig rig;
        rig.catalog.parameters.add({.name = "p"});
        const CueId id =
            rig.add("a", rig.group(ClipMode::Blend, {rig.part(0.1F, 100), rig.part(0.2F, 100, {.chancePercent = 0})},
                                   {.gainDb = -20, .parameter = "p"}));
        rig.engine().send(Preview{.cue = id, .part = PartPath().child(1)});
        COMPARE_LEVEL(rig.renderLeft(10)[0], 0.02);
    }

    void aStopByCueLeavesItsUsesAsAPart() {
        PartRig rig;
        rig.addCue("hum", flat(0.1, 64), {.loop = true});
        rig.addCue({.name = "a", .mode = ClipMode::Together, .parts = {{.gainDb = -20, .cue = "hum"}}});
        rig.playAt(0, "hum");
        rig.playAt(0, "a");
        QVERIFY(rig.engine().send(Stop{.cue = "hum"}, 10));
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0.01);
        QCOMPARE(rig.engine().send(Stop{.cue = "hmu"}).refusal, Reason::UnknownName);
        rig.engine().send(Stop{.cue = "a"});
        COMPARE_LEVEL(rig.renderLeft(512).back(), 0);
    }
};

} // namespace cuestack::test

using cuestack::test::PartsTest;
CUESTACK_SUITE(PartsTest)
#include "parts_test.moc"
