#include "models/importing/foreign_audio.h"

#include "engine/media/audio_writer.h"
#include "engine/media/file_tags.h"
#include "models/qt_text.h"

#include <QAudioDecoder>
#include <QCoreApplication>
#include <QEventLoop>
#include <QLibrary>
#include <QLoggingCategory>
#include <QTimer>
#include <QUrl>

namespace cuestack {
namespace {

/// Qt 6.4 prefers GStreamer on Linux, whose decoders for these formats are separate packages.
void preferFfmpeg() {
    if (!qEnvironmentVariableIsSet("QT_MEDIA_BACKEND")) qputenv("QT_MEDIA_BACKEND", "ffmpeg");
    // The plug-in chatters as it starts, in Qt 6.4 under no category.
    QLoggingCategory::setFilterRules("qt.multimedia.ffmpeg*=false\ndefault.debug=false");
}
Q_COREAPP_STARTUP_FUNCTION(preferFfmpeg)

/// FFmpeg prints to the terminal by itself, and only Qt's plug-in knows which copy of it is in use.
void silenceFfmpeg() {
    constexpr int quiet = -8; // AV_LOG_QUIET
    for (const QString& folder : QCoreApplication::libraryPaths())
        if (const QFunctionPointer setLevel =
                QLibrary::resolve(folder + "/multimedia/ffmpegmediaplugin", "av_log_set_level"))
            return reinterpret_cast<void (*)(int)>(setLevel)(quiet);
}

class DecodedFile {
public:
    explicit DecodedFile(std::filesystem::path wav) : wav_(std::move(wav)) {}

    void append(const QAudioBuffer& buffer) {
        const QAudioFormat format = buffer.format();
        if (!writer_) {
            if (format.channelCount() > maxFileChannels || format.sampleRate() < minFileRateHz ||
                format.sampleRate() > maxFileRateHz)
                throw std::runtime_error("its channels or its sample rate are beyond what can be played");
            writer_.emplace(wav_, format.channelCount(), format.sampleRate());
            format_ = format;
        }
        if (format != format_) throw std::runtime_error("its format changes part of the way through");
        samplesWritten_ += buffer.sampleCount();
        if (samplesWritten_ > maxDecodedSamples) throw std::runtime_error("it is over the limit of 2 GiB once decoded");
        std::vector<float> samples;
        samples.reserve(buffer.sampleCount());
        for (qsizetype index = 0; index < buffer.sampleCount(); ++index)
            samples.push_back(format.normalizedSampleValue(buffer.constData<char>() + index * format.bytesPerSample()));
        writer_->write(samples);
    }

    /// `statedMs` is the length that the file gives.
    std::string finish(qint64 statedMs) {
        if (!writer_) throw std::runtime_error("it holds no audio that Qt Multimedia can decode");
        writer_->finish();
        const qint64 heldMs = samplesWritten_ / format_.channelCount() * 1000 / format_.sampleRate();
        constexpr qint64 roundingMs = 2;
        if (heldMs + roundingMs >= statedMs) return {};
        return "it is cut short: it holds " + std::to_string(heldMs) + " of the " + std::to_string(statedMs) +
               " ms that it claims";
    }

private:
    std::filesystem::path wav_;
    std::optional<AudioWriter> writer_;
    QAudioFormat format_;
    Frames samplesWritten_ = 0;
};

} // namespace

std::string decodeForeignAudio(const std::filesystem::path& source, const std::filesystem::path& wav,
                               const std::function<bool()>& goesOn) {
    constexpr int patienceMs = 5000; // Some damaged files get neither an end nor an error from Qt.
    DecodedFile decoded(wav);
    std::optional<std::string> failure;
    bool isOver = false;
    QEventLoop loop;
    const auto end = [&](std::optional<std::string> cause) {
        if (!std::exchange(isOver, true)) failure = std::move(cause);
        loop.quit();
    };
    QTimer patience;
    QObject::connect(&patience, &QTimer::timeout, &loop, [&] { end("it is damaged, or holds no audio"); });
    silenceFfmpeg();
    QAudioDecoder decoder;
    if (!decoder.isSupported())
        throw std::runtime_error("Qt Multimedia has no decoder here; install its FFmpeg plug-in");
    QObject::connect(&decoder, &QAudioDecoder::finished, &loop, [&] { end({}); });
    QObject::connect(&decoder, qOverload<QAudioDecoder::Error>(&QAudioDecoder::error), &loop, [&] {
        end("it is damaged, protected or of an unsupported kind: " + decoder.errorString().toStdString());
    });
    QObject::connect(&decoder, &QAudioDecoder::bufferReady, &loop, [&] {
        try {
            if (const QAudioBuffer buffer = decoder.read(); buffer.isValid() && !isOver) decoded.append(buffer);
            if (!goesOn()) end({});
            patience.start(patienceMs);
        } catch (const std::runtime_error& error) {
            end(error.what());
        }
    });
    decoder.setSource(QUrl::fromLocalFile(pathToQt(source)));
    decoder.start();
    // Qt 6.4 gives no length. A file that states none is most likely damaged, and gets less time for its first block.
    const qint64 statedMs = statedLengthMs(source);
    patience.start(statedMs > 0 ? patienceMs : patienceMs / 5);
    if (!isOver) loop.exec();
    if (failure) throw std::runtime_error(*failure);
    return decoded.finish(statedMs);
}

} // namespace cuestack
