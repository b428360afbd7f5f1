#pragma once

#include "engine/media/codecs/audio_file.h"

namespace cuestack {

struct SourceOptions {
    bool refusesDamage = false;
    const std::atomic<bool>* abandon = nullptr;
    const Files* files = &diskFiles();
};

/// A sound in files that can be read from any frame, with the same samples however it is cut up.
/// For one thread at a time. Every call but `info` and `close` throws `AudioFileError`.
class SampleSource {
public:
    virtual ~SampleSource() = default;

    virtual const AudioInfo& info() const = 0;
    /// Makes the length in `info` exact.
    virtual void measure() = 0;
    /// Returns the frames read, which are fewer only where the audio stops. `right` is not touched for mono.
    virtual std::size_t read(Frames first, std::span<float> left, std::span<float> right) = 0;
    /// Lets go of files and buffers until the next read.
    virtual void close() noexcept = 0;
};

/// Refuses to read on once its file has been deleted or changed. An open file would outlive its deletion on some
/// systems and not on others.
class SoundFileSource final : public SampleSource {
public:
    SoundFileSource(std::filesystem::path path, const SourceOptions& options);

    const AudioInfo& info() const override { return info_; }
    void measure() override;
    std::size_t read(Frames first, std::span<float> left, std::span<float> right) override;
    void close() noexcept override { file_.reset(); }

private:
    AudioFile& open();
    void refuseChange() const;
    void refuseDamage(const AudioInfo& info) const;

    std::filesystem::path path_;
    SourceOptions options_;
    FileStamp stamp_;
    std::optional<AudioFile> file_;
    AudioInfo info_;
    Frames position_ = 0;
};

} // namespace cuestack
