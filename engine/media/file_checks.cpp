#include "engine/media/file_checks.h"

#include <algorithm>

namespace cuestack {
namespace {

/// For a sound that is pinned, and ready or failed.
bool hasOtherStamps(const Media& media) {
    return !std::ranges::equal(media.stamps, media.recipe.files, {}, {},
                               [&](const std::filesystem::path& file) { return media.queues->files->stampOf(file); });
}

} // namespace

bool checkFiles(Media& media) {
    media.presence.pin();
    if (media.dependsOnFiles() && !media.hasChanged && hasOtherStamps(media)) {
        media.hasChanged = true;
        ++media.queues->staleCount;
    }
    media.presence.unpin();
    return media.hasChanged;
}

bool mayHaveChanged(Media& media) {
    // An evicted sound's stamps may be in a loader's hands, and its known length may be the old file's.
    const bool mayHave = media.presence.pin() == Media::State::Absent
                             ? media.isKnown()
                             : !media.queues->files->hasStamps() || hasOtherStamps(media);
    media.presence.unpin();
    return mayHave;
}

} // namespace cuestack
