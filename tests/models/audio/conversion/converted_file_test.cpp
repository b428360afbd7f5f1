#include "models/audio/conversion/converted_file.h"

#include "engine/media/codecs/audio_file.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <numbers>

using namespace cuestack;

class ConvertedFileTest : public QObject {
    Q_OBJECT

    static float toneAt(Frames frame, int rateHz, int channel) {
        const double hz = channel == 0 ? 300 : 400;
        return static_cast<float>(std::sin(2 * std::numbers::pi * hz * static_cast<double>(frame) / rateHz) / 2);
    }

    static void addSecond(ConvertedFile& file, int rateHz, int channels) {
        for (Frames frame = 0; frame < rateHz;) {
            DecodedBlock block{.rateHz = rateHz, .channels = channels};
            for (const Frames end = std::min<Frames>(frame + 1000, rateHz); frame < end; ++frame)
                for (int channel = 0; channel < channels; ++channel)
                    block.samples.push_back(toneAt(frame, rateHz, channel));
            file.add(block);
        }
    }

private slots:
    void linksOfOtherRatesKeepTheirLengthPitchAndPlace() {
        for (const int channels : {1, 2}) {
            const QTemporaryDir folder;
            const std::filesystem::path wav = folder.filePath("joined.wav").toStdString();
            constexpr int rateHz = 44100;
            constexpr std::array links{22050, 44100, 1000, 48000};
            ConvertedFile file(wav, channels, rateHz, Encoding::FloatWav);
            for (const int linkHz : links) addSecond(file, linkHz, channels);
            file.finish();

            std::array<std::vector<float>, 2> sides;
            sides.fill(std::vector<float>(5 * rateHz));
            QCOMPARE(AudioFile(wav).read(sides[0], sides[1]), links.size() * rateHz);
            float worst = 0;
            // A link's sudden start and end ring, for 88 ms at the lowest rate.
            for (std::size_t link = 0; link < links.size(); ++link)
                for (Frames frame = rateHz / 10; frame < rateHz - rateHz / 10; ++frame)
                    for (int side = 0; side < channels; ++side)
                        worst =
                            std::max(worst, std::abs(sides[side][link * rateHz + frame] - toneAt(frame, rateHz, side)));
            QCOMPARE_LT(worst, 1e-5F);
        }
    }
};

CUESTACK_SUITE(ConvertedFileTest)
#include "converted_file_test.moc"
