#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LoopPointsTest : public QObject {
    Q_OBJECT

    /// Of 1,000 frames, with a `smpl` chunk after the audio.
    static AudioInfo wavWithLoop(std::uint32_t first, std::uint32_t last) {
        const Scratch scratch;
        scratch.writeWav("a.wav", {ramp(1000)});
        std::string bytes = scratch.read("a.wav") + "smpl";
        for (const std::uint32_t word : {60U, 0U, 0U, 20833U, 60U, 0U, 0U, 0U, 1U, 0U, 0U, 0U, first, last, 0U, 0U})
            bytes += littleEndian(word);
        bytes.replace(4, 4, littleEndian(static_cast<std::uint32_t>(bytes.size() - 8)));
        return decodeAudio(scratch.write("a.wav", bytes)).info;
    }

    /// Of 10,000 frames.
    static AudioInfo tagged(int format, const std::map<std::string, std::string>& tags) {
        const Scratch scratch;
        addTags(encode(scratch.path("a"), format, {sine(1000, 10000)}), tags);
        return decodeAudio(scratch.write("misnamed.wav", scratch.read("a"))).info;
    }

private slots:
    void theEndOfASamplerLoopIsInclusive() {
        QCOMPARE(wavWithLoop(100, 199).loop, (FrameRange{100, 200}));
        QVERIFY(wavWithLoop(0, 999).warnings.empty());
    }

    void aSamplerLoopThatMakesNoSenseIsCutOrIgnored() {
        QCOMPARE(wavWithLoop(100, 5000).loop, (FrameRange{100, 1000}));
        QVERIFY(warnsOf(wavWithLoop(100, 5000), "past the file's end"));
        for (const AudioInfo& info : {wavWithLoop(300, 100), wavWithLoop(2000, 3000)})
            QVERIFY(!info.loop && warnsOf(info, "ignored"));
    }

    void tagsGiveTheSameLoopInEverySpellingAndFormat() {
        for (const int format : {oggVorbis, flac24, oggOpus, mp3}) {
            QCOMPARE(tagged(format, {{"LOOPSTART", "100"}, {"LOOPLENGTH", "900"}}).loop, (FrameRange{100, 1000}));
            QCOMPARE(tagged(format, {{"LOOPSTART", "100"}, {"LOOPEND", "1000"}}).loop, (FrameRange{100, 1000}));
            QCOMPARE(tagged(format, {{"LOOP_START", " 100"}, {"LOOP_END", "1000"}}).loop, (FrameRange{100, 1000}));
        }
    }

    void theOrderAndLetterCaseOfTagsDoNotMatter() {
        const Scratch scratch;
        addTags(encode(scratch.path("a.flac"), flac24, {sine(1000, 10000)}),
                {{"LOOPLENGTH", "12"}, {"LOOPSTART", "345"}});
        // The two comments are equally long, and FLAC keeps no checksum of them.
        std::string bytes = scratch.read("a.flac");
        bytes.replace(bytes.find("LOOPLENGTH=12"), 13, "loopStart=345");
        bytes.replace(bytes.find("LOOPSTART=345"), 13, "LoopLength=12");
        QCOMPARE(decodeAudio(scratch.write("b.flac", bytes)).info.loop, (FrameRange{345, 357}));
    }

    void aStartAloneLoopsToTheEnd() {
        const AudioInfo info = tagged(oggVorbis, {{"LOOPSTART", "100"}});
        QCOMPARE(info.loop, (FrameRange{100, 10000}));
        QVERIFY(info.warnings.empty());
    }

    void aTaggedLoopThatOverrunsIsCutWithAWarning() {
        const AudioInfo info = tagged(oggVorbis, {{"LOOPSTART", "100"}, {"LOOPLENGTH", "10000"}});
        QCOMPARE(info.loop, (FrameRange{100, 10000}));
        QCOMPARE(info.warnings.size(), 1U);
    }

    void aTagThatIsNotAFrameCountIsNotGuessedAt() {
        for (const char* start : {"0:01.5", "-4", "1e3", "99999999999999999999"}) {
            const AudioInfo info = tagged(flac24, {{"LOOPSTART", start}, {"LOOPEND", "5000"}});
            QVERIFY2(!info.loop && warnsOf(info, "LOOPSTART"), start);
        }
    }
};

CUESTACK_SUITE(LoopPointsTest)
#include "loop_points_test.moc"
