#include "models/formats/midi/xmi_sequences.h"

#include <algorithm>
#include <utility>

namespace cuestack {
namespace {

constexpr std::uint32_t xmiTicksPerSecond = 120;
constexpr std::size_t mostXmiSequences = 256;
/// Bytes of events played, over the whole file. Loops within loops can ask for any number.
constexpr std::size_t mostXmiBytesPlayed = std::size_t{4} << 20;

enum XmiController : std::uint8_t { FirstOfMiles = 110, LoopStart = 116, LoopEnd = 117, LastOfMiles = 120 };

struct TimedEvent {
    std::uint32_t tick = 0;
    std::string bytes;
};

std::string bigEndianBytes(std::size_t value, int width) {
    std::string bytes;
    for (int byte = width - 1; byte >= 0; --byte) bytes += static_cast<char>(value >> (8 * byte));
    return bytes;
}

std::string variableLengthBytes(std::uint32_t value) {
    std::string bytes(1, static_cast<char>(value & 0x7FU));
    while ((value >>= 7U) != 0) bytes.insert(bytes.begin(), static_cast<char>(value | 0x80U));
    return bytes;
}

/// With no tempo event a quarter note lasts half a second, which gives XMI's fixed rate.
std::string midiFileOf(std::vector<TimedEvent> events, std::uint32_t endTick) {
    // Stable, so that a note ends before the same key is struck again on that tick.
    std::ranges::stable_sort(events, {}, &TimedEvent::tick);
    events.push_back({std::max(endTick, events.empty() ? 0 : events.back().tick), {"\xFF\x2F\0", 3}});
    std::string track;
    std::uint32_t tick = 0;
    for (const TimedEvent& event : events)
        track += variableLengthBytes(event.tick - std::exchange(tick, event.tick)) + event.bytes;
    return "MThd" + bigEndianBytes(6, 4) + bigEndianBytes(0, 2) + bigEndianBytes(1, 2) +
           bigEndianBytes(xmiTicksPerSecond / 2, 2) + "MTrk" + bigEndianBytes(track.size(), 4) + track;
}

class XmiPlayer {
public:
    XmiPlayer(ByteView events, std::size_t& bytesPlayed) : events_(events), bytesPlayed_(bytesPlayed) {}

    XmiSequence play() {
        while (at_ < events_.size() && !hasEnded_) {
            const std::size_t start = at_;
            const std::uint8_t status = events_.u8(at_++);
            if (status < 0x80)
                tick_ = tickAfter(status);
            else if (status >= 0xF0)
                passSystemEvent(status, start);
            else
                playChannelEvent(status);
        }
        sequence_.midi = midiFileOf(std::move(played_), tick_);
        return std::move(sequence_);
    }

private:
    struct Loop {
        std::size_t start = 0;
        int playsLeft = 0; ///< 0 for ever.
    };

    void spend(std::size_t bytes) {
        bytesPlayed_ += bytes;
        if (bytesPlayed_ > mostXmiBytesPlayed)
            throw FormatError("its loops play more than the limit of 4 MiB of events");
    }

    std::uint32_t tickAfter(std::uint32_t ticks) {
        spend(1);
        if (tick_ + ticks > longestMidiMinutes * 60 * xmiTicksPerSecond)
            throw FormatError("it is longer than the limit of " + std::to_string(longestMidiMinutes) + " minutes");
        return tick_ + ticks;
    }

    std::uint32_t variableLength() {
        std::uint32_t value = 0;
        for (int count = 0; count < 4; ++count) {
            const std::uint8_t byte = events_.u8(at_++);
            value = value << 7U | (byte & 0x7FU);
            if (byte < 0x80) return value;
        }
        throw FormatError("a length among its events is damaged");
    }

    char dataByte() { return static_cast<char>(events_.u8(at_++) & 0x7FU); }

    /// Tempo and the other meta events change nothing in an XMI.
    void passSystemEvent(std::uint8_t status, std::size_t start) {
        if (status != 0xFF && status != 0xF0 && status != 0xF7) throw FormatError("it holds an event of no known kind");
        hasEnded_ = status == 0xFF && events_.u8(at_++) == 0x2F;
        if (hasEnded_) return;
        const std::size_t length = variableLength();
        at_ += length;
        const std::string_view bytes = events_.text(start, at_ - start);
        spend(bytes.size());
        if (status == 0xF0) played_.push_back({tick_, std::string(bytes)});
    }

    void playChannelEvent(std::uint8_t status) {
        const unsigned kind = status & 0xF0U;
        std::string bytes{static_cast<char>(status), dataByte()};
        if (kind != 0xC0 && kind != 0xD0) bytes += dataByte();
        spend(bytes.size());
        if (kind == 0xB0 && bytes[1] >= FirstOfMiles && bytes[1] <= LastOfMiles) {
            control(bytes[1], bytes[2]);
            return;
        }
        played_.push_back({tick_, bytes});
        if (kind == 0x90)
            played_.push_back(
                {tickAfter(std::max(1U, variableLength())), {static_cast<char>(status - 0x10), bytes[1], 0}});
    }

    void control(int controller, int value) {
        constexpr std::size_t deepestLoop = 4;
        if (controller == LoopStart) {
            if (loops_.size() < deepestLoop) loops_.push_back({at_, value});
        } else if (controller != LoopEnd) {
            sequence_.usesGameControl = true;
        } else if (!loops_.empty()) {
            Loop& loop = loops_.back();
            const bool repeats = value >= 64;
            if (repeats && loop.playsLeft == 0) sequence_.loopsForEver = hasEnded_ = true;
            if (repeats && --loop.playsLeft > 0)
                at_ = loop.start;
            else
                loops_.pop_back();
        }
    }

    ByteView events_;
    std::size_t& bytesPlayed_;
    std::size_t at_ = 0;
    std::uint32_t tick_ = 0;
    bool hasEnded_ = false;
    std::vector<Loop> loops_;
    std::vector<TimedEvent> played_;
    XmiSequence sequence_;
};

} // namespace

bool isXmi(std::string_view head) {
    return head.size() >= 12 && (head.starts_with("FORM") || head.starts_with("CAT ")) &&
           (head.substr(8, 4) == "XDIR" || head.substr(8, 4) == "XMID");
}

std::vector<XmiSequence> readXmi(std::string_view bytes) {
    const ByteView file(bytes, "the file", true);
    std::vector<XmiSequence> sequences;
    std::size_t bytesPlayed = 0;
    // A group holds only chunks, so stepping into each one meets every chunk in order.
    for (std::size_t at = 0; at + 8 <= file.size();) {
        const std::string_view tag = file.text(at, 4);
        const std::size_t size = file.u32(at + 4);
        if (tag == "EVNT") {
            if (sequences.size() == mostXmiSequences) throw FormatError("it has more than the limit of 256 sequences");
            sequences.push_back(XmiPlayer(file.part(at + 8, size, "a sequence"), bytesPlayed).play());
        }
        at += tag == "FORM" || tag == "CAT " ? 12 : 8 + size + size % 2;
    }
    if (sequences.empty()) throw FormatError("it holds no sequence");
    return sequences;
}

} // namespace cuestack
