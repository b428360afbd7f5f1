#include "engine/media/join.h"

#include "engine/mix/clip_reader.h"
#include "engine/mix/sinc_filter.h"

#include <algorithm>
#include <numbers>

namespace cuestack {
namespace {

using Channel = std::vector<float> DecodedAudio::*;

struct Chunk {
    const DecodedAudio* file = nullptr;
    FrameRange cut;
    float gain = 1;
    double pitchSt = 0;
    double startSeconds = 0;

    double framesPerSecond() const { return file->info.rateHz * std::exp2(pitchSt / 12); }
    double endSeconds() const { return startSeconds + static_cast<double>(cut.end - cut.start) / framesPerSecond(); }
    float sample(Channel channel, Frames frame) const {
        return gain * (file->right.empty() ? file->left : file->*channel)[frame];
    }
};

/// The join at any moment, taken as a loop, by straight lines between samples.
float roughSample(std::span<const Chunk> chunks, Channel channel, double seconds) {
    const double length = chunks.back().endSeconds();
    seconds = std::clamp(seconds - std::floor(seconds / length) * length, 0.0, length);
    const auto next = std::ranges::upper_bound(chunks, seconds, {}, &Chunk::startSeconds);
    const Chunk& chunk = *std::prev(next);
    const Chunk& after = next == chunks.end() ? chunks.front() : *next;
    const double place =
        static_cast<double>(chunk.cut.start) + (seconds - chunk.startSeconds) * chunk.framesPerSecond();
    const Frames frame = std::min(static_cast<Frames>(place), chunk.cut.end - 1);
    const float following =
        frame + 1 < chunk.cut.end ? chunk.sample(channel, frame + 1) : after.sample(channel, after.cut.start);
    return std::lerp(chunk.sample(channel, frame), following, static_cast<float>(place - static_cast<double>(frame)));
}

void appendChunks(std::vector<float>& samples, std::span<const Chunk> chunks, Channel channel) {
    for (const Chunk& chunk : chunks)
        for (Frames frame = chunk.cut.start; frame < chunk.cut.end; ++frame)
            samples.push_back(chunk.sample(channel, frame));
}

/// Appends `run`, whose chunks share a rate and a pitch, at the output's rate. The filter's taps reach into its
/// neighbours, since silence there would ring at every seam.
void appendConverted(std::vector<float>& out, std::span<const Chunk> all, std::span<const Chunk> run, Channel channel,
                     const std::atomic<bool>* abandon) {
    constexpr Frames margin = SincFilter::maxTaps;
    const Chunk& first = run.front();
    std::vector<float> samples;
    const auto appendNeighbours = [&](double seamSeconds, Frames from) {
        for (Frames frame = from; frame < from + margin; ++frame)
            samples.push_back(
                roughSample(all, channel, seamSeconds + static_cast<double>(frame) / first.framesPerSecond()));
    };
    appendNeighbours(first.startSeconds, -margin);
    appendChunks(samples, run, channel);
    appendNeighbours(run.back().endSeconds(), 0);

    const Frames length = std::ssize(samples);
    ClipReader reader({.left = samples.data(), .rateHz = first.file->info.rateHz}, {0, length, 0, length}, margin);
    reader.setPitch(first.pitchSt);
    const Frames end = std::llround(run.back().endSeconds() * outputRateHz);
    while (std::ssize(out) < end) {
        if (abandon && *abandon) throw AudioFileError("loading was abandoned");
        StereoBlock block;
        const auto count = static_cast<int>(std::min<Frames>(quantumFrames, end - std::ssize(out)));
        reader.mixInto(block, 0, count, {});
        out.insert(out.end(), block.left.begin(), block.left.begin() + count);
    }
}

} // namespace

Joined joinChunks(std::span<const DecodedAudio* const> files, std::span<const ChunkSettings> settings,
                  const std::atomic<bool>* abandon) {
    const bool isStereo = std::ranges::any_of(files, [](const DecodedAudio* file) { return !file->right.empty(); });
    std::vector<Chunk> chunks;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const DecodedAudio& file = *files[index];
        const Frames end = std::min(settings[index].endFrame.value_or(file.info.frames), file.info.frames);
        const float centred = isStereo && file.right.empty() ? std::numbers::sqrt2_v<float> / 2 : 1;
        chunks.push_back({&file,
                          {std::clamp<Frames>(settings[index].startFrame, 0, end), end},
                          settings[index].gain * centred,
                          settings[index].pitchSt,
                          chunks.empty() ? 0 : chunks.back().endSeconds()});
    }
    const auto differ = [](const Chunk& a, const Chunk& b) {
        return a.file->info.rateHz != b.file->info.rateHz || a.pitchSt != b.pitchSt;
    };
    const bool converts = chunks.front().pitchSt != 0 || std::ranges::adjacent_find(chunks, differ) != chunks.end();
    const int rateHz = converts ? outputRateHz : files.front()->info.rateHz;

    Joined joined;
    for (const Chunk& chunk : chunks)
        joined.chunks.push_back(
            {std::llround(chunk.startSeconds * rateHz), chunk.cut.start, chunk.framesPerSecond() / rateHz});
    AudioInfo& info = joined.audio.info;
    info = {.rateHz = rateHz,
            .fileChannels = isStereo ? 2 : 1,
            .frames = std::llround(chunks.back().endSeconds() * rateHz)};
    if (info.frames == 0) throw AudioFileError("the cuts leave nothing to join");
    if (info.frames * info.channels() > maxDecodedSamples) throw AudioFileError("the join is over the limit of 2 GiB");
    std::erase_if(chunks, [](const Chunk& chunk) { return chunk.cut.start == chunk.cut.end; });

    for (const Channel channel : {&DecodedAudio::left, &DecodedAudio::right}) {
        if (channel == &DecodedAudio::right && !isStereo) break;
        std::vector<float>& out = joined.audio.*channel;
        out.reserve(info.frames);
        if (!converts) appendChunks(out, chunks, channel);
        for (auto first = chunks.begin(); converts && first != chunks.end();) {
            const auto last =
                std::find_if(first, chunks.end(), [&](const Chunk& chunk) { return differ(*first, chunk); });
            appendConverted(out, chunks, {first, last}, channel, abandon);
            first = last;
        }
    }
    return joined;
}

} // namespace cuestack
