#include "models/export/pack_writer.h"

#include "engine/media/codecs/audio_file.h"
#include "engine/media/codecs/riff_chunks.h"
#include "engine/packs/pack.h"
#include "models/files/project_files.h"

#include <QDataStream>

#include <minizip/zip.h>

#include <utility>

namespace cuestack {
namespace {

/// The first day that ZIP can tell.
constexpr std::uint32_t packDosDate = 0x00210000;

QIODevice& deviceOf(void* device) {
    return *static_cast<QIODevice*>(device);
}

zlib_filefunc64_def callsOn(QIODevice& out) {
    zlib_filefunc64_def calls{};
    calls.opaque = &out;
    calls.zopen64_file = [](void* device, const void* /*name*/, int /*mode*/) { return device; };
    calls.zclose_file = calls.zerror_file = [](void* /*device*/, void* /*stream*/) { return 0; };
    calls.zwrite_file = [](void* device, void* /*stream*/, const void* buffer, uLong bytes) {
        return static_cast<uLong>(
            std::max<qint64>(deviceOf(device).write(static_cast<const char*>(buffer), static_cast<qint64>(bytes)), 0));
    };
    calls.ztell64_file = [](void* device, void* /*stream*/) { return static_cast<ZPOS64_T>(deviceOf(device).pos()); };
    calls.zseek64_file = [](void* device, void* /*stream*/, ZPOS64_T offset, int origin) {
        QIODevice& file = deviceOf(device);
        const qint64 from = origin == ZLIB_FILEFUNC_SEEK_CUR   ? file.pos()
                            : origin == ZLIB_FILEFUNC_SEEK_END ? file.size()
                                                               : 0;
        return file.seek(from + static_cast<qint64>(offset)) ? 0L : -1L;
    };
    return calls;
}

std::string listingLine(const std::string& name, std::uint32_t crc) {
    return name + '\n' + std::to_string(crc) + '\n';
}

/// The archive's comment, by which the next export knows that nobody has changed it.
std::string sealOf(const std::string& listing) {
    return "Cuestack pack " + digestOf(listing).toHex().toStdString();
}

/// Any tool that edits an archive ends it with this record, and at most a comment.
bool lacksZipEnd(InputFile& file) {
    constexpr std::int64_t longestEndBytes = 22 + 0xFFFF;
    const std::int64_t bytes = std::min(file.bytes(), longestEndBytes);
    const std::string tail = bytesAt(file, file.bytes() - bytes, static_cast<std::size_t>(bytes));
    return std::ssize(tail) == bytes && tail.find("PK\5\6") == std::string::npos;
}

} // namespace

PackWriter::PackWriter(QIODevice& out) : out_(out) {
    zlib_filefunc64_def calls = callsOn(out);
    zip_ = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls);
    if (!zip_) throw std::bad_alloc();
}

PackWriter::~PackWriter() {
    if (zip_) zipClose(zip_, nullptr);
}

bool PackWriter::add(const std::string& name, QIODevice& content, const std::function<void()>& onBlock) {
    constexpr uLong madeOnUnix = 0x032D;
    constexpr uLong plainReadableFile = 0100644UL << 16;
    constexpr uLong utf8Flag = 1 << 11;
    constexpr qint64 blockBytes = 1 << 20;
    zip_fileinfo info{};
    info.dosDate = packDosDate;
    info.external_fa = plainReadableFile;
    const int needsZip64 = content.size() >= UINT32_MAX ? 1 : 0;
    if (zipOpenNewFileInZip4_64(zip_, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, /*method=*/0, /*level=*/0,
                                /*raw=*/0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY, nullptr, 0, madeOnUnix,
                                utf8Flag, needsZip64) != ZIP_OK)
        return false;
    uLong crc = 0;
    while (!content.atEnd()) {
        const QByteArray block = content.read(std::min(blockBytes, content.size()));
        const auto bytes = static_cast<uInt>(block.size());
        if (block.isEmpty() || zipWriteInFileInZip(zip_, block.data(), bytes) != ZIP_OK) return false;
        crc = crc32(crc, reinterpret_cast<const Bytef*>(block.data()), bytes);
        if (onBlock) onBlock();
    }
    constexpr qint64 recordBytes = 46;
    ++files_;
    listBytes_ += recordBytes + std::ssize(name);
    listing_ += listingLine(name, static_cast<std::uint32_t>(crc));
    return zipCloseFileInZip(zip_) == ZIP_OK;
}

bool PackWriter::finish() {
    constexpr qint64 endBytes = 22;
    const std::string seal = sealOf(listing_);
    const qint64 listOffset = out_.pos();
    if (zipClose(std::exchange(zip_, nullptr), seal.c_str()) != ZIP_OK) return false;
    if (files_ <= UINT16_MAX) return true;

    // The minizip of Debian 12 writes ZIP64's end only for a large archive, and not for one of many files.
    const qint64 listEnd = listOffset + listBytes_;
    if (out_.pos() != listEnd + endBytes + std::ssize(seal)) return true;
    if (!out_.seek(listEnd)) return false;
    QDataStream end(&out_);
    end.setByteOrder(QDataStream::LittleEndian);
    end << quint32{0x06064B50} << quint64{44} << quint16{45} << quint16{45} << quint64{0} << files_ << files_
        << listBytes_ << listOffset;
    end << quint32{0x07064B50} << quint32{0} << listEnd << quint32{1};
    end << quint32{0x06054B50} << quint32{0} << ~quint32{0} << ~quint64{0} << static_cast<quint16>(seal.size());
    return end.status() == QDataStream::Ok && out_.write(seal.c_str()) == std::ssize(seal);
}

PackOrigin originOfPack(const std::filesystem::path& file) {
    constexpr std::size_t dateOffset = 10;
    constexpr std::size_t nameOffset = 30;
    try {
        const std::unique_ptr<InputFile> input = diskFiles().open(file);
        const std::string head = bytesAt(*input, 0, nameOffset + std::string_view(packCatalogName).size());
        const bool beginsAsOurs = head.starts_with("PK\3\4") && littleEndianAt(head, dateOffset) == packDosDate &&
                                  head.ends_with(packCatalogName);
        std::string listing;
        try {
            for (const ZipEntry& entry : readZipDirectory(*input)) listing += listingLine(entry.name, entry.crc);
        } catch (const PackError&) {
            if (!beginsAsOurs) return PackOrigin::Foreign;
            return lacksZipEnd(*input) ? PackOrigin::Export : PackOrigin::Edited;
        }
        const std::string seal = sealOf(listing);
        if (bytesAt(*input, input->bytes() - std::ssize(seal), seal.size()) == seal) return PackOrigin::Export;
        return beginsAsOurs ? PackOrigin::Edited : PackOrigin::Foreign;
    } catch (const AudioFileError&) {
        return PackOrigin::Foreign;
    }
}

} // namespace cuestack
