// A back end that plays through Qt Multimedia, for a host that links Qt6::Multimedia and has a QCoreApplication:
//
//     cuestack::registerBackend(cuestack::qtBackend());
//     engine.setOutput("qt");
//
// It is all in this header, so that the library itself needs no Qt.
#ifndef CUESTACK_QT_BACKEND_HPP
#define CUESTACK_QT_BACKEND_HPP

#include <cuestack/cuestack.h>

#include <QAudioDevice>
#include <QAudioSink>
#include <QCoreApplication>
#include <QLibraryInfo>
#include <QMediaDevices>
#include <QThread>
#include <QTimer>
#include <QVersionNumber>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

namespace cuestack {
inline namespace v1 {
namespace qt_detail {

/// Qt's audio objects need an event loop, and the host's may be busy.
class AudioThread {
public:
    /// Waits for the work, which is not done if there is no application.
    template <class Work>
    static void run(const Work& work) {
        AudioThread& self = instance();
        const std::lock_guard<std::timed_mutex> lock(self.mutex_);
        if (self.hasEnded_ || !QCoreApplication::instance()) return;
        if (!self.context_) self.start();
        QMetaObject::invokeMethod(
            self.context_, [&] { work(self.context_); }, Qt::BlockingQueuedConnection);
    }

    /// For a call of `exit`, which destroys Qt Multimedia's globals. They must have been made, so that this comes
    /// first.
    static void endAtExit() {
        [[maybe_unused]] static const int once = std::atexit([] { instance().end(); });
    }

private:
    // Never destroyed, since the library's threads may outlast main.
    static AudioThread& instance() {
        static AudioThread& thread = *new AudioThread;
        return thread;
    }

    void start() {
        context_ = new QObject;
        context_->moveToThread(&thread_);
        QObject::connect(&thread_, &QThread::finished, context_, &QObject::deleteLater);
        thread_.start(QThread::TimeCriticalPriority);
        qAddPostRoutine([] { instance().end(); });
    }

    /// A thread that hangs with a frozen sound server is left behind.
    void end() {
        constexpr std::chrono::milliseconds patience(500);
        const std::unique_lock<std::timed_mutex> lock(mutex_, patience);
        if (!lock) return;
        hasEnded_ = true;
        thread_.quit();
        thread_.wait(QDeadlineTimer(patience));
    }

    std::timed_mutex mutex_;
    QThread thread_;
    QObject* context_ = nullptr;
    bool hasEnded_ = false;
};

/// Keeps a sink full. Left to pull by itself, Qt asks too seldom for a short buffer.
class Stream : public QObject {
public:
    Stream(const QAudioDevice& device, const QAudioFormat& format, double bufferMs, cuestack_fill fill, void* mix)
        : sink_(device, format), format_(format), fill_(fill), mix_(mix) {
        constexpr int periodMs = 5;
        constexpr double shortestBufferMs = 8 * periodMs;
        sink_.setBufferSize(format.bytesForDuration(qRound64(std::max(bufferMs, shortestBufferMs) * 1000)));
        input_ = sink_.start();
        samples_.resize(static_cast<std::size_t>(sink_.bufferSize()) / sizeof(float));
        timer_.setTimerType(Qt::PreciseTimer);
        connect(&timer_, &QTimer::timeout, this, [this] { topUp(); });
        timer_.start(periodMs);
    }

    bool isOpen() const { return input_ && sink_.state() != QAudio::StoppedState; }
    double bufferMs() const {
        return static_cast<double>(format_.durationForBytes(static_cast<qint32>(sink_.bufferSize()))) / 1000;
    }

private:
    void topUp() {
        if (!isOpen()) return;
        if (unwritten_.isEmpty()) {
            const auto room = std::min(static_cast<std::size_t>(sink_.bytesFree()), samples_.size() * sizeof(float));
            const qint32 frames = format_.framesForBytes(static_cast<qint32>(room));
            if (frames == 0) return;
            fill_(mix_, samples_.data(), static_cast<std::size_t>(frames));
            unwritten_ = {reinterpret_cast<const char*>(samples_.data()), format_.bytesForFrames(frames)};
        }
        unwritten_ = unwritten_.sliced(std::max<qint64>(input_->write(unwritten_.data(), unwritten_.size()), 0));
    }

    QAudioSink sink_;
    QAudioFormat format_;
    cuestack_fill fill_;
    void* mix_;
    QIODevice* input_ = nullptr;
    std::vector<float> samples_;
    QByteArrayView unwritten_;
    QTimer timer_;
};

inline QList<QAudioDevice> outputs() {
    QList<QAudioDevice> devices = QMediaDevices::audioOutputs();
    std::stable_partition(devices.begin(), devices.end(), [](const QAudioDevice& one) { return one.isDefault(); });
    return devices;
}

inline cuestack_device described(const QAudioDevice& output) {
    cuestack_device device{};
    QString name = output.description();
    const QList<QAudioDevice> all = QMediaDevices::audioOutputs();
    const auto isEarlierTwin = [&](const QAudioDevice& one) {
        return one.description() == name && one.id() < output.id();
    };
    if (std::any_of(all.begin(), all.end(), isEarlierTwin))
        name += QStringLiteral(" (%1)").arg(QString::fromUtf8(output.id()));
    qstrncpy(device.name, name.toUtf8().constData(), sizeof device.name);
    device.rate_hz = output.preferredFormat().sampleRate();
    device.channels = output.maximumChannelCount() == 1 ? 1 : 2;
    return device;
}

inline int describe(void* /*user*/, std::size_t index, cuestack_device* device) {
    bool exists = false;
    AudioThread::run([&](QObject* /*context*/) {
        const QList<QAudioDevice> devices = outputs();
        exists = index < static_cast<std::size_t>(devices.size());
        if (exists) *device = described(devices[static_cast<qsizetype>(index)]);
    });
    return exists ? 1 : 0;
}

inline void* start(void* /*user*/, const cuestack_device* device, double* bufferMs, cuestack_fill fill, void* mix) {
    Stream* started = nullptr;
    AudioThread::run([&](QObject* context) {
        QAudioFormat format;
        format.setSampleRate(device->rate_hz);
        format.setChannelCount(device->channels);
        format.setSampleFormat(QAudioFormat::Float);
        for (const QAudioDevice& output : outputs()) {
            if (qstrcmp(described(output).name, device->name) != 0) continue;
            auto stream = std::make_unique<Stream>(output, format, *bufferMs, fill, mix);
            if (!stream->isOpen()) return;
            AudioThread::endAtExit();
            *bufferMs = stream->bufferMs();
            stream->setParent(context);
            started = stream.release();
            return;
        }
    });
    return started;
}

inline void stop(void* /*user*/, void* stream) {
    AudioThread::run([&](QObject* /*context*/) { delete static_cast<Stream*>(stream); });
}

} // namespace qt_detail

/// Its name is "qt".
inline cuestack_backend qtBackend() {
#ifdef Q_OS_LINUX
    // An older Qt leaves PulseAudio without taking its lock, which can abort the program as it exits. Nothing outside
    // Qt can take that lock, so the library plays to the same server by itself.
    if (QLibraryInfo::version() < QVersionNumber(6, 7, 3))
        return {"qt", "Qt Multimedia", CUESTACK_BUILT_IN_OUTPUT, nullptr, nullptr, nullptr};
#endif
    return {"qt", "Qt Multimedia", nullptr, qt_detail::describe, qt_detail::start, qt_detail::stop};
}

} // namespace v1
} // namespace cuestack

#endif
