#include "models/edits/folder_edits.h"

#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/edits/record_order.h"
#include "models/settings/ancestry.h"

#include <QObject>

#include <unordered_set>

namespace cuestack {
namespace {

using FolderPaths = std::unordered_map<FolderId, std::string>;

/// Without empty steps, or space around one.
QStringList stepsOfPath(const QString& path) {
    QStringList steps;
    for (const QString& step : QString(path).replace('\\', '/').split('/'))
        if (!step.trimmed().isEmpty()) steps += step.trimmed();
    return steps;
}

/// Adds the new path of each folder that lies below one of these.
void addFoldersBelow(const Catalog& catalog, const Inheritance& tree, FolderPaths& paths) {
    for (const FolderId id : catalog.folders.ids()) {
        const std::vector<FolderId> path = tree.pathTo(catalog.folders[id].name);
        for (std::size_t depth = 1; depth < path.size(); ++depth)
            if (const auto outer = paths.find(path[depth - 1]); outer != paths.end() && !paths.contains(path[depth])) {
                const std::string own =
                    pathWithin(catalog.folders[path[depth]].name, catalog.folders[outer->first].name);
                paths.emplace(path[depth], checkedName(toQt(joinedPath(outer->second, own))));
            }
    }
}

void nameFolders(Catalog& draft, const FolderPaths& paths) {
    std::unordered_set<std::string> taken;
    std::unordered_set<std::string> given;
    draft.folders.forEach(
        [&](FolderId id, const Folder& folder) { (paths.contains(id) ? given : taken).insert(matchKey(folder.name)); });
    for (const FolderId id : draft.folders.ids()) {
        const auto path = paths.find(id);
        if (path != paths.end() && taken.contains(matchKey(path->second)))
            throw EditRefused(QObject::tr("There is already a folder %1.").arg(quotedText(path->second)));
        draft.folders.update(id, [&](Folder& folder) {
            // An old name must lead to the folder that last had it.
            std::erase_if(folder.aliases, [&](const std::string& alias) { return given.contains(matchKey(alias)); });
            if (path != paths.end()) giveName(folder, path->second);
        });
    }
}

/// Has each cue name the folder that it was in, under its new path. Those of a removed one go to its `heir`.
void followFolders(Catalog& draft, const Catalog& before, std::optional<FolderId> heir = {}) {
    const Inheritance was(before);
    const Inheritance now(draft);
    const RecordFinder listed(before.folders);
    const auto follow = [&](const std::string& written) -> std::optional<std::string> {
        const std::vector<FolderId> path = was.pathTo(written);
        if (path.empty()) return written;
        const Folder* folder = draft.folders.find(path.back());
        if (!folder) return heir ? std::optional(draft.folders[*heir].name) : std::nullopt;
        const std::string& old = before.folders[path.back()].name;
        if (folder->name == old && now.pathTo(written) == now.pathTo(old)) return written;
        return listed.find(written) ? folder->name : joinedPath(folder->name, pathWithin(written, old));
    };
    std::unordered_map<std::string, std::optional<std::string>> followed;
    rewriteUses(draft, kindOf<Folder>, [&](const Use& use) {
        const auto [known, isNew] = followed.try_emplace(use.name);
        if (isNew) known->second = follow(use.name);
        return known->second;
    });
}

} // namespace

std::optional<FolderId> FolderMaker::find(const std::string& path) const {
    const auto made = made_.find(matchKey(path));
    return made != made_.end() ? made->second : existing_.find(path);
}

std::optional<FolderId> FolderMaker::ensure(std::string_view path) {
    const QStringList steps = stepsOfPath(toQt(path));
    std::optional<FolderId> folder = steps.isEmpty() ? std::nullopt : find(steps.join('/').toStdString());
    if (folder) return folder;
    for (const QString& step : steps) {
        const std::string name = joinedPath(folder ? draft_.folders[*folder].name : "", step.toStdString());
        folder = find(name);
        if (folder) continue;
        Folder made;
        made.name = checkedName(toQt(name));
        folder = made_[matchKey(name)] = draft_.folders.add(std::move(made));
    }
    return folder;
}

std::optional<FolderId> ensureFolder(Catalog& draft, std::string_view path) {
    return FolderMaker(draft).ensure(path);
}

void listFoldersOfCues(Catalog& draft) {
    const Catalog before = draft;
    const RecordFinder listed(before.folders);
    FolderMaker maker(draft);
    std::unordered_set<std::string_view> seen;
    before.cues.forEach([&](CueId, const Cue& cue) {
        if (!cue.folder || !seen.insert(*cue.folder).second || listed.find(*cue.folder)) return;
        const std::size_t count = draft.folders.size();
        if (count + std::ranges::count(*cue.folder, '/') >= limits::folders) return;
        try {
            const std::optional<FolderId> id = maker.ensure(*cue.folder);
            // Its path may go through the old name of a folder above.
            if (id && draft.folders.size() > count && !namesMatch(draft.folders[*id].name, *cue.folder))
                draft.folders.update(*id, [&](Folder& folder) { folder.aliases.push_back(*cue.folder); });
        } catch (const EditRefused&) {
            return; // No record can have this name, so its cues count for the folder above.
        }
    });
    placeNewRecords(before, before, draft);
}

std::string pathWithin(std::string_view path, std::string_view outer) {
    if (outer.empty()) return std::string(path);
    const bool isBelow =
        path.size() > outer.size() && path[outer.size()] == '/' && sameName(path.substr(0, outer.size()), outer);
    return std::string(path.substr(isBelow ? outer.size() + 1 : path.rfind('/') + 1));
}

std::string joinedPath(std::string_view outer, std::string_view inner) {
    return std::string(outer).append(outer.empty() || inner.empty() ? "" : "/").append(inner);
}

void moveCuesToFolder(Catalog& draft, const std::vector<CueId>& cues, std::optional<FolderId> folder) {
    const Value name = folder ? Value(draft.folders[*folder].name) : Value();
    const Field<Cue>& field = fieldOf<Cue>("folder");
    for (const CueId id : cues) draft.cues.update(id, [&](Cue& cue) { field.edit(cue, name); });
}

void moveFolder(Catalog& draft, FolderId folder, const QString& typedPath) {
    QStringList steps = stepsOfPath(typedPath);
    const std::string own = checkedName(steps.isEmpty() ? QString() : steps.takeLast());
    const std::string outerPath = steps.join('/').toStdString();
    const std::string old = draft.folders[folder].name;
    if (joinedPath(outerPath, own) == old) return;
    const std::optional<FolderId> outer = ensureFolder(draft, outerPath);
    const std::string outerName = outer ? draft.folders[*outer].name : "";
    const Catalog before = draft;
    const Inheritance tree(before);
    if (std::ranges::count(tree.pathTo(outerName), folder) > 0)
        throw EditRefused(QObject::tr("The folder %1 cannot go inside itself.").arg(quotedText(old)));
    FolderPaths paths{{folder, checkedName(toQt(joinedPath(outerName, own)))}};
    addFoldersBelow(before, tree, paths);
    nameFolders(draft, paths);
    followFolders(draft, before);
}

void removeFolder(Catalog& draft, FolderId folder) {
    const Catalog before = draft;
    const Inheritance tree(before);
    const std::string& name = before.folders[folder].name;
    const std::vector<FolderId> above = tree.pathTo(outerPathOf(name));
    const std::optional<FolderId> heir = above.empty() ? std::nullopt : std::optional(above.back());
    draft.folders.remove(folder);

    std::unordered_set<std::string> taken;
    draft.folders.forEach([&](FolderId, const Folder& other) { taken.insert(matchKey(other.name)); });
    FolderPaths paths;
    draft.folders.forEach([&](FolderId id, const Folder& inner) {
        const std::vector<FolderId> path = tree.pathTo(outerPathOf(inner.name));
        if (path.empty() || path.back() != folder) return;
        paths[id] = freeName(joinedPath(heir ? before.folders[*heir].name : "", pathWithin(inner.name, name)),
                             [&](const std::string& wanted) { return !taken.insert(matchKey(wanted)).second; });
    });
    addFoldersBelow(before, tree, paths);
    nameFolders(draft, paths);
    followFolders(draft, before, heir);
}

} // namespace cuestack
