#include "engine/media/codecs/decoder.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cerrno>

namespace cuestack {
namespace {

constexpr ov_callbacks inputFileCalls{
    .read_func =
        [](void* buffer, std::size_t size, std::size_t count, void* input) {
            InputFile& file = *static_cast<InputFile*>(input);
            const std::size_t bytes = file.read(buffer, size * count);
            // Only errno tells libvorbisfile a failure from the end, short of which it would look for a page for ever.
            errno = bytes == 0 && file.position() < file.bytes() ? EIO : 0;
            return bytes / size;
        },
    .seek_func = [](void* input, ogg_int64_t offset,
                    int whence) { return static_cast<InputFile*>(input)->seek(offset, whence) < 0 ? -1 : 0; },
    .tell_func = [](void* input) { return static_cast<long>(static_cast<InputFile*>(input)->position()); }};

class VorbisDecoder final : public Decoder {
public:
    explicit VorbisDecoder(std::unique_ptr<InputFile> file) : file_(std::move(file)) {
        if (ov_open_callbacks(file_.get(), &vorbis_, nullptr, 0, inputFileCalls) != 0)
            throw AudioFileError("its Vorbis headers are damaged");
        info.format = "Ogg Vorbis";
        info.rateHz = static_cast<int>(ov_info(&vorbis_, 0)->rate);
        info.fileChannels = ov_info(&vorbis_, 0)->channels;
        const vorbis_comment& comments = *ov_comment(&vorbis_, 0);
        for (int index = 0; index < comments.comments; ++index)
            addTag({comments.user_comments[index], static_cast<std::size_t>(comments.comment_lengths[index])});
        if (info.fileChannels > 2) foldDown = foldDownInVorbisOrder(info.fileChannels);
        for (; links_ < ov_streams(&vorbis_); ++links_) {
            const vorbis_info* link = ov_info(&vorbis_, links_);
            if (link->rate != info.rateHz || link->channels != info.fileChannels) {
                warn("it changes rate or channels part-way, and plays only up to there");
                break;
            }
            info.frames += std::max<Frames>(ov_pcm_total(&vorbis_, links_), 0);
        }
    }
    ~VorbisDecoder() override { ov_clear(&vorbis_); }
    VorbisDecoder(const VorbisDecoder&) = delete;
    VorbisDecoder& operator=(const VorbisDecoder&) = delete;

    std::size_t read(float* samples, std::size_t frames) override {
        float** planes = nullptr;
        int link = 0;
        long count = 0;
        while ((count = ov_read_float(&vorbis_, &planes, static_cast<int>(frames), &link)) == OV_HOLE)
            warnOfDamage("a damaged part of it was skipped");
        // The last page of a whole file is marked as such.
        if (count == 0 && vorbis_.os.e_o_s == 0) warnOfDamage("it is cut short");
        if (count <= 0 || link >= links_) return 0;
        for (long frame = 0; frame < count; ++frame)
            for (int channel = 0; channel < info.fileChannels; ++channel) *samples++ = planes[channel][frame];
        return static_cast<std::size_t>(count);
    }

    bool seek(Frames frame) override { return ov_pcm_seek(&vorbis_, frame) == 0; }

private:
    std::unique_ptr<InputFile> file_;
    OggVorbis_File vorbis_{};
    int links_ = 0; ///< Of a chained file, those that match the first.
};

} // namespace

std::unique_ptr<Decoder> openVorbisDecoder(std::unique_ptr<InputFile> file) {
    return std::make_unique<VorbisDecoder>(std::move(file));
}

} // namespace cuestack
