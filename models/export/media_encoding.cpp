#include "models/export/media_encoding.h"

#include "engine/media/encoders/audio_writer.h"

#include <QString>

#include <algorithm>
#include <array>
#include <cmath>

namespace cuestack {
namespace {

/// Calls `visit` with each block, interleaved.
template <class Visit>
void forEachBlock(AudioFile& file, const Visit& visit) {
    constexpr std::size_t blockFrames = 4096;
    std::vector<float> left(blockFrames);
    std::vector<float> right(blockFrames);
    std::vector<float> samples;
    while (const std::size_t frames = file.read(left, right)) {
        samples.clear();
        for (std::size_t frame = 0; frame < frames; ++frame) {
            samples.push_back(left[frame]);
            if (file.info().channels() == 2) samples.push_back(right[frame]);
        }
        visit(samples);
    }
}

bool fitsSixteenBits(float sample) {
    const float scaled = sample * 32768;
    return scaled == std::round(scaled) && scaled >= -32768 && scaled <= 32767;
}

/// A FLAC frame's header counts higher rates in tens.
bool hasFlacRate(const AudioInfo& info) {
    return info.rateHz <= UINT16_MAX || info.rateHz % 10 == 0;
}

/// Whether its codec gives whole numbers of at most 24 bits, and no fold-down then mixes them.
bool hasFlacSamples(const AudioInfo& info) {
    constexpr std::array codecs{" 8 bit PCM", " 16 bit PCM", " 24 bit PCM", "ADPCM", "-Law", "GSM"};
    return info.fileChannels <= 2 &&
           std::ranges::any_of(codecs, [&](const char* codec) { return info.format.find(codec) != std::string::npos; });
}

} // namespace

std::string MediaForm::extension() const {
    if (isFloat) return ".wav";
    if (encoding != BankEncoding::Ogg) return encoding == BankEncoding::Flac ? ".flac" : "";
    const double quality = oggQualityTenths / 10.0;
    return quality == Bank().oggQuality ? ".ogg" : ".q" + QString::number(quality).toStdString() + ".ogg";
}

std::string MediaForm::key() const {
    return std::string(choiceOf(encoding).key) + ' ' + std::to_string(oggQualityTenths);
}

MediaForm formInBank(const Bank& bank, const std::filesystem::path& source) {
    constexpr int highestVorbisRateHz = 200'000;
    if (bank.encoding == BankEncoding::Copy) return {};
    try {
        const AudioInfo info = AudioFile(source).info();
        if (bank.encoding == BankEncoding::Flac)
            return info.format.starts_with("FLAC") || !hasFlacRate(info) ? MediaForm() : MediaForm{BankEncoding::Flac};
        if (info.format == "Ogg Vorbis" || info.rateHz > highestVorbisRateHz) return {};
    } catch (const AudioFileError&) {
        // It went bad after the project was checked. Encoding it names the cause.
        return {bank.encoding};
    }
    return {BankEncoding::Ogg, static_cast<int>(std::lround(bank.oggQuality * 10))};
}

MediaForm formInPack(const Bank& bank, const std::filesystem::path& source) {
    if (const MediaForm asked = formInBank(bank, source); asked.encoding != BankEncoding::Copy) return asked;
    try {
        const AudioInfo info = AudioFile(source).info();
        if (info.fitsPack) return {};
        return {.encoding = BankEncoding::Flac, .isFloat = !hasFlacSamples(info) || !hasFlacRate(info)};
    } catch (const AudioFileError&) {
        return {BankEncoding::Flac}; // Encoding it names the cause.
    }
}

std::string encodeSound(const std::filesystem::path& source, const MediaForm& form, const std::filesystem::path& target,
                        const std::function<void()>& onBlock) {
    // A first pass, since a header may not give the length that the loop is fitted to, nor says what the samples need.
    AudioFile survey(source);
    bool needsMoreBits = false;
    float peak = 0;
    forEachBlock(survey, [&](const std::vector<float>& samples) {
        onBlock();
        needsMoreBits = needsMoreBits || !std::ranges::all_of(samples, fitsSixteenBits);
        for (const float sample : samples) peak = std::max(peak, std::abs(sample));
    });
    const AudioInfo& info = survey.info();
    if (info.frames == 0) throw AudioFileError("it holds no audio");

    const bool isFlac = form.encoding == BankEncoding::Flac && !form.isFloat;
    const Encoding flac = needsMoreBits ? Encoding::Flac24 : Encoding::Flac16;
    const Encoding encoding = isFlac ? flac : form.isFloat ? Encoding::FloatWav : Encoding::OggVorbis;
    AudioWriter writer(target, info.channels(), info.rateHz, encoding, {form.oggQualityTenths / 10.0, info.loop});
    AudioFile file(source);
    forEachBlock(file, [&](const std::vector<float>& samples) {
        onBlock();
        writer.write(samples);
    });
    writer.finish();
    if (isFlac && peak > 1) return "it goes past full scale, which FLAC clips; lower the file, or copy its bank";
    return info.damage;
}

} // namespace cuestack
