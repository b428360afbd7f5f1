#include "models/tables/folder_list_model.h"

#include "models/base/qt_text.h"
#include "models/base/text_keys.h"
#include "models/edits/folder_edits.h"
#include "models/edits/subjects.h"

namespace cuestack {

FolderListModel::FolderListModel(Workspace& workspace) : BrowserModel(workspace, kindOf<Folder>) {
    connect(&workspace.document, &Document::aboutToReset, this, [this] { folded_.clear(); });
    connect(&workspace.selection, &Selection::changed, this, &FolderListModel::unfoldToSelection);
    refresh();
}

bool FolderListModel::countCues() {
    bool hasChanged = false;
    const RecordTable<Cue>& cues = workspace().catalog().cues;
    const std::optional<std::string> none;
    cues.forEachChange(std::exchange(counted_, cues), [&](CueId, const Cue* old, const Cue* now) {
        const std::optional<std::string>& from = old ? old->folder : none;
        const std::optional<std::string>& to = now ? now->folder : none;
        if (from == to) return;
        if (from && --counts_[*from] == 0) counts_.erase(*from);
        if (to) ++counts_[*to];
        hasChanged = true;
    });
    return hasChanged;
}

void FolderListModel::listTree() {
    const Inheritance& inheritance = workspace().document.inheritance();
    std::unordered_map<FolderId, int> totals;
    for (const auto& [folder, count] : counts_)
        for (const FolderId id : inheritance.pathTo(folder)) totals[id] += count;

    // Sorted by the names along its path, each folder comes just after the one that holds it.
    std::map<std::vector<std::pair<std::string, FolderId>>, Row> rows;
    listed_.forEach([&](FolderId id, const Folder& folder) {
        std::vector<std::pair<std::string, FolderId>> place;
        std::string own;
        for (const FolderId step : inheritance.pathTo(folder.name)) {
            own = pathWithin(listed_[step].name, place.empty() ? "" : listed_[place.back().second].name);
            place.emplace_back(naturalKey(own), step);
        }
        rows[place] = {.subject = id,
                       .name = toQt(own),
                       .figure = QString::number(totals[id]),
                       .note = tr("%1 in %2").arg(counted(totals[id], kindOf<Cue>), toQt(folder.name)),
                       .depth = static_cast<int>(place.size()) - 1};
    });
    tree_.clear();
    for (auto& [place, row] : rows) {
        if (!tree_.empty() && tree_.back().depth < row.depth) tree_.back().isUnfolded = true;
        tree_.push_back(std::move(row));
    }
}

std::vector<BrowserModel::Row> FolderListModel::makeRows() {
    const RecordTable<Folder>& folders = workspace().catalog().folders;
    if (const bool areCountsNew = countCues(); std::exchange(listed_, folders) != folders || areCountsNew) listTree();
    std::vector<Row> rows;
    int deepestShown = INT_MAX;
    for (Row row : tree_) {
        const FolderId id = std::get<FolderId>(row.subject);
        if (isFiltered()) {
            rows.push_back({row.subject, toQt(folders[id].name), row.figure, row.note, {}, false, {}, 0});
        } else if (row.depth <= deepestShown) {
            if (row.isUnfolded) row.isUnfolded = !folded_.contains(id);
            deepestShown = row.isUnfolded == false ? *row.depth : INT_MAX;
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

void FolderListModel::setUnfolded(int row, bool isUnfolded) {
    const FolderId id = std::get<FolderId>(rowAt(row).subject);
    if (isUnfolded)
        folded_.erase(id);
    else
        folded_.insert(id);
    refresh();
}

void FolderListModel::unfoldToSelection() {
    const std::optional<FolderId> id = workspace().selection.single<Folder>();
    if (!id || folded_.empty()) return;
    for (const FolderId outer : workspace().document.inheritance().pathTo(workspace().catalog().folders[*id].name))
        if (outer != *id) folded_.erase(outer);
    refresh();
}

bool FolderListModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const Row& row = rowAt(index.row());
    const QString path = nameOf(workspace().catalog(), row.subject);
    const bool isBlank = value.toString().trimmed().isEmpty();
    return BrowserModel::setData(index, isBlank ? value : path.chopped(row.name.size()) + value.toString(), role);
}

} // namespace cuestack
