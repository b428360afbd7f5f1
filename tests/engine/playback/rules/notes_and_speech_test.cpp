#include "tests/engine/playback/rules/scores.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class NotesAndSpeechTest : public QObject {
    Q_OBJECT

    static int risingCrossings(std::span<const float> samples) {
        int count = 0;
        for (std::size_t frame = 1; frame < samples.size(); ++frame)
            count += samples[frame - 1] < 0 && samples[frame] >= 0 ? 1 : 0;
        return count;
    }

private slots:
    void notesFollowOneAnotherAtTheirOwnLengths() {
        Rig rig;
        rig.addCue("a", flat(0.5F, 100), {.loop = true});
        rig.addCue("b", flat(0.25F, 250));
        rig.addCue("breath", flat(0, 300));
        rig.addCue("c", flat(0.125F, 50), {.layers = {"breath"}});
        rig.catalog.instruments.add({.name = "flute", .gainDb = -20, .noteC = "c", .noteA = "a", .noteB = "b"});
        const PlayHandle phrase = *rig.engine().send(PlayNotes{"Flute", "Ab, G?CA"}, 7).play;
        const Samples left = rig.renderLeft(640);
        QVERIFY(!rig.engine().isDone(phrase));
        rig.render(200);
        QVERIFY(rig.engine().isDone(phrase));
        QCOMPARE(startsOf(rig), (QStringList{"7 a", "107 b", "357 c", "357 breath", "657 a"}));
        QVERIFY(rig.log().contains("357 missing G no_note"));
        COMPARE_LEVEL(left[106], 0.05);
        COMPARE_LEVEL(left[107], 0.025);
        QCOMPARE(rig.decisionsOf(Event::Start)[0].origin.instrument, "flute");
    }

    void oneCueIsPitchedFromItsRootNote() {
        Rig rig;
        rig.addCue("tone", sine(440, 48000));
        rig.catalog.instruments.add({.name = "pipe", .noteMs = 2000, .cue = "tone", .rootNote = PitchClass::A});
        rig.engine().send(PlayNotes{"pipe", "CDEFGAB"});
        for (const double hz : {261.63, 293.66, 329.63, 349.23, 392.0, 440.0, 493.88}) {
            const Samples left = rig.renderLeft(96000);
            QVERIFY2(std::abs(risingCrossings(std::span(left).first(36000)) - 0.75 * hz) <= 1,
                     qPrintable(QString::number(hz)));
        }
    }

    void stoppingAPhraseStopsTheNotesToCome() {
        for (const std::optional<double> noteMs : {std::optional<double>(), std::optional(10.0)}) {
            Rig rig;
            rig.addCue("tone", flat(1, 480));
            rig.catalog.instruments.add({.name = "pipe", .noteMs = noteMs, .noteC = "tone"});
            const PlayHandle phrase = *rig.engine().send(PlayNotes{"pipe", "CCCC"}).play;
            rig.engine().send(Stop{.play = phrase}, 500);
            QCOMPARE(peakFrom(rig.renderLeft(3000), 740), 0);
            QCOMPARE(startsOf(rig), (QStringList{"0 tone", "480 tone"}));
            QVERIFY(rig.engine().isDone(phrase));
        }
    }

    void aTimedNoteMeetsItsLimitsWhenItIsDueAndWaitsOutAPause() {
        Rig rig;
        rig.addStack({.name = "one", .async = false});
        rig.addCue("tone", flat(1, 240), {.stack = "one", .limit = 1, .cooldownMs = 8});
        rig.catalog.instruments.add({.name = "pipe", .gainDb = -20, .noteMs = 10, .noteC = "tone"});
        const PlayHandle phrase = *rig.engine().send(PlayNotes{"pipe", "CCCGC"}).play;
        rig.engine().send(SetPlay{.play = phrase, .gainDb = -20}, 300);
        rig.engine().send(Pause{masterBusName}, 800);
        rig.engine().send(Resume{masterBusName}, 2800);
        const Samples left = rig.renderLeft(5000);
        QCOMPARE(startsOf(rig), (QStringList{"0 tone", "480 tone", "2960 tone", "3920 tone"}));
        COMPARE_LEVEL(left[0], 0.1);
        COMPARE_LEVEL(left[480], 0.01);
        QVERIFY(rig.engine().isDone(phrase) && rig.engine().status().pausedPlays == 0);
    }

    void phrasesQueueInAStackAndAnUnknownInstrumentIsMissing() {
        Rig rig;
        rig.addStack({.name = "hero", .async = false});
        rig.addCue("tone", flat(1, 100));
        rig.catalog.instruments.add({.name = "pipe", .noteC = "tone"});
        for (const char* instrument : {"pipe", "lute", "pipe"})
            rig.engine().send(PlayNotes{instrument, "CC", {.stack = "hero"}});
        rig.render(1000);
        QCOMPARE(startsOf(rig), (QStringList{"0 tone", "100 tone", "200 tone", "300 tone"}));
        QVERIFY(rig.log().contains("0 missing lute no_instrument"));
    }

    void aLineIsFoundByItsWordsAndTheNearestVoice() {
        Rig rig;
        rig.addCue({.name = "man", .text = "Hold the bridge!", .gender = Gender::Male});
        rig.addCue({.name = "anyone", .text = "Hold the bridge!"});
        rig.addCue({.name = "woman", .text = "Hold the bridge!", .gender = Gender::Female});
        rig.addCue({.name = "angry", .text = "Hold the bridge!", .gender = Gender::Female, .tone = "angry"});
        rig.addCue({.name = "queen", .text = "Hold the bridge!", .speaker = "Queen", .gender = Gender::Female});
        rig.addCue({.name = "asking", .text = "Hold the bridge?"});
        rig.addCue({.name = "cannot", .text = "I can’t… go — on"});
        rig.addCue({.name = "shut",
                    .bank = rig.catalog.banks.add({.name = "later", .open = false, .rank = 1}),
                    .text = "Later"});
        const auto cueFor = [&](const std::string& text, const SpeakingVoice& voice = {}) {
            const std::optional<CueId> cue = rig.engine().send(Say{text, voice}).line;
            return cue ? rig.catalog.cues[*cue].name : std::string();
        };
        QCOMPARE(cueFor("  hold THE  bridge"), "anyone");
        QCOMPARE(cueFor("Hold the bridge?"), "asking");
        QCOMPARE(cueFor("Hold the bridge!", {.gender = Gender::Female}), "woman");
        QCOMPARE(cueFor("Hold the bridge!", {.gender = Gender::Neutral}), "anyone");
        QCOMPARE(cueFor("Hold the bridge!", {.gender = Gender::Female, .tone = "Angry"}), "angry");
        QCOMPARE(cueFor("Hold the bridge!", {.gender = Gender::Male, .tone = "angry"}), "man");
        QCOMPARE(cueFor("Hold the bridge!", {.speaker = "queen", .tone = "angry"}), "queen");
        QCOMPARE(cueFor("I can't... go - on"), "cannot");
        QCOMPARE(cueFor("i cant go on"), "cannot");
        QCOMPARE(cueFor("Hold the"), "");
        QCOMPARE(cueFor("Later"), "");
        rig.engine().send(OpenBank{"later"});
        QCOMPARE(cueFor("Later"), "shut");
    }

    void linesQueueOnTheVoiceStackAndReportTheirText() {
        Rig rig;
        rig.addStack({.name = "voice", .async = false});
        const CueId hello = rig.addCue("hello", flat(1, 100), {.text = "Hello, there.", .speaker = "Guard"});
        for (const char* text : {"hello there", "Who goes?", "Hello, there."}) rig.engine().send(Say{text});
        rig.render(300);
        QCOMPARE(startsOf(rig), (QStringList{"0 hello", "100 hello"}));
        QCOMPARE(
            toJsonLine(rig.decisionsOf(Event::Start)[0]),
            R"({"frame": 0, "event": "start", "play": 1, "cue": "hello", "stack": "voice", "asked": "hello there", )"
            R"("text": "Hello, there.", "speaker": "Guard", "file": "audio/hello.wav"})");
        QVERIFY(rig.log().contains("0 missing Who goes? no_line"));
        rig.edit(hello, [](Cue& cue) { cue.text = "Who goes?"; });
        QVERIFY(!rig.engine().send(Say{"hello there"}).line);
        QVERIFY(rig.engine().send(Say{"who goes"}).line);
    }
};

} // namespace cuestack::test

using cuestack::test::NotesAndSpeechTest;
CUESTACK_SUITE(NotesAndSpeechTest)
#include "notes_and_speech_test.moc"
