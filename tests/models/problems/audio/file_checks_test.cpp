#include "tests/app/cli/program.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cuestack::test {

class FileChecksTest : public QObject {
    Q_OBJECT

private slots:
    void oneSoundInOtherFormatsOrAtAnotherLevelIsATwin() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.writeWav("a half.wav", {hum(0.25)});
        encode(project.path("a.flac"), flac24, {hum(0.5)});
        encode(project.path("a.ogg"), oggVorbis, {hum(0.5)});
        project.writeWav("other.wav", {hum(0.5, 48'000, 101)});
        project.open("'a': {'clips': ['a.wav']}, 'same': {'clips': ['./a.wav']}, 'half': {'clips': ['a half.wav']},"
                     "'flac': {'clips': [{'file': 'a.flac', 'end_frame': 4800}]}, 'ogg': {'clips': ['a.ogg']},"
                     "'other': {'clips': ['other.wav']}");
        QCOMPARE(project.where(ProblemKind::DuplicateSound), "half:1 flac:1 ogg:1");
        QVERIFY(project.messageOf(ProblemKind::DuplicateSound).contains("6.0 dB quieter"));

        QVERIFY(project.fix(ProblemKind::DuplicateSound, AudioFixKind::UseDuplicate));
        QCOMPARE(project.where(ProblemKind::DuplicateSound), "");
        QCOMPARE(project.cue("half").clips[0], (Clip{.file = "a.wav", .gainDb = -6}));
        QCOMPARE(project.cue("flac").clips[0], (Clip{.file = "a.wav", .endFrame = 4800}));
        QCOMPARE(project.where(ProblemKind::UnusedSound), "a half.wav a.flac a.ogg");
    }

    void findingsPastTheMostOfAKindAreCounted() {
        Listening project;
        for (const char* name : {"a.wav", "b.wav", "c.wav", "d.wav", "e.wav"}) project.writeWav(name, {hum(0.5)});
        project.open("'first': {}");
        project.report = project.checker.report({}, 2);
        QCOMPARE(project.found(ProblemKind::UnusedSound).size(), 2U);
        QVERIFY(project.messageOf(ProblemKind::Content).endsWith("3 more"));
    }

    void anEmptyProjectHasNoUnusedSounds() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.open("");
        QCOMPARE(project.where(ProblemKind::UnusedSound), "");
    }

    void aTakeThatRepeatsItsSiblingCanBeRemoved() {
        Listening project;
        project.writeWav("1.wav", {noise(4800)});
        project.writeWav("2.wav", {noise(4800, 2)});
        project.writeWav("3.wav", {noise(4800)});
        project.open("'step': {'clips': ['1.wav', '2.wav', '3.wav']}");
        QCOMPARE(project.where(ProblemKind::DuplicateSound), "step:3");
        QVERIFY(project.fix(ProblemKind::DuplicateSound, AudioFixKind::RemoveClip));
        QCOMPARE(project.where(ProblemKind::DuplicateSound), "");
        QCOMPARE(project.cue("step").clips.size(), 2U);
    }

    void onlyTheProjectsOwnStraysAreUnused() {
        Listening project;
        unsigned seed = 0;
        for (const char* name : {"audio/step.wav", "audio/track.wav", "old/step.wav", "old/Größe.wav",
                                 "audio/._step.wav", ".trash/a.wav", "other/a.wav"})
            project.writeWav(name, {noise(4800, ++seed)});
#ifdef Q_OS_LINUX
        std::filesystem::create_directory(project.path() / "Latin-1 \xF6");
#endif
        project.write("other/other.cuestack.json", "{}");
        project.open("'step': {'clips': ['audio/../audio/step.wav']}",
                     "'stacks': {'music': {'tracks': [{'target': 'audio/track.wav'}]}}");
        QCOMPARE(runCli(project, {"export", "game.cuestack.json", "--out", "export"}).status, 0);
        QCOMPARE(runCli(project, {"export", "game.cuestack.json", "--out", "mod", "--format", "sound-groups"}).status,
                 0);
        project.listen();
        QCOMPARE(project.where(ProblemKind::UnusedSound), "old/Größe.wav old/step.wav");

        QVERIFY(project.fix(ProblemKind::UnusedSound, AudioFixKind::MakeCue));
        QCOMPARE(project.where(ProblemKind::UnusedSound), "");
        QCOMPARE(project.cue("step_2").clips[0].file, "old/step.wav");
    }

    void anEditDecodesOnlyWhatItChanges() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.writeWav("b.wav", {hum(0.5, 4800)});
        project.open("'a': {'clips': ['a.wav']}, 'again': {'clips': ['a.wav']}, 'b': {'clips': ['b.wav']}");
        QCOMPARE(project.report.regionsDecoded, 2U);

        project.change("a", [](Cue& cue) { cue.gainDb = cue.clips[0].gainDb = -3; });
        VERIFY_WITHIN(project.level("a").truePeakDb, -12.02, 0.02);
        project.listen();
        QCOMPARE(project.report.regionsDecoded, 2U);

        project.change("a", [](Cue& cue) { cue.clips[0].endFrame = 480; });
        QVERIFY(!project.report.levelOf(project.id("a"), project.cue("a")));
        project.listen();
        project.undo();
        QCOMPARE(project.report.regionsDecoded, 3U);

        project.writeWav("b.wav", {flat(0, 9600)});
        project.listen();
        QCOMPARE(project.report.regionsDecoded, 4U);
        QCOMPARE(project.where(ProblemKind::SilentSound), "b:1");
    }

    void aScanThatIsPutAsideGoesOnWhereItWas() {
        Listening project;
        project.writeWav("long.wav", {followedBy(hum(0.1, 480'000, 1000), hum(0.5, 480, 1000))});
        project.open("'long': {'clips': ['long.wav']}");
        AudioChecker checker;
        int rounds = 0;
        for (bool isDone = false; !isDone; ++rounds) {
            QVERIFY(rounds < 100);
            checker.plan(project.document.catalog(), project.document.file(), {}, {});
            int asked = 0;
            isDone = checker.measure(Progress().until([&] { return ++asked > 4; }));
        }
        QVERIFY(rounds > 10);
        const Level level = checker.report({}).levelOf(project.id("long"), project.cue("long")).value();
        QCOMPARE(level.loudness, project.level("long").loudness);
        QCOMPARE(level.truePeakDb, project.level("long").truePeakDb);
    }

    void theCommandLineListensOnlyWhenAsked() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5)});
        project.writeWav("zero.wav", {flat(0, 480)});
        project.writeWav("stray.wav", {hum(0.5)});
        project.open("'cut': {'clips': [{'file': 'a.wav', 'start_frame': 120}]}",
                     "'stacks': {'music': {'tracks': [{'target': 'zero.wav'}]}}");
        VERIFY_CONTAINS(runCli(project, {"check", "game.cuestack.json"}).out, "0 errors, 0 warnings");

        const Outcome outcome = runCli(project, {"check", "game.cuestack.json", "--audio", "--json"});
        QCOMPARE(outcome.status, 0);
        const QJsonObject report = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
        QCOMPARE(report["warnings"].toInt(), 3);
        QStringList found;
        for (const auto& problem : report["problems"].toArray())
            found += problem.toObject().value("kind").toString() + ' ' + problem.toObject().value("value").toString();
        QCOMPARE(found, (QStringList{"cut_click a.wav", "silent_sound zero.wav", "unused_sound stray.wav"}));
    }
};

CUESTACK_SUITE(FileChecksTest)

} // namespace cuestack::test

#include "file_checks_test.moc"
