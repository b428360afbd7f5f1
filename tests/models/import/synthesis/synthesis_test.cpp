#include "models/import/sounds/sound_intake.h"
#include "models/import/synthesis/placeholder_speech.h"
#include "models/import/synthesis/soundfont_notes.h"
#include "tests/app/cli/program.h"
#include "tests/support/sound_files.h"
#include "tests/support/suite.h"

#include <complex>
#include <numbers>

namespace cuestack::test {

class SynthesisTest : public QObject {
    Q_OBJECT

    static double strengthAt(std::span<const float> samples, double hz) {
        std::complex<double> sum;
        for (std::size_t frame = 0; frame < samples.size(); ++frame)
            sum += std::polar(1.0, 2 * std::numbers::pi * hz * static_cast<double>(frame) / 48000) *
                   static_cast<double>(samples[frame]);
        return std::abs(sum);
    }

private slots:
    void aProgramGivesSevenNotesInTuneAndTheSameEachTime() {
        constexpr int flute = 74;
        QVERIFY(programsIn(defaultSoundFont).at(flute - 1).name.contains("Flute"));
        const Scratch folder;
        const std::vector<std::string> files = writeNotes({defaultSoundFont, flute, 5}, "../flute", folder.path());
        const std::vector<std::string> again = writeNotes({defaultSoundFont, flute, 5}, "../flute", folder.path());
        const std::array hertz{523.25, 587.33, 659.26, 698.46, 783.99, 880.0, 987.77};
        float peak = 0;
        for (std::size_t note = 0; note < hertz.size(); ++note) {
            QVERIFY(files.at(note) != again.at(note) && folder.read(files[note]) == folder.read(again[note]));
            const DecodedAudio audio = decodeAudio(folder.path(files[note]));
            const auto held = std::span<const float>(audio.left).subspan(4800, 4800);
            for (const double semitones : {-12, -1, 1})
                QVERIFY(strengthAt(held, hertz[note]) > 3 * strengthAt(held, hertz[note] * std::exp2(semitones / 12)));
            QCOMPARE(audio.left.back(), 0);
            for (const float sample : audio.left) peak = std::max(peak, std::abs(sample));
        }
        QCOMPARE(peak, 0.5F);
        QCOMPARE(listing(folder, "audio/instruments").size(), 14);
    }

    void aFileThatIsNoSoundFontIsRefused() {
        const Scratch folder;
        QFile whole(defaultSoundFont);
        QVERIFY(whole.open(QIODevice::ReadOnly));
        for (const auto& file : {folder.path("none.sf2"), folder.write("text.sf2", "hello"),
                                 folder.write("cut.sf2", whole.read(5000).toStdString())})
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, programsIn(file));
    }

    void aLinesTextIsOnlyEverSpoken_data() {
        QTest::addColumn<QString>("text");
        for (const char* text :
             {"-w owned", "--help", "$(touch owned); `touch owned`", "[[h@loU]] <break time=\"60s\"/>", "\0010A Größe"})
            QTest::newRow(qPrintable(QString(text).toHtmlEscaped().simplified().toUtf8().toPercentEncoding())) << text;
    }

    void aLinesTextIsOnlyEverSpoken() {
        QFETCH(QString, text);
        const Scratch folder;
        const Cue cue{.name = "../line", .text = text.toStdString()};
        writePlaceholder(cue, "en", folder.path());
        const DecodedAudio audio = decodeAudio(folder.path(placeholderPathOf(cue, "en")));
        QVERIFY(std::ranges::max(audio.left) > 0.1F && audio.left.size() < 10U * 22050);
        QCOMPARE(listing(folder).size(), 3);
        QVERIFY(!QFile::exists("owned"));
    }

    void eachVoiceHasItsOwnSoundAndATakeReplacesIt() {
        const Scratch folder;
        Cue cue{.name = "line", .text = "Hold the bridge."};
        std::set<std::string> sounds;
        for (const Gender gender : {Gender::Male, Gender::Female, Gender::Neutral}) {
            cue.gender = gender;
            writePlaceholder(cue, "en", folder.path());
            sounds.insert(folder.read(placeholderPathOf(cue, "en")));
        }
        QCOMPARE(sounds.size(), 3U);
        QVERIFY(speechLanguages().contains("de"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writePlaceholder(cue, "qqq", folder.path()));

        cue.clips = {{.file = placeholderPathOf(cue, "en"), .placeholder = true}};
        QVERIFY(awaitsRecording(cue));
        addClips(cue, {{folder.path("take.wav")}}, folder.path());
        QCOMPARE(cue.clips, std::vector<Clip>{{"take.wav"}});
        QVERIFY(!awaitsRecording(cue));
    }
};

} // namespace cuestack::test

using cuestack::test::SynthesisTest;
CUESTACK_SUITE(SynthesisTest)
#include "synthesis_test.moc"
