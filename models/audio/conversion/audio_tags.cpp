#include "models/audio/conversion/audio_tags.h"

#include <QByteArrayList>

namespace cuestack {
namespace {

/// A format of chunks, each with an id and a size before its bytes.
struct ChunkLayout {
    const char* signature;
    qint64 firstChunk;
    int idBytes;
    int sizeBytes;
    bool isBigEndian;
    int alignment;
    bool sizeCountsHead = false;
};

constexpr std::array chunkLayouts{
    ChunkLayout{"RIFF", 12, 4, 4, false, 2},        ChunkLayout{"RF64", 12, 4, 4, false, 2},
    ChunkLayout{"RIFX", 12, 4, 4, true, 2},         ChunkLayout{"FORM", 12, 4, 4, true, 2},
    ChunkLayout{"riff", 40, 16, 8, false, 8, true}, ChunkLayout{"caff", 8, 4, 8, true, 1},
};

class TagFinder {
public:
    explicit TagFinder(QIODevice& file) : file_(file), size_(file.size()) {}

    AudioTags find() {
        const qint64 start = skipId3();
        const QByteArray signature = bytesAt(start, 4);
        const auto layout = std::ranges::find(chunkLayouts, signature,
                                              [](const ChunkLayout& known) { return QByteArray(known.signature); });
        if (layout != chunkLayouts.end()) {
            readChunks(*layout, start);
        } else if (signature == "OggS") {
            readOggPages(start);
        } else {
            if (signature == "fLaC") readFlacBlocks(start + 4);
            readTrailers();
        }
        return std::move(found_);
    }

private:
    QByteArray bytesAt(qint64 start, qint64 count) { return readRange(file_, {start, count}); }

    /// Never more than the file's size, so that sums cannot overflow.
    qint64 lengthIn(QByteArray bytes, bool isBigEndian, int bitsPerByte = 8) const {
        if (!isBigEndian) std::reverse(bytes.begin(), bytes.end());
        qint64 length = 0;
        for (const char byte : bytes) length = std::min((length << bitsPerByte) + static_cast<quint8>(byte), size_);
        return length;
    }

    void add(qint64 start, qint64 size) {
        if (start >= 0 && start + size <= size_) found_.tags.push_back({{start, size}});
    }

    /// `tag` is where its head is. An unsynchronised one has a spare zero after some bytes 0xff.
    void addId3(qint64 tag, qint64 size) {
        const QByteArray head = bytesAt(tag, 6);
        const bool isUnsynchronised = head.size() == 6 && head.startsWith("ID3") && (head[5] & 0x80) != 0;
        if (!isUnsynchronised || tag + size > size_) return add(tag, size);
        const QByteArray bytes = bytesAt(tag, size);
        std::vector<ByteRange>& pieces = found_.tags.emplace_back();
        for (qint64 at = 0; at < size;) {
            const qint64 spare = bytes.indexOf(QByteArrayView("\xff\0", 2), at) + 1;
            const qint64 end = spare > 0 ? spare : size;
            pieces.push_back({tag + at, end - at});
            at = end + 1;
        }
    }

    qint64 skipId3() {
        qint64 at = 0;
        while (bytesAt(at, 3) == "ID3") {
            const qint64 size = lengthIn(bytesAt(at + 6, 4), true, 7);
            addId3(at, 10 + size);
            at += 10 + size;
        }
        return at;
    }

    /// ID3v1 and APE, which follow an MP3's frames.
    void readTrailers() {
        qint64 end = size_;
        if (bytesAt(end - 128, 3) == "TAG") add(end -= 128, 128);
        if (bytesAt(end - 32, 8) != "APETAGEX") return;
        const qint64 size = lengthIn(bytesAt(end - 20, 4), false);
        add(end - size, size);
    }

    void readChunks(const ChunkLayout& layout, qint64 start) {
        static const QByteArrayList forDecoders{"fmt ", "data", "fact", "ds64", "smpl", "cue ", "PEAK", "COMM",
                                                "SSND", "INST", "desc", "chan", "pakt", "kuki", "peak"};
        const qint64 headBytes = layout.idBytes + layout.sizeBytes;
        qint64 rf64DataBytes = 0;
        for (qint64 at = start + layout.firstChunk; at + headBytes <= size_;) {
            const QByteArray head = bytesAt(at, headBytes);
            const QByteArray id = head.left(4);
            qint64 size = lengthIn(head.mid(layout.idBytes), layout.isBigEndian);
            if (layout.sizeCountsHead) size -= headBytes;
            if (id == "ds64") rf64DataBytes = lengthIn(bytesAt(at + headBytes + 8, 8), false);
            if (id == "data" && rf64DataBytes > 0) size = rf64DataBytes;
            // A recorder that was cut off leaves a size of 0, and its samples are not to be taken for chunks.
            if (size < 0 || (size == 0 && (id == "data" || id == "SSND"))) return;
            if (id.toLower() == "id3 ")
                addId3(at + headBytes, size);
            else if (!forDecoders.contains(id))
                add(at + headBytes, size);
            at += headBytes + (size + layout.alignment - 1) / layout.alignment * layout.alignment;
        }
    }

    void readFlacBlocks(qint64 at) {
        constexpr int application = 2;
        constexpr int comments = 4;
        constexpr int picture = 6;
        for (QByteArray head; (head = bytesAt(at, 4)).size() == 4;) {
            const qint64 size = lengthIn(head.mid(1), true);
            if (const int type = head[0] & 0x7F; type == application || type == comments || type == picture)
                add(at + 4, size);
            if ((head[0] & 0x80) != 0) return;
            at += 4 + size;
        }
    }

    /// The comments are a stream's second packet, and a chained file has several streams.
    void readOggPages(qint64 at) {
        constexpr qint64 headBytes = 27;
        int packet = 0;
        for (QByteArray head; (head = bytesAt(at, headBytes)).size() == headBytes && head.startsWith("OggS");) {
            if (const bool startsStream = (head[5] & 2) != 0; startsStream) {
                packet = 0;
                found_.tags.emplace_back();
            }
            const QByteArray segments = bytesAt(at + headBytes, static_cast<quint8>(head[26]));
            qint64 end = at + headBytes + segments.size();
            ByteRange piece;
            for (const char segment : segments) {
                const auto size = static_cast<quint8>(segment);
                if (packet == 1) piece = {piece.size == 0 ? end : piece.start, piece.size + size};
                end += size;
                if (size < 255 && packet < 2) ++packet;
            }
            if (piece.size > 0 && end <= size_ && !found_.tags.empty()) {
                found_.tags.back().push_back(piece);
                found_.oggPages.push_back({at, end - at});
            }
            at = end;
        }
    }

    QIODevice& file_;
    qint64 size_;
    AudioTags found_;
};

} // namespace

AudioTags findAudioTags(QIODevice& file) {
    return TagFinder(file).find();
}

QByteArray readRange(QIODevice& file, ByteRange range) {
    return range.start >= 0 && file.seek(range.start) ? file.read(range.size) : QByteArray();
}

} // namespace cuestack
