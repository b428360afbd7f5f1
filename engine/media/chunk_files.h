#pragma once

#include "engine/media/sample_source.h"

#include <list>
#include <map>

namespace cuestack {

/// The files of a join, read a frame at a time through a few blocks, so that few of them are open at once.
/// Calls throw `ChunkError`.
class ChunkFiles {
public:
    /// One path for each chunk. Each file is measured once, however many chunks it gives.
    ChunkFiles(std::span<const std::filesystem::path> paths, const SourceOptions& options);

    const AudioInfo& infoOf(std::size_t chunk) const { return ofChunk_[chunk]->info(); }
    std::size_t fileBytes() const;
    /// Mono gives both sides alike.
    StereoFrame frameOf(std::size_t chunk, Frames frame) {
        if (blocks_.empty() || !blocks_.front().holds(ofChunk_[chunk], frame)) bringToFront(chunk, frame);
        const Block& block = blocks_.front();
        return {block.left[frame - block.first], (block.right.empty() ? block.left : block.right)[frame - block.first]};
    }
    void close() noexcept;

private:
    struct Block {
        SoundFileSource* file = nullptr;
        Frames first = 0;
        std::vector<float> left;
        std::vector<float> right;

        bool holds(const SoundFileSource* source, Frames frame) const {
            return source == file && frame >= first && frame < first + std::ssize(left);
        }
    };

    void bringToFront(std::size_t chunk, Frames frame);

    std::map<std::filesystem::path, SoundFileSource> files_;
    std::vector<SoundFileSource*> ofChunk_;
    std::list<Block> blocks_; ///< The last used first.
};

} // namespace cuestack
