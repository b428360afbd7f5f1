#include "models/export/tags/picture_layout.h"

#include <QByteArrayList>
#include <QtEndian>

#include <algorithm>
#include <array>

namespace cuestack {
namespace {

/// Each function steps through one format, and says whether it came to the picture's end.
class PictureWalk {
public:
    explicit PictureWalk(QByteArrayView bytes) : bytes_(bytes) {}

    PictureLayout layoutBy(bool (PictureWalk::*walk)()) {
        const bool isWhole = (this->*walk)() && at_ <= bytes_.size();
        return {std::move(notes_), std::clamp<qsizetype>(at_, 1, bytes_.size()), isWhole, walk == &PictureWalk::png};
    }

    bool jpeg() {
        enum Marker { FirstRestart = 0xd0, Start = 0xd8, End, Scan, FirstApplication = 0xe0, Fill = 0xff };
        const auto endsPixels = [](uchar next) { return next != 0 && (next < FirstRestart || next >= Start); };
        for (at_ = 2; byteAt(0) == Fill;) {
            while (byteAt(1) == Fill) ++at_;
            const uchar marker = byteAt(1);
            if (marker == End) return skip(2);
            const qsizetype size = qFromBigEndian(read<quint16>(2)) - 2;
            if (marker == Start || size < 0 || !skip(4)) return false;
            if (!skip(size, marker >= FirstApplication && !bytes_.sliced(at_).startsWith("ICC_PROFILE"))) return false;
            while (marker == Scan && at_ < bytes_.size() && (byteAt(0) != Fill || !endsPixels(byteAt(1)))) ++at_;
        }
        return false;
    }

    bool png() {
        static const QByteArrayList ofPixels{"IHDR", "PLTE", "IDAT", "IEND", "fdAT", "tRNS", "iCCP", "sPLT", "hIST"};
        for (at_ = 8; skip(8);) {
            const QByteArrayView type = bytes_.sliced(at_ - 4, 4);
            if (!skip(qFromBigEndian(read<quint32>(-8)), !ofPixels.contains(type)) || !skip(4)) return false;
            if (type == "IEND") return true;
        }
        return false;
    }

    bool gif() {
        const auto paletteBytes = [](uchar flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };
        for (at_ = 13 + paletteBytes(byteAt(10)); byteAt(0) == '!' || byteAt(0) == ',';) {
            const bool isNote = byteAt(0) == '!';
            at_ += isNote ? 2 : 11 + paletteBytes(byteAt(9));
            const qsizetype first = at_ + 1;
            while (byteAt(0) != 0) at_ += 1 + byteAt(0);
            // XMP runs on over the lengths of its blocks, so they are all one note.
            if (isNote && at_ > first) notes_.push_back({first, at_ - first});
            ++at_;
        }
        return byteAt(0) == ';' && skip(1);
    }

    bool webp() {
        const qsizetype end = qsizetype{8} + qFromLittleEndian(read<quint32>(4));
        for (at_ = 12; at_ < end && skip(8);) {
            const QByteArrayView type = bytes_.sliced(at_ - 8, 4);
            const qsizetype size = qFromLittleEndian(read<quint32>(-4));
            if (!skip(size + size % 2, type == "EXIF" || type == "XMP ")) return false;
        }
        return at_ == end;
    }

    bool bmp() {
        constexpr std::array<quint32, 3> headSizes{40, 108, 124};
        return std::ranges::count(headSizes, qFromLittleEndian(read<quint32>(14))) > 0 && read<quint32>(6) == 0 &&
               skip(qFromLittleEndian(read<quint32>(2)));
    }

private:
    /// From the present place. Zero past the end.
    template <class Number>
    Number read(qsizetype offset) const {
        const bool isWithin = at_ + offset + qsizetype{sizeof(Number)} <= bytes_.size();
        return isWithin ? qFromUnaligned<Number>(bytes_.data() + at_ + offset) : Number{};
    }

    uchar byteAt(qsizetype offset) const { return read<uchar>(offset); }

    bool skip(qsizetype size, bool isNote = false) {
        if (size > bytes_.size() - at_) return false;
        if (isNote) notes_.push_back({at_, size});
        at_ += size;
        return true;
    }

    QByteArrayView bytes_;
    qsizetype at_ = 0;
    std::vector<PictureLayout::Note> notes_;
};

} // namespace

std::optional<PictureLayout> pictureAt(QByteArrayView bytes) {
    static const std::pair<QByteArrayView, bool (PictureWalk::*)()> formats[] = {
        {"\xff\xd8\xff", &PictureWalk::jpeg},
        {"\x89PNG\r\n\x1a\n", &PictureWalk::png},
        {"GIF8", &PictureWalk::gif},
        {"RIFF", &PictureWalk::webp},
        {"BM", &PictureWalk::bmp}};
    for (const auto& [signature, walk] : formats)
        if (bytes.startsWith(signature) &&
            (signature != "RIFF" || bytes.first(std::min<qsizetype>(bytes.size(), 12)).endsWith("WEBP")))
            return PictureWalk(bytes).layoutBy(walk);
    return std::nullopt;
}

} // namespace cuestack
