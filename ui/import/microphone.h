#pragma once

#include "engine/media/encoders/audio_writer.h"

#include <QAudioDevice>
#include <QAudioSource>
#include <QPointer>
#include <QTimer>

namespace cuestack {

/// One input, listened to for as long as this lives, and written to a WAV on request.
class Microphone : public QObject {
    Q_OBJECT

public:
    static constexpr int longestTakeMinutes = 60;

    /// `channels` is 1 or 2. A failure is reported through `interrupted`, never from here.
    Microphone(const QAudioDevice& device, int channels);
    ~Microphone() override;
    Q_DISABLE_COPY_MOVE(Microphone)

    bool isRecording() const { return wav_.has_value(); }
    /// Replaces the file.
    void startRecording(const std::filesystem::path& file);
    void stopRecording();

    // Of the take under way, or else the last.
    double recordedSeconds() const { return static_cast<double>(recordedFrames_) / format_.sampleRate(); }
    float recordedPeak() const { return recordedPeak_; }

signals:
    /// For each block that arrives, recorded or not.
    void heard(cuestack::StereoFrame peak);
    /// The input or the disk failed, or the take is as long as one may be. What was recorded is complete in its file.
    void interrupted(const QString& why);

private:
    void readInput();
    void write(std::span<const float> samples);
    void interrupt(const QString& why);

    QAudioFormat format_;
    int channels_;
    QAudioSource source_;
    QPointer<QIODevice> input_; ///< The source deletes it when it fails.
    QByteArray unread_;         ///< Less than a frame, between blocks.
    QTimer watchdog_;
    std::optional<AudioWriter> wav_;
    Frames recordedFrames_ = 0;
    float recordedPeak_ = 0;
};

} // namespace cuestack
