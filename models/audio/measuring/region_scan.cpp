#include "models/audio/measuring/region_scan.h"

#include "engine/base/text.h"
#include "engine/playback/shared/sound_laws.h"
#include "models/audio/measuring/edge_probe.h"

namespace cuestack {
namespace {

constexpr Frames scanBlockFrames = 8192;
/// The weighting filter has a shelf at 1.7 kHz, and is unstable at a rate that cannot hold it.
constexpr int lowestWeightedRateHz = 4000;

} // namespace

RegionScan::RegionScan(MeasuredRegion region, const std::filesystem::path& folder, const std::atomic<bool>* abandon)
    : region_(std::move(region)) {
    open(folder, abandon);
    const AudioInfo& info = source_->info();
    Clip markers{.loopStartFrame = region_.loopStartFrame, .loopEndFrame = region_.loopEndFrame};
    if (!region_.isJoin) {
        markers.startFrame = region_.parts[0].settings.startFrame;
        markers.endFrame = region_.parts[0].settings.endFrame;
    }
    const std::optional<ClipRegion> marked = playback::regionOf(markers, info);
    if (!marked) throw AudioFileError("its cuts leave nothing");
    cut_ = {marked->start, marked->end};
    position_ = cut_.start;
    found_.rateHz = info.rateHz;
    found_.channels = info.channels();
    found_.heard = {cut_.start, region_.loops ? marked->loopEnd : cut_.end};
    if (region_.loops) found_.loop = {marked->loopStart, marked->loopEnd};
    left_.resize(std::min(scanBlockFrames, cut_.end - cut_.start));
    if (info.channels() == 2) right_.resize(left_.size());
    if (region_.isOnlyPrinted) return;
    tally_.emplace(info.rateHz, cut_.start);
    meter_.emplace(info.channels(), info.rateHz, LoudnessMeter::Wants());
}

void RegionScan::open(const std::filesystem::path& folder, const std::atomic<bool>* abandon) {
    std::vector<std::filesystem::path> files;
    std::vector<ChunkSettings> settings;
    for (const MeasuredRegion::Part& part : region_.parts) {
        files.push_back(folder / pathFromUtf8(part.file));
        settings.push_back(part.settings);
    }
    if (region_.isJoin) {
        Join join = openJoin(files, settings, {.abandon = abandon});
        source_ = std::move(join.source);
        chunks_ = std::move(join.chunks);
    } else {
        source_ = std::make_unique<SoundFileSource>(files[0], SourceOptions{.abandon = abandon});
        source_->measure();
    }
}

bool RegionScan::advance() {
    // What lies past a loop is never heard, and matters only to the print of a whole file.
    const Frames end = region_.isWholeFile() ? cut_.end : found_.heard.end;
    if (position_ >= end) return false;
    const auto firstOf = [](std::vector<float>& samples, Frames frames) {
        return std::span(samples).first(std::min<Frames>(frames, std::ssize(samples)));
    };
    const auto frames = static_cast<Frames>(
        source_->read(position_, firstOf(left_, end - position_), firstOf(right_, end - position_)));
    if (frames == 0) {
        // A long MP3 is taken at its header's word until here.
        cut_.end = position_;
        found_.heard.end = std::min(found_.heard.end, position_);
        if (found_.loop) found_.loop->end = found_.heard.end;
        if (found_.loop.value_or(cut_).start >= position_) throw AudioFileError("it is cut short");
        return false;
    }
    printer_.add(firstOf(left_, frames), firstOf(right_, frames));
    if (const Frames heard = std::min(frames, found_.heard.end - position_); heard > 0 && tally_)
        hear(firstOf(left_, heard), firstOf(right_, heard));
    position_ += frames;
    return true;
}

void RegionScan::fade(std::span<float> samples) const {
    const double inFrames = region_.fadeInMs * found_.rateHz / 1000;
    const double outFrames = region_.fadeOutMs * found_.rateHz / 1000;
    if (inFrames == 0 && outFrames == 0) return;
    const auto rise = [](Frames passed, double length) {
        return static_cast<double>(passed) < length ? static_cast<double>(passed) / length : 1;
    };
    Frames frame = position_;
    for (float& sample : samples) {
        sample *= static_cast<float>(std::min(rise(frame - cut_.start, inFrames), rise(cut_.end - frame, outFrames)));
        ++frame;
    }
}

void RegionScan::hear(std::span<float> left, std::span<float> right) {
    // The tally comes first for a loop, whose fade-in is over by its second time round.
    if (region_.loops) tally_->add(left, right);
    fade(left);
    fade(right);
    if (!region_.loops) tally_->add(left, right);
    if (right.empty()) return meter_->add(left);
    interleaved_.resize(left.size());
    for (std::size_t index = 0; index < left.size(); ++index) interleaved_[index] = {left[index], right[index]};
    meter_->add(interleaved_);
}

Measurements RegionScan::finish() {
    found_.print = printer_.finish(source_->info());
    if (!tally_) return found_;
    tally_->finish(found_);
    found_.level.truePeakDb = meter_->truePeakDb();
    if (found_.rateHz >= lowestWeightedRateHz) found_.level.loudness = meter_->integrated();
    probeEdges(*source_, region_, cut_, chunks_, found_);
    return found_;
}

} // namespace cuestack
