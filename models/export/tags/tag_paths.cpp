#include "models/export/tags/tag_paths.h"

#include "models/audio/conversion/audio_tags.h"
#include "models/base/qt_text.h"
#include "models/export/tags/tag_blanking.h"
#include "models/files/file_transaction.h"

#include <ogg/ogg.h>

#include <map>
#include <utility>

namespace cuestack {
namespace {

/// The bytes to write, by where they go.
std::map<qint64, QByteArray> blankedPieces(QFile& file, const AudioTags& found) {
    std::map<qint64, QByteArray> pieces;
    for (const std::vector<ByteRange>& ranges : found.tags) {
        QByteArray written;
        for (const ByteRange& range : ranges) written += readRange(file, range);
        const QByteArray tag = withFoldersBlanked(written);
        if (tag == written) continue;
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
