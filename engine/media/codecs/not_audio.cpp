#include "engine/media/codecs/not_audio.h"

#include "engine/media/codecs/audio_file.h"

#include <array>

namespace cuestack {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    const char* format;
};

constexpr std::array unsupportedFormats{
    Signature{4, "ftyp", "M4A or MP4"},
    Signature{0, "\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"},
    Signature{0, "\xff\xf1", "AAC"},
    Signature{0, "\xff\xf9", "AAC"},
    Signature{0, "\x1a\x45\xdf\xa3", "WebM or Matroska"},
    Signature{0, "MThd", "MIDI"},
    Signature{0, "wvpk", "WavPack"},
    Signature{8, "XWMA", "xWMA"},
    Signature{28, "Speex   ", "Speex"},
};

/// Codecs that games and old tools wrap in a WAV, by their format tag.
constexpr std::array unsupportedWavCodecs{
    Signature{20, "\x60\x01", "WMA"}, Signature{20, "\x61\x01", "WMA"},  Signature{20, "\x62\x01", "WMA"},
    Signature{20, "\x65\x01", "XMA"}, Signature{20, "\x66\x01", "XMA"},  Signature{20, "\x70\x02", "ATRAC"},
    Signature{20, "\xff\0"sv, "AAC"}, Signature{20, "\0\x20"sv, "AC-3"}, Signature{20, "\xff\xff", "Wwise"},
};

void refuseMatches(std::string_view head, std::span<const Signature> signatures) {
    for (const Signature& signature : signatures)
        if (head.size() > signature.offset && head.substr(signature.offset).starts_with(signature.bytes))
            throw AudioFileError(std::string(signature.format) + " cannot be played; import it, which converts it");
}

} // namespace

void refuseWhatIsNotAudio(InputFile& file) {
    std::array<char, 64> buffer{};
    const std::string_view head(buffer.data(), file.read(buffer.data(), buffer.size()));
    if (head.empty()) throw NoConversionHelps("the file is empty");
    if (head.starts_with("version https://git-lfs"))
        throw NoConversionHelps("it is a Git LFS pointer, not the audio; run \"git lfs pull\"");
    if (head.starts_with("\0\5\x16\7"sv)) throw NoConversionHelps("it is a macOS resource file, not the audio");
    refuseMatches(head, unsupportedFormats);
    if (head.find("WAVEfmt ") == 8) refuseMatches(head, unsupportedWavCodecs);
}

} // namespace cuestack
