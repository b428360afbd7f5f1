#include "models/edits/guards/storable_guard.h"

#include "engine/catalog/files/folder_path.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"

namespace cuestack {
namespace {

void refuseOverLimit(std::size_t count, std::size_t limit, const char* counted) {
    if (count > limit) throw EditRefused(QObject::tr("The limit is %1 %2.").arg(limit).arg(counted));
}

void refuseUncleanPath(const std::string& folder) {
    if (cleanFolderPath(folder) != folder)
        throw EditRefused(QObject::tr("%1 is no folder's path. Put one / between its names, as in weapons/guns.")
                              .arg(quotedText(folder)));
}

} // namespace

void refuseUnlessStorable(const Catalog& before, const Catalog& draft) {
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        const RecordTable<Record>& table = tableOf<Record>(draft);
        refuseOverLimit(table.size(), kindOf<Record>.limit,
                        std::is_same_v<Record, Cue> ? "cues in a project" : kindOf<Record>.key);
        table.forEachChange(tableOf<Record>(before), [](auto /*id*/, const Record*, const Record* record) {
            if (!record) return;
            forEachHolder(*record, []<class Holder>(const Holder& holder, const ElementPlace*) {
                forEachList<Holder>(
                    [&](const auto& list) { refuseOverLimit((holder.*list.member).size(), list.limit, list.counted); });
            });
        });
    });
    draft.folders.forEachChange(before.folders, [](FolderId, const Folder*, const Folder* folder) {
        if (folder) refuseUncleanPath(folder->name);
    });
    draft.cues.forEachChange(before.cues, [&](CueId, const Cue*, const Cue* cue) {
        if (!cue) return;
        forEachPart(*cue, [](const Cue& part, const PartPath& path) {
            if (part.folder) refuseUncleanPath(*part.folder);
            if (path.isFull() && (!part.parts.empty() || !part.tail.empty()))
                refuseOverLimit(limits::partDepth + 1, limits::partDepth, "levels of parts");
        });
        if (const Bank& bank = draft.banks[cue->bank]; bank.unreadable)
            throw EditRefused(QObject::tr("The bank %1 takes no cues until the errors in %2 are mended.")
                                  .arg(toQt(bank.name), toQt(*bank.file)));
    });
}

} // namespace cuestack
