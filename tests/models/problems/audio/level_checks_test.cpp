#include "tests/models/problems/audio/listening.h"
#include "tests/support/suite.h"

namespace cuestack::test {

class LevelChecksTest : public QObject {
    Q_OBJECT

private slots:
    void flatTopsAreClippingButAFullSineOrSquareIsNot() {
        Listening project;
        project.writeWav("flat.wav", {changed(hum(1.5), [](float x) { return std::clamp(x, -1.0F, 1.0F); })});
        project.writeWav("low.wav",
                         {changed(hum(1, 48'000, 30), [](float x) { return std::round(x * 32767) / 32768; })});
        project.writeWav("square.wav", {changed(hum(1, 48'000, 440), [](float x) { return x >= 0 ? 1.0F : -1.0F; })});
        project.open("'flat': {'clips': ['flat.wav']}, 'again': {'gain_db': -6, 'clips': ['flat.wav']},"
                     "'low': {'clips': ['low.wav']}, 'square': {'clips': ['square.wav']}");
        QCOMPARE(project.where(ProblemKind::Clipping), "flat:1");
        QVERIFY(project.messageOf(ProblemKind::Clipping).contains("200 flat tops"));
    }

    void aGainThatClipsTheOutputIsLowered() {
        Listening project;
        project.writeWav("a.wav", {hum(0.5), hum(0.5)});
        project.open("'hot': {'gain_db': 9, 'clips': ['a.wav']}, 'full': {'gain_db': 6, 'clips': ['a.wav']},"
                     "'tamed': {'gain_db': 9, 'bus': 'low', 'clips': ['a.wav']},"
                     "'limited': {'gain_db': 9, 'bus': 'safe', 'clips': ['a.wav']}",
                     "'buses': {'low': {'gain_db': -6}, 'safe': {'limiter_ceiling_db': -1}}");
        QCOMPARE(project.where(ProblemKind::Clipping), "hot:1");
        QVERIFY(project.messageOf(ProblemKind::Clipping).contains("by 3.0 dB"));
        QVERIFY(project.fix(ProblemKind::Clipping, AudioFixKind::SetGain));
        QVERIFY(project.report.findings->empty());
        QCOMPARE(project.cue("hot").clips[0].gainDb, -4);
    }

    void anOffsetIsFoundAndAHighPassRemovesIt() {
        Listening project;
        project.writeWav("lifted.wav", {hum(0.3), changed(hum(0.3), [](float x) { return x - 0.05F; })});
        // Half a cycle has a mean of 2% over the whole second, but no offset.
        project.writeWav("thump.wav", {followedBy(hum(0.6, 2400, 10), flat(0, 45'600))});
        project.open("'lifted': {'bus': 'sfx', 'clips': ['lifted.wav']}, 'thump': {'clips': ['thump.wav']}",
                     "'buses': {'sfx': {}}");
        QCOMPARE(project.where(ProblemKind::DcOffset), "lifted:1");
        QVERIFY(project.messageOf(ProblemKind::DcOffset).contains("5.0%"));
        QVERIFY(project.fix(ProblemKind::DcOffset, AudioFixKind::HighPass));
        QCOMPARE(project.where(ProblemKind::DcOffset), "");
        const Catalog& catalog = project.document.catalog();
        QCOMPARE(catalog.buses[*catalog.find<Bus>("sfx")].highpassHz, 10);
    }

    void aLoudTakeIsBroughtToItsSiblings() {
        Listening project;
        project.writeWav("1.wav", {hum(0.1, 48'000, 1000)});
        project.writeWav("2.wav", {hum(0.1, 48'048, 1000)});
        project.writeWav("3.wav", {hum(0.4, 48'096, 1000)});
        project.writeWav("4.wav", {hum(0.01, 48'144, 1000)});
        project.open("'step': {'clips': ['1.wav', '3.wav', '2.wav']}, 'soft': {'clips': ['1.wav', '2.wav', '4.wav']},"
                     "'even': {'clips': ['1.wav', '2.wav', {'file': '3.wav', 'gain_db': -10}]},"
                     "'phrase': {'mode': 'join', 'clips': ['1.wav', '2.wav', '3.wav']}");
        QCOMPARE(project.where(ProblemKind::LoudTake), "step:2");
        QVERIFY(project.fix(ProblemKind::LoudTake, AudioFixKind::SetGain));
        QCOMPARE(project.where(ProblemKind::LoudTake), "");
        QCOMPARE(project.cue("step").clips[1].gainDb, -12);
    }

    void oppositeSidesCancelButWideOrOneSidedStereoDoesNot() {
        Listening project;
        project.writeWav("opposite.wav", {hum(0.5), hum(-0.25)});
        project.writeWav("wide.wav", {noise(48'000), noise(48'000, 2)});
        project.writeWav("left.wav", {hum(0.5), flat(0, 48'000)});
        project.open("'opposite': {'clips': ['opposite.wav']}, 'wide': {'clips': ['wide.wav']},"
                     "'left': {'clips': ['left.wav']}");
        QCOMPARE(project.where(ProblemKind::MonoCancellation), "opposite:1");
        // The sum has the power of 0.125, a tenth of the sides' mean.
        QVERIFY(project.messageOf(ProblemKind::MonoCancellation).contains("10.0 dB"));
    }

    void silentClipsAreRemovedTogether() {
        Listening project;
        project.writeWav("zero.wav", {flat(0, 4800)});
        project.writeWav("gap.wav", {followedBy(hum(0.5, 4800), flat(0, 4800))});
        project.writeWav("faint.wav", {hum(0.002)});
        project.open("'step': {'clips': ['zero.wav', 'gap.wav', {'file': 'gap.wav', 'start_frame': 4800}]},"
                     "'faint': {'gain_db': -20, 'clips': ['faint.wav']},"
                     "'rest': {'mode': 'join', 'clips': ['gap.wav', 'zero.wav']}");
        QCOMPARE(project.where(ProblemKind::SilentSound), "step:1 step:3");
        QVERIFY(project.fix(ProblemKind::SilentSound, AudioFixKind::RemoveClip));
        QVERIFY(project.report.findings->empty());
        QCOMPARE(project.cue("step").clips, std::vector<Clip>{{.file = "gap.wav"}});
    }
};

CUESTACK_SUITE(LevelChecksTest)

} // namespace cuestack::test

#include "level_checks_test.moc"
