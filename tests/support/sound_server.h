#pragma once

#include "engine/base/frames.h"

#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

#include <vector>

namespace cuestack::test {

/// For a test that waits for something that must happen. It only bounds how long a failure takes.
inline constexpr int serverPatienceMs = 60'000;

/// A private PulseAudio or PipeWire server with one null sink, run by tools/with-null-audio.
/// While it exists, this process and its children find it, and no other, at a fixed address.
class SoundServer {
public:
    enum class Kind { Usual, PulseAudio, PipeWire };

    /// Nothing answers at the address until `start`. The usual kind is the one that tools/with-null-audio picks.
    explicit SoundServer(Kind kind = Kind::Usual);
    ~SoundServer();
    SoundServer(const SoundServer&) = delete;
    SoundServer& operator=(const SoundServer&) = delete;

    /// A desktop has only one kind, and the other cannot be installed without disturbing it.
    bool isInstalled() const;
    bool isPipeWire() const { return program_ == "pipewire"; }

    [[nodiscard]] bool start(int rateHz = outputRateHz, int channels = 2);
    /// As if it had crashed. It can be started again.
    void kill();
    void freeze();
    void thaw();
    /// At 44.1 kHz. It is listed by its description, which is its name unless one is given.
    [[nodiscard]] bool addSink(const QString& name, const QString& description = {});
    [[nodiscard]] bool removeEverySink();
    [[nodiscard]] bool removeSink(const QString& name);
    [[nodiscard]] bool setDefaultSink(const QString& name);
    /// What the server is sent by each client that plays, such as "float32le 2ch 48000Hz".
    QStringList streamFormats() const;

    /// Returns once the recorder hears the sink, in the sink's own format.
    [[nodiscard]] bool startRecording(const QString& sink = "null_out");
    /// All that has been recorded so far. A mono sink fills both sides.
    const std::vector<StereoFrame>& recording();

private:
    void sendSignal(const QString& name) const;

    QString program_;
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
