#pragma once

#include "models/tables/browser_models.h"

#include <unordered_set>

namespace cuestack {

/// The folders as a tree, each with the number of cues below it. A filter lists them flat, by their paths.
class FolderListModel : public BrowserModel {
public:
    explicit FolderListModel(Workspace& workspace);

    void setUnfolded(int row, bool isUnfolded) override;
    /// A name is typed without the path to it.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    std::vector<Row> makeRows() override;
    /// True when a count has changed.
    bool countCues();
    void listTree();
    void unfoldToSelection();

    RecordTable<Cue> counted_;
    std::unordered_map<std::string, int> counts_; ///< By the folder as each cue writes it.
    RecordTable<Folder> listed_;
    std::vector<Row> tree_; ///< With all unfolded.
    std::unordered_set<FolderId> folded_;
};

} // namespace cuestack
