#include "engine/media/codecs/audio_file.h"

#include "engine/base/text.h"
#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/not_audio.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace cuestack {
namespace {

constexpr std::size_t blockFrames = 4096;
/// 180 dB over full scale. Anything louder is damage, and could overflow in the mix.
constexpr float largestSample = 1e9F;

Frames maxFrames(const AudioInfo& info) {
    return maxDecodedSamples / info.channels();
}

[[noreturn]] void refuseLength(const AudioInfo& info) {
    throw NoConversionHelps(fmt::format("it is longer than the limit, which is {} minutes for {} at {} Hz",
                                        maxFrames(info) / info.rateHz / 60, info.channels() == 1 ? "mono" : "stereo",
                                        info.rateHz));
}

} // namespace

struct AudioFile::State {
    std::filesystem::path path;
    const Files* files = nullptr;
    AudioInfo info;
    std::unique_ptr<Decoder> decoder;
    FoldDown foldDown;
    std::optional<FrameRange> statedLoop;
    std::vector<float> interleaved;
    Frames position = 0;
    bool ended = false;

    /// Back to the first frame, with a new decoder. False when the file has gone or changed its channels.
    bool reopen() {
        try {
            std::unique_ptr<Decoder> fresh = openDecoder(path, *files);
            if (fresh->info.fileChannels != info.fileChannels) return false;
            decoder = std::move(fresh);
            return true;
        } catch (const AudioFileError&) {
            return false;
        }
    }

    /// The next block, into `interleaved`.
    std::size_t decode(std::size_t wantedFrames) {
        const std::size_t frames = decoder->read(interleaved.data(), std::min(blockFrames, wantedFrames));
        for (const std::string& warning : std::exchange(decoder->info.warnings, {})) warn(warning);
        if (info.damage.empty()) info.damage = decoder->info.damage;
        position += static_cast<Frames>(frames);
        if (frames == 0) reachEnd();
        return frames;
    }

    void warn(const std::string& warning) {
        if (std::ranges::find(info.warnings, warning) == info.warnings.end()) info.warnings.push_back(warning);
    }

    void warnOfDamage(const std::string& warning) {
        if (info.damage.empty()) info.damage = warning;
        warn(warning);
    }

    void fitLoop() {
        std::vector<std::string> warnings;
        info.loop = statedLoop ? cuestack::fitLoop(*statedLoop, info.frames, warnings) : std::nullopt;
        for (const std::string& warning : warnings) warn(warning);
    }

    void readNotes(InputFile& input) {
        const auto isTag = [](const RiffChunk& chunk) { return sameName(chunk.id, "id3 "); };
        const bool hasTags = decoder->hasTags || std::ranges::any_of(riffChunksOf(input), isTag);
        const Tags tags = hasTags && decoder->tags.empty() ? readTags(input) : decoder->tags;
        const FileNotes notes = readFileNotes(input, tags, info.rateHz, info.frames);
        for (const std::string& warning : notes.warnings) warn(warning);
        statedLoop = notes.loop ? notes.loop : info.loop;
        info.tempo = notes.tempo;
        if (const std::uint32_t mask = speakerMaskIn(tags); mask != 0 && info.format.starts_with("FLAC"))
            foldDown = foldDownOfMask(mask, info.fileChannels);
        fitLoop();
    }

    void reachEnd() {
        ended = true;
        if (position == info.frames) return;
        if (position < info.frames)
            warnOfDamage(
                fmt::format("it is cut short: it holds {} of the {} frames its header claims", position, info.frames));
        info.frames = position;
        fitLoop();
    }

    void silenceDamage(std::span<float> samples) {
        int damaged = 0;
        for (float& sample : samples) {
            const bool sound = std::abs(sample) <= largestSample;
            damaged += sound ? 0 : 1;
            sample = sound ? sample : 0;
        }
        if (damaged > 0) warnOfDamage("it holds samples that are not numbers; they play as silence");
    }

    void split(std::size_t frames, float* left, float* right) const {
        const float* samples = interleaved.data();
        if (info.fileChannels == 1) {
            std::copy_n(samples, frames, left);
        } else if (info.fileChannels == 2) {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                left[frame] = samples[2 * frame];
                right[frame] = samples[2 * frame + 1];
            }
        } else {
            foldToStereo(foldDown, {samples, frames * foldDown.size()}, left, right);
        }
    }

    /// A header's word is not enough to refuse a file on: the audio must be there.
    void checkLength() {
        if (info.frames <= maxFrames(info)) return;
        if (decoder->seek(maxFrames(info)) && decoder->read(interleaved.data(), 1) == 1) refuseLength(info);
        ended = !reopen();
        info.frames = 0;
        warnOfDamage("its header claims more audio than the file holds");
    }
};

AudioFile::AudioFile(const std::filesystem::path& path, const Files& files) : state_(std::make_unique<State>()) {
    const std::unique_ptr<InputFile> input = files.open(path);
    refuseWhatIsNotAudio(*input);
    input->seek(0, SEEK_SET);
    State& state = *state_;
    state.path = path;
    state.files = &files;
    state.decoder = openDecoder(path, files);
    state.info = state.decoder->info;
    state.info.fileBytes = static_cast<std::size_t>(input->bytes());
    state.foldDown = state.decoder->foldDown;
    refuseUnplayableRate(info().rateHz);
    if (info().fileChannels > maxFileChannels)
        throw AudioFileError(fmt::format("it has {} channels; the most is {}", info().fileChannels, maxFileChannels));
    state.interleaved.resize(blockFrames * static_cast<std::size_t>(info().fileChannels));
    state.checkLength();
    state.readNotes(*input);
}

AudioFile::~AudioFile() = default;

const AudioInfo& AudioFile::info() const {
    return state_->info;
}

std::size_t AudioFile::read(std::span<float> left, std::span<float> right) {
    State& state = *state_;
    std::size_t done = 0;
    while (done < left.size() && !state.ended) {
        const std::size_t frames = state.decode(left.size() - done);
        state.silenceDamage({state.interleaved.data(), frames * static_cast<std::size_t>(info().fileChannels)});
        state.split(frames, &left[done], info().channels() == 1 ? nullptr : &right[done]);
        done += frames;
    }
    return done;
}

void AudioFile::seek(Frames frame) {
    State& state = *state_;
    state.position = std::max<Frames>(frame, 0);
    state.ended = info().frames > 0 && state.position >= info().frames;
    if (state.ended) return;

    const Frames target = state.position;
    state.position = std::max<Frames>(target - state.decoder->framesToSettle, 0);
    if (!state.decoder->seek(state.position)) {
        // Some codecs cannot seek, and a failed seek leaves others unusable: start again and read up to the frame.
        state.position = 0;
        state.ended = !state.reopen();
    }
    while (state.position < target && !state.ended) state.decode(static_cast<std::size_t>(target - state.position));
}

void AudioFile::measure(const std::atomic<bool>* abandon) {
    State& state = *state_;
    constexpr Frames longestToPassOverSeconds = 300;
    if (state.decoder->seeksByReading && info().frames > longestToPassOverSeconds * info().rateHz) return;
    const bool isWhole = info().frames > 0 && state.decoder->seek(info().frames - 1) &&
                         state.decoder->read(state.interleaved.data(), 1) == 1 &&
                         state.decoder->read(state.interleaved.data(), 1) == 0;
    if (!isWhole) {
        state.position = 0;
        for (state.ended = !state.reopen(); !state.ended; state.decode(blockFrames)) {
            stopIfAbandoned(abandon);
            if (state.position > maxFrames(info())) refuseLength(info());
        }
        if (state.position == 0) throw AudioFileError("it holds no audio");
    }
    state.position = 0;
    state.ended = !state.reopen();
}

void refuseUnplayableRate(int rateHz) {
    if (rateHz < minFileRateHz || rateHz > maxFileRateHz)
        throw NoConversionHelps(
            fmt::format("its sample rate is {} Hz; it must be from {} to {}", rateHz, minFileRateHz, maxFileRateHz));
}

void stopIfAbandoned(const std::atomic<bool>* abandon) {
    if (abandon && *abandon) throw AudioFileError("loading was abandoned");
}

} // namespace cuestack
