#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cuestack {

/// Says what is wrong with a file, without repeating its path.
class FormatError : public std::runtime_error {
public:
    explicit FormatError(const std::string& why, int atLine = 0) : std::runtime_error(why), line(atLine) {}

    int line; ///< 0 when it has none.
};

/// Something in a file that was left out or read in another way.
struct Remark {
    int line = 0;
    std::string text;
};

/// Reads fields at offsets that the file itself supplies. One past the end throws `FormatError`.
class ByteView {
public:
    /// `what` names these bytes in the error.
    ByteView(std::string_view bytes, const char* what, bool isBigEndian = false)
        : bytes_(bytes), what_(what), isBigEndian_(isBigEndian) {}

    std::size_t size() const { return bytes_.size(); }

    std::string_view text(std::size_t at, std::size_t count) const {
        if (at > size() || count > size() - at) throw FormatError(std::string(what_) + " is cut short or damaged");
        return bytes_.substr(at, count);
    }
    ByteView part(std::size_t at, std::size_t count, const char* what) const {
        return {text(at, count), what, isBigEndian_};
    }

    std::uint8_t u8(std::size_t at) const { return static_cast<std::uint8_t>(number(at, 1)); }
    std::uint16_t u16(std::size_t at) const { return static_cast<std::uint16_t>(number(at, 2)); }
    std::uint32_t u32(std::size_t at) const { return number(at, 4); }

private:
    std::uint32_t number(std::size_t at, std::size_t width) const {
        const std::string_view field = text(at, width);
        std::uint32_t value = 0;
        for (std::size_t index = 0; index < width; ++index)
            value = value << 8 | static_cast<std::uint8_t>(field[isBigEndian_ ? index : width - 1 - index]);
        return value;
    }

    std::string_view bytes_;
    const char* what_;
    bool isBigEndian_;
};

} // namespace cuestack
