#include "tests/support/scratch.h"

#include <QDataStream>
#include <QFile>

#include <cmath>
#include <fstream>
#include <numbers>
#include <random>

namespace cuestack::test {

Samples flat(float level, int frames) {
    Samples samples(frames, level);
    return samples;
}

Samples noise(int frames, unsigned seed) {
    std::mt19937 random(seed);
    Samples samples(frames);
    for (float& sample : samples) sample = static_cast<float>(random() >> 8) / (1 << 24) - 0.5F;
    return samples;
}

Samples ramp(int frames) {
    Samples samples(frames);
    for (int n = 0; n < frames; ++n) samples[n] = static_cast<float>(n) / static_cast<float>(frames);
    return samples;
}

Samples sine(double hz, int frames, int rateHz) {
    Samples samples(frames);
    for (int n = 0; n < frames; ++n)
        samples[n] = static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * hz * n / rateHz));
    return samples;
}

QString Scratch::qtPath(const std::string& name) const {
    return name.empty() ? folder_.path() : folder_.filePath(QString::fromStdString(name));
}

std::filesystem::path Scratch::path(const std::string& name) const {
    return qtPath(name).toStdU16String();
}

std::filesystem::path Scratch::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::filesystem::path Scratch::writeWav(const std::string& name, const std::vector<Samples>& channels,
                                        int rateHz) const {
    const auto frameBytes = static_cast<quint16>(4 * channels.size());
    const auto dataBytes = static_cast<quint32>(frameBytes * channels.front().size());
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.setFloatingPointPrecision(QDataStream::SinglePrecision);
    out.writeRawData("RIFF", 4);
    out << dataBytes + 36;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{3} << static_cast<quint16>(channels.size()) << rateHz << rateHz * frameBytes
        << frameBytes << quint16{32};
    out.writeRawData("data", 4);
    out << dataBytes;
    for (size_t frame = 0; frame < channels.front().size(); ++frame)
        for (const Samples& channel : channels) out << channel[frame];
    return write(name, bytes.toStdString());
}

std::string Scratch::read(const std::string& name) const {
    QFile file(qtPath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace cuestack::test
