#include "models/audio/conversion/converted_file.h"

#include <soxr.h>

namespace cuestack {

ConvertedFile::ConvertedFile(const std::filesystem::path& wav, int channels, int rateHz, Encoding encoding)
    : writer_(wav, channels, rateHz, encoding), channels_(channels), rateHz_(rateHz), resampler_(nullptr, soxr_delete) {
}

void ConvertedFile::add(const DecodedBlock& block) {
    std::vector<float> samples = inOwnChannels(block);
    if (block.rateHz != resampledRateHz_) finishResampling();
    if (block.rateHz != rateHz_ && !resampler_) {
        resampler_.reset(soxr_create(block.rateHz, rateHz_, channels_, nullptr, nullptr, nullptr, nullptr));
        if (!resampler_) throw AudioFileError("its sample rate is damaged");
    }
    resampledRateHz_ = block.rateHz;
    hold(resampler_ ? resampled(samples) : samples);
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

std::vector<float> ConvertedFile::resampled(std::span<const float> samples) {
    const std::size_t count = samples.size() / channels_;
    const std::size_t room =
        count * rateHz_ / resampledRateHz_ + static_cast<std::size_t>(soxr_delay(resampler_.get())) + 16;
    std::vector<float> out(room * channels_);
    std::size_t made = 0;
    soxr_process(resampler_.get(), samples.data(), count, nullptr, out.data(), room, &made);
    out.resize(made * channels_);
    return out;
}

void ConvertedFile::finishResampling() {
    if (resampler_) hold(resampled({}));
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
