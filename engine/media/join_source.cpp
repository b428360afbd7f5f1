#include "engine/media/join_source.h"

#include "engine/dsp/clip_reader.h"
#include "engine/dsp/sinc_filter.h"
#include "engine/media/chunk_files.h"
#include "engine/media/media_plan.h"

#include <algorithm>
#include <numbers>

namespace cuestack {
namespace {

struct Chunk {
    std::size_t index = 0; ///< As the cue lists it.
    FrameRange cut;
    float gain = 1;
    int rateHz = 0;
    double pitchSt = 0;
    double startSeconds = 0;
    Frames firstInRun = 0;

    Frames frames() const { return cut.end - cut.start; }
    double framesPerSecond() const { return rateHz * std::exp2(pitchSt / 12); }
    double endSeconds() const { return startSeconds + static_cast<double>(frames()) / framesPerSecond(); }
};

bool differInSpeed(const Chunk& a, const Chunk& b) {
    return a.rateHz != b.rateHz || a.pitchSt != b.pitchSt;
}

/// Neighbouring chunks that share a rate and a pitch.
struct ChunkRun {
    std::span<const Chunk> chunks;
    FrameRange inJoin;

    Frames frames() const { return chunks.back().firstInRun + chunks.back().frames(); }
};

/// Some frames of a run, for the resampler.
struct RunPiece final : SampleStore {
    void copy(int channel, Frames from, Frames count, float* out) const noexcept override {
        for (const StereoFrame& frame : std::span(frames).subspan(from - first, count))
            *out++ = channel == 0 ? frame.left : frame.right;
    }

    Frames first = 0;
    std::vector<StereoFrame> frames;
};

class JoinSource final : public SampleSource {
public:
    JoinSource(std::span<const std::filesystem::path> paths, std::span<const ChunkSettings> settings,
               const SourceOptions& options, std::vector<JoinedChunk>& places)
        : files_(paths, options), abandon_(options.abandon) {
        layOutChunks(settings);
        converts_ = chunks_.front().pitchSt != 0 || std::ranges::adjacent_find(chunks_, differInSpeed) != chunks_.end();
        info_.rateHz = converts_ ? outputRateHz : chunks_.front().rateHz;
        info_.fitsSixteenBits = !converts_ && std::ranges::all_of(chunks_, [this](const Chunk& chunk) {
            return chunk.gain == 1 && sizeOf(files_.infoOf(chunk.index)).isSixteenBit;
        });
        info_.fileBytes = files_.fileBytes();
        info_.frames = frameAt(chunks_.back().endSeconds());
        if (info_.frames == 0) throw AudioFileError("the cuts leave nothing to join");
        if (info_.frames * info_.channels() > maxDecodedSamples)
            throw AudioFileError("the join is over the limit of 2 GiB");
        for (const Chunk& chunk : chunks_)
            places.push_back({frameAt(chunk.startSeconds), chunk.cut.start, chunk.framesPerSecond() / info_.rateHz});
        std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.frames() == 0; });
        layOutRuns();
    }

    const AudioInfo& info() const override { return info_; }
    void measure() override {} // Each file was measured as it was opened.
    void close() noexcept override { files_.close(); }

    std::size_t read(Frames first, std::span<float> left, std::span<float> right) override {
        constexpr Frames framesPerPiece = 32 * quantumFrames;
        const Frames end = std::min(first + std::ssize(left), info_.frames);
        for (Frames frame = first; frame < end;) {
            stopIfAbandoned(abandon_);
            const ChunkRun& run =
                *std::ranges::upper_bound(runs_, frame, {}, [](const ChunkRun& any) { return any.inJoin.end; });
            const FrameRange wanted{frame - run.inJoin.start,
                                    std::min({end, run.inJoin.end, frame + framesPerPiece}) - run.inJoin.start};
            for (const StereoFrame sample : converts_ ? converted(run, wanted) : framesOf(run, wanted)) {
                left[frame - first] = sample.left;
                if (info_.channels() == 2) right[frame - first] = sample.right;
                ++frame;
            }
        }
        return static_cast<std::size_t>(std::max<Frames>(end - first, 0));
    }

private:
    Frames frameAt(double seconds) const { return std::llround(seconds * info_.rateHz); }

    void layOutChunks(std::span<const ChunkSettings> settings) {
        for (std::size_t index = 0; index < settings.size(); ++index)
            info_.fileChannels = std::max(info_.fileChannels, files_.infoOf(index).channels());
        for (const ChunkSettings& chunk : settings) {
            const AudioInfo& file = files_.infoOf(chunks_.size());
            const Frames end = std::min(chunk.endFrame.value_or(file.frames), file.frames);
            const float centred = file.channels() < info_.channels() ? std::numbers::sqrt2_v<float> / 2 : 1;
            chunks_.push_back({chunks_.size(),
                               {std::clamp<Frames>(chunk.startFrame, 0, end), end},
                               chunk.gain * centred,
                               file.rateHz,
                               chunk.pitchSt,
                               chunks_.empty() ? 0 : chunks_.back().endSeconds()});
        }
    }

    void layOutRuns() {
        for (auto first = chunks_.begin(); first != chunks_.end();) {
            auto last = first;
            for (Frames frames = 0; last != chunks_.end() && !differInSpeed(*first, *last); frames += last++->frames())
                last->firstInRun = frames;
            runs_.push_back(
                {{first, last}, {runs_.empty() ? 0 : runs_.back().inJoin.end, frameAt(std::prev(last)->endSeconds())}});
            first = last;
        }
    }

    StereoFrame frameOf(const Chunk& chunk, Frames frame) {
        const StereoFrame sample = files_.frameOf(chunk.index, frame);
        return {chunk.gain * sample.left, chunk.gain * sample.right};
    }

    /// The join at any moment, taken as a loop, by straight lines between samples.
    StereoFrame roughFrame(double seconds) {
        const double length = chunks_.back().endSeconds();
        seconds = std::clamp(seconds - std::floor(seconds / length) * length, 0.0, length);
        const auto next = std::ranges::upper_bound(chunks_, seconds, {}, &Chunk::startSeconds);
        const Chunk& chunk = *std::prev(next);
        const Chunk& after = next == chunks_.end() ? chunks_.front() : *next;
        const double place =
            static_cast<double>(chunk.cut.start) + (seconds - chunk.startSeconds) * chunk.framesPerSecond();
        const Frames frame = std::min(static_cast<Frames>(place), chunk.cut.end - 1);
        const StereoFrame from = frameOf(chunk, frame);
        const StereoFrame to = frame + 1 < chunk.cut.end ? frameOf(chunk, frame + 1) : frameOf(after, after.cut.start);
        const auto share = static_cast<float>(place - static_cast<double>(frame));
        return {std::lerp(from.left, to.left, share), std::lerp(from.right, to.right, share)};
    }

    /// At the run's own rate. Outside it are its neighbours, since silence there would ring at every seam.
    std::vector<StereoFrame> framesOf(const ChunkRun& run, FrameRange range) {
        const double framesPerSecond = run.chunks.front().framesPerSecond();
        std::vector<StereoFrame> frames;
        frames.reserve(range.end - range.start);
        Frames frame = range.start;
        for (; frame < std::min<Frames>(range.end, 0); ++frame)
            frames.push_back(
                roughFrame(run.chunks.front().startSeconds + static_cast<double>(frame) / framesPerSecond));
        while (frame < std::min(range.end, run.frames())) {
            const Chunk& chunk = *std::prev(std::ranges::upper_bound(run.chunks, frame, {}, &Chunk::firstInRun));
            for (; frame < std::min(range.end, chunk.firstInRun + chunk.frames()); ++frame)
                frames.push_back(frameOf(chunk, chunk.cut.start + frame - chunk.firstInRun));
        }
        for (; frame < range.end; ++frame)
            frames.push_back(roughFrame(run.chunks.back().endSeconds() +
                                        static_cast<double>(frame - run.frames()) / framesPerSecond));
        return frames;
    }

    /// The range counts output frames from the run's start.
    std::vector<StereoFrame> converted(const ChunkRun& run, FrameRange range) {
        constexpr Frames margin = SincFilter::maxTaps;
        const Frames length = run.frames() + 2 * margin;
        ClipReader reader({.rateHz = run.chunks.front().rateHz, .isStoredInStereo = info_.channels() == 2},
                          {0, length, 0, length}, margin);
        reader.setPitch(run.chunks.front().pitchSt);
        reader.skip(range.start);
        RunPiece piece;
        for (const FrameRange needed : reader.rangesOf(range.end - range.start)) {
            if (needed.start >= needed.end) continue; // With no loop, only one is not.
            piece.first = needed.start;
            piece.frames = framesOf(run, {needed.start - margin, needed.end - margin});
        }
        std::vector<StereoFrame> frames;
        for (Frames frame = range.start; frame < range.end; frame += quantumFrames) {
            StereoBlock block;
            const auto count = static_cast<int>(std::min<Frames>(quantumFrames, range.end - frame));
            reader.mixInto(block, 0, count, {}, &piece);
            for (int n = 0; n < count; ++n) frames.push_back({block.left[n], block.right[n]});
        }
        return frames;
    }

    ChunkFiles files_;
    const std::atomic<bool>* abandon_;
    AudioInfo info_;
    bool converts_ = false;
    std::vector<Chunk> chunks_;
    std::vector<ChunkRun> runs_;
};

} // namespace

Join openJoin(std::span<const std::filesystem::path> files, std::span<const ChunkSettings> settings,
              const SourceOptions& options) {
    Join join;
    join.source = std::make_unique<JoinSource>(files, settings, options, join.chunks);
    return join;
}

} // namespace cuestack
