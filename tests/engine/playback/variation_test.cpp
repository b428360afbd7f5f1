#include "engine/playback/mixer/clip_choice.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <set>

using namespace cuestack;
using namespace cuestack::test;

class VariationTest : public QObject {
    Q_OBJECT

    /// The level of each of 200 plays of a cue with three clips and a random gain.
    static Samples levels(std::uint64_t seed, bool withOtherPlays, std::optional<int> limit = {}) {
        Rig rig;
        rig.options.seed = seed;
        rig.addStack({.name = "s", .limit = limit});
        if (withOtherPlays) rig.addCue("other", {0}, {.gainRandomDb = 3});
        rig.addCue({.name = "step",
                    .clips = {rig.clip("0.wav", {0.1F}), rig.clip("1.wav", {0.2F}), rig.clip("2.wav", {0.4F})},
                    .gainRandomDb = 2});
        for (int frame = 0; frame < 200; ++frame) {
            if (withOtherPlays) rig.playAt(frame, "other");
            rig.engine().play({.cue = "step", .stack = frame < 100 ? std::optional("s") : std::nullopt}, frame);
        }
        return rig.renderLeft(200);
    }

private slots:
    void theGeneratorIsSplitMix64() {
        // The reference implementation's first outputs for this seed.
        const playback::Random random(1234567);
        QCOMPARE(random.bits(0), 6457827717110365317U);
        QCOMPARE(random.bits(1), 3203168211198807973U);
        QCOMPARE(random.bits(2), 9817491932198370423U);
    }

    void aNameIsMixedInByFnv1a() {
        constexpr std::uint64_t fnv1aOfFoobar = 0x85944171f73967e8;
        QCOMPARE(playback::Random(1234567, "foobar").bits(0),
                 playback::Random(6457827717110365317U ^ fnv1aOfFoobar).bits(0));
    }

    void aRoundIsTheShuffleThatTheManualDefines() {
        const playback::Random shuffle(7);
        std::array<std::size_t, 6> order{0, 1, 2, 3, 4, 5};
        for (std::size_t last = 5; last > 0; --last)
            std::swap(order[last], order[playback::Random(shuffle.bits(2)).bits(last) % (last + 1)]);
        for (std::size_t place = 0; place < 6; ++place)
            QCOMPARE(playback::shuffledClip(shuffle, 12 + place, 6, true), order[place]);
    }

    void eachClipPlaysOnceARoundAndNeverTwiceRunning() {
        for (const std::size_t clips : {1, 2, 3, 4, 10}) {
            std::set<std::size_t> round;
            std::size_t last = clips;
            for (std::uint64_t request = 0; request < 10'000; ++request) {
                if (request % clips == 0) round.clear();
                const std::size_t clip = playback::shuffledClip(playback::Random(7), request, clips, false);
                QVERIFY(clip < clips && round.insert(clip).second);
                QVERIFY(clips == 1 || clip != last);
                last = clip;
            }
        }
    }

    void everyOrderIsAsLikelyAsAnother() {
        std::map<std::size_t, int> counts;
        const auto clipAt = [](std::uint64_t n) { return playback::shuffledClip(playback::Random(7), n, 3, true); };
        for (std::uint64_t first = 0; first < 18'000; first += 3) ++counts[clipAt(first) * 3 + clipAt(first + 1)];
        QCOMPARE(counts.size(), 6U);
        // Five standard deviations of 6000 draws at one in six.
        for (const auto& [order, count] : counts) QVERIFY(std::abs(count - 1000) < 145);
    }

    void onlyAllowRepeatLetsAClipFollowItself() {
        for (const bool allowRepeat : {false, true}) {
            Rig rig;
            rig.addCue({.name = "a",
                        .clips = {rig.clip("0.wav", {0.25F}), rig.clip("1.wav", {0.5F})},
                        .pan = -1,
                        .allowRepeat = allowRepeat});
            for (int frame = 0; frame < 100; ++frame) rig.playAt(frame, "a");
            const Samples left = rig.renderLeft(100);
            QCOMPARE(std::ranges::count(left, 0.25F), 50);
            QCOMPARE(std::ranges::adjacent_find(left) != left.end(), allowRepeat);
        }
    }

    void randomGainFillsItsRangeAndNoMore() {
        Rig rig;
        rig.addCue("a", {1}, {.gainDb = -20, .gainRandomDb = 6});
        for (int frame = 0; frame < 500; ++frame) rig.playAt(frame, "a");
        const auto range = std::ranges::minmax(rig.renderLeft(500));
        const auto db = [](double level) { return 20 * std::log10(level); };
        QVERIFY(db(range.min) >= -26.001 && db(range.min) < -25.7);
        QVERIFY(db(range.max) <= -13.999 && db(range.max) > -14.3);
    }

    void randomPitchFillsItsRangeAndNoMore() {
        Rig rig;
        rig.addCue("a", flat(0, 400), {.pitchRandomSt = 12});
        for (int play = 0; play < 128; ++play) rig.playAt(0, "a");
        rig.render(801);
        const std::vector<Decision> ends = rig.decisionsOf(Event::End);
        QCOMPARE(ends.size(), 128U);
        QVERIFY(ends.front().frame >= 200 && ends.front().frame < 220);
        QVERIFY(ends.back().frame <= 800 && ends.back().frame > 730);
    }

    void drawsFollowTheSeedAndNotWhatElsePlays() {
        QCOMPARE(levels(1, true), levels(1, false));
        QVERIFY(levels(2, false) != levels(1, false));
    }

    void changingALimitDoesNotRollLaterPlaysAgain() {
        Samples expected = levels(1, false);
        std::fill_n(expected.begin(), 100, 0);
        QCOMPARE(levels(1, false, 0), expected);
    }
};

CUESTACK_SUITE(VariationTest)
#include "variation_test.moc"
