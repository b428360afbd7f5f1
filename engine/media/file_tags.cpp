#include "engine/media/file_tags.h"

#include <taglib/asffile.h>
#include <taglib/fileref.h>
#include <taglib/flacfile.h>
#include <taglib/mp4file.h>
#include <taglib/tiostream.h>
#include <taglib/tpropertymap.h>
#include <taglib/xiphcomment.h>

#include <charconv>

namespace cuestack {
namespace {

#if TAGLIB_MAJOR_VERSION >= 2
using Offset = TagLib::offset_t;
using Start = TagLib::offset_t;
using Size = std::size_t;
#else
using Offset = long;
using Start = unsigned long;
using Size = unsigned long;
#endif

/// Has no name, since TagLib would trust the extension over the content.
class TagStream final : public TagLib::IOStream {
public:
    explicit TagStream(InputFile& file) : file_(file) {}

    TagLib::FileName name() const override { return ""; }
    bool readOnly() const override { return true; }
    bool isOpen() const override { return true; }

    TagLib::ByteVector readBlock(Size bytes) override {
        TagLib::ByteVector block(static_cast<unsigned>(std::min<std::uint64_t>(bytes, file_.bytes())));
        return block.resize(static_cast<unsigned>(file_.read(block.data(), block.size())));
    }
    void seek(Offset offset, Position from) override {
        file_.seek(offset, from == Beginning ? SEEK_SET : from == Current ? SEEK_CUR : SEEK_END);
    }
    Offset tell() const override { return static_cast<Offset>(file_.position()); }
    Offset length() override { return static_cast<Offset>(file_.bytes()); }

    void writeBlock(const TagLib::ByteVector& /*data*/) override {}
    void insert(const TagLib::ByteVector& /*data*/, Start /*start*/, Size /*replace*/) override {}
    void removeBlock(Start /*start*/, Size /*length*/) override {}
    void truncate(Offset /*length*/) override {}

private:
    InputFile& file_;
};

} // namespace

std::optional<FrameRange> readLoopTags(InputFile& input, std::vector<std::string>& warnings) {
    TagStream stream(input);
    const TagLib::FileRef file(&stream, false);
    if (file.isNull()) return {};
    const TagLib::PropertyMap tags = file.file()->properties();

    bool readable = true;
    const auto framesIn = [&](const std::string& key) -> std::optional<Frames> {
        // TagLib ignores letter case. Some tools write LOOP_START.
        auto tag = tags.find("LOOP" + key);
        if (tag == tags.end()) tag = tags.find("LOOP_" + key);
        if (tag == tags.end() || tag->second.isEmpty()) return {};
        const std::string text = tag->second.front().stripWhiteSpace().to8Bit(true);
        std::uint32_t frames = 0;
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), frames);
        if (parsed.ec == std::errc() && parsed.ptr == text.data() + text.size()) return frames;
        warnings.push_back("its LOOP" + key + " tag is not a number of frames, so its loop is ignored");
        readable = false;
        return {};
    };
    const std::optional<Frames> start = framesIn("START");
    const std::optional<Frames> length = framesIn("LENGTH");
    const std::optional<Frames> end = framesIn("END");
    if (!readable || !(start || length || end)) return {};
    const Frames first = start.value_or(0);
    // Taggers write a length or an end of 0 for "to the end".
    if (length.value_or(0) > 0) return FrameRange{first, first + *length};
    return FrameRange{first, end.value_or(0) > 0 ? *end : loopRunsToEnd};
}

void writeFlacLoopTags(const std::filesystem::path& path, FrameRange loop) {
    TagLib::FLAC::File file(path.c_str(), false);
    if (!file.isValid()) throw AudioFileError("its loop could not be written");
    file.xiphComment(true)->addField("LOOPSTART", std::to_string(loop.start));
    file.xiphComment()->addField("LOOPLENGTH", std::to_string(loop.end - loop.start));
    if (!file.save()) throw AudioFileError("its loop could not be written");
}

int statedLengthMs(const std::filesystem::path& path) {
    std::unique_ptr<InputFile> input;
    try {
        input = diskFiles().open(path);
    } catch (const AudioFileError&) {
        return 0;
    }
    TagStream stream(*input);
    const TagLib::FileRef file(&stream);
    const bool statesIt =
        dynamic_cast<TagLib::MP4::File*>(file.file()) || dynamic_cast<TagLib::ASF::File*>(file.file());
    if (!statesIt || !file.audioProperties()) return 0;
    const int lengthMs = file.audioProperties()->lengthInMilliseconds();
    const auto* mp4 = dynamic_cast<TagLib::MP4::Properties*>(file.audioProperties());
    if (!mp4 || mp4->codec() != TagLib::MP4::Properties::AAC || mp4->sampleRate() <= 0 || lengthMs <= 0)
        return lengthMs;
    // AAC's length counts the encoder's lead-in, which is no part of the sound. Apple's is the longest in common use.
    constexpr int leadInFrames = 2112;
    return std::max(lengthMs - leadInFrames * 1000 / mp4->sampleRate(), 1);
}

} // namespace cuestack
