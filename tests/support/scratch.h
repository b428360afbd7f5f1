#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <string>
#include <vector>

namespace cuestack::test {

using Samples = std::vector<float>;

Samples flat(float level, int frames);
/// Frame n holds n / frames, so that a sample tells where in the clip it came from.
Samples ramp(int frames);
/// Amplitude 0.5.
Samples sine(double hz, int frames, int rateHz = 48000);

/// White, from -0.5 to 0.5, and the same for the same seed.
Samples noise(int frames, unsigned seed = 1);

/// A temporary folder. Names are UTF-8 and relative to it; writing makes the folders on the way.
class Scratch {
public:
    std::filesystem::path path(const std::string& name = {}) const;
    QString qtPath(const std::string& name = {}) const;

    std::filesystem::path write(const std::string& name, const std::string& bytes) const;
    /// A 32-bit float WAV, a list of samples a channel.
    std::filesystem::path writeWav(const std::string& name, const std::vector<Samples>& channels,
                                   int rateHz = 48000) const;
    /// Empty when there is no such file.
    std::string read(const std::string& name) const;

private:
    QTemporaryDir folder_;
};

} // namespace cuestack::test
