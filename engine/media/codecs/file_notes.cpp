#include "engine/media/codecs/file_notes.h"

#include "engine/base/text.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

#include <cstdlib>

namespace cuestack {
namespace {

int opusSourceRateHz(InputFile& file) {
    const std::string page = bytesAt(file, 0, 44);
    return page.find("OpusHead") == 28
               ? static_cast<int>(std::min<std::uint32_t>(littleEndianAt(page, 40), maxFileRateHz))
               : 0;
}

} // namespace

FileNotes readFileNotes(InputFile& file, const Tags& tags, int rateHz, Frames frames) {
    FileNotes notes = readChunkNotes(file);
    if (tags.empty()) return notes;
    if (const std::optional<FrameRange> tagged =
            loopOfTags(tags, rateHz, frames, opusSourceRateHz(file), notes.warnings)) {
        if (notes.loop && notes.loop != tagged)
            notes.warnings.push_back(
                fmt::format("its tags give the loop, so another from frame {} is not used", notes.loop->start));
        notes.loop = tagged;
    }
    return notes;
}

std::uint32_t speakerMaskIn(const Tags& tags) {
    for (const auto& [key, value] : tags)
        if (sameName(key, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK"))
            return static_cast<std::uint32_t>(std::strtoul(value.c_str(), nullptr, 16));
    return 0;
}

std::optional<FrameRange> fitLoop(FrameRange loop, Frames frames, std::vector<std::string>& warnings) {
    if (frames == 0 && loop.end == loopRunsToEnd) return std::nullopt;
    const FrameRange fitted{loop.start, frames > 0 ? std::min(loop.end, frames) : loop.end};
    if (fitted.start >= fitted.end) {
        warnings.push_back(fmt::format("its loop from frame {} holds no audio, and is ignored", fitted.start));
        return std::nullopt;
    }
    if (fitted != loop && loop.end != loopRunsToEnd)
        warnings.push_back(fmt::format("its loop ends at frame {}, past the file's end, and is cut there", loop.end));
    return fitted;
}

} // namespace cuestack
