#pragma once

#include "engine/mix/frames.h"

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
    [[nodiscard]] bool addSink(const QString& description);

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
    int rateHz_ = 0;
    int channels_ = 0;
    std::vector<StereoFrame> recording_;
};

/// Less its silent frames, which is what an underrun inserts.
std::vector<StereoFrame> withoutSilence(std::vector<StereoFrame> frames);

} // namespace cuestack::test
