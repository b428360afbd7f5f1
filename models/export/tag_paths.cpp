#include "models/export/tag_paths.h"

#include "models/audio/conversion/audio_tags.h"
#include "models/base/qt_text.h"
#include "models/export/path_patterns.h"
#include "models/files/file_transaction.h"

#include <ogg/ogg.h>

#include <algorithm>
#include <span>

namespace cuestack {
namespace {

/// Reads the tag as letters of `letterBytes` each, from byte `first`.
void blankFolders(QByteArray& tag, int letterBytes, int first) {
    const QByteArrayView bytes = QByteArrayView(tag).sliced(std::min<qsizetype>(first, tag.size()));
    QString text(bytes.size() / letterBytes, '\0');
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter(static_cast<uchar>(bytes[at * letterBytes]),
                           letterBytes == 2 ? static_cast<uchar>(bytes[at * 2 + 1]) : uchar{0});
        // One half of a pair on its own would keep the whole text from matching.
        text[at] = letter.isSurrogate() ? QChar(QChar::ReplacementCharacter) : letter;
    }
    for (const QRegularExpressionMatch& path : pathInTag().globalMatch(text))
        for (qsizetype at = path.capturedStart(1); at < path.capturedEnd(1); ++at)
            if (!QStringView(u"/\\:").contains(text[at])) std::copy_n("_", letterBytes, &tag[first + at * letterBytes]);
}

/// Whether bytes with no control character are a note, such as a picture's editor leaves. Compressed bytes are seldom
/// UTF-8 for long. In a PNG, a checksum follows the text.
bool isNote(QByteArrayView run) {
    constexpr qsizetype shortestInAnyEncoding = 256;
    constexpr qsizetype shortestInUtf8 = 12;
    constexpr qsizetype checksumBytes = 4;
    for (qsizetype cut = 0; cut <= checksumBytes && run.size() - cut >= shortestInUtf8; ++cut)
        if (run.chopped(cut).isValidUtf8()) return true;
    const auto isAscii = [](char byte, bool /*unused*/) { return static_cast<uchar>(byte) < 0x80; };
    return run.size() >= shortestInAnyEncoding ||
           std::search_n(run.begin(), run.end(), shortestInUtf8, true, isAscii) != run.end();
}

/// Compressed bytes can pass for a short path, so of a picture only the notes count.
void hidePixels(std::span<char> picture) {
    const auto isText = [](char byte) {
        return static_cast<uchar>(byte) >= ' ' || QChar::isSpace(static_cast<uchar>(byte));
    };
    for (auto run = picture.begin(); run != picture.end();) {
        const auto end = std::find_if_not(run, picture.end(), isText);
        if (!isNote({std::to_address(run), end - run})) std::fill(run, end, '\0');
        run = std::find_if(end, picture.end(), isText);
    }
}

/// The bytes to write, by where they go.
std::map<qint64, QByteArray> blankedPieces(QFile& file, const AudioTags& found) {
    std::map<qint64, QByteArray> pieces;
    for (const std::vector<ByteRange>& ranges : found.tags) {
        QByteArray written;
        for (const ByteRange& range : ranges) written += readRange(file, range);
        QByteArray text = written;
        for (const ByteRange& picture : found.pictures)
            if (ranges.size() == 1 && picture.start >= ranges[0].start &&
                picture.start + picture.size <= ranges[0].start + text.size())
                hidePixels({text.data() + (picture.start - ranges[0].start), static_cast<std::size_t>(picture.size)});
        QByteArray tag = text;
        // ID3 may hold UTF-16, at any offset. Read a byte late, its other byte order is the same for Latin letters.
        for (const auto& [letterBytes, first] : {std::pair{1, 0}, {2, 0}, {2, 1}})
            blankFolders(tag, letterBytes, first);
        if (tag == text) continue;
        for (qsizetype at = 0; at < tag.size(); ++at)
            if (tag[at] == text[at]) tag[at] = written[at];
        qsizetype at = 0;
        for (const ByteRange& range : ranges)
            pieces[range.start] = tag.mid(std::exchange(at, at + range.size), range.size);
    }
    return pieces;
}

QByteArray withOggChecksum(QByteArray page) {
    constexpr long fixedHeadBytes = 27;
    auto* bytes = reinterpret_cast<unsigned char*>(page.data());
    const long headBytes = fixedHeadBytes + bytes[fixedHeadBytes - 1];
    ogg_page parts{bytes, headBytes, bytes + headBytes, static_cast<long>(page.size()) - headBytes};
    ogg_page_checksum_set(&parts);
    return page;
}

} // namespace

bool hasPathsInTags(const std::filesystem::path& sound) {
    QFile file(pathToQt(sound));
    if (!file.open(QIODevice::ReadOnly)) throw FileError("read", sound, file.errorString());
    return !blankedPieces(file, findAudioTags(file)).empty();
}

void copyWithoutTagPaths(const std::filesystem::path& sound, const std::filesystem::path& copy) {
    QFile source(pathToQt(sound));
    if (!source.copy(pathToQt(copy))) throw FileError("copy", sound, source.errorString());
    QFile file(pathToQt(copy));
    const auto check = [&](bool isDone) {
        if (!isDone) throw FileError("copy", sound, file.errorString());
    };
    const auto put = [&](qint64 start, const QByteArray& bytes) {
        check(file.seek(start) && file.write(bytes) == bytes.size() && file.flush());
    };
    check(file.setPermissions(QFile::ReadOwner | QFile::WriteOwner) && file.open(QIODevice::ReadWrite));
    const AudioTags found = findAudioTags(file);
    for (const auto& [start, bytes] : blankedPieces(file, found)) put(start, bytes);
    for (const ByteRange& page : found.oggPages) put(page.start, withOggChecksum(readRange(file, page)));
}

} // namespace cuestack
