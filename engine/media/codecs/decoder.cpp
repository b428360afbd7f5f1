#include "engine/media/codecs/decoder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cuestack {
namespace {

/// The format fixes where a Vorbis stream's first header stands: alone, in a page of one segment.
bool beginsAsVorbis(InputFile& file) {
    std::array<char, 35> buffer{};
    file.read(buffer.data(), buffer.size());
    file.seek(0, SEEK_SET);
    const std::string_view head(buffer.data(), buffer.size());
    return head.starts_with("OggS") && head.ends_with("\x01vorbis");
}

} // namespace

void Decoder::addTag(std::string_view comment) {
    const std::size_t equals = comment.find('=');
    if (equals == std::string_view::npos || equals + 1 == comment.size()) return;
    std::string key(comment.substr(0, equals));
    std::ranges::transform(key, key.begin(),
                           [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
    tags.emplace(std::move(key), comment.substr(equals + 1));
}

std::unique_ptr<Decoder> openDecoder(const std::filesystem::path& path, const Files& files) {
    std::unique_ptr<InputFile> input = files.open(path);
    // libsndfile leaks when Vorbis headers are cut short, as they are in a file that is still being copied.
    std::unique_ptr<Decoder> decoder =
        beginsAsVorbis(*input) ? openVorbisDecoder(std::exchange(input, nullptr)) : tryWavDecoder(input);
    if (!decoder) decoder = tryFlacDecoder(input);
    if (!decoder) return openExtraDecoder(std::move(input), path);
    decoder->info.fitsPack = true;
    return decoder;
}

#ifdef CUESTACK_RUNTIME
std::unique_ptr<Decoder> openExtraDecoder(std::unique_ptr<InputFile> /*file*/, const std::filesystem::path& /*path*/) {
    throw AudioFileError("this runtime plays only whole files of plain WAV, FLAC and Ogg Vorbis; export a pack, which "
                         "converts every sound");
}

Tags readTags(InputFile& /*file*/) {
    return {};
}
#endif

} // namespace cuestack
