#include "tests/support/sound_files.h"

#include "engine/media/extra_codecs/native_file.h"

#include <taglib/fileref.h>
#include <taglib/tpropertymap.h>

#include <algorithm>
#include <complex>
#include <numbers>

namespace cuestack::test {

std::filesystem::path encode(const std::filesystem::path& path, int format, const std::vector<Samples>& channels,
                             int rateHz) {
    SF_INFO header{.samplerate = rateHz, .channels = static_cast<int>(channels.size()), .format = format};
    const SoundFile file = openSoundFile(path, SFM_WRITE, header);
    Samples interleaved;
    for (std::size_t frame = 0; frame < channels.front().size(); ++frame)
        for (const Samples& channel : channels) interleaved.push_back(channel[frame]);
    sf_write_float(file.get(), interleaved.data(), static_cast<sf_count_t>(interleaved.size()));
    return path;
}

void addTags(const std::filesystem::path& path, const std::map<std::string, std::string>& tags) {
    TagLib::FileRef file(path.c_str());
    TagLib::PropertyMap properties;
    for (const auto& [key, value] : tags) properties.insert(key, TagLib::String(value));
    file.file()->setProperties(properties);
    file.save();
}

DecodedAudio decodeAudio(const std::filesystem::path& path) {
    AudioFile file(path);
    file.measure();
    DecodedAudio audio;
    Samples left(4096);
    Samples right(left.size());
    while (const std::size_t frames = file.read(left, right)) {
        std::copy_n(left.begin(), frames, std::back_inserter(audio.left));
        if (file.info().channels() == 2) std::copy_n(right.begin(), frames, std::back_inserter(audio.right));
    }
    audio.info = file.info();
    return audio;
}

std::string littleEndian(std::uint32_t number) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
    return bytes;
}

double amplitudeAt(const Samples& samples, double hz) {
    std::complex<double> sum;
    for (std::size_t n = 0; n < samples.size(); ++n)
        sum += double{samples[n]} * std::polar(1.0, 2 * std::numbers::pi * hz * static_cast<double>(n) / 48000);
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

bool warnsOf(const AudioInfo& info, std::string_view words) {
    return std::ranges::any_of(info.warnings,
                               [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
}

QString refusalOf(const std::filesystem::path& path) {
    try {
        decodeAudio(path);
        return {};
    } catch (const AudioFileError& error) {
        return error.what();
    }
}

} // namespace cuestack::test
