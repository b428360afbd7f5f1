#include "tests/fuzz/targets/sample_files.h"

#include <QByteArray>

namespace cuestack::test {
namespace {

/// Bytes that grow as fields are put into them.
struct Layout {
    Layout& number(std::size_t at, std::size_t value, std::size_t width = 4) {
        std::string digits;
        for (std::size_t byte = 0; byte < width; ++byte)
            digits.insert(isBigEndian ? digits.begin() : digits.end(), static_cast<char>(value >> (8 * byte)));
        return text(at, digits);
    }

    Layout& text(std::size_t at, const std::string& letters) {
        bytes.resize(std::max(bytes.size(), at + letters.size()));
        bytes.replace(at, letters.size(), letters);
        return *this;
    }

    Layout& name(std::size_t at, std::string letters, std::size_t width) {
        letters.insert(letters.begin(), static_cast<char>(letters.size()));
        letters.resize(width, '#'); // Real files hold junk after a name.
        return text(at, letters);
    }

    bool isBigEndian = false;
    std::string bytes;
};

} // namespace

std::string fromHex(const char* digits) {
    return QByteArray::fromHex(digits).toStdString();
}

std::string SampleBank::bytes() const {
    std::vector<Layout> parts(engine == 1 ? 1 : 3, Layout{isBigEndian});
    parts[0].number(isBigEndian ? 0 : 2, engine, 2);
    if (engine == 1) {
        parts[0].number(0x18, sounds.size(), 2).number(0x1A, loops.size(), 2).name(158, track, 28);
        parts[0].number(0x1C, order.size(), 2);
        for (std::size_t step = 0; step < order.size(); ++step) parts[0].number(0x1E + 2 * step, order[step], 2);
    } else {
        parts[0].number(28, 1).number(32, 2).name(36, track, 16);
        parts[1].number(4, order.size(), 2).number(266, loops.size());
        for (std::size_t step = 0; step < order.size(); ++step) parts[1].number(6 + 2 * step, order[step], 2);
        parts[2].number(4, sounds.size());
    }
    for (const std::vector<SampleChunk>* list : {&sounds, &loops})
        for (const SampleChunk& chunk : *list) {
            Layout& table = parts[engine == 1 ? 0 : list == &loops ? 1 : 2];
            const std::size_t end = table.bytes.size();
            if (engine == 1)
                table.name(end, chunk.name, 24);
            else
                table.number(end + 4, parts.size()).name(end + 10, chunk.name, 16);
            parts.emplace_back(Layout{isBigEndian})
                .number(0, 0x10000)
                .number(26, chunk.codec, 2)
                .number(28, chunk.rateHz)
                .number(36, chunk.decodedBytes > 0 ? chunk.decodedBytes : 2 * chunk.stream.size())
                .number(44, 48)
                .text(48, chunk.stream);
        }
    Layout file{isBigEndian, std::string(1536, '\0')};
    file.number(0, 0x10000).number(0x14, parts.size()).text(0x20, isSigned ? "LPPALPPA" : "");
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::size_t at = file.bytes.size();
        file.number(0x400 + 4 * index, at)
            .number(at, index)
            .number(at + 4, parts[index].bytes.size())
            .text(at + 8, parts[index].bytes);
    }
    return file.number(4, file.bytes.size()).bytes;
}

std::string musFile(const std::string& code) {
    constexpr std::size_t header = 0x80;
    constexpr std::size_t section = header + 24;
    return Layout()
        .text(0, "MZ")
        .number(0x3C, header)
        .text(header, "PL")
        .number(header + 4, 0x14C, 2)
        .number(header + 6, 1, 2)
        .text(section, "CODE")
        .number(section + 8, code.size())
        .number(section + 16, code.size())
        .number(section + 20, 0x200)
        .text(0x200, code)
        .bytes;
}

std::string xmiFile(const std::string& events) {
    const auto chunk = [](const char* tag, const std::string& body) {
        return Layout{true}
            .text(0, tag)
            .number(4, body.size())
            .text(8, body + std::string(body.size() % 2, '\0'))
            .bytes;
    };
    return chunk("FORM", "XDIR" + chunk("INFO", fromHex("0100"))) +
           chunk("CAT ", "XMID" + chunk("FORM", "XMID" + chunk("TIMB", fromHex("01004900")) + chunk("EVNT", events)));
}

std::string sampleMusCode() {
    return fromHex("FF61697200 FA3210000000 FB5004 F9 06 FD02071F F9 FE05000000 0102030201 0000");
}

std::string sampleXmiEvents() {
    return fromHex("C049 903C643C 3C 9040648148 7F49 FF2F00");
}

} // namespace cuestack::test
