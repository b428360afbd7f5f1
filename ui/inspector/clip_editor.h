#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/field_form.h"

class QListWidget;

namespace cuestack {

/// The current cue's clips, and the settings of the chosen one.
class ClipEditor final : public QWidget {
    Q_OBJECT

public:
    explicit ClipEditor(Workspace& workspace);

    void showList(const Cue& cue);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeButtons();
    void addClipFields();
    bool takeDrop(QDropEvent& event);
    void enter(const Field<Clip>& field, const Entry& entry, Gesture gesture);
    /// Nothing while the chosen clip's file is being read, or if it cannot be.
    std::optional<AudioInfo> chosenInfo() const;
    void showFileFacts();
    void playChosen();
    void removeChosen();
    void moveChosen(int place);
    QString chosenFile() const;

    Workspace& workspace_;
    QListWidget* list_;
    FieldForm* form_;
    QList<QWidget*> needingClip_;
    QStringList shownFiles_;
};

} // namespace cuestack
