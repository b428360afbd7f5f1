#include "models/audio/measuring/silence_trim.h"
#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class PartChecksTest : public QObject {
    Q_OBJECT

    /// `cut.wav` starts and ends on a crest, and `seam.wav` ends on one. The others start and end at zero.
    static void writeSounds(const Listening& project) {
        const Samples wave = hum(0.5, 9720);
        project.writeWav("cut.wav", {Samples(wave.begin() + 120, wave.end())});
        project.writeWav("seam.wav", {hum(0.5, 7320)});
        project.writeWav("clean.wav", {hum(0.4, 14'400)});
        project.writeWav("quiet.wav", {hum(0.1, 12'000)});
        project.writeWav("late.wav", {followedBy(flat(0, 9600), hum(0.3, 4800))});
        project.writeWav("rest.wav", {flat(0, 4000)});
    }

    /// Such as `a, part 2, clip 1: clicks at its start`, one a line.
    static QString listed(const Listening& project, ProblemKind kind) {
        QStringList lines;
        for (const AudioFinding* finding : project.found(kind))
            lines += toQt(finding->problem.place).remove("cue ").remove('"') + ": " +
                     toQt(finding->problem.message).section(',', 0, 0).section(':', 0, 0);
        return lines.join('\n');
    }

private slots:
    void aCutClicksUnlessTheWholeCoversIt_data() {
        QTest::addColumn<QString>("cue");
        QTest::addColumn<QString>("expected");
        const QString cut = "{'clips': ['cut.wav']}";
        const QString start = "a, part %1, clip 1: clicks at its start";
        const QString end = "a, part %1, clip 1: clicks at its end";
        QTest::newRow("bare") << "'mode': 'together', 'parts': [" + cut + ']' << start.arg(1) + '\n' + end.arg(1);
        QTest::newRow("the parent's fades")
            << "'mode': 'together', 'fade_in_ms': 5, 'fade_out_ms': 10, 'parts': [" + cut + ']' << "";
        QTest::newRow("the folder's fades") << "'folder': 'faded', 'parts': [" + cut + ']' << "";
        QTest::newRow("but not of a part that starts later and ends sooner")
            << "'folder': 'faded', 'mode': 'together', 'parts': [{'clips': ['clean.wav']}, {'delay_ms': 20, 'clips': "
               "['cut.wav']}]"
            << start.arg(2) + '\n' + end.arg(2);
        QTest::newRow("a sequence joins them")
            << "'mode': 'sequence', 'parts': [" + cut + ',' + cut + ']' << start.arg(1) + '\n' + end.arg(2);
        QTest::newRow("and its loop") << "'mode': 'sequence', 'loop': true, 'parts': [" + cut + ',' + cut + ']'
                                      << start.arg(1);
        QTest::newRow("but not over a gap")
            << "'folder': 'faded', 'mode': 'sequence', 'gap_ms': 9, 'parts': [" + cut + ',' + cut + ']'
            << end.arg(1) + '\n' + start.arg(2);
        QTest::newRow("a tail follows the loop's end")
            << "'loop': true, 'stop_at': 'loop_end', 'clips': ['clean.wav'], 'tail': " + cut
            << "a, tail, clip 1: clicks at its end";
    }

    void aCutClicksUnlessTheWholeCoversIt() {
        QFETCH(QString, cue);
        QFETCH(QString, expected);
        Listening project;
        writeSounds(project);
        project.open("'a': {" + cue.toStdString() + '}', "'folders': {'faded': {'fade_in_ms': 5, 'fade_out_ms': 10}}");
        QCOMPARE(listed(project, ProblemKind::CutClick), expected);
    }

    void anInheritedLoopHasASeamUnlessItCrossfadesAndTheFixMovesThatPartsMarkers() {
        Listening project;
        writeSounds(project);
        const std::string parts = "'mode': 'together', 'parts': [{'clips': ['quiet.wav']}, {'clips': ['seam.wav']}]";
        project.open("'a': {'folder': 'loops', " + parts + "}, 'b': {'loop': true, 'loop_crossfade_ms': 20, " + parts +
                         '}',
                     "'folders': {'loops': {'loop': true}}");
        QCOMPARE(listed(project, ProblemKind::SeamClick), "a, part 2, clip 1: clicks at the loop's seam");
        QVERIFY(project.fix(ProblemKind::SeamClick, AudioFixKind::MoveMarkers));
        QVERIFY(project.cue("a").parts[1].clips[0].loopEndFrame && !project.cue("a").parts[0].clips[0].loopEndFrame);
        QCOMPARE(listed(project, ProblemKind::SeamClick), "");
    }

    void aNamedCueIsReportedAgainOnlyForWhatThePartDoesToIt() {
        Listening project;
        writeSounds(project);
        project.open("'gun': {'mode': 'cycle', 'parts': ['cut', {'cue': 'clean', 'gain_db': 14, 'pan': -1}]}, "
                     "'cut': {'clips': ['cut.wav']}, 'clean': {'clips': ['clean.wav']}");
        QCOMPARE(project.where(ProblemKind::CutClick), "cut:1 cut:1");
        // 0.4 is -8 dBFS.
        QCOMPARE(listed(project, ProblemKind::Clipping), "gun, part 2: clips the output by 6.0 dB at 0.00 s");
        QVERIFY(project.fix(ProblemKind::Clipping, AudioFixKind::SetPartGain));
        QCOMPARE(project.cue("gun").parts[1].gainDb, 7.0);
        QCOMPARE(project.cue("clean").clips[0].gainDb, 0.0);
    }

    void takesAreComparedOnlyAmongAlternatives() {
        Listening project;
        writeSounds(project);
        const std::string parts = "'parts': [{'clips': ['quiet.wav']}, {'clips': ['clean.wav']}]";
        project.open("'layers': {'mode': 'together', " + parts + "}, 'takes': {'mode': 'shuffle', " + parts +
                     "}, 'inner': {'mode': 'together', 'parts': [{'clips': ['quiet.wav', 'clean.wav']}]}");
        QCOMPARE(listed(project, ProblemKind::LoudTake), "takes, part 2, clip 1: 12.0 LU louder than the other take\n"
                                                         "inner, part 1, clip 2: 12.0 LU louder than the other take");
        QVERIFY(project.fix(ProblemKind::LoudTake, AudioFixKind::SetGain));
        QCOMPARE(project.cue("takes").parts[1].clips[0].gainDb, -12.0);
    }

    void silenceKeepsTimeAmongParts() {
        Listening project;
        writeSounds(project);
        project.open("'timed': {'mode': 'sequence', 'parts': [{'clips': ['late.wav']}, {'clips': ['rest.wav']}]}, "
                     "'takes': {'parts': [{'clips': ['late.wav']}, {'clips': ['clean.wav', 'rest.wav']}]}");
        QCOMPARE(listed(project, ProblemKind::LateAttack), "takes, part 1, clip 1: starts 200 ms late");
        QCOMPARE(listed(project, ProblemKind::SilentSound), "takes, part 2, clip 2: silent");
        QCOMPARE(project.where(ProblemKind::UnusedSound), "cut.wav quiet.wav seam.wav");

        Catalog trimmed = project.document.catalog();
        planSilenceTrim(trimmed, project.path(), trimmed.cues.ids(), {}).value().applyTo(trimmed);
        QVERIFY(trimmed.cues[project.id("timed")] == project.cue("timed"));
        QCOMPARE(trimmed.cues[project.id("takes")].parts[0].clips[0].startFrame, 9600 - 240);

        QVERIFY(project.fix(ProblemKind::SilentSound, AudioFixKind::RemoveClip));
        QCOMPARE(project.cue("takes").parts[1].clips.size(), 1U);
    }

    void partsThatClipOnlyTogetherAreFound() {
        Listening project;
        writeSounds(project);
        const std::string parts = "'parts': ['one', 'one', 'one', 'one']";
        project.open("'gun': {'mode': 'together', 'pan': -1, " + parts + "}, 'steps': {'pan': -1, " + parts +
                     "}, 'one': {'clips': ['clean.wav']}");
        // Four times 0.4 is +4.1 dBFS.
        QCOMPARE(listed(project, ProblemKind::Clipping), "gun: its parts together clip the output by 4.1 dB at 0.00 s");
        QVERIFY(project.fix(ProblemKind::Clipping, AudioFixKind::SetPartGain));
        QCOMPARE(project.cue("gun").gainDb, -5.1);
        QCOMPARE(listed(project, ProblemKind::Clipping), "");
    }
};

CUESTACK_SUITE(PartChecksTest)

} // namespace cuestack::test

#include "part_checks_test.moc"
