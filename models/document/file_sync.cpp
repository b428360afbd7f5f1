#include "models/document/file_sync.h"

#include "models/base/edit_refused.h"
#include "models/edits/guards/storable_guard.h"
#include "models/files/folder_lock.h"
#include "models/merge/content_merge.h"

#include <QFileInfo>

namespace cuestack {

Content mergeOver(const StoredProject& stored, const Content& base, const Content& mine, const Content& theirs,
                  const Choices& choices, Ask ask) {
    const Catalog& saved = stored.content().catalog;
    Content merged = mergeContents(withMendedBanks(base, saved), withMendedBanks(mine, saved), theirs, choices, ask);
    refuseUnlessStorable(theirs.catalog, merged.catalog);
    return merged;
}

Reloaded readAndMerge(const StoredProject& stored, const Content& revision, const Choices& choices,
                      const Progress& progress) {
    Reloaded now{stored.readAgain(progress)};
    try {
        now.merged = mergeOver(stored, stored.content(), revision, now.stored.content(), choices);
    } catch (const EditRefused& refusal) {
        Problems errors = errorsAmong(now.stored.problems());
        errors.push_back({.file = stored.fileName(), .message = refusal.what()});
        throw UnreadableProject(std::move(errors));
    }
    now.stored.takeIdsOf(now.merged.catalog);
    return now;
}

StoredProject mergeAndWrite(StoredProject stored, Content revision, const Choices& choices, const Progress& progress) {
    const FolderLock lock(stored.folder(), progress);
    // A file that has vanished holds no change to keep, and is written again.
    const auto isThere = [&](const std::string& path) { return QFileInfo::exists(pathToQt(stored.resolve(path))); };
    try {
        if (isThere(stored.fileName()) && std::ranges::any_of(stored.filesChangedOnDisk(), isThere)) {
            Reloaded now = readAndMerge(stored, revision, choices, progress);
            stored = std::move(now.stored);
            revision = std::move(now.merged);
        }
    } catch (const UnreadableProject& unreadable) {
        const Problem& error = unreadable.errors.front();
        throw FileError("write over", stored.resolve(error.file),
                        QObject::tr("it was changed outside and needs mending first; line %1: %2")
                            .arg(error.line)
                            .arg(toQt(error.message)));
    }
    revision = withMendedBanks(std::move(revision), stored.content().catalog);
    stored.avoidOthersFiles(revision.catalog);
    progress.throwIfCancelled();
    stored.write(revision);
    return stored;
}

} // namespace cuestack
