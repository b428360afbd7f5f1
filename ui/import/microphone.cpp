#include "ui/import/microphone.h"

#include <cmath>

namespace cuestack {
namespace {

QAudioFormat recordingFormat(const QAudioDevice& device, int channels) {
    QAudioFormat format;
    format.setSampleRate(outputRateHz);
    format.setChannelCount(channels);
    for (const QAudioFormat::SampleFormat samples : {QAudioFormat::Float, QAudioFormat::Int32, QAudioFormat::Int16}) {
        format.setSampleFormat(samples);
        if (device.isFormatSupported(format)) return format;
    }
    return device.preferredFormat().isValid() ? device.preferredFormat() : format;
}

} // namespace

Microphone::Microphone(const QAudioDevice& device, int channels)
    : format_(recordingFormat(device, channels)), channels_(std::min(channels, format_.channelCount())),
      source_(device, format_), input_(source_.start()) {
    // An input that is unplugged, or whose server has gone, often just falls quiet with no error.
    constexpr int patienceMs = 4000;
    watchdog_.setSingleShot(true);
    connect(&watchdog_, &QTimer::timeout, this, [this, name = device.description()] {
        if (input_) readInput();
        if (watchdog_.isActive()) return;
        interrupt(tr("No sound comes from %1. Check that it is connected and that Cuestack may use it.").arg(name));
    });
    watchdog_.start(input_ ? patienceMs : 0);
    if (input_) connect(input_, &QIODevice::readyRead, this, &Microphone::readInput);
}

Microphone::~Microphone() {
    source_.stop();
}

void Microphone::startRecording(const std::filesystem::path& file) {
    recordedFrames_ = 0;
    recordedPeak_ = 0;
    watchdog_.start();
    try {
        wav_.emplace(file, channels_, format_.sampleRate());
    } catch (const AudioFileError& error) {
        interrupt(tr("The take cannot be written: %1").arg(error.what()));
    }
}

void Microphone::stopRecording() {
    if (!wav_) return;
    try {
        wav_->finish();
        wav_.reset();
    } catch (const AudioFileError& error) {
        wav_.reset();
        emit interrupted(tr("The take cannot be written: %1").arg(error.what()));
    }
}

void Microphone::interrupt(const QString& why) {
    stopRecording();
    emit interrupted(why);
}

void Microphone::readInput() {
    if (!input_) return;
    unread_ += input_->readAll();
    const qsizetype frames = unread_.size() / format_.bytesPerFrame();
    if (frames == 0) return;
    std::vector<float> samples;
    samples.reserve(frames * channels_);
    std::array<float, 2> peaks{};
    for (qsizetype frame = 0; frame < frames; ++frame)
        for (qsizetype channel = 0; channel < channels_; ++channel) {
            const float sample = format_.normalizedSampleValue(unread_.constData() + frame * format_.bytesPerFrame() +
                                                               channel * format_.bytesPerSample());
            samples.push_back(std::isfinite(sample) ? sample : 0);
            peaks[channel] = std::max(peaks[channel], std::abs(samples.back()));
        }
    unread_.remove(0, frames * format_.bytesPerFrame());
    watchdog_.start();
    if (wav_) {
        recordedPeak_ = std::max({recordedPeak_, peaks[0], peaks[1]});
        write(samples);
    }
    emit heard({peaks[0], peaks[channels_ - 1]});
}

void Microphone::write(std::span<const float> samples) {
    try {
        wav_->write(samples);
    } catch (const AudioFileError& error) {
        interrupt(tr("The take cannot be written: %1").arg(error.what()));
        return;
    }
    recordedFrames_ += std::ssize(samples) / channels_;
    if (recordedSeconds() >= longestTakeMinutes * 60)
        interrupt(tr("A take can be %1 minutes long at most.").arg(longestTakeMinutes));
}

} // namespace cuestack
