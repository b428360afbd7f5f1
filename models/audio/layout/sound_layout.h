#pragma once

#include "engine/catalog/queries/sound_tree.h"
#include "engine/media/media_plan.h"

#include <functional>
#include <map>

/// Where the parts of a sound lie in time, from its files' lengths alone. Random draws and curves are left out.
namespace cuestack {

/// By a clip's `file`. Nothing while it is not known.
using SizeOfFile = std::function<std::optional<SoundSize>(const std::string& file)>;

/// One node in time. Its lists match the node's, so `partAt` finds a part's layout. Layers are not laid out.
struct SoundLayout {
    const SoundNode* node = nullptr;
    double startSeconds = 0; ///< From the whole sound's turn, and after its own delay.
    /// Of one pass. A loop's first pass ends where its loop does, and a scatter lasts as long as its longest shot.
    double seconds = 0;
    bool isEndless = false; ///< It goes on until it is stopped.
    bool isKnown = false;   ///< Some file of it has a known length. One that has none takes no time.
    /// It is heard in a typical play. A switch takes its parameter's default, and a choice takes its longest part. The
    /// others are laid out as if they were taken.
    bool isTypical = true;
    std::size_t clip = 0;          ///< The longest of its takes, which gives its length.
    bool hasUnseenScatter = false; ///< A typical play holds one, among parts that were pruned.

    std::vector<SoundLayout> parts;
    std::vector<SoundLayout> tail; ///< From the end of the first pass. It is no part of `seconds`.

    double endSeconds() const { return startSeconds + seconds; }
};

/// What `layOut` needs of parts that were pruned.
struct SoundSpan {
    double seconds = 0;
    bool isEndless = false;
    bool isKnown = false;
    bool scatters = false;
};
SoundSpan spanOf(const SoundLayout& layout);
using SoundSpans = std::map<const SoundNode*, SoundSpan>;

/// Valid as long as `root` is. The catalog gives the parameters.
SoundLayout layOut(const SoundNode& root, const Catalog& catalog, const SizeOfFile& sizeOfFile,
                   const SoundSpans& pruned = {});

/// How much faster than its file a clip plays.
double speedOf(const Cue& cue, const Clip& clip);

/// Whether a typical play holds a scatter, and so has no pass that ends.
bool scatters(const SoundLayout& layout);

} // namespace cuestack
