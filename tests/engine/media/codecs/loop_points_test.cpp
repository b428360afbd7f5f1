#include "engine/media/codecs/file_notes.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

using namespace cuestack;
using namespace cuestack::test;

class LoopPointsTest : public QObject {
    Q_OBJECT

    static std::string chunk(const std::string& id, const std::vector<std::uint32_t>& words, std::string text = {}) {
        for (auto word = words.rbegin(); word != words.rend(); ++word) text.insert(0, littleEndian(*word));
        return id + littleEndian(static_cast<std::uint32_t>(text.size())) + text + std::string(text.size() % 2, '\0');
    }

    /// Of 1,000 frames, with these chunks after the audio.
    static AudioInfo wavWith(const std::string& chunks) {
        const Scratch scratch;
        scratch.writeWav("a.wav", {ramp(1000)});
        std::string bytes = scratch.read("a.wav") + chunks;
        bytes.replace(4, 4, littleEndian(static_cast<std::uint32_t>(bytes.size() - 8)));
        return decodeAudio(scratch.write("a.wav", bytes)).info;
    }

    static AudioInfo wavWithLoop(std::uint32_t first, std::uint32_t last, std::uint32_t type = 0) {
        return wavWith(chunk("smpl", {0, 0, 20833, 60, 0, 0, 0, 1, 0, 0, type, first, last, 0, 0}));
    }

    /// At frames 100 and, for two, 700.
    static AudioInfo wavWithMarkers(std::uint32_t count, const std::string& labels) {
        return wavWith(chunk("cue ", {count, 1, 100, 0, 0, 0, 100, 2, 700, 0, 0, 0, 0}) +
                       chunk("LIST", {}, "adtl" + labels));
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

    void aSamplerLoopOfAnyTypeCountsAndHasItsOwnWordsForNoneAndTheEnd() {
        QCOMPARE(wavWithLoop(100, 199, 32).loop, (FrameRange{100, 200}));
        QVERIFY(warnsOf(wavWithLoop(100, 199, 1), "plays forward"));
        QVERIFY(!wavWithLoop(0, 0).loop && wavWithLoop(0, 0).warnings.empty());
        QCOMPARE(wavWithLoop(100, 0xFFFFFFFF).loop, (FrameRange{100, 1000}));
    }

    void markersAndRegionsGiveALoopUnlessTheyAreNamedForSomethingElse() {
        const auto label = [](std::uint32_t id, const char* text) { return chunk("labl", {id}, text); };
        QCOMPARE(wavWithMarkers(1, "").loop, (FrameRange{100, 1000}));
        QCOMPARE(wavWithMarkers(2, "").loop, (FrameRange{100, 700}));
        QCOMPARE(wavWithMarkers(2, label(1, "Loop Start") + label(2, "loop_end")).loop, (FrameRange{100, 700}));
        QCOMPARE(wavWithMarkers(2, label(1, "hit") + label(2, "LoopEnd")).loop, (FrameRange{0, 700}));
        QCOMPARE(wavWithMarkers(2, chunk("ltxt", {2, 50, 0, 0, 0}) + label(2, "Loop")).loop, (FrameRange{700, 750}));
        QVERIFY(!wavWithMarkers(1, label(1, "impact")).loop);
    }

    void tagsMayGiveTimes() {
        const std::map<std::string, std::string> rows[] = {{{"LOOP-START", "0:00.1"}, {"LOOP END", "00:00:00.200"}},
                                                           {{"LOOP_START_MS", "100"}, {"LOOP_LENGTH_MS", "100"}},
                                                           {{"LOOPBEGIN", "100 ms"}, {"LOOPEND", "0,2"}},
                                                           {{"LOOPPOINT", "4800.0"}, {"LOOPLEN", "0.1s"}}};
        for (const auto& tags : rows) QCOMPARE(tagged(oggVorbis, tags).loop, (FrameRange{4800, 9600}));
        QCOMPARE(tagged(oggVorbis, {{"LOOPSTART", "100"}, {"LOOPEND", "-1"}}).loop, (FrameRange{100, 10000}));
        QVERIFY(warnsOf(tagged(oggVorbis, {{"LOOPDEFS", "100,200"}}), "not used"));
        QVERIFY(tagged(oggVorbis, {{"ANDROID_LOOP", "true"}}).warnings.empty());
    }

    void anOpusFilesTagsCountItsSourcesFramesUnlessThoseAreTooFew() {
        std::vector<std::string> warnings;
        const auto loopTo = [&](const char* end, int sourceRateHz) {
            return loopOfTags({{"LOOPSTART", "4410"}, {"LOOPEND", end}}, 48'000, 48'000, sourceRateHz, warnings);
        };
        QCOMPARE(loopTo("44100", 44'100), (FrameRange{4800, 48'000}));
        QCOMPARE(loopTo("44100", 48'000), (FrameRange{4800, 48'000}));
        QCOMPARE(loopTo("47000", 44'100), (FrameRange{4410, 47'000}));
        QCOMPARE(loopTo("22050", 48'000), (FrameRange{4410, 22'050}));
        QVERIFY(warnings.empty());
        QCOMPARE(loopTo("22050", 44'100), (FrameRange{4800, 24'000}));
        QCOMPARE(warnings.size(), 1U);
        const Tags byFfmpeg{{"LOOPSTART", "4410"}, {"LOOPEND", "22050"}, {"ENCODER", "Lavc59 libopus"}};
        QCOMPARE(loopOfTags(byFfmpeg, 48'000, 48'000, 48'000, warnings), (FrameRange{4410, 22'050}));
        QCOMPARE(warnings.size(), 2U);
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

    void tagsGiveTheLoopOfACafAndAnAiff() {
        using namespace std::string_literals;
        const Scratch scratch;
        encode(scratch.path("a.caf"), SF_FORMAT_CAF | SF_FORMAT_PCM_16, {sine(1000, 10000)});
        const std::string strings = "\0\0\0\2loopstart\0"s + "100\0LOOPLENGTH\0"s + "600\0"s;
        const std::string info = "info" + std::string(7, '\0') + static_cast<char>(strings.size()) + strings;
        QCOMPARE(decodeAudio(scratch.write("a.caf", scratch.read("a.caf") + info)).info.loop, (FrameRange{100, 700}));
        QCOMPARE(tagged(SF_FORMAT_AIFF | SF_FORMAT_PCM_16, {{"LOOPSTART", "100"}, {"LOOPLENGTH", "600"}}).loop,
                 (FrameRange{100, 700}));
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
        for (const char* start : {"1:x", "-4", "1e3", "99999999999999999999"}) {
            const AudioInfo info = tagged(flac24, {{"LOOPSTART", start}, {"LOOPEND", "5000"}});
            QVERIFY2(!info.loop && warnsOf(info, "LOOPSTART"), start);
        }
    }
};

CUESTACK_SUITE(LoopPointsTest)
#include "loop_points_test.moc"
