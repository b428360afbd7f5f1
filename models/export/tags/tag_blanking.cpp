#include "models/export/tags/tag_blanking.h"

#include "models/export/tags/path_patterns.h"
#include "models/export/tags/picture_layout.h"

#include <QtEndian>

#include <algorithm>
#include <span>

namespace cuestack {
namespace {

using TagBytes = std::span<char>;

QByteArrayView viewOf(TagBytes bytes) {
    return {bytes.data(), std::ssize(bytes)};
}

/// Reads them as letters of `letterBytes` each, whose low byte is at `low`.
void blankLetters(TagBytes bytes, int letterBytes, int low) {
    QString text(std::ssize(bytes) / letterBytes, '\0');
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter(static_cast<uchar>(bytes[at * letterBytes + low]),
                           letterBytes == 2 ? static_cast<uchar>(bytes[at * 2 + 1 - low]) : uchar{0});
        // One half of a pair on its own would keep the whole text from matching.
        text[at] = letter.isSurrogate() ? QChar(QChar::ReplacementCharacter) : letter;
    }
    for (const QRegularExpressionMatch& path : pathInTag().globalMatch(text))
        for (qsizetype at = path.capturedStart(1); at < path.capturedEnd(1); ++at)
            if (!QStringView(u"/\\:").contains(text[at]))
                std::copy_n(low == 0 ? "_" : "\0_", letterBytes, &bytes[at * letterBytes]);
}

/// It may hold UTF-16, at any offset and in either byte order.
void blankText(TagBytes bytes) {
    if (bytes.empty()) return;
    blankLetters(bytes, 1, 0);
    for (const int low : {0, 1})
        for (const int first : {0, 1}) blankLetters(bytes.subspan(first), 2, low);
}

/// A PNG's text that is compressed, or is Exif or XMP in hexadecimal.
bool hidesPathInPng(QByteArrayView type, QByteArrayView note) {
    constexpr qsizetype mostUnpackedBytes = 64 << 10; // It can grow a thousandfold.
    qsizetype at = note.indexOf('\0') + 1;
    const bool isPacked = type == "zTXt" || (type == "iTXt" && note.sliced(at).startsWith('\1'));
    const bool isHex = note.startsWith("Raw profile type");
    if (!isPacked && !isHex) return false;
    if (type == "zTXt") ++at;
    if (type == "iTXt") at = note.indexOf('\0', note.indexOf('\0', at + 2) + 1) + 1;
    if (at >= note.size()) return false;
    QByteArray text = note.sliced(at).toByteArray();
    if (isPacked && text.size() > mostUnpackedBytes) return true;
    if (isPacked) text = qUncompress(QByteArray("\0\1\0\0", 4) + text);
    if (isHex) text = QByteArray::fromHex(text);
    QByteArray blanked = text;
    blankText({blanked.data(), static_cast<std::size_t>(blanked.size())});
    return blanked != text;
}

quint32 pngChecksumOf(TagBytes bytes) {
    quint32 sum = ~0U;
    for (const char byte : bytes) {
        sum ^= static_cast<uchar>(byte);
        for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1) ^ ((sum & 1) != 0 ? 0xedb88320 : 0);
    }
    return ~sum;
}

void blankAroundPictures(TagBytes bytes, int depth);

void blankNote(TagBytes picture, const PictureLayout::Note& place, bool isPng, int depth) {
    const TagBytes note = picture.subspan(place.start, place.size);
    if (!isPng) return blankAroundPictures(note, depth);
    const TagBytes chunk = picture.subspan(place.start - 4, place.size + 4);
    const QByteArray before = viewOf(chunk).toByteArray();
    if (hidesPathInPng(before.first(4), viewOf(note))) {
        // Packed again it would have another size, so it becomes a plain note that is all blank.
        std::ranges::fill(chunk, '_');
        std::copy_n("tEXt_", 6, chunk.begin());
    } else if (!before.startsWith("zTXt")) {
        blankAroundPictures(note, depth);
    }
    if (viewOf(chunk) != before) qToBigEndian(pngChecksumOf(chunk), chunk.data() + chunk.size());
}

/// An Ogg file's comment holds a picture in Base64, and has its length before it. Returns where the picture ends.
std::optional<qsizetype> blankEncodedPicture(TagBytes bytes, qsizetype at, int depth) {
    for (const QByteArrayView key : {"METADATA_BLOCK_PICTURE=", "COVERART="}) {
        if (at < 4 || std::ssize(bytes) - at < key.size() || qstrnicmp(&bytes[at], key.data(), key.size()) != 0)
            continue;
        const qsizetype size = qFromLittleEndian<quint32>(&bytes[at - 4]);
        if (size < key.size() || size > std::ssize(bytes) - at) continue;
        const TagBytes value = bytes.subspan(at + key.size(), size - key.size());
        const QByteArray picture = QByteArray::fromBase64(viewOf(value).toByteArray());
        QByteArray blanked = picture;
        blankAroundPictures({blanked.data(), static_cast<std::size_t>(blanked.size())}, depth);
        if (blanked == picture) return at + size;
        std::ranges::copy(blanked.toBase64().leftJustified(std::ssize(value), '=', true), value.begin());
        return at + size;
    }
    return std::nullopt;
}

/// A picture's notes may hold a thumbnail, with pixels and notes of its own. One that is damaged is read as text.
void blankAroundPictures(TagBytes bytes, int depth) {
    constexpr int deepest = 4;
    qsizetype text = 0;
    for (qsizetype at = 0; at < std::ssize(bytes) && depth < deepest;) {
        const std::optional<PictureLayout> picture = pictureAt(viewOf(bytes.subspan(at)));
        std::optional<qsizetype> end = picture ? std::nullopt : blankEncodedPicture(bytes, at, depth + 1);
        if (picture && picture->isWhole) {
            for (const PictureLayout::Note& note : picture->notes)
                blankNote(bytes.subspan(at), note, picture->isPng, depth + 1);
            end = at + picture->size;
        }
        if (end) blankText(bytes.subspan(text, at - text));
        text = end.value_or(text);
        at = end.value_or(at + (picture ? picture->size : 1));
    }
    blankText(bytes.subspan(text));
}

} // namespace

QByteArray withFoldersBlanked(QByteArray tag) {
    blankAroundPictures({tag.data(), static_cast<std::size_t>(tag.size())}, 0);
    return tag;
}

} // namespace cuestack
