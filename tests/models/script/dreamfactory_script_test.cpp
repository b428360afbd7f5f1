#include "engine/catalog/files/project_reader.h"
#include "models/script/live_sound.h"
#include "models/script/offline_script_host.h"
#include "models/script/script_runner.h"
#include "tests/app/cli/program.h"
#include "tests/support/rig.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack::test {
namespace {

constexpr const char* adventureFolder = CUESTACK_SOURCE_DIR "/resources/templates/adventure/";

QString adventureScript(const char* name) {
    return readScript(std::filesystem::path(adventureFolder) / "scripts" / name).source;
}

/// Banks as the importer makes them. Every sound is 1 s at 0.25, but for `tick`, which is 10 ms.
std::string trackFileProject() {
    return R"({"cuestack": 1, "banks": [
        {"name": "one.sfx", "open": false, "cues": {
            "a": {"clips": ["long.wav"], "bus": "sound"}, "b": {"clips": ["long.wav"], "bus": "sound"},
            "c": {"clips": ["long.wav"], "bus": "sound"}, "tick": {"clips": ["short.wav"], "bus": "sound"}}},
        {"name": "radio.11k", "open": false, "cues": {
            "z": {"clips": ["long.wav"], "bus": "sound"},
            "song": {"clips": ["long.wav", "long.wav"], "mode": "join", "loop": true, "aliases": ["radio.11k"],
                     "bus": "theme", "stack": "theme"}}}],
        "stacks": {"sound_1": {"limit": 1, "when_full": "steal_oldest"},
                   "sound_2": {"limit": 1, "when_full": "steal_oldest"},
                   "voice": {"limit": 1, "when_full": "steal_oldest"},
                   "theme": {"limit": 1, "when_full": "steal_oldest"}},
        "buses": {"sound": {}, "voice": {}, "theme": {}}})";
}

} // namespace

class DreamFactoryScriptTest : public QObject {
    Q_OBJECT

    Scratch folder_;
    QString project_;

    /// What the scenario printed, a line between each pair of bars, or else its error.
    QString render(const QString& scenario, int durationMs = 4000) const {
        folder_.write("scenario.js", scenario.toStdString());
        const Outcome outcome =
            runCli(folder_, {"render", project_, "--script", QString(adventureFolder) + "scripts/dreamfactory.js",
                             "--script=scenario.js", "--out=out.wav", "--log=log", "--duration-ms",
                             QString::number(durationMs)});
        return outcome.status == 0 ? outcome.out.section("Rendered", 0, 0).trimmed().replace('\n', '|')
                                   : outcome.errors;
    }

    /// With one.sfx open, and `show` to print both effect slots.
    QString run(const QString& scenario, int durationMs = 4000) const {
        return render("opentrackfile('ONE.SFX');"
                      "const show = () => print(currentsound(1), currentsound(2));" +
                          scenario,
                      durationMs);
    }

    /// The frames of an event in the last render, for one cue or for all.
    QList<int> framesOf(const char* event, const QString& cue = {}) const {
        QList<int> frames;
        for (const QByteArray& text : QByteArray::fromStdString(folder_.read("log")).split('\n')) {
            const QJsonObject line = QJsonDocument::fromJson(text).object();
            if (line["event"] == event && (cue.isEmpty() || line["cue"] == cue)) frames += line["frame"].toInt();
        }
        return frames;
    }

    /// Left and right in the last render, as shares of a sound's own level.
    void compareLevels(std::size_t ms, double left, double right) const {
        const DecodedAudio audio = decodeAudio(folder_.path("out.wav"));
        COMPARE_LEVEL(audio.left.at(48 * ms), 0.25 * left);
        COMPARE_LEVEL(audio.right.at(48 * ms), 0.25 * right);
    }

    void useTheTemplate() { project_ = QString(adventureFolder) + "template.cuestack.json"; }

private slots:
    void initTestCase() {
        folder_.write("game.cuestack.json", trackFileProject());
        folder_.writeWav("long.wav", {flat(0.25F, 48000)});
        folder_.writeWav("short.wav", {flat(0.25F, 480)});
    }

    void init() { project_ = "game.cuestack.json"; }

    void fiveLinesSequencedByCurrentsoundNeverOverlap() {
        useTheTemplate();
        QCOMPARE(render(adventureScript("lobby.js"), 30000), "");
        QCOMPARE(framesOf("missing"), QList<int>());
        const std::vector<std::pair<const char*, int>> lines{
            {"porter_1", 1600}, {"guest_1", 2000}, {"porter_2", 4300}, {"guest_2", 3100}, {"porter_3", 5200}};
        int lastEnd = framesOf("end", "door").value(0);
        for (const auto& [name, ms] : lines) {
            const QList<int> starts = framesOf("start", name);
            QCOMPARE(starts.size(), 1);
            QCOMPARE(framesOf("end", name), {starts[0] + 48 * ms});
            // The scenario asks every 50 ms, and the answer is up to 128 frames old.
            QVERIFY(starts[0] >= lastEnd);
            QVERIFY(starts[0] <= lastEnd + 2400 + 128);
            lastEnd = starts[0] + 48 * ms;
        }
    }

    void aPlayReplacesWhatItsSlotHeld_data() {
        QTest::addColumn<int>("gapMs");
        QTest::newRow("on one frame") << 0;
        QTest::newRow("apart") << 20;
    }
    void aPlayReplacesWhatItsSlotHeld() {
        QFETCH(const int, gapMs);
        QCOMPARE(run(QString("opentrackfile('radio.11k');"
                             "for (const [command, name] of [[singlesound, 'z'], [singlesound, 'A.WAV'],"
                             "    [singlesound, 'a'], [multiplesound, 'c'], [bothsound, 'b'], [dualsound, 'a'],"
                             "    [multiplesound, 'b']]) {"
                             "  command(name); show(); Sound.wait(%1); }")
                         .arg(gapMs)),
                 "z none|a none|a none|a c|b c|b a|b b");
        QCOMPARE(framesOf("steal").size(), 5);
        QCOMPARE(framesOf("end", "b").size(), 2);
        compareLevels(500, 2, 2);
    }

    void onlyTheSecondSlotLoops() {
        QCOMPARE(run("singlesound('a'); soundloop('a', true); soundloop('b', true); singlesound('b'); show();"
                     "bothsound('a'); show(); Sound.wait(2500); show();"),
                 "a b|a a|none a");
    }

    void closingABankForgetsOnlyItsOwnSettings() {
        QCOMPARE(run("opentrackfile('radio.11k'); soundvol('a', 1); soundvol('z', 2); closetrackfile('radio.11k');"
                     "singlesound('z'); opentrackfile('radio.11k'); print(soundvol('a'), soundvol('z'));"),
                 "1 255");
        QCOMPARE(framesOf("missing").size(), 1);
    }

    void aMovieStopsOnlyItsOwnPlays() {
        QCOMPARE(run("singlesound('a', 'Intro'); multiplesound('b', 'intro'); multiplesound('c');"
                     "const line = voicesound('b', 'intro'); playtheme('radio.11k', 'other'); Sound.wait(100);"
                     "closemovie('INTRO'); show(); print(currentvoice(), currenttheme());"
                     "Sound.wait(100); print(Sound.isDone(line));"),
                 "none c|none song|true");
        QCOMPARE(framesOf("stop"), QList<int>(2, 4800));
        compareLevels(106, 2, 2);
    }

    void aHaltIsKnownAtOnce() {
        QCOMPARE(run("bothsound('a'); dualsound('a'); voicesound('b'); voicesound('c');"
                     "playtheme('radio.11k'); Sound.wait(100);"
                     "haltsound(1); show(); print(sounddone(), voicedone(), currentvoice());"
                     "haltsound(3); haltvoice(); halttheme();"
                     "print(sounddone(), voicedone(), currentvoice(), currenttheme());"),
                 "none a|false false c|true true none none");
        QCOMPARE(framesOf("stop"), QList<int>(4, 4800));
        compareLevels(106, 0, 0);
    }

    void anUnknownNameIsLoggedAndReplacesNothing() {
        QCOMPARE(run("bothsound('a'); voicesound('b'); bothsound('z'); voicesound('z'); playtheme('z');"
                     "show(); print(currentvoice());"),
                 "a none|b");
        QCOMPARE(framesOf("missing").size(), 3);
    }

    void aThemeAnswersToFileAndTrackAndOutlivesItsBank() {
        QCOMPARE(run("playtheme('RADIO.11K'); Sound.wait(100); playtheme('SONG.WAV'); Sound.wait(100);"
                     "playtheme('song.trk'); closetrackfile('radio.11k'); Sound.wait(3000); print(currenttheme());"),
                 "song");
        QCOMPARE(framesOf("start"), (QList{0, 4800, 9600}));
        compareLevels(3500, 1, 1);
    }

    void aRoomOpensTheTrackFileOfItsDeck() {
        useTheTemplate();
        QCOMPARE(render("for (const name of ['quay', 'PROWL.WAV', 'prowl.trk', 'harbour.trk']) {"
                        "  halttheme(); closetrackfile('harbour.trk'); playtheme(name); Sound.wait(50);"
                        "  print(currenttheme()); }"),
                 "prowl|prowl|prowl|prowl");
        QCOMPARE(framesOf("missing"), QList<int>());
    }

    void volumeAndPanAreLinearAndMoveAPlay() {
        QCOMPARE(run("print(soundvol('a'), soundpan('a')); soundvol('a', 51); singlesound('a'); Sound.wait(100);"
                     "soundvol('a', 255); soundpan('a', 32); Sound.wait(100); soundpan('a', 255); Sound.wait(100);"
                     "print(soundvol('a', 0), soundpan('a'));"),
                 "255 128|0 255");
        compareLevels(50, 0.2, 0.2);
        compareLevels(150, 1, 0.25);
        compareLevels(250, 0, 1);
        compareLevels(350, 0, 0);
    }

    void aLoopThatIsSwitchedOffFinishesItsPass() {
        QCOMPARE(run("multiplesound('a'); Sound.wait(500); soundloop('a', true); Sound.wait(2000);"
                     "print(soundloop('a'), soundloop('a', false));"),
                 "true false");
        QCOMPARE(framesOf("end"), {3 * 48000});
    }

    void wavevolumeAndThemevolAreIndependent() {
        QCOMPARE(run("wavevolume(3); singlesound('a'); voicesound('b'); Sound.wait(100); haltsound(3); haltvoice();"
                     "playtheme('radio.11k'); themevol('song', 51); Sound.wait(100);"
                     "print(wavevolume(0), themevol('song')); Sound.wait(100);"
                     "print(wavevolume(9), themevol('song'), Sound.bus('voice').gain_db);"),
                 "0 51|9 51 0");
        compareLevels(50, 2.0 / 3, 2.0 / 3);
        compareLevels(150, 0.2, 0.2);
        compareLevels(250, 0.2, 0.2);
        compareLevels(350, 0.2, 0.2);
    }

    void theTemplateStartsAtHalfVolume() {
        useTheTemplate();
        QCOMPARE(render("print(wavevolume(), themevol('waltz'), Sound.bus('theme').gain_db);"), "5 128 -6");
    }

    void aCricketFollowsTheWorkedExample() {
        QCOMPARE(run("openset('deck'); makecricket('a', 300, 400, 1000, 2, -1); Sound.wait(200);"
                     "print(soundvol('a'), soundpan('a'), iscricket('a')); show();"),
                 "128 204 false|none a");
        QCOMPARE(framesOf("start"), {2 * 2400});
        compareLevels(500, 128.0 / 255 * 51 / 127, 128.0 / 255);
    }

    void aCricketsPanFollowsItsBearing() {
        QCOMPARE(run("openset('deck');"
                     "for (const [x, y] of [[9, 0], [9, 9], [0, 9], [-9, 9], [-9, 0], [-9, -9], [0, -9], [9, -9]]) {"
                     "  makecricket('a', x, y, 99, 99, 0); Sound.wait(50); print(soundpan('a')); }"
                     "setcamera(9, 0, 128); Sound.wait(50); print(soundpan('a'));"),
                 "128|192|255|192|128|64|0|64|255");
    }

    void aCricketCountsOnlyInRangeUnpausedAndInItsSet() {
        QCOMPARE(run("openset('deck'); makecricket('tick', 0, 0, 10, 4, 0); Sound.wait(525);"
                     "pausecricket('tick', true); pausecricket('all', true); pausecricket('tick', false);"
                     "Sound.wait(500); pausecricket('tick', false); Sound.wait(200);"
                     "setcamera(10, 0, 0); Sound.wait(500); setcamera(9, 0, 0); Sound.wait(300); openset('hold');"),
                 "");
        // Armed at 50 ms; paused with three passes to go; out of range, then armed afresh at 1,750 ms.
        QCOMPARE(framesOf("start"), (QList{250 * 48, 450 * 48, 1150 * 48, 1950 * 48}));
    }

    void jitterAddsFromOnePassToItsMost() {
        QCOMPARE(run("openset('deck'); makecricket('tick', 0, 0, 10, 2, 3);", 20000), "");
        const QList<int> starts = framesOf("start");
        QSet<int> gaps;
        for (qsizetype next = 1; next < starts.size(); ++next) gaps += starts[next] - starts[next - 1];
        QCOMPARE(gaps, (QSet{3 * 2400, 4 * 2400, 5 * 2400}));
    }

    void theLoudestLoopingCricketPlays() {
        QCOMPARE(run("openset('deck'); ['a', 'b', 'c'].forEach((name, place) => {"
                     "  soundloop(name, true); makecricket(name, 100 * place, 0, 1000, 0, 0); });"
                     "Sound.wait(1510); show(); setcamera(150, 0, 0); Sound.wait(50); show();"
                     "setcamera(1150, 0, 0); Sound.wait(50); show(); stopcricket('all'); show();"),
                 "none a|none b|none c|none none");
        QCOMPARE(framesOf("start").size(), 3);
    }

    void aLoopingCricketWaitsForAPlayThatReplacedIt() {
        QCOMPARE(run("openset('deck'); soundloop('a', true); makecricket('a', 0, 0, 9, 0, 0); singlesound('c');"
                     "Sound.wait(120); print(sounddone()); show(); multiplesound('b'); Sound.wait(500); show();"),
                 "false|c a|c b");
        QCOMPARE(framesOf("end", "b"), {1120 * 48});
        QCOMPARE(framesOf("start", "a"), (QList{50 * 48, 1150 * 48}));
    }

    void aSlipThrows() {
        VERIFY_CONTAINS(run("haltsound(0);"), "from 1 to 3, not 0");
        VERIFY_CONTAINS(run("wavevolume(10);"), "from 0 to 9, not 10");
        VERIFY_CONTAINS(run("soundvol('z', 1);"), "no open track file has the sound");
        VERIFY_CONTAINS(run("opentrackfile('two.sfx');"), "there is no bank");
        VERIFY_CONTAINS(run("makecricket('a', 0, 0, 1, 0, 0);"), "needs an open set");
        VERIFY_CONTAINS(run("openset('deck'); makecricket('a', 0, 0, 0, 0, 0);"), "radius");
    }

    void itsFunctionsLastFromOneScriptToTheNext() {
        MediaCache media;
        OfflineScriptHost host(readProject(folder_.path("game.cuestack.json")).catalog.value(), folder_.path(), media,
                               {.onStep = [](const ScenarioStep&) {}});
        ScriptRunner console(host, 0);
        QVERIFY(!console.run({adventureScript("dreamfactory.js")}, 0, {}).error);
        // The error leaves a pass that will never run.
        QVERIFY(
            console.run({"opentrackfile('one.sfx'); openset('deck'); makecricket('a', 0, 0, 9, 1, -1); slip"}, 0, {})
                .error);
        QCOMPARE(console.run({"makecricket('b', 0, 0, 9, 1, -1); Sound.wait(60); currentsound(2)"}, 48000, {}).value,
                 "b");
    }

    void itServesAGamesInterface() {
        QJSEngine js;
        const LiveSound live(js, folder_.path("game.cuestack.json"), {.silent = true});
        QVERIFY(!js.evaluate(adventureScript("dreamfactory.js")).isError());
        js.evaluate("opentrackfile('one.sfx'); openset('deck'); makecricket('a', 0, 0, 9, 1, -1);");
        QTRY_COMPARE(js.evaluate("currentsound(2)").toString(), "a");
        QTRY_VERIFY(js.evaluate("sounddone()").toBool());
    }
};

} // namespace cuestack::test

using cuestack::test::DreamFactoryScriptTest;
CUESTACK_SUITE(DreamFactoryScriptTest)
#include "dreamfactory_script_test.moc"
