#include "models/lint/passage_scan.h"

#include "engine/catalog/text.h"
#include "engine/playback/rules.h"
#include "models/lint/edge_probe.h"

namespace cuestack {
namespace {

constexpr Frames scanBlockFrames = 8192;
/// The weighting filter has a shelf at 1.7 kHz, and is unstable at a rate that cannot hold it.
constexpr int lowestWeightedRateHz = 4000;

} // namespace

PassageScan::PassageScan(Passage passage, const std::filesystem::path& folder, const std::atomic<bool>* abandon)
    : passage_(std::move(passage)) {
    open(folder, abandon);
    const AudioInfo& info = source_->info();
    Clip markers{.loopStartFrame = passage_.loopStartFrame, .loopEndFrame = passage_.loopEndFrame};
    if (!passage_.isJoin) {
        markers.startFrame = passage_.parts[0].settings.startFrame;
        markers.endFrame = passage_.parts[0].settings.endFrame;
    }
    const std::optional<ClipRegion> region = playback::regionOf(markers, info);
    if (!region) throw AudioFileError("its cuts leave nothing");
    cut_ = {region->start, region->end};
    position_ = cut_.start;
    found_.rateHz = info.rateHz;
    found_.channels = info.channels();
    found_.heard = {cut_.start, passage_.loops ? region->loopEnd : cut_.end};
    if (passage_.loops) found_.loop = {region->loopStart, region->loopEnd};
    left_.resize(std::min(scanBlockFrames, cut_.end - cut_.start));
    if (info.channels() == 2) right_.resize(left_.size());
    if (passage_.isOnlyPrinted) return;
    tally_.emplace(info.rateHz, cut_.start);
    meter_.emplace(info.channels(), info.rateHz, LoudnessMeter::Wants());
}

void PassageScan::open(const std::filesystem::path& folder, const std::atomic<bool>* abandon) {
    std::vector<std::filesystem::path> files;
    std::vector<ChunkSettings> settings;
    for (const Passage::Part& part : passage_.parts) {
        files.push_back(folder / pathFromUtf8(part.file));
        settings.push_back(part.settings);
    }
    if (passage_.isJoin) {
        Join join = openJoin(files, settings, {.abandon = abandon});
        source_ = std::move(join.source);
        chunks_ = std::move(join.chunks);
    } else {
        source_ = std::make_unique<SoundFileSource>(files[0], SourceOptions{.abandon = abandon});
        source_->measure();
    }
}

bool PassageScan::advance() {
    // What lies past a loop is never heard, and matters only to the print of a whole file.
    const Frames end = passage_.isWholeFile() ? cut_.end : found_.heard.end;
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

void PassageScan::fade(std::span<float> samples) const {
    const double inFrames = passage_.fadeInMs * found_.rateHz / 1000;
    const double outFrames = passage_.fadeOutMs * found_.rateHz / 1000;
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

void PassageScan::hear(std::span<float> left, std::span<float> right) {
    // The tally comes first for a loop, whose fade-in is over by its second time round.
    if (passage_.loops) tally_->add(left, right);
    fade(left);
    fade(right);
    if (!passage_.loops) tally_->add(left, right);
    if (right.empty()) return meter_->add(left);
    interleaved_.resize(left.size());
    for (std::size_t index = 0; index < left.size(); ++index) interleaved_[index] = {left[index], right[index]};
    meter_->add(interleaved_);
}

Measurements PassageScan::finish() {
    found_.print = printer_.finish(source_->info());
    if (!tally_) return found_;
    tally_->finish(found_);
    found_.level.truePeakDb = meter_->truePeakDb();
    if (found_.rateHz >= lowestWeightedRateHz) found_.level.loudness = meter_->integrated();
    probeEdges(*source_, passage_, cut_, chunks_, found_);
    return found_;
}

} // namespace cuestack
