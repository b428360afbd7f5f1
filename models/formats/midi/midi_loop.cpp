#include "models/formats/midi/midi_loop.h"

#include "engine/base/text.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

namespace cuestack {
namespace {

/// Reads zeros past the end.
struct MidiBytes {
    std::string_view rest;

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::uint32_t number(std::size_t bytes) {
        std::uint32_t value = 0;
        for (const char byte : take(bytes)) value = value << 8 | static_cast<std::uint8_t>(byte);
        return value;
    }
    std::uint32_t varying() {
        std::uint32_t value = 0;
        for (std::uint32_t byte = 0x80; (byte & 0x80) != 0;) value = value << 7 | ((byte = number(1)) & 0x7f);
        return value;
    }
};

/// In ticks.
struct MidiMarks {
    std::map<std::uint64_t, std::uint32_t> beatMicroseconds{{0, 500'000}};
    std::optional<std::uint64_t> start;
    std::optional<std::uint64_t> end;
    std::uint64_t songEnd = 0;

    void markStart(std::uint64_t tick) { start = std::min(start.value_or(tick), tick); }
    void markEnd(std::uint64_t tick) { end = std::max(end.value_or(tick), tick); }

    void readMeta(std::uint32_t type, MidiBytes content, std::uint64_t tick) {
        constexpr std::uint32_t text = 0x01, marker = 0x06, cuePoint = 0x07, tempo = 0x51;
        if (type == tempo) beatMicroseconds[tick] = content.number(3);
        if (type != text && type != marker && type != cuePoint) return;
        std::string word = foldCase(content.rest);
        std::erase_if(word, [](char c) { return c < 'a' || c > 'z'; });
        if (word == "loopstart" || word == "loopbegin" || (word == "loop" && type != text)) markStart(tick);
        if (word == "loopend") markEnd(tick);
    }

    void readTrack(MidiBytes track) {
        constexpr std::uint32_t rpgMakerStart = 111, apogeeStart = 116, apogeeEnd = 117;
        std::uint64_t tick = 0;
        for (std::uint32_t status = 0; !track.rest.empty(); songEnd = std::max(songEnd, tick)) {
            tick += track.varying();
            const std::uint32_t first = MidiBytes(track).number(1) >= 0x80 ? track.number(1) : status;
            if (first >= 0xf0) {
                const std::uint32_t type = first == 0xff ? track.number(1) : 0;
                readMeta(type, {track.take(track.varying())}, tick);
                continue;
            }
            const std::uint32_t kind = (status = first) >> 4;
            const std::uint32_t data = track.number(1);
            if (kind != 0xc && kind != 0xd) track.take(1);
            if (kind == 0xb && (data == rpgMakerStart || data == apogeeStart)) markStart(tick);
            if (kind == 0xb && data == apogeeEnd) markEnd(tick);
        }
    }

    double secondsAt(std::uint64_t tick, std::uint32_t ticksPerBeat) const {
        double microseconds = 0;
        for (auto tempo = beatMicroseconds.rbegin(); tempo != beatMicroseconds.rend(); ++tempo)
            if (tempo->first < tick)
                microseconds += static_cast<double>(std::exchange(tick, tempo->first) - tempo->first) * tempo->second;
        return microseconds / 1e6 / ticksPerBeat;
    }
};

} // namespace

std::optional<MidiLoop> loopOfMidi(std::string_view midi) {
    MidiMarks marks;
    std::uint32_t ticksPerBeat = 0;
    for (MidiBytes file{midi}; !file.rest.empty();) {
        const std::string_view id = file.take(4);
        MidiBytes chunk{file.take(file.number(4))};
        if (id == "MThd" && !chunk.take(4).empty()) ticksPerBeat = chunk.number(2);
        if (id == "MTrk") marks.readTrack(chunk);
    }
    if ((!marks.start && !marks.end) || ticksPerBeat == 0) return std::nullopt;
    return MidiLoop{marks.secondsAt(marks.start.value_or(0), ticksPerBeat),
                    marks.secondsAt(marks.end.value_or(marks.songEnd), ticksPerBeat)};
}

} // namespace cuestack
