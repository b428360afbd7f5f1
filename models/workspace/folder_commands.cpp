#include "models/workspace/folder_commands.h"

#include "engine/catalog/queries/cue_parts.h"
#include "models/base/qt_text.h"
#include "models/edits/folder_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"

namespace cuestack {

bool newFolder(Workspace& workspace, std::optional<FolderId> within) {
    FolderId added{};
    const bool isMade = workspace.document.edit(QObject::tr("New folder"), [&](Catalog& draft) {
        Folder folder;
        folder.name = joinedPath(within ? draft.folders[*within].name : "", kindOf<Folder>.noun);
        added = addRecord(draft, std::move(folder));
    });
    if (isMade) workspace.selection.select(added);
    return isMade;
}

void sendCuesToFolder(Document& document, const std::vector<CueId>& cues, const QString& path) {
    document.edit(QObject::tr("Move to folder"),
                  [&](Catalog& draft) { moveCuesToFolder(draft, cues, ensureFolder(draft, path.toStdString())); });
}

void sendFolderToFolder(Document& document, FolderId folder, const QString& path) {
    const QString name = nameOf(document.catalog(), folder);
    if (name.isEmpty()) return;
    document.edit(QObject::tr("Move folder"),
                  [&](Catalog& draft) { moveFolder(draft, folder, path + '/' + name.section('/', -1)); });
}

QStringList soundChangesOfRemoving(const Catalog& catalog, FolderId folder) {
    const Folder& removed = catalog.folders[folder];
    // The folders below keep their settings, so it is as if this one were empty.
    Catalog after = catalog;
    Folder blank;
    std::tie(blank.name, blank.aliases) = std::tie(removed.name, removed.aliases);
    after.folders.set(folder, blank);
    const Inheritance with(catalog);
    const Inheritance without(after);

    QStringList changes;
    const auto count = [&](const QString& setting, const auto& valueOf) {
        qint64 cues = 0;
        catalog.cues.forEach([&](CueId, const Cue& cue) {
            bool differs = false;
            forEachPart(cue, [&](const Cue& part, const PartPath&) {
                differs = differs || valueOf(part, with.passedDownBy(part.folder)) !=
                                         valueOf(part, without.passedDownBy(part.folder));
            });
            cues += differs ? 1 : 0;
        });
        if (cues > 0) changes += QObject::tr("%1, for %2").arg(setting, counted(cues, kindOf<Cue>));
    };
    for (const Field<Cue>& field : fieldsOf<Cue>())
        if (field.isSet(removed))
            count(QString("%1 (%2)").arg(field.label, displayText(field, field.get(removed))),
                  [&](const Cue& own, const Cue* inherited) { return settingOf(field, own, inherited); });
    forEachList<Cue>([&](const auto& list) {
        if (list.bit == aliasesBit || !list.isSet(removed)) return;
        count(capitalised(QString(list.key).replace('_', ' ')), [&](const Cue& own, const Cue* inherited) {
            return (inherited && !setsKey(own, list.key) ? *inherited : own).*list.member;
        });
    });
    return changes;
}

} // namespace cuestack
