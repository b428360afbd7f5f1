#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/riff_chunks.h"

#include <taglib/fileref.h>
#include <taglib/tiostream.h>
#include <taglib/tpropertymap.h>

#include <sstream>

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

/// TagLib knows no CAF. Its `info` chunk is a count, and then keys and values that each end in a zero.
Tags tagsOfCaf(InputFile& file) {
    Tags tags;
    for (const RiffChunk& chunk : riffChunksOf(file)) {
        if (chunk.id != "info") continue;
        std::istringstream strings(contentOf(file, chunk));
        strings.ignore(4);
        for (std::string key, value; std::getline(strings, key, '\0') && std::getline(strings, value, '\0');)
            tags.emplace(TagLib::String(key, TagLib::String::UTF8).upper().to8Bit(true), value);
    }
    return tags;
}

} // namespace

Tags readTags(InputFile& file) {
    if (bytesAt(file, 0, 4) == "caff") return tagsOfCaf(file);
    file.seek(0, SEEK_SET);
    TagStream stream(file);
    const TagLib::FileRef found(&stream, false);
    Tags tags;
    if (found.isNull()) return tags;
    for (const auto& [key, values] : found.file()->properties())
        if (!values.isEmpty()) tags.emplace(key.to8Bit(true), values.front().to8Bit(true));
    return tags;
}

} // namespace cuestack
