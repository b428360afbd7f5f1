#pragma once

#include "engine/mix/frames.h"

#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

#include <vector>

namespace cuestack::test {

/// A private PulseAudio server with one null sink, run by tools/with-null-audio.
/// While it exists, this process and its children find it, and no other, at a fixed address.
class SoundServer {
public:
    /// Nothing answers at the address until `start`.
    SoundServer();
    ~SoundServer();
    SoundServer(const SoundServer&) = delete;
    SoundServer& operator=(const SoundServer&) = delete;

    [[nodiscard]] bool start(int rateHz = outputRateHz, int channels = 2);
    /// As if it had crashed. It can be started again.
    void kill();
    void freeze();
    void thaw();
    /// Its name is also its description, by which RtAudio lists it.
    [[nodiscard]] bool addSink(const QString& name);
    [[nodiscard]] bool removeSink(const QString& name);
    [[nodiscard]] bool setDefaultSink(const QString& name);
    /// What the server is sent by each client that plays, such as "float32le 2ch 48000Hz".
    QStringList streamFormats() const;

    /// Returns once the recorder hears the sink, in the sink's own format.
    [[nodiscard]] bool startRecording();
    /// All that has been recorded so far. A mono sink fills both sides.
    const std::vector<StereoFrame>& recording();

private:
    void sendSignal(const QString& name) const;

    QTemporaryDir folder_;
    QProcess wrapper_;
    QProcess recorder_;
    QString serverId_;
    QMap<QString, QString> sinkModules_;
    int rateHz_ = 0;
    int channels_ = 0;
    std::vector<StereoFrame> recording_;
};

/// Less its silent frames, which is what an underrun inserts.
std::vector<StereoFrame> withoutSilence(std::vector<StereoFrame> frames);

} // namespace cuestack::test
