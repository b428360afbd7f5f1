#pragma once

#include "ui/browser/browser_list.h"

class QLineEdit;
class QToolButton;

namespace cuestack {

/// The banks, folders, named falloffs and stacks, under one filter.
class BrowserPanel final : public QWidget {
    Q_OBJECT

public:
    explicit BrowserPanel(Workspace& workspace);

    /// Of the chosen record.
    void editName();
    /// And starts naming it.
    void addFolder(std::optional<FolderId> within = {});
    void setRowCommands(const QList<QAction*>& commands);

signals:
    void allCuesChosen();

private:
    /// Under a heading that folds it away, with a button that adds a record.
    BrowserList* addList(BrowserModel* model, const QString& name);
    void addFolders();
    void addFalloffs();
    /// Folders and falloffs take room only in a project that has some.
    void showListsInUse();
    void choose(const Subject& subject);
    void showSelection();
    void offerStackUses(StackId stack, const std::vector<CueId>& cues);

    Workspace& workspace_;
    QLineEdit* filter_;
    std::vector<BrowserList*> lists_;
    BrowserList* folders_ = nullptr;
    BrowserList* falloffs_ = nullptr;
    std::map<const BrowserList*, QToolButton*> headings_; ///< Checked while the list is unfolded.
};

} // namespace cuestack
