#include "engine/base/text.h"
#include "engine/media/codecs/file_notes.h"
#include "engine/media/codecs/riff_chunks.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace cuestack {
namespace {

struct WavMarker {
    Frames frame = 0;
    Frames regionFrames = 0;
    std::string label; ///< In lower case.

    bool says(const char* word) const { return label.find(word) != std::string::npos; }
};
using WavMarkers = std::map<std::uint32_t, WavMarker>;

void noteOtherLoops(std::size_t count, FileNotes& notes) {
    if (count > 1) notes.warnings.push_back(fmt::format("it has {} loops, and only the first is used", count));
}

void readSampler(std::string_view chunk, FileNotes& notes) {
    constexpr std::size_t headerBytes = 36;
    constexpr std::size_t loopBytes = 24;
    constexpr std::uint32_t minusOne = 0xFFFFFFFF;
    std::size_t count = 0;
    for (std::size_t at = headerBytes, left = littleEndianAt(chunk, 28); left > 0 && at + 16 <= chunk.size();
         at += loopBytes, --left) {
        const std::uint32_t type = littleEndianAt(chunk, at + 4);
        const std::uint32_t first = littleEndianAt(chunk, at + 8);
        const std::uint32_t last = littleEndianAt(chunk, at + 12);
        if ((first == 0 && last == 0) || first == minusOne || ++count > 1) continue;
        notes.loop = {first, last == minusOne || last == 0 ? loopRunsToEnd : Frames{last} + 1};
        if (type == 1 || type == 2) notes.warnings.emplace_back(backwardLoopWarning);
    }
    noteOtherLoops(count, notes);
}

/// The chunk of DirectMusic and XAudio.
void readWaveSample(std::string_view chunk, FileNotes& notes) {
    const std::size_t at = littleEndianAt(chunk, 0);
    const Frames start = littleEndianAt(chunk, at + 8);
    if (const Frames length = littleEndianAt(chunk, at + 12);
        littleEndianAt(chunk, 16) > 0 && length > 0 && !notes.loop)
        notes.loop = {start, start + length};
}

void readCuePoints(std::string_view chunk, WavMarkers& markers) {
    constexpr std::size_t pointBytes = 24;
    for (std::size_t at = 4, left = littleEndianAt(chunk, 0); left > 0 && at + pointBytes <= chunk.size();
         at += pointBytes, --left) {
        // Writers fill in the offset in the data, the position in the playlist, or both.
        const std::uint32_t offset = littleEndianAt(chunk, at + 20);
        markers[littleEndianAt(chunk, at)].frame = offset > 0 ? offset : littleEndianAt(chunk, at + 4);
    }
}

void readLabels(std::string_view list, WavMarkers& markers) {
    for (std::size_t at = 4; at + 12 <= list.size();) {
        const std::size_t bytes = littleEndianAt(list, at + 4);
        const std::string_view id = list.substr(at, 4);
        const std::string_view content = list.substr(at + 8, bytes);
        const auto marker = markers.find(littleEndianAt(content, 0));
        if (marker != markers.end() && id == "ltxt") marker->second.regionFrames = littleEndianAt(content, 4);
        if (marker != markers.end() && id == "labl" && content.size() > 4)
            marker->second.label = foldCase(content.substr(4, content.find('\0', 4) - 4));
        at += 8 + bytes + bytes % 2;
    }
}

void findLoopAmong(const WavMarkers& byId, FileNotes& notes) {
    std::vector<WavMarker> markers;
    for (const auto& [id, marker] : byId) markers.push_back(marker);
    std::ranges::stable_sort(markers, {}, &WavMarker::frame);
    std::vector<WavMarker> named = markers;
    std::erase_if(named, [](const WavMarker& marker) { return !marker.says("loop"); });
    // Quake's and Source's loops are one or two markers with no name, or the only region.
    const bool isOnlyRegion = markers.size() == 1 && markers[0].regionFrames > 0;
    const auto isNameless = [](const WavMarker& marker) { return marker.label.empty() && marker.regionFrames == 0; };
    if (named.empty() && (isOnlyRegion || (markers.size() <= 2 && std::ranges::all_of(markers, isNameless))))
        named = markers;
    if (named.empty()) return;

    const WavMarker& first = named.front();
    const bool isPair = first.regionFrames == 0 && named.size() > 1 && named[1].regionFrames == 0;
    FrameRange loop{first.frame, isPair ? named[1].frame : loopRunsToEnd};
    if (first.regionFrames > 0)
        loop.end = first.frame + first.regionFrames;
    else if (!isPair && (first.says("end") || first.says("stop")))
        loop = {0, first.frame};
    if (!notes.loop) {
        notes.loop = loop;
        noteOtherLoops(named.size() - (isPair ? 1 : 0), notes);
    } else if (first.says("loop") && loop.start != notes.loop->start && !first.says("end")) {
        notes.warnings.push_back(
            fmt::format("its sampler chunk gives the loop, so the marker at frame {} is not used", first.frame));
    }
}

void readAcid(std::string_view chunk, FileNotes& notes) {
    constexpr std::uint32_t oneShot = 1;
    const auto bpm = std::bit_cast<float>(littleEndianAt(chunk, 20));
    const auto beats = static_cast<int>(littleEndianAt(chunk, 18, 2));
    if ((littleEndianAt(chunk, 0) & oneShot) == 0 && std::isfinite(bpm) && bpm > 0)
        notes.tempo = {std::round(1000 * double{bpm}) / 1000, beats};
}

} // namespace

FileNotes readChunkNotes(InputFile& file) {
    FileNotes notes;
    WavMarkers markers;
    const std::vector<RiffChunk> chunks = riffChunksOf(file);
    const auto readEach = [&](const char* id, const auto& read, auto& into) {
        for (const RiffChunk& chunk : chunks)
            if (chunk.id == id) read(contentOf(file, chunk), into);
    };
    readEach("smpl", readSampler, notes);
    readEach("wsmp", readWaveSample, notes);
    readEach("acid", readAcid, notes);
    readEach("cue ", readCuePoints, markers);
    if (markers.empty()) return notes;
    for (const char* id : {"LIST", "list"}) readEach(id, readLabels, markers);
    findLoopAmong(markers, notes);
    return notes;
}

} // namespace cuestack
