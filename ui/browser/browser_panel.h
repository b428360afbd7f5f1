#pragma once

#include "ui/browser/browser_list.h"

class QLineEdit;

namespace cuestack {

/// The banks and the stacks, under one filter.
class BrowserPanel final : public QWidget {
    Q_OBJECT

public:
    explicit BrowserPanel(Workspace& workspace);

    /// Of the chosen bank or stack.
    void editName();
    void setRowCommands(const QList<QAction*>& commands);

signals:
    void allCuesChosen();

private:
    void choose(const Subject& subject);
    void showSelection();
    void takeCues(const Subject& target, const std::vector<CueId>& cues, bool copies);
    void offerStackUses(StackId stack, const std::vector<CueId>& cues);

    Workspace& workspace_;
    QLineEdit* filter_;
    BrowserList* banks_;
    BrowserList* stacks_;
};

} // namespace cuestack
