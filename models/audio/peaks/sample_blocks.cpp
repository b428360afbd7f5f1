#include "models/audio/peaks/sample_blocks.h"

#include "models/audio/peaks/peak_scan.h"

namespace cuestack {

class SampleBlocks::Source {
public:
    explicit Source(std::filesystem::path path) : path_(std::move(path)) {}

    Block read(Frames index) try {
        if (!file_) file_ = std::make_unique<AudioFile>(path_);
        if (index != nextIndex_) file_->seek(index * blockFrames);
        nextIndex_ = index + 1;
        Block block(file_->info().channels(), std::vector<float>(blockFrames));
        const std::size_t frames = file_->read(block.front(), block.back());
        for (std::vector<float>& channel : block) channel.resize(frames);
        return block;
    } catch (const AudioFileError&) {
        // The file's peaks carry the reason.
        return {};
    }

    void close() {
        file_.reset();
        nextIndex_ = 0;
    }

private:
    std::filesystem::path path_;
    std::unique_ptr<AudioFile> file_;
    Frames nextIndex_ = 0;
};

SampleBlocks::SampleBlocks() {
    // An open file cannot be replaced on every system, but opening a long MP3 is too slow to do for every block.
    idle_.setSingleShot(true);
    idle_.setInterval(std::chrono::seconds(2));
    connect(&idle_, &QTimer::timeout, this, [this] { jobs_.add([source = source_](const Job&) { source->close(); }); });
}

void SampleBlocks::setFile(const std::filesystem::path& file) {
    jobs_.cancelLatest();
    source_ = std::make_shared<Source>(file);
    blocks_.clear();
    wanted_.clear();
    reading_.reset();
}

const SampleBlocks::Block* SampleBlocks::block(Frames index) {
    if (const Block* held = blocks_.object(index)) return held;
    if (!source_ || reading_ == index || (!wanted_.empty() && wanted_.front() == index)) return nullptr;
    std::erase(wanted_, index);
    wanted_.push_front(index);
    // What was asked for long ago has been scrolled past, and must not push out what is in view.
    if (wanted_.size() > mostBlocks / 2) wanted_.pop_back();
    if (!reading_) readNext();
    return nullptr;
}

void SampleBlocks::readNext() {
    if (wanted_.empty()) return idle_.start();
    idle_.stop();
    reading_ = wanted_.front();
    wanted_.pop_front();
    jobs_.replace([this, source = source_, index = *reading_](const Job& job) {
        job.deliver([this, index, read = source->read(index)]() mutable {
            blocks_.insert(index, new Block(std::move(read)));
            reading_.reset();
            readNext();
            emit ready();
        });
    });
}

bool SampleBlocks::holds(FrameRange range) {
    bool holdsAll = true;
    for (Frames index = range.start / blockFrames; index * blockFrames < range.end; ++index)
        holdsAll = block(index) != nullptr && holdsAll;
    return holdsAll;
}

std::optional<Extent> SampleBlocks::extent(int channel, FrameRange range) {
    range.start = std::max<Frames>(range.start, 0);
    if (!holds(range)) return std::nullopt;
    std::optional<Extent> all;
    for (Frames frame = range.start; frame < range.end;) {
        const Block& held = *block(frame / blockFrames);
        const Frames offset = frame % blockFrames;
        if (channel >= std::ssize(held) || offset >= std::ssize(held[channel])) break;
        const Frames count = std::min(range.end - frame, std::ssize(held[channel]) - offset);
        const Extent part = extentOf(std::span(held[channel]).subspan(offset, count));
        all = all.value_or(part).with(part);
        frame += count;
    }
    return all;
}

std::optional<float> SampleBlocks::sample(int channel, Frames frame) {
    const Block* held = frame >= 0 ? block(frame / blockFrames) : nullptr;
    if (!held || channel >= std::ssize(*held) || frame % blockFrames >= std::ssize((*held)[channel]))
        return std::nullopt;
    return (*held)[channel][frame % blockFrames];
}

std::optional<float> SampleBlocks::mixed(Frames frame) {
    const std::optional<float> left = sample(0, frame);
    return left ? std::optional(*left + sample(1, frame).value_or(0)) : std::nullopt;
}

std::optional<Frames> SampleBlocks::nearestCrossing(Frames frame, FrameRange within) {
    if (within.start >= within.end) return frame;
    if (!holds({std::max<Frames>(within.start - 1, 0), within.end})) return std::nullopt;
    const auto crosses = [&](Frames at) {
        if (at < within.start || at >= within.end) return false;
        const std::optional<float> before = mixed(at - 1);
        const std::optional<float> here = mixed(at);
        return before && here && (*before < 0 ? *here >= 0 : *before == 0 && *here == 0);
    };
    const Frames from = std::clamp(frame, within.start, within.end - 1);
    for (Frames distance = 0; distance < within.end - within.start; ++distance)
        for (const Frames at : {from - distance, from + distance})
            if (crosses(at)) return at;
    return frame;
}

} // namespace cuestack
