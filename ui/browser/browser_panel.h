#pragma once

#include "ui/browser/browser_list.h"

class QLineEdit;

namespace cuestack {

/// The banks and the stacks, under one filter.
class BrowserPanel final : public QWidget {
    Q_OBJECT

public:
    explicit BrowserPanel(Workspace& workspace);

    /// Of the chosen record.
    void editName();
    void setRowCommands(const QList<QAction*>& commands);

signals:
    void allCuesChosen();

private:
    /// Under a heading, with a button that adds a record.
    BrowserList* addList(BrowserModel* model, const QString& name);
    void choose(const Subject& subject);
    void showSelection();
    void offerStackUses(StackId stack, const std::vector<CueId>& cues);

    Workspace& workspace_;
    QLineEdit* filter_;
    std::vector<BrowserList*> lists_;
};

} // namespace cuestack
