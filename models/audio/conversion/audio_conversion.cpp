#include "models/audio/conversion/audio_conversion.h"

#include "engine/media/codecs/decoder.h"
#include "engine/media/codecs/riff_chunks.h"
#include "engine/media/encoders/audio_writer.h"
#include "models/audio/conversion/audio_wrapping.h"
#include "models/audio/conversion/converted_file.h"
#include "models/base/qt_text.h"

#include <QDataStream>
#include <QFile>

namespace cuestack {
namespace {

/// One of a file's streams, with its first block decoded.
struct OpenStream {
    OpenStream(InputFile& file, const AudioWrapping& wrapping, AudioWrapping::Stretch stretch)
        : bytes(file, stretch), decoder(openFlacDecoder(bytes)) {
        // FFmpeg takes a B-format WAV for surround.
        FileStretch header(file, stretch);
        for (const RiffChunk& chunk : riffChunksOf(header))
            isBFormat = isBFormat || (chunk.id == "fmt " && contentOf(header, chunk).ends_with(bFormatGuidEnd));
        if (!decoder) decoder = openVorbisLink(bytes);
        if (!decoder) decoder = openFfmpegDecoder(bytes, wrapping.hasStaleSizes);
        if (!decoder->next(block)) throw AudioFileError("it is damaged, or holds no audio");
    }

    static constexpr std::string_view bFormatGuidEnd{"\x86\x44\xc8\xc1\xca\0\0\0", 8};

    FileStretch bytes;
    std::unique_ptr<ForeignDecoder> decoder;
    DecodedBlock block;
    bool isBFormat = false;
};

/// The best of its links: nothing is lost by going up to it.
struct ConvertedFormat {
    int channels = 1;
    int rateHz = 0;
    Encoding encoding = Encoding::Pcm16Wav;
    double seconds = 0;
    bool hasVideo = false;
};

ConvertedFormat formatOfStreams(InputFile& file, const AudioWrapping& wrapping) {
    ConvertedFormat format;
    for (const AudioWrapping::Stretch stretch : wrapping.streams) {
        const OpenStream stream(file, wrapping, stretch);
        const DecodedBlock& first = stream.block;
        refuseUnplayableRate(first.rateHz);
        format.channels = std::max(format.channels, std::min(first.channels, 2));
        format.rateHz = std::max(format.rateHz, first.rateHz);
        if (!first.fitsSixteenBits || first.channels > 2 || wrapping.streams.size() > 1)
            format.encoding = Encoding::FloatWav;
        format.seconds += stream.decoder->statedSeconds;
        format.hasVideo = format.hasVideo || stream.decoder->hasVideo;
    }
    return format;
}

} // namespace

ForeignSound probeForeignSound(const std::filesystem::path& file) {
    const std::unique_ptr<InputFile> input = diskFiles().open(file);
    const AudioWrapping wrapping = wrappingOf(*input, WrappingLook::Quick);
    const ConvertedFormat format = formatOfStreams(*input, wrapping);
    FileStretch content(*input, wrapping.content);
    return {format.seconds, format.channels, format.hasVideo, readChunkNotes(content).tempo};
}

std::vector<std::string> convertToWav(const std::filesystem::path& file, const std::filesystem::path& wav,
                                      const Progress& progress) {
    const std::unique_ptr<InputFile> input = diskFiles().open(file);
    const AudioWrapping wrapping = wrappingOf(*input, WrappingLook::Thorough);
    const ConvertedFormat format = formatOfStreams(*input, wrapping);
    ConvertedFile converted(wav, format.channels, format.rateHz, format.encoding);
    Tags tags = readTags(*input);
    bool metDamage = false;
    double spareMs = 2; // Containers round their lengths.
    for (const AudioWrapping::Stretch stretch : wrapping.streams) {
        OpenStream stream(*input, wrapping, stretch);
        if (stretch.offset == wrapping.streams.front().offset) tags.merge(Tags(stream.decoder->tags));
        for (bool hasBlock = true; hasBlock; hasBlock = stream.decoder->next(stream.block)) {
            if (progress.isCancelled()) return {};
            if (stream.isBFormat) stream.block.foldDown = foldDownOfBFormat(stream.block.channels);
            converted.add(stream.block);
        }
        if (stream.decoder->exactFrames) converted.endAt(*stream.decoder->exactFrames);
        spareMs += 1000 * stream.decoder->spareSeconds;
        metDamage = metDamage || stream.decoder->metDamage;
    }
    if (wrapping.statedFrames > 0) converted.endAt(wrapping.statedFrames);
    converted.finish();

    FileStretch content(*input, wrapping.content);
    FileNotes notes = readFileNotes(content, tags, format.rateHz, converted.frames());
    if (const auto loop = notes.loop ? fitLoop(*notes.loop, converted.frames(), notes.warnings) : std::nullopt)
        addLoopToWav(wav, *loop);
    const double heldMs = 1000 * static_cast<double>(converted.frames()) / format.rateHz;
    if (heldMs + spareMs < 1000 * format.seconds)
        notes.warnings.push_back(QString("it is cut short: it holds %1 of the %2 ms that it claims")
                                     .arg(qRound64(heldMs))
                                     .arg(qRound64(1000 * format.seconds))
                                     .toStdString());
    else if (metDamage && !wrapping.hasStaleSizes)
        notes.warnings.emplace_back("a damaged part of it was skipped");
    if (wrapping.hasStaleSizes) notes.warnings.push_back(wrapping.flaw + "; all of the audio came in");
    return notes.warnings;
}

std::vector<std::string> joinSidesToWav(const std::filesystem::path& left, const std::filesystem::path& right,
                                        const std::filesystem::path& wav, const Progress& progress) {
    constexpr std::size_t blockFrames = 1 << 14;
    std::array sides{AudioFile(left), AudioFile(right)};
    AudioWriter writer(wav, 2, sides[0].info().rateHz);
    for (std::size_t count = 1; count > 0;) {
        if (progress.isCancelled()) return {};
        std::array blocks{std::vector<float>(blockFrames), std::vector<float>(blockFrames)};
        count = std::max(sides[0].read(blocks[0], {}), sides[1].read(blocks[1], {}));
        std::vector<StereoFrame> frames(count);
        for (std::size_t frame = 0; frame < count; ++frame) frames[frame] = {blocks[0][frame], blocks[1][frame]};
        writer.write(frames);
    }
    writer.finish();
    if (sides[0].info().loop) addLoopToWav(wav, *sides[0].info().loop);
    if (sides[0].info().frames == sides[1].info().frames) return {};
    return {"its two sides differ in length, so the shorter ends in silence"};
}

void addLoopToWav(const std::filesystem::path& wav, FrameRange loop) {
    QFile file(pathToQt(wav));
    QDataStream out(&file);
    out.setByteOrder(QDataStream::LittleEndian);
    if (file.open(QIODevice::ReadWrite) && file.seek(file.size())) {
        constexpr qint64 middleC = 60;
        const std::array<qint64, 15> fields{0, 0, 0, middleC, 0, 0, 0, 1, 0, 0, 0, loop.start, loop.end - 1, 0, 0};
        out.writeRawData("smpl", 4);
        out << quint32{4 * fields.size()};
        for (const qint64 field : fields) out << static_cast<quint32>(field);
        const auto riffBytes = static_cast<quint32>(file.pos() - 8);
        file.seek(4);
        out << riffBytes;
    }
    if (!file.isOpen() || out.status() != QDataStream::Ok || !file.flush())
        throw AudioFileError("its loop could not be written: " + file.errorString().toStdString());
}

} // namespace cuestack
