#include "engine/base/text.h"
#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/file_notes.h"
#include "engine/media/codecs/riff_chunks.h"
#include "engine/media/extra_codecs/mp3_decoder.h"
#include "engine/media/extra_codecs/native_file.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace cuestack {
namespace {

std::string formatName(int format) {
    if ((format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS) return "Ogg Opus";
    const auto nameOf = [](int part) -> std::string {
        SF_FORMAT_INFO about{.format = part};
        return sf_command(nullptr, SFC_GET_FORMAT_INFO, &about, sizeof about) == 0 ? about.name : "unknown";
    };
    // Containers are named like "WAV (Microsoft)".
    const std::string container = nameOf(format & SF_FORMAT_TYPEMASK);
    return (container.starts_with("WAV") ? "WAV" : container.substr(0, container.find(" ("))) + ", " +
           nameOf(format & SF_FORMAT_SUBMASK);
}

/// The place in a WAV's mask of one of libsndfile's `SF_CHANNEL_MAP_*` values, or of a speaker that is folded alike.
int maskBitOf(int speaker) {
    switch (speaker) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER: return 0;
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER: return 1;
    case SF_CHANNEL_MAP_LFE: return 3;
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT: return 4;
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT: return 5;
    default: return 2;
    }
}

/// libsndfile shortens an audio chunk that overruns its file, and says so only in its log.
bool audioChunkOverruns(SNDFILE* file) {
    std::array<char, 4096> log{};
    sf_command(file, SFC_GET_LOG_INFO, log.data(), log.size());
    std::istringstream lines(log.data());
    for (std::string line; std::getline(lines, line);) {
        const bool audioChunk = line.starts_with("data : ") || line.find("SSND : ") != std::string::npos;
        if (audioChunk && line.find("(should be") != std::string::npos) return true;
    }
    return false;
}

/// Told apart here, since libsndfile's own MP3 decoder prints to the terminal as it opens a file.
bool holdsMp3(InputFile& file) {
    constexpr std::uint32_t mp3InWav = 0x55;
    const std::string head = bytesAt(file, offsetAfterId3(file), 22);
    file.seek(0, SEEK_SET);
    const std::uint32_t second = littleEndianAt(head, 1, 1);
    return (head.starts_with('\xff') && (second & 0xe0) == 0xe0 && (second & 0x06) != 0) ||
           (head.find("WAVEfmt ") == 8 && littleEndianAt(head, 20, 2) == mp3InWav);
}

class SndFileDecoder final : public Decoder {
public:
    SndFileDecoder(std::unique_ptr<InputFile> input, SoundFile file, SF_INFO header)
        : input_(std::move(input)), file_(std::move(file)) {
        const bool opus = (header.format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
        if (opus) {
            // Opus counts its frames at 48 kHz, loop tags included, whatever rate it was made from.
            int rateHz = 48000;
            framesToSettle = rateHz;
            sf_command(file_.get(), SFC_SET_ORIGINAL_SAMPLERATE, &rateHz, sizeof rateHz);
            sf_command(file_.get(), SFC_GET_CURRENT_SF_INFO, &header, sizeof header);
        }
        if (header.frames == 0) throw AudioFileError("it holds no audio");
        info.rateHz = header.samplerate;
        info.fileChannels = header.channels;
        info.frames = header.frames == SF_COUNT_MAX ? 0 : header.frames;
        info.format = formatName(header.format);
        const int codec = header.format & SF_FORMAT_SUBMASK;
        info.fitsSixteenBits = codec == SF_FORMAT_PCM_S8 || codec == SF_FORMAT_PCM_U8 || codec == SF_FORMAT_PCM_16;
        const int container = header.format & SF_FORMAT_TYPEMASK;
        hasTags = opus || container == SF_FORMAT_FLAC || container == SF_FORMAT_AIFF || container == SF_FORMAT_CAF;
        if (audioChunkOverruns(file_.get())) warnOfDamage("its header claims more audio than the file holds");
        if (header.channels > 2) readSpeakers(opus);
        // `readChunkNotes` knows more of a WAV's loops than libsndfile does.
        if (!info.format.starts_with("WAV") && !info.format.starts_with("RF64")) readSamplerLoop();
    }

    std::size_t read(float* samples, std::size_t frames) override {
        const sf_count_t count = sf_readf_float(file_.get(), samples, static_cast<sf_count_t>(frames));
        return static_cast<std::size_t>(std::max<sf_count_t>(count, 0));
    }

    bool seek(Frames frame) override { return sf_seek(file_.get(), frame, SEEK_SET) == frame; }

private:
    void readSpeakers(bool opus) {
        std::vector<int> speakers(static_cast<std::size_t>(info.fileChannels));
        const auto bytes = static_cast<int>(speakers.size() * sizeof(int));
        if (sf_command(file_.get(), SFC_WAVEX_GET_AMBISONIC, nullptr, 0) == SF_AMBISONIC_B_FORMAT)
            foldDown = foldDownOfBFormat(info.fileChannels);
        else if (sf_command(file_.get(), SFC_GET_CHANNEL_MAP_INFO, speakers.data(), bytes) == SF_TRUE)
            for (const int speaker : speakers) foldDown.push_back(gainsOfMaskBit(maskBitOf(speaker)));
        else
            foldDown = opus ? foldDownInVorbisOrder(info.fileChannels) : foldDownInWavOrder(info.fileChannels);
    }

    void readSamplerLoop() {
        SF_INSTRUMENT sampler{};
        if (sf_command(file_.get(), SFC_GET_INSTRUMENT, &sampler, sizeof sampler) != SF_TRUE) return;
        const auto& loop = sampler.loops[0];
        if (sampler.loop_count < 1 || loop.mode == SF_LOOP_NONE) return;
        // libsndfile has already made the chunk's inclusive end exclusive.
        info.loop = FrameRange{loop.start, loop.end};
        if (loop.mode != SF_LOOP_FORWARD) warn(backwardLoopWarning);
    }

    std::unique_ptr<InputFile> input_;
    SoundFile file_;
};

} // namespace

std::unique_ptr<Decoder> openExtraDecoder(std::unique_ptr<InputFile> file, const std::filesystem::path& path) {
    if (holdsMp3(*file)) return openMp3Decoder(std::move(file));
    SF_INFO header{};
    SoundFile sound;
    try {
        sound = openSoundFile(*file, header);
    } catch (const UnrecognisedFormat&) {
        // An MP3 may begin with padding or in the middle of a frame, so only its name tells of it.
        if (foldCase(pathToUtf8(path.extension())) != ".mp3") throw;
        header.format = SF_FORMAT_MPEG;
    }
    if ((header.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG)
        return std::make_unique<SndFileDecoder>(std::move(file), std::move(sound), header);
    sound.reset();
    file->seek(0, SEEK_SET);
    return openMp3Decoder(std::move(file));
}

} // namespace cuestack
