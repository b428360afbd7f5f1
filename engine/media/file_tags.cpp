#include "engine/media/file_tags.h"

#include <taglib/asffile.h>
#include <taglib/fileref.h>
#include <taglib/mp4file.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>

#include <charconv>

namespace cuestack {
namespace {

/// Keeps its name from TagLib, which would trust the extension over the content.
class NamelessStream final : public TagLib::FileStream {
public:
    // Left to itself TagLib opens files for writing, which wakes whatever watches them.
    explicit NamelessStream(const std::filesystem::path& path) : FileStream(path.c_str(), true) {}
    TagLib::FileName name() const override { return ""; }
};

} // namespace

std::optional<FrameRange> readLoopTags(const std::filesystem::path& path, std::vector<std::string>& warnings) {
    NamelessStream stream(path);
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

int statedLengthMs(const std::filesystem::path& path) {
    NamelessStream stream(path);
    const TagLib::FileRef file(&stream);
    const bool statesIt =
        dynamic_cast<TagLib::MP4::File*>(file.file()) || dynamic_cast<TagLib::ASF::File*>(file.file());
    return statesIt && file.audioProperties() ? file.audioProperties()->lengthInMilliseconds() : 0;
}

} // namespace cuestack
