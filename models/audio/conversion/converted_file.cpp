#include "models/audio/conversion/converted_file.h"

#include "engine/media/codecs/audio_file.h"

#include <array>

namespace cuestack {

ConvertedFile::ConvertedFile(const std::filesystem::path& wav, int channels, int rateHz, Encoding encoding)
    : writer_(wav, channels, rateHz, encoding), channels_(channels), rateHz_(rateHz) {}

void ConvertedFile::add(const DecodedBlock& block) {
    std::vector<float> samples = inOwnChannels(block);
    if (block.rateHz != resampledRateHz_) finishResampling();
    if (block.rateHz != rateHz_ && !resampler_) {
        refuseUnplayableRate(block.rateHz);
        resampler_.emplace(block.rateHz, rateHz_);
        resampledFrames_ = 0;
        framesAtResampler_ = frames();
    }
    resampledRateHz_ = block.rateHz;
    if (resampler_)
        resample(samples);
    else
        hold(samples);
}

void ConvertedFile::endAt(Frames frame) {
    finishResampling();
    if (frame >= writtenFrames_ && frame < frames()) held_.resize((frame - writtenFrames_) * channels_);
}

void ConvertedFile::finish() {
    finishResampling();
    writer_.write(held_);
    writer_.finish();
}

std::vector<float> ConvertedFile::inOwnChannels(const DecodedBlock& block) const {
    if (block.channels == channels_) return block.samples;
    const std::size_t count = block.samples.size() / block.channels;
    std::vector<float> left(count);
    std::vector<float> right(count);
    const FoldDown few = block.channels == 1 ? foldDownOfMask(4, 1) : foldDownOfMask(3, 2);
    foldToStereo(block.channels > 2 ? block.foldDown : few, block.samples, left.data(), right.data());
    std::vector<float> samples;
    for (std::size_t frame = 0; frame < count; ++frame) {
        samples.push_back(channels_ == 1 ? (left[frame] + right[frame]) / 2 : left[frame]);
        if (channels_ == 2) samples.push_back(right[frame]);
    }
    return samples;
}

void ConvertedFile::resample(std::span<const float> samples) {
    std::array<StereoFrame, quantumFrames> given;
    std::vector<float> made;
    while (!samples.empty()) {
        std::size_t count = 0;
        for (; count < given.size() && !samples.empty(); samples = samples.subspan(channels_))
            given[count++] = {samples[0], samples[channels_ - 1]};
        resampledFrames_ += static_cast<Frames>(count);
        for (const StereoFrame& frame : resampler_->convert({given.data(), count})) {
            made.push_back(frame.left);
            if (channels_ == 2) made.push_back(frame.right);
        }
    }
    hold(made);
}

void ConvertedFile::finishResampling() {
    if (!resampler_) return;
    const Frames end = framesAtResampler_ + (resampledFrames_ * rateHz_ + resampledRateHz_ / 2) / resampledRateHz_;
    // Silence pushes out what the resampler still holds. A frame of it gives far less than `hold` keeps back.
    while (frames() < end) resample(std::vector<float>(channels_));
    held_.resize((end - writtenFrames_) * channels_);
    resampler_.reset();
}

void ConvertedFile::hold(const std::vector<float>& samples) {
    constexpr std::size_t heldFrames = 1 << 15; // More than any codec pads with.
    held_.insert(held_.end(), samples.begin(), samples.end());
    if (frames() * channels_ > maxDecodedSamples) throw AudioFileError("it is over the limit of 2 GiB once decoded");
    if (held_.size() < 4 * heldFrames * channels_) return;
    const std::size_t count = held_.size() - heldFrames * channels_;
    writer_.write(std::span<const float>(held_).first(count));
    held_.erase(held_.begin(), held_.begin() + static_cast<std::ptrdiff_t>(count));
    writtenFrames_ += static_cast<Frames>(count) / channels_;
}

} // namespace cuestack
