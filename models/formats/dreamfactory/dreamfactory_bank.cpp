#include "models/formats/dreamfactory/dreamfactory_bank.h"

#include "engine/base/text.h"
#include "engine/media/codecs/audio_file.h"

#include <QString>

#include <map>

namespace cuestack {
namespace {

constexpr std::size_t bankTableOffset = 0x400;

bool statesLength(std::string_view head, std::uintmax_t fileBytes, bool isBigEndian) {
    return head.size() >= 8 && ByteView(head, "it", isBigEndian).u32(4) == fileBytes;
}

/// A length byte and Latin-1 letters, less any folders.
QString bankName(const ByteView& bytes, std::size_t at, std::size_t longest) {
    const std::string_view text = bytes.text(at + 1, std::min<std::size_t>(bytes.u8(at), longest));
    return QString::fromLatin1(QByteArrayView(text)).section('/', -1).toLower().trimmed();
}

class BankReader {
public:
    explicit BankReader(std::string_view bytes)
        : isBigEndian_(!statesLength(bytes, bytes.size(), false) && statesLength(bytes, bytes.size(), true)),
          file_(bytes, "the bank", isBigEndian_) {}

    DreamFactoryBank read() {
        const ByteView header = container(0, "the bank's header");
        const std::uint32_t version = isBigEndian_ ? header.u16(0) : header.u16(2);
        if (version == 1)
            readVersion1(header);
        else if (version == 0 || version == 4)
            readVersion4(header);
        else
            throw FormatError("it is a bank of DreamFactory " + std::to_string(version) + "; only 1 and 4 are read");
        return std::move(bank_);
    }

private:
    ByteView container(std::size_t index, const char* what) const {
        const std::size_t gapMode = file_.u32(0x18);
        const std::size_t gap = file_.u32(0x1C);
        const bool isGap = (gapMode == 1 && index == gap) || (gapMode == 2 && (index == gap || index + 1 == gap));
        const std::size_t offset = index < file_.u32(0x14) && !isGap ? file_.u32(bankTableOffset + 4 * index) : 0;
        if (offset <= bankTableOffset) throw FormatError(std::string(what) + " is not in the file");
        return file_.part(offset + 8, file_.u32(offset + 4), what);
    }

    void setTrack(const QString& name) {
        bank_.track = (name.contains('.') ? name.section('.', 0, -2) : name).toStdString();
    }

    /// At `at` are a count of steps and then each step's part, from 1. Returns which parts are played.
    std::vector<bool> readOrder(const ByteView& table, std::size_t at, std::size_t mostSteps,
                                const std::vector<std::optional<BankSound>>& parts) {
        std::vector<bool> isPlayed(parts.size());
        for (std::size_t step = 0; step < std::min<std::size_t>(table.u16(at), mostSteps); ++step) {
            const std::size_t number = table.u16(at + 2 + 2 * step);
            if (number < 1 || number > parts.size()) {
                remark("step " + std::to_string(step + 1) + " of the theme names no part, and is left out");
            } else if (const std::optional<BankSound>& part = parts[number - 1]) {
                bank_.theme.push_back(*part);
                isPlayed[number - 1] = true;
            }
        }
        return isPlayed;
    }

    void readVersion1(const ByteView& header) {
        constexpr std::size_t longestName = 23;
        constexpr std::size_t orderOffset = 0x1C;
        constexpr std::size_t longestOrder = 64;
        const std::size_t oneShots = header.u16(0x18);
        const std::size_t loops = header.u16(0x1A);
        setTrack(bankName(header, 158, 27));
        std::vector<std::optional<BankSound>> parts;
        for (std::size_t index = 0; index < oneShots + loops; ++index) {
            const auto sound = soundIn(index + 1, bankName(header, 186 + (longestName + 1) * index, longestName));
            if (sound) bank_.sounds.push_back(*sound);
            if (index >= oneShots) parts.push_back(sound);
        }
        if (!parts.empty() && header.u16(orderOffset) > 0) {
            readOrder(header, orderOffset, longestOrder, parts);
        } else if (parts.size() >= 2) {
            for (const std::optional<BankSound>& part : parts)
                if (part) bank_.theme.push_back(*part);
        }
    }

    void readVersion4(const ByteView& header) {
        constexpr std::size_t longestOrder = 130;
        if (header.size() > 36) setTrack(bankName(header, 36, header.size() - 37));
        readTable(header.u32(28), "the theme's table", [&](const ByteView& table) {
            const std::vector<std::optional<BankSound>> parts = records(table, 266);
            const std::vector<bool> isPlayed = readOrder(table, 4, longestOrder, parts);
            for (std::size_t index = 0; index < parts.size(); ++index)
                if (const std::optional<BankSound>& part = parts[index]; part && !isPlayed[index])
                    remark("the theme never plays its part " + inQuotes(part->name) + ", which is left out");
        });
        readTable(header.u32(32), "the table of sounds", [&](const ByteView& table) {
            for (const std::optional<BankSound>& sound : records(table, 4))
                if (sound) bank_.sounds.push_back(*sound);
        });
    }

    /// Container 0 is the header, so that index means that there is no such table.
    void readTable(std::size_t index, const char* what, const auto& read) {
        try {
            if (index != 0) read(container(index, what));
        } catch (const FormatError& error) {
            remark(error.what());
        }
    }

    std::vector<std::optional<BankSound>> records(const ByteView& table, std::size_t countOffset) {
        constexpr std::size_t recordBytes = 26;
        constexpr std::size_t mostRecords = 65'535;
        const std::size_t count = table.u32(countOffset);
        if (count > mostRecords) throw FormatError("a table claims more than 65535 sounds");
        const ByteView rows = table.part(countOffset + 4, recordBytes * count, "a table");
        std::vector<std::optional<BankSound>> sounds;
        for (std::size_t at = 0; at < rows.size(); at += recordBytes)
            sounds.push_back(soundIn(rows.u32(at + 4), bankName(rows, at + 10, 15)));
        return sounds;
    }

    std::optional<BankSound> soundIn(std::size_t index, const QString& name) {
        try {
            if (!chunkOf_.contains(index)) {
                bank_.chunks.push_back(readChunk(container(index, "its audio")));
                chunkOf_[index] = bank_.chunks.size() - 1;
            }
            return BankSound{name.toStdString(), chunkOf_[index]};
        } catch (const FormatError& error) {
            remark("the sound " + inQuotes(name.toStdString()) + " is left out: " + error.what());
            return std::nullopt;
        }
    }

    BankChunk readChunk(const ByteView& bytes) {
        const std::size_t rateHz = bytes.u32(28);
        const std::size_t start = bytes.u32(44);
        if (rateHz < minFileRateHz || rateHz > maxFileRateHz)
            throw FormatError("its sample rate is " + std::to_string(rateHz) + " Hz");
        const bool isEightBit = bytes.u16(26) == 1;
        const BankChunk chunk{bytes.text(start, bytes.size() - start), static_cast<int>(rateHz), isEightBit,
                              bytes.u32(36) / (isEightBit ? 1U : 2U)};
        if (chunk.frames == 0 || chunk.stream.empty()) throw FormatError("it is empty");
        if (chunk.frames > static_cast<std::size_t>(maxDecodedSamples))
            throw FormatError("it claims more audio than a file may hold");
        // Without this, a small file could have the same bytes decoded over and over.
        if (chunk.stream.size() > file_.size() - streamBytes_) throw FormatError("it overlaps other sounds");
        streamBytes_ += chunk.stream.size();
        return chunk;
    }

    void remark(std::string text) { bank_.remarks.push_back({0, std::move(text)}); }

    bool isBigEndian_;
    ByteView file_;
    DreamFactoryBank bank_;
    std::map<std::size_t, std::size_t> chunkOf_; ///< By container.
    std::size_t streamBytes_ = 0;
};

/// The low `bits` as two's complement.
int signedBits(unsigned value, unsigned bits) {
    const unsigned sign = 1U << (bits - 1);
    return static_cast<int>((value & (2 * sign - 1)) ^ sign) - static_cast<int>(sign);
}

std::vector<std::int16_t> decodeEightBit(const BankChunk& chunk) {
    std::vector<std::int16_t> samples;
    std::uint8_t level = 0;
    const auto put = [&](int next) {
        level = static_cast<std::uint8_t>(next);
        if (samples.size() < chunk.frames)
            samples.push_back(static_cast<std::int16_t>((static_cast<std::uint8_t>(level + 0x40) - 128) * 256));
    };
    unsigned pairsLeft = 0;
    for (const char letter : chunk.stream) {
        if (samples.size() == chunk.frames) break;
        const auto byte = static_cast<std::uint8_t>(letter);
        if (pairsLeft > 0) {
            --pairsLeft;
            put(level + signedBits(byte >> 4U, 4));
            put(level + signedBits(byte, 4));
        } else if (samples.empty() || byte < 0x80) {
            put(byte);
        } else if (byte < 0xC0) {
            pairsLeft = (byte & 63U) + 1;
        } else {
            for (unsigned repeat = 0; repeat <= (byte & 63U); ++repeat) put(level);
        }
    }
    return samples;
}

} // namespace

bool isDreamFactoryBank(std::string_view head, std::uintmax_t fileBytes) {
    if (head.size() < 0x28) return false;
    if (head.substr(0x20, 8) == "LPPALPPA") return true;
    return fileBytes > bankTableOffset && head.substr(0x20, 8) == std::string(8, '\0') &&
           (statesLength(head, fileBytes, false) || statesLength(head, fileBytes, true));
}

DreamFactoryBank readDreamFactoryBank(std::string_view bytes) {
    return BankReader(bytes).read();
}

std::vector<std::int16_t> decodeChunk(const BankChunk& chunk) {
    if (chunk.isEightBit) return decodeEightBit(chunk);
    std::vector<std::int16_t> samples;
    std::int16_t level = 0;
    for (const char letter : chunk.stream.substr(0, chunk.frames)) {
        const auto byte = static_cast<std::uint8_t>(letter);
        // A step wraps round, as it does in the game.
        level = static_cast<std::int16_t>(byte < 0x80 ? level + 32 * signedBits(byte, 7) : 512 * signedBits(byte, 7));
        samples.push_back(level);
    }
    return samples;
}

} // namespace cuestack
