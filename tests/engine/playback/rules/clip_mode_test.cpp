#include "engine/catalog/queries/clip_odds.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class ClipModeTest : public QObject {
    Q_OBJECT

    static Cue cueOfWeights(Rig& rig, ClipMode mode, const std::vector<double>& weights) {
        Cue cue{.name = "a", .pan = -1, .mode = mode};
        for (const double weight : weights) {
            cue.clips.push_back(rig.clip(std::to_string(cue.clips.size()) + ".wav", {0.5F}));
            cue.clips.back().weight = weight;
        }
        return cue;
    }

    /// The clip of each start, by play.
    static std::map<std::uint64_t, int> clipsOfPlays(Rig& rig, int plays) {
        rig.options.queuedCommands = plays + 8;
        for (int frame = 0; frame < plays; ++frame) rig.playAt(frame, "a");
        rig.render(plays);
        std::map<std::uint64_t, int> clips;
        for (const Decision& start : rig.decisionsOf(Event::Start)) clips[start.play] = std::stoi(start.file);
        return clips;
    }

    static bool hasRepeat(const std::map<std::uint64_t, int>& clips) {
        return std::ranges::adjacent_find(clips, {}, [](const auto& play) { return play.second; }) != clips.end();
    }

private slots:
    void tenThousandPlaysNeverRepeatAndMatchTheOddsShown() {
        const std::vector<std::vector<double>> weightings{{1},          {1, 1},       {9, 1},
                                                          {1, 1, 1, 1}, {8, 1, 1, 2}, {1, 0, 1, 2}};
        for (const ClipMode mode : {ClipMode::Shuffle, ClipMode::Random})
            for (const std::vector<double>& weights : weightings) {
                Rig rig;
                const Cue cue = cueOfWeights(rig, mode, weights);
                rig.addCue(cue);
                const auto clips = clipsOfPlays(rig, 10'000);
                QCOMPARE(hasRepeat(clips), weights.size() == 1);
                for (int clip = 0; clip < std::ssize(weights); ++clip) {
                    const auto count = std::ranges::count(clips, clip, [](const auto& play) { return play.second; });
                    // Four standard deviations at worst.
                    QVERIFY(std::abs(count / 10'000.0 - clipOdds(cue)[clip]) < 0.02);
                }
            }
    }

    void theOddsAllowForTheBarOnRepeats() {
        Rig rig;
        Cue cue = cueOfWeights(rig, ClipMode::Random, {2, 1, 1});
        // Each weight times the rest: 4, 3 and 3.
        QCOMPARE(clipOdds(cue), (std::vector{0.4, 0.3, 0.3}));
        cue.allowRepeat = true;
        QCOMPARE(clipOdds(cue), (std::vector{0.5, 0.25, 0.25}));
        rig.addCue(cue);
        const auto clips = clipsOfPlays(rig, 4000);
        QVERIFY(std::abs(std::ranges::count(clips, 0, [](const auto& play) { return play.second; }) - 2000) < 130);
    }

    void aLoneWeightedClipIsTheOnlyOneHeard() {
        Rig rig;
        const Cue cue = cueOfWeights(rig, ClipMode::Random, {0, 3});
        rig.addCue(cue);
        QCOMPARE(clipOdds(cue), (std::vector{0.0, 1.0}));
        for (const auto& [play, clip] : clipsOfPlays(rig, 20)) QCOMPARE(clip, 1);
    }

    void aCycleGoesInOrder() {
        Rig rig;
        rig.addCue(cueOfWeights(rig, ClipMode::Cycle, {1, 1, 1}));
        const auto clips = clipsOfPlays(rig, 7);
        QCOMPARE(clips.size(), 7U);
        for (const auto& [play, clip] : clips) QCOMPARE(clip, static_cast<int>((play - 1) % 3));
    }

    void droppedPlaysCauseNoRepeatAndChangeOnlyTheClipsThatWouldRepeat() {
        for (const ClipMode mode : {ClipMode::Shuffle, ClipMode::Random}) {
            Rig free;
            free.addCue(cueOfWeights(free, mode, {1, 1, 1, 1}));
            const auto drawn = clipsOfPlays(free, 900);
            Rig limited;
            Cue cue = cueOfWeights(limited, mode, {1, 1, 1, 1});
            cue.cooldownMs = 3 / 48.0;
            limited.addCue(cue);
            const auto heard = clipsOfPlays(limited, 900);
            QCOMPARE(heard.size(), 300U);
            QVERIFY(!hasRepeat(heard));
            int before = -1;
            for (const auto& [play, clip] : heard)
                QVERIFY(std::exchange(before, clip) == drawn.at(play) || clip == drawn.at(play));
        }
    }

    void aClipHasItsOwnGainPitchAndLoop() {
        Rig rig;
        Cue cue{.name = "a",
                .clips = {rig.clip("0.wav", flat(1, 400)), rig.clip("1.wav", flat(1, 100))},
                .pan = -1,
                .pitchSt = 5,
                .mode = ClipMode::Cycle};
        cue.clips[0].pitchSt = 7;
        cue.clips[1].pitchSt = -5;
        cue.clips[1].gainDb = -20;
        cue.clips[1].loop = true;
        rig.addCue(cue);
        rig.playAt(0, "a");
        rig.playAt(300, "a");
        COMPARE_LEVEL(rig.renderLeft(1000)[999], 0.1);
        QCOMPARE(rig.log(), (QStringList{"0 start a", "200 end a", "300 start a"}));
    }

    void aMissingClipIsNeverAStandIn() {
        Rig rig;
        rig.addCue({.name = "a", .clips = {rig.clip("here.wav", {1}), {"gone.wav"}}});
        for (Frames frame = 0; frame < 80; frame += 10) rig.playAt(frame, "a");
        rig.render(128);
        QCOMPARE(rig.decisionsOf(Event::Start).size(), 4U);
        QCOMPARE(rig.decisionsOf(Event::Missing).size(), 4U);
    }
};

CUESTACK_SUITE(ClipModeTest)
#include "clip_mode_test.moc"
