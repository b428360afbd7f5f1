#include "engine/media/chunk_files.h"

#include "engine/media/join_source.h"

#include <algorithm>

namespace cuestack {

ChunkFiles::ChunkFiles(std::span<const std::filesystem::path> paths, const SourceOptions& options) {
    for (const std::filesystem::path& path : paths) {
        try {
            stopIfAbandoned(options.abandon);
            const auto [place, isNew] = files_.try_emplace(path, path, options);
            if (isNew) place->second.measure();
            place->second.close();
            ofChunk_.push_back(&place->second);
        } catch (const AudioFileError& error) {
            throw ChunkError(error, ofChunk_.size());
        }
    }
}

std::size_t ChunkFiles::fileBytes() const {
    std::size_t bytes = 0;
    for (const auto& [path, file] : files_) bytes += file.info().fileBytes;
    return bytes;
}

void ChunkFiles::bringToFront(std::size_t chunk, Frames frame) {
    constexpr Frames framesPerBlock = 8192;
    constexpr std::size_t mostBlocks = 4;
    SoundFileSource* file = ofChunk_[chunk];
    const auto held = std::ranges::find_if(blocks_, [&](const Block& block) { return block.holds(file, frame); });
    if (held != blocks_.end()) return blocks_.splice(blocks_.begin(), blocks_, held);

    Block block{file, frame / framesPerBlock * framesPerBlock};
    block.left.resize(std::min(framesPerBlock, file->info().frames - block.first));
    if (file->info().channels() == 2) block.right.resize(block.left.size());
    try {
        if (file->read(block.first, block.left, block.right) < block.left.size())
            throw AudioFileError("it is cut short");
    } catch (const AudioFileError& error) {
        file->close();
        throw ChunkError(error, chunk);
    }
    blocks_.push_front(std::move(block));
    if (blocks_.size() <= mostBlocks) return;
    SoundFileSource* oldest = blocks_.back().file;
    blocks_.pop_back();
    if (std::ranges::find(blocks_, oldest, &Block::file) == blocks_.end()) oldest->close();
}

void ChunkFiles::close() noexcept {
    for (const Block& block : blocks_) block.file->close();
    blocks_.clear();
}

} // namespace cuestack
