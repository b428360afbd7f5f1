#pragma once

#include "engine/base/frames.h"
#include "engine/media/codecs/files.h"

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace cuestack {

// A file past one of these is refused. docs/format.md lists them.
inline constexpr int minFileRateHz = 1000;
inline constexpr int maxFileRateHz = 384'000;
inline constexpr int maxFileChannels = 8;
/// 2 GiB once decoded: 93 minutes of stereo at 48 kHz.
inline constexpr Frames maxDecodedSamples = Frames{1} << 29;

/// Says what is wrong with a file, without repeating its path.
class AudioFileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The file is past a limit, or is not there to be decoded.
class NoConversionHelps : public AudioFileError {
public:
    using AudioFileError::AudioFileError;
};

struct Tempo {
    double bpm = 0;
    int beatsPerBar = 0; ///< 0 where it is not given.
};

struct AudioInfo {
    int rateHz = 0;
    int fileChannels = 0;
    Frames frames = 0;              ///< As the header claims, or 0 when it does not say. Exact in `DecodedAudio`.
    std::optional<FrameRange> loop; ///< The file's own loop points, within its length.
    std::optional<Tempo> tempo;
    std::string format;           ///< Such as "Ogg Vorbis".
    bool fitsPack = false;        ///< Its codec is one that a pack holds, and so one that the runtime has.
    bool fitsSixteenBits = false; ///< The file's samples are whole numbers of 16 bits or fewer.
    std::size_t fileBytes = 0;
    std::vector<std::string> warnings;
    std::string damage; ///< The first warning that audio is lost or bad, if there is one.

    /// Surround is folded to stereo as it is read.
    int channels() const { return fileChannels == 1 ? 1 : 2; }
};

/// Reads an audio file in blocks, at its own rate. Samples are always finite.
class AudioFile {
public:
    /// Reads only the header. `files` must outlive it. Throws `AudioFileError`.
    explicit AudioFile(const std::filesystem::path& path, const Files& files = diskFiles());
    ~AudioFile();
    AudioFile(const AudioFile&) = delete;
    AudioFile& operator=(const AudioFile&) = delete;

    /// Reading may add warnings.
    const AudioInfo& info() const;
    /// Returns the frames read; fewer than `left` holds only at the end. `right` is not touched for mono.
    std::size_t read(std::span<float> left, std::span<float> right);
    /// Lands on exactly this frame, in every format.
    void seek(Frames frame);
    /// Makes the length exact, by reading the file through if its last frame is not where the header says, and goes
    /// back to the start. Throws `AudioFileError`, also within a block of `abandon` being set.
    void measure(const std::atomic<bool>* abandon = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Throws `AudioFileError` for one past the limits.
void refuseUnplayableRate(int rateHz);

/// Throws `AudioFileError` once it is set.
void stopIfAbandoned(const std::atomic<bool>* abandon);

} // namespace cuestack
