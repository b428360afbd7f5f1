#include "tests/support/sound_server.h"

#include <QFile>
#include <QStandardPaths>
#include <QTest>

#include <cstring>
#include <optional>

namespace cuestack::test {
namespace {

std::optional<QString> askSoundServer(const QStringList& arguments) {
    QProcess pactl;
    pactl.start("pactl", arguments);
    if (!pactl.waitForFinished(serverPatienceMs) || pactl.exitCode() != 0) return std::nullopt;
    return QString::fromUtf8(pactl.readAllStandardOutput()).trimmed();
}

bool isOnPath(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

QString programOf(SoundServer::Kind kind) {
    if (kind != SoundServer::Kind::Usual) return kind == SoundServer::Kind::PipeWire ? "pipewire" : "pulseaudio";
    return qEnvironmentVariable("NULL_AUDIO_SERVER", isOnPath("pulseaudio") ? "pulseaudio" : "pipewire");
}

} // namespace

// A short folder, since a socket's path holds only 107 bytes.
SoundServer::SoundServer(Kind kind) : program_(programOf(kind)), folder_("/tmp/sound-server.XXXXXX") {
    QFile settings(folder_.filePath("client.conf"));
    if (settings.open(QIODevice::WriteOnly)) settings.write("autospawn = no\n");
    // These are left set afterwards: an address where nothing answers keeps later tests off the real device too.
    qputenv("PULSE_SERVER", "unix:" + folder_.filePath("socket").toUtf8());
    qputenv("PULSE_COOKIE", folder_.filePath("cookie").toUtf8());
    qputenv("PULSE_CLIENTCONFIG", settings.fileName().toUtf8());
    qunsetenv("PULSE_SINK");
}

SoundServer::~SoundServer() {
    kill();
}

bool SoundServer::isInstalled() const {
    return isOnPath(program_) && (!isPipeWire() || isOnPath("wireplumber"));
}

bool SoundServer::start(int rateHz, int channels) {
    rateHz_ = rateHz;
    channels_ = channels;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("NULL_AUDIO_SERVER", program_);
    environment.insert("NULL_AUDIO_RATE", QString::number(rateHz));
    environment.insert("NULL_AUDIO_CHANNELS", QString::number(channels));
    wrapper_.setProcessEnvironment(environment);
    wrapper_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    // The server lasts until `cat` sees its input close, so it also ends when a test crashes.
    wrapper_.start(CUESTACK_SOURCE_DIR "/tools/with-null-audio",
                   {"sh", "-c", R"(ln -sf "${PULSE_SERVER#unix:}" "$0" && echo "$NULL_AUDIO_PID" && exec cat)",
                    folder_.filePath("socket")});
    if (!wrapper_.waitForReadyRead(serverPatienceMs)) return false;
    serverId_ = wrapper_.readLine().trimmed();
    return true;
}

void SoundServer::sendSignal(const QString& name) const {
    if (!serverId_.isEmpty()) QProcess::execute("sh", {"-c", R"(kill -s "$0" "$1")", name, serverId_});
}

void SoundServer::kill() {
    recorder_.kill();
    recorder_.waitForFinished();
    sendSignal("KILL");
    serverId_.clear();
    wrapper_.closeWriteChannel();
    wrapper_.waitForFinished();
}

void SoundServer::freeze() {
    sendSignal("STOP");
}

void SoundServer::thaw() {
    sendSignal("CONT");
}

bool SoundServer::addSink(const QString& name, const QString& description) {
    QStringList request{"load-module", "module-null-sink", "sink_name=" + name, "rate=44100",
                        "sink_properties=device.description=" + (description.isEmpty() ? name : description)};
    if (!isPipeWire()) request += "norewinds=1";
    const std::optional<QString> module = askSoundServer(request);
    if (module) sinkModules_[name] = *module;
    return module && QTest::qWaitFor(
                         [&] {
                             return askSoundServer({"get-sink-mute", name}).has_value();
                         },
                         serverPatienceMs);
}

bool SoundServer::removeEverySink() {
    sinkModules_.clear();
    return askSoundServer({"unload-module", "module-null-sink"}).has_value();
}

bool SoundServer::removeSink(const QString& name) {
    return askSoundServer({"unload-module", sinkModules_.take(name)}).has_value();
}

bool SoundServer::setDefaultSink(const QString& name) {
    return askSoundServer({"set-default-sink", name}) &&
           QTest::qWaitFor([&] { return askSoundServer({"get-default-sink"}) == name; }, serverPatienceMs);
}

QStringList SoundServer::streamFormats() const {
    QStringList formats;
    for (const QString& line : askSoundServer({"list", "short", "sink-inputs"}).value_or("").split('\n'))
        if (!line.isEmpty()) formats += line.section('\t', -1);
    return formats;
}

bool SoundServer::startRecording(const QString& sink) {
    recorder_.kill();
    recorder_.waitForFinished();
    recording_.clear();
    // Into a file: a pipe that nobody reads for a moment would lose samples.
    const QString path = folder_.filePath("recording");
    recorder_.setStandardOutputFile(path);
    recorder_.start("parec", {"-d", sink + ".monitor", "--format=float32le", "--rate=" + QString::number(rateHz_),
                              "--channels=" + QString::number(channels_), "--latency-msec=20", "--raw"});
    for (int look = 0; look < serverPatienceMs / 20 && recording().empty(); ++look)
        if (recorder_.waitForFinished(20)) return false;
    return !recording_.empty();
}

const std::vector<StereoFrame>& SoundServer::recording() {
    const auto frameBytes = static_cast<qsizetype>(channels_ * sizeof(float));
    QFile file(folder_.filePath("recording"));
    if (!file.open(QIODevice::ReadOnly) || !file.seek(static_cast<qint64>(recording_.size()) * frameBytes))
        return recording_;
    const QByteArray bytes = file.readAll();
    for (qsizetype at = 0; at + frameBytes <= bytes.size(); at += frameBytes) {
        StereoFrame& frame = recording_.emplace_back();
        std::memcpy(&frame.left, bytes.data() + at, sizeof(float));
        std::memcpy(&frame.right, bytes.data() + at + frameBytes - sizeof(float), sizeof(float));
    }
    return recording_;
}

std::vector<StereoFrame> withoutSilence(std::vector<StereoFrame> frames) {
    std::erase(frames, StereoFrame{});
    return frames;
}

} // namespace cuestack::test
