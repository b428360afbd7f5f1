#include "engine/media/extra_codecs/mp3_decoder.h"

#include <mpg123.h>

#include <algorithm>

namespace cuestack {
namespace {

class Mp3Decoder final : public Decoder {
public:
    explicit Mp3Decoder(std::unique_ptr<InputFile> file) : file_(std::move(file)) {
        mpg123_handle* handle = handle_.get();
        mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
        // A frame borrows bits from those before it; at a low bit rate, from many.
        mpg123_param(handle, MPG123_PREFRAMES, 32, 0);
        long rateHz = 0;
        int encoding = 0;
        mpg123_replace_reader_handle(
            handle,
            [](void* input, void* buffer, std::size_t bytes) {
                return static_cast<mpg123_ssize_t>(static_cast<InputFile*>(input)->read(buffer, bytes));
            },
            [](void* input, off_t offset, int whence) {
                return static_cast<off_t>(static_cast<InputFile*>(input)->seek(offset, whence));
            },
            nullptr);
        if (mpg123_open_handle(handle, file_.get()) != MPG123_OK ||
            mpg123_getformat(handle, &rateHz, &info.fileChannels, &encoding) != MPG123_OK)
            throw AudioFileError("its MP3 data is damaged");
        // With one format allowed, mpg123 converts any later frame that differs.
        mpg123_format_none(handle);
        mpg123_format(handle, rateHz, info.fileChannels, MPG123_ENC_FLOAT_32);

        long delayFrames = -1;
        mpg123_getstate(handle, MPG123_ENC_DELAY, &delayFrames, nullptr);
        if (delayFrames < 0) {
            warn("it has no LAME header, so it starts late and cannot loop without a gap");
            mpg123_scan(handle);
        }
        info.format = "MP3";
        info.rateHz = static_cast<int>(rateHz);
        info.frames = std::max<Frames>(mpg123_length(handle), 0);
        hasTags = seeksByReading = true;
    }

    std::size_t read(float* samples, std::size_t frames) override {
        const std::size_t frameBytes = sizeof(float) * static_cast<std::size_t>(info.fileChannels);
        std::size_t bytes = 0;
        int result = MPG123_NEW_FORMAT;
        while (bytes == 0 && result == MPG123_NEW_FORMAT)
            result = mpg123_read(handle_.get(), samples, frames * frameBytes, &bytes);
        return bytes / frameBytes;
    }

    bool seek(Frames frame) override {
        return mpg123_seek(handle_.get(), static_cast<off_t>(frame), SEEK_SET) == frame;
    }

private:
    std::unique_ptr<InputFile> file_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr), &mpg123_delete};
};

} // namespace

std::unique_ptr<Decoder> openMp3Decoder(std::unique_ptr<InputFile> file) {
    return std::make_unique<Mp3Decoder>(std::move(file));
}

} // namespace cuestack
