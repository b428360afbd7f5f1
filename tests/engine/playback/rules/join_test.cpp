#include "tests/engine/dsp/reading.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <numbers>

using namespace cuestack;
using namespace cuestack::test;

class JoinTest : public QObject {
    Q_OBJECT

    static Cue joinOf(std::vector<Clip> clips, bool loops = false) {
        return {.name = "theme", .clips = std::move(clips), .pan = -1, .loop = loops, .mode = ClipMode::Join};
    }

private slots:
    void chunksOfOneRatePassUnfilteredWithTheirCutsAndGains() {
        Rig rig;
        Cue cue = joinOf({rig.clip("a.wav", {0.1F, 0.2F, 0.3F}), rig.clip("b.wav", {0.9F, 1, 1, 0.9F})}, true);
        cue.clips[1] = {.file = "b.wav", .gainDb = -20, .startFrame = 1, .endFrame = 3, .loopStartFrame = 2};
        rig.addCue(cue);
        rig.playAt(0, "theme");
        QCOMPARE(rig.renderLeft(8), (Samples{0.1F, 0.2F, 0.3F, 0.1F, 0.1F, 0.1F, 0.2F, 0.3F}));
    }

    void oneToneInChunksOfThreeRatesLoopsAsThatTone() {
        Rig rig;
        std::vector<Clip> clips;
        // Each chunk ends on a crest, where a seam would be at its worst.
        const auto cosine = [](double seconds) { return 0.5 * std::cos(2 * std::numbers::pi * 500 * seconds); };
        for (const int rateHz : {11025, 22050, 48000}) {
            Samples samples(rateHz / 25);
            for (int frame = 0; frame < std::ssize(samples); ++frame)
                samples[frame] = static_cast<float>(cosine(1.0 * frame / rateHz));
            clips.push_back(rig.clip(std::to_string(rateHz) + ".wav", samples, rateHz));
        }
        rig.addCue(joinOf(clips, true));
        rig.playAt(0, "theme");
        QVERIFY(worstError(rig.renderLeft(3 * 5760), [&](int frame) { return cosine(frame / 48000.0); }) < 0.002);
    }

    void manyOddChunksDoNotDrift() {
        Rig rig;
        const Clip slow = rig.clip("slow.wav", flat(0.5, 101), 11025);
        const Clip fast = rig.clip("fast.wav", flat(0.5, 103), 44100);
        std::vector<Clip> clips;
        for (int pair = 0; pair < 50; ++pair) clips.insert(clips.end(), {slow, fast});
        rig.addCue(joinOf(clips));
        rig.playAt(0, "theme");
        const Samples left = rig.renderLeft(30'000);
        const Frames length = std::llround(50 * 48000 * (101 / 11025.0 + 103 / 44100.0));
        QCOMPARE(rig.decisionsOf(Event::End).at(0).frame, length);
        QVERIFY(worstError(Samples(left.begin(), left.begin() + length), [](int) { return 0.5; }) < 0.001);
    }

    void aMonoChunkBesideStereoOnesSoundsAsItWouldAlone() {
        Rig rig;
        rig.folder.writeWav("both.wav", {{0.25F}, {0.5F}});
        Cue cue = joinOf({rig.clip("one.wav", {1}), {"both.wav"}});
        cue.pan = 0;
        rig.addCue(cue);
        rig.playAt(0, "theme");
        const Sound sound = rig.render(2);
        COMPARE_LEVEL(sound.right[0], std::sqrt(0.5));
        QVERIFY(sound.left[1] == 0.25F && sound.right[1] == 0.5F);
    }

    void aMissingChunkIsNamedAndNothingStandsIn() {
        Rig rig;
        rig.addCue(joinOf({rig.clip("a.wav", flat(1, 9)), {"gone.wav"}}));
        rig.playAt(0, "theme");
        QCOMPARE(peakFrom(rig.renderLeft(20)), 0);
        QCOMPARE(rig.decisionsOf(Event::Missing).at(0).file, "gone.wav");
    }

    void thePlayheadIsInTheChunkThatSoundsAndOneChunkCanBePreviewed() {
        Rig rig;
        const CueId cue =
            rig.addCue(joinOf({rig.clip("a.wav", flat(0.5, 128)), rig.clip("b.wav", flat(0.25, 999), 24000)}));
        const PlayHandle play = rig.playAt(0, "theme");
        rig.render(256);
        const EngineStatus::Voice voice = rig.engine().status().voices.at(0);
        QVERIFY(voice.clip == 1 && voice.position == 64);
        rig.engine().send(Stop{play});
        rig.render(256);
        rig.engine().send(Preview{.cue = cue, .clip = 0});
        const Samples left = rig.renderLeft(256);
        QVERIFY(left[127] == 0.5F && left[128] == 0);
    }

    void aThemeOutlivesItsBankAndIsFoundByAnAliasOnceItsBankOpens() {
        Rig rig;
        Cue cue = joinOf({rig.clip("a.wav", flat(0.5, 50))}, true);
        cue.bank = rig.catalog.banks.add({.name = "deck", .open = false});
        cue.aliases = {"cabin"};
        rig.addCue(cue);
        rig.playAt(0, "cabin");
        rig.engine().send(OpenBank{"deck"});
        rig.playAt(1, "cabin");
        rig.engine().send(CloseBank{"deck"});
        QCOMPARE(rig.renderLeft(500)[499], 0.5F);
        QCOMPARE(rig.log(), (QStringList{"0 missing cabin unknown_name", "1 start theme"}));
    }
};

CUESTACK_SUITE(JoinTest)
#include "join_test.moc"
