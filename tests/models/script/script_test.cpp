#include "models/script/offline_script_host.h"
#include "models/script/script_runner.h"
#include "tests/app/cli/program.h"
#include "tests/models/edits/small_project.h"
#include "tests/support/sample_steps.h"
#include "tests/support/sound_files.h"
#include "tests/support/sound_server.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class ScriptTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SmallProject> project_;

    /// What it printed, then its error as `LINE: MESSAGE`.
    QString run(const QString& source, ScriptLimits limits = {}, const std::function<bool()>& shouldStop = {}) const {
        MediaCache media;
        OfflineScriptHost host(project_->catalog(), project_->folder.path(), media,
                               {.onStep = [](const ScenarioStep&) {}});
        ScriptRunner runner(host, 0, limits);
        QStringList lines;
        connect(&runner, &ScriptRunner::printed, [&](const QString& line) { lines += line; });
        const ScriptOutcome outcome = runner.run({source}, 0, shouldStop);
        if (outcome.error) lines += QString("%1: %2").arg(outcome.error->line).arg(toQt(outcome.error->message));
        if (outcome.wasStopped) lines += "stopped";
        return lines.join('\n');
    }

    Outcome render(const std::string& source, const QStringList& options = {}) const {
        project_->folder.write("s.js", source);
        return runCli(project_->folder,
                      QStringList{"render", "game.cuestack.json", "--script=s.js", "--out=out.wav", "--log=log"} +
                          options);
    }

private slots:
    void init() {
        project_ = std::make_unique<SmallProject>(R"(
            "banks": [{"name": "b", "cues": {
                "tone": {"clips": ["flat.wav"], "pan": -1, "text": "Halt!", "speaker": "Guard"},
                "any": {"clips": ["flat.wav"], "gain_random_db": 6},
                "bed": {"clips": ["flat.wav"], "pan": 1, "loop": true}}}],
            "stacks": {"voice": {"async": false, "tracks": [{"target": "tone"}]}}, "buses": {"sfx": {}}, "parameters": {"zoom": {}},
            "snapshots": {"pause": {"buses": {"master": {"gain_db": -6}}}}, "scores": {"theme": {"steps": ["bed"]}},
            "instruments": {"pipe": {"cue": "tone"}},
            "triggers": [{"message": "bell", "cue": "tone"}, {"event": "hit", "when": {"hard": true}, "cue": "any"}])");
        project_->folder.writeWav("flat.wav", {flat(0.25F, 4800)});
    }

    void aLabelIsSetAndRead() {
        QVERIFY(project_->document.edit({}, [](Catalog& draft) {
            draft.parameters.add({.name = "surface", .labels = {"grass", "wood"}});
        }));
        QCOMPARE(run(R"(print(Sound.parameter("surface"), Sound.setParameter("surface", "WOOD"));
                        print(Sound.parameter("surface"), Sound.stop({ tail: undefined }));
                        Sound.play("tone", { parameters: { surface: "gras" } });)"),
                 R"(grass true
wood true
3: Sound.play: parameters: "surface" has no label "gras"; did you mean "grass"?)");
    }

    void aScriptSuppliesSoundAndAsksWhereAPlayIs() {
        QCOMPARE(run(R"(var tone = Sound.play("tone", { from_ms: 20 }), feed = Sound.openFeed({ channels: 1 });
                        print(Sound.feed(feed, new Float32Array(60000)), Sound.setTimeScale(0.5));
                        Sound.wait(80);
                        print(Math.round(Sound.timeOf(tone).position_ms / 10), Sound.timeOf(tone).length_ms);
                        Sound.stop();
                        Sound.wait(80);
                        print(Sound.timeOf(tone));
                        Sound.feed(feed, [0]);)"),
                 "48000 true\n6 100\nnull\n8: the play is over, or is not a feed");
    }

    void everyCommandSoundsAsItsScenarioStepDoes() {
        const std::vector<std::pair<const char*, const char*>> commands{
            {R"(var bed = Sound.play("bed", {gain_db: -3, owner: 7}))",
             R"("play", "cue": "bed", "gain_db": -3, "owner": 7, "as": "bed")"},
            {R"(Sound.setPlay(bed, {pitch_st: 2, position: [1, 2]}))",
             R"("set_play", "play": "bed", "pitch_st": 2, "position": [1, 2])"},
            {R"(Sound.setListener({position: [9, 0]}))", R"("set_listener", "position": [9, 0])"},
            {R"(Sound.setBus("master", {gain_db: -2}))", R"("set_bus", "bus": "master", "gain_db": -2)"},
            {R"(Sound.setSnapshot("pause"))", R"("set_snapshot", "snapshot": "pause")"},
            {R"(Sound.setSnapshot("pause", false, {fade_ms: 9}))",
             R"("set_snapshot", "snapshot": "pause", "on": false, "fade_ms": 9)"},
            {R"(Sound.setParameter("zoom", 1, {play: bed}))",
             R"("set_parameter", "parameter": "zoom", "value": 1, "play": "bed")"},
            {R"(Sound.pause())", R"("pause")"},
            {R"(Sound.resume("master"))", R"("resume")"},
            {R"(Sound.stop(bed, {fade_ms: 20}))", R"("stop", "play": "bed", "fade_ms": 20)"},
            {R"(Sound.setCue("tone", {pan: 0}))", R"("set_cue", "cue": "tone", "pan": 0)"},
            {R"(Sound.startStack("voice"))", R"("start_stack", "stack": "voice")"},
            {R"(Sound.clearStack("voice"))", R"("clear_stack", "stack": "voice")"},
            {R"(Sound.closeBank("b"))", R"("close_bank", "bank": "b")"},
            {R"(Sound.message("a bell"))", R"("message", "text": "a bell")"},
            {R"(Sound.openBank("b"))", R"("open_bank", "bank": "b")"},
            {R"(Sound.event("hit", {values: {hard: true}}))", R"("event", "name": "hit", "values": {"hard": true})"},
            {R"(Sound.setEmitter("e", {cue: "bed", owner: 8}))",
             R"("set_emitter", "emitter": "e", "cue": "bed", "owner": 8)"},
            {R"(Sound.stop({owner: 8}))", R"("stop", "owner": 8)"},
            {R"(Sound.setScore("theme"))", R"("set_score", "score": "theme")"},
            {R"(Sound.playNotes("pipe", "CG"))", R"("play_notes", "instrument": "pipe", "notes": "CG")"},
            {R"(Sound.say("halt", {gender: "male"}))", R"("say", "text": "halt", "gender": "male")"},
            {R"(Sound.setScore(null))", R"("set_score", "score": null)"}};
        std::string script;
        std::string steps;
        int atMs = 0;
        for (const auto& [call, step] : commands) {
            (script += call) += "; Sound.wait(31);\n";
            steps += R"({"at_ms": )" + std::to_string(std::exchange(atMs, atMs + 31)) + R"(, "do": )" + step + "},";
        }
        const Scratch& folder = project_->folder;
        folder.write("scenario.json", R"({"seed": 5, "steps": [)" + steps + "]}");
        QCOMPARE(runCli(folder, {"render", "game.cuestack.json", "--scenario=scenario.json", "--out=scenario.wav",
                                 "--log=scenario.log"})
                     .status,
                 0);
        const Outcome outcome = render(script, {"--seed=5", "--block=77"});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE(folder.read("log"), folder.read("scenario.log"));
        QVERIFY(folder.read("out.wav") == folder.read("scenario.wav"));
        QVERIFY(folder.read("out.wav").size() > 8U * 48 * 700);
    }

    void everyCommandForGamesIsAMethodThatTakesAllItsKeys() {
        const Catalog catalog = sampleCatalog();
        MediaCache media;
        ScenarioStep sent;
        OfflineScriptHost host(catalog, project_->folder.path(), media,
                               {.onStep = [&](const ScenarioStep& step) { sent = step; }});
        ScriptRunner runner(host, 0);
        for (const CommandType& type : commandTypes()) {
            const QString method = "Sound." + methodOf(type);
            QCOMPARE(runner.run({"typeof " + method}, 0, {}).value, type.isForGames ? "function" : "undefined");
            if (!type.isForGames) continue;
            Json step = sampleStep(type);
            removeMember(step, "as");
            Json options = step;
            for (const char* key : {"at_ms", "do"}) removeMember(options, key);
            if (step.find("play")) setMember(options, "play", Json::ofNumber(1));
            std::string arguments;
            for (const CommandKey& key : std::span(type.keys).first(type.arguments)) {
                arguments += writeJsonLine(*options.find(key.key)) + ", ";
                removeMember(options, key.key);
            }
            const ScriptOutcome outcome =
                runner.run({method + toQt('(' + arguments + writeJsonLine(options) + ')')}, 0, {});
            QVERIFY2(!outcome.error, outcome.error ? outcome.error->message.c_str() : "");
            sent.atMs = step.find("at_ms")->number;
            if (targetOf(sent.command) == PlayHandle{.number = 1}) sent.labels.used = "some";
            QCOMPARE(writeJsonLine(stepJson(sent, catalog)), writeJsonLine(step));
        }
    }

    void queriesAnswerAsOfTheScriptsClock() {
        QCOMPARE(run(R"js(
            const line = Sound.say("HALT"); Sound.startStack("voice"); Sound.setScore("theme");
            Sound.setBus("sfx", {mute: true}); Sound.setParameter("zoom", 9);
            print(line, Sound.say("Who goes?").cue, Sound.message("drip"), Sound.isDone(line.play));
            Sound.wait(50);
            print(Sound.playsIn("voice").map(p => p.state), Sound.peakOf("master"), Sound.bus("sfx"), Sound.parameter("zoom"));
            print(Sound.music().score, Sound.status().voices, Sound.isSnapshotOn("pause"), Sound.capabilities().notes);
            print(Sound.log().filter(l => l.text).map(l => l.frame), Sound.log().length);
            Sound.waitFor(line.play);
            print(Sound.now() * 48, Sound.preloadBank("b"), Sound.preloadBank("c")))js"),
                 R"({"cue":"tone","text":"Halt!","speaker":"Guard","play":1} null {"trigger":null,"play":null} false)"
                 "\n"
                 R"(["sounding","waiting"] {"left":0.25,"right":0.25} {"gain_db":0,"mute":true} 1)"
                 "\ntheme 2 false true\n[0] 0\n4864 true false");
    }

    void aRequestThatDoesNothingSaysSo() {
        const Outcome outcome = render(R"js(
            print(Sound.preload("tone"), Sound.preload("tome"), Sound.setCue("tnoe", {pan: 1}));
            Sound.preloadBank("c");
            Sound.play("tonne", {}, {pan: 1});
            try { Sound.bus("sxf"); } catch (error) { print(error.message); })js");
        QCOMPARE(outcome.out.split('\n').first(2),
                 (QStringList{"true false false", R"(there is no bus "sxf"; did you mean "sfx"?)"}));
        for (const char* words : {R"(Sound.preload: there is no cue "tome"; did you mean "tone"?)",
                                  R"(Sound.setCue: no open bank has the cue "tnoe"; did you mean "tone"?)",
                                  R"(Sound.preloadBank: there is no bank "c")",
                                  "Sound.play: what follows the options is ignored", R"(path. Did you mean "tone"?)"})
            QVERIFY2(outcome.errors.contains(words), qPrintable(outcome.errors));
    }

    void aNameIsFoundInAClosedBankToo() {
        QCOMPARE(run("Sound.closeBank('b'); print(Sound.cuesNamed('TONE.wav'), Sound.cuesNamed('tome'))"),
                 R"([{"cue":"tone","bank":"b","stack":null}] [])");
    }

    void aPeakIsTheHighestSinceItWasLastAskedFor() {
        QCOMPARE(run("Sound.play('tone'); Sound.wait(2000); print(Sound.peakOf('master').left);"
                     "print(Sound.peakOf('master').left); Sound.wait(50); print(Sound.peakOf('master').left);"),
                 "0.25\n0\n0");
    }

    void onlyASettingThatIsLostIsWarnedOf() {
        const Outcome outcome = render("print(Sound.setCue('asked')); Sound.play('tone');"
                                       "Sound.setCue('tome', {pan: 1}); Sound.setCue('tome', {loop: false});");
        QVERIFY(outcome.out.startsWith("false"));
        QCOMPARE(outcome.errors.trimmed(),
                 R"(warning: Sound.setCue: no open bank has the cue "tome"; did you mean "tone"?)");
    }

    void aDamagedFileIsNotCalledMissing() {
        const Scratch& folder = project_->folder;
        const std::string whole = folder.read("flat.wav");
        folder.write("flat.wav", whole.substr(0, whole.size() / 2));
        folder.write("game.cuestack.json", R"({"cuestack": 1, "media": {"refuse_damaged": true}})");
        const Outcome outcome = render("Sound.play('flat.wav'); Sound.play('gone.wav');");
        VERIFY_CONTAINS(outcome.errors, R"("flat.wav" cannot be played. The file is there, but is damaged)");
        VERIFY_CONTAINS(outcome.errors, R"("gone.wav" is missing)");
    }

    void waitsAndCallbacksDoNotDrift() {
        QCOMPARE(run(R"js(
            Sound.decided.connect(line => { if (line.event === "start") print(line.frame); });
            Sound.cancel(Sound.after(5, () => print("never")));
            Sound.after(10.01, () => Sound.play("tone"));
            for (let n = 0; n < 3000; ++n) Sound.wait(1 / 3);
            Sound.play("tone");
            Sound.after(100, () => Sound.after(100, () => print(Math.round(Sound.now())))))js"),
                 "480\n48000\n1200");
    }

    void anErrorGivesItsLine_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* source, const char* error) {
            QTest::newRow(source) << QString("\n\n") + source << error;
        };
        row("let = = 3", "3: SyntaxError");
        row("nothing()", "3: ReferenceError: nothing is not defined");
        row("throw 'mine'", "3: mine");
        row("Sound.play('tone', {gain_db: 99})", "3: Sound.play: gain_db: must be a number from -96 to 24, not 99");
        row("Sound.play('tone', {gainDb: 1})", R"(3: Sound.play: unknown key "gainDb"; did you mean "gain_db"?)");
        row("Sound.play('tone', {pan: 0 / 0})", "3: Sound.play: pan: must be a number");
        row("Sound.play('tone', 5)", "3: Sound.play: the options must be an object");
        row("Sound.play()", "3: Sound.play: cue: is missing");
        row("const o = {}; o.parameters = o; Sound.play('tone', o)", "3: Sound.play: the options must be plain data");
        row("Sound.clearStack('voise')",
            R"(3: Sound.clearStack: stack: there is no stack "voise"; did you mean "voice"?)");
        row("Sound.stop('tone')", "3: Sound.stop: a play must be the number");
        row("Sound.stop({owner: undefined})", "3: Sound.stop: what to stop is undefined");
        row("Promise.resolve()", "3: ReferenceError");
        row("Sound.setPlay()", "3: Sound.setPlay: play: is missing");
        row("Sound.playsIn('x')", R"(3: there is no stack "x")");
        row("Sound.wait(-1)", "3: the time must be a number");
        row("Sound.after(1, () => {\nnothing() })", "4: ReferenceError");
        row("Sound.after(1, () => {\nnothing() });\nSound.wait(5)", "4: ReferenceError");
        row("(function f() { f() })()", "3: RangeError");
        row("for (;;) Sound.setListener({})",
            "3: Sound.setListener: more than the limit of 10000 commands at one moment");
    }

    void anErrorGivesItsLine() {
        QFETCH(QString, source);
        QFETCH(QString, error);
        const QString printed = run(source);
        QVERIFY2(printed.startsWith(error), qPrintable(printed));
    }

    void anEndlessScriptIsStopped() {
        const char* stubborn = "for (;;) try { for (;;) {} } catch (e) {}";
        QCOMPARE(run(stubborn, {}, [] { return true; }), "stopped");
        QCOMPARE(run("for (;;) Sound.wait(1)", {}, [] { return true; }), "stopped");
        VERIFY_CONTAINS(run(stubborn, {.betweenWaits = std::chrono::milliseconds(50)}), "50 ms without Sound.wait");
        project_->edit([](Catalog& draft, const NameIndex&) { draft.media.cacheMib = 1; });
        VERIFY_CONTAINS(run("const all = []; for (;;) all.push(new Uint8Array(1 << 20).fill(1))",
                            {.betweenWaits = std::chrono::seconds(60), .memoryBytes = 20 << 20}),
                        "21 MiB of memory");
    }

    void aScriptRendersTheSameEveryTimeAndEndsAtItsDuration() {
        const std::string source =
            "\xef\xbb\xbf"
            "for (;;) { Sound.play('any', {pan: Math.random()}); Sound.wait(90 * Math.random()); }\r\n";
        const Scratch& folder = project_->folder;
        QCOMPARE(render(source, {"--duration-ms=1000"}).status, 0);
        const std::string first = folder.read("out.wav");
        QCOMPARE(decodeAudio(folder.path("out.wav")).left.size(), 48000U);
        QCOMPARE(render(source, {"--duration-ms=1000", "--block=1000"}).status, 0);
        QVERIFY(folder.read("out.wav") == first);

        const Outcome failed = render("Sound.play('tone');\noops()");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.errors, "s.js:2: error: ReferenceError");
        folder.write("later.js", "\n\n\nfromLibrary()");
        VERIFY_CONTAINS(render("function fromLibrary() {\noops() }", {"--script=later.js"}).errors, "s.js:2: error: ");
        VERIFY_CONTAINS(render("function fromLibrary() {\nthrow 1 }", {"--script=later.js"}).errors, "s.js:2: error: ");
        VERIFY_CONTAINS(render("", {"--script=later.js"}).errors, "later.js:4: error: ");
        QVERIFY(folder.read("out.wav") == first);
        QCOMPARE(render("", {"--cue=tone"}).status, 2);
        QCOMPARE(runCli(folder, {"render", "game.cuestack.json", "--script=s.js", "--out=s.js"}).status, 1);

        QCOMPARE(render(source, {"--duration-ms=1000", "--seed=1"}).status, 0);
        QVERIFY(folder.read("out.wav") != first);
    }

    void playedLiveItGivesTheSamplesThatItRenders() {
        const Scratch& folder = project_->folder;
        QCOMPARE(render("const bed = Sound.play('bed'); for (let n = 0; n < 9; ++n) Sound.waitFor(Sound.play('any')); "
                        "Sound.stop(bed)")
                     .status,
                 0);
        const DecodedAudio audio = decodeAudio(folder.path("out.wav"));
        std::vector<StereoFrame> offline(audio.left.size());
        for (std::size_t frame = 0; frame < offline.size(); ++frame)
            offline[frame] = {audio.left[frame], audio.right[frame]};
        offline = withoutSilence(offline);
        SoundServer server;
        QVERIFY(server.start() && server.startRecording());
        QCOMPARE(runCli(folder, {"play", "game.cuestack.json", "--script=s.js", "--log=live"}).status, 0);
        QCOMPARE(folder.read("live"), folder.read("log"));
        QTRY_COMPARE_WITH_TIMEOUT(withoutSilence(server.recording()).size(), offline.size(), 30'000);
        QVERIFY(withoutSilence(server.recording()) == offline);
    }
};

} // namespace cuestack::test

using cuestack::test::ScriptTest;
CUESTACK_SUITE(ScriptTest)
#include "script_test.moc"
