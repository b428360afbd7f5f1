#pragma once

#include "models/workspace/workspace.h"
#include "ui/widgets/field_form.h"

class QListWidget;

namespace cuestack {

/// The clips of the current cue or of its selected part, and the settings of the chosen one.
class ClipEditor final : public QWidget {
    Q_OBJECT

public:
    explicit ClipEditor(Workspace& workspace);

    /// `cue` has the settings in effect there.
    void showList(const Cue& cue);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeButtons();
    void addClipFields();
    /// There must be a current cue.
    CuePart place() const { return {*workspace_.selection.currentCue(), workspace_.selection.partPath()}; }
    bool takeDrop(QDropEvent& event);
    void enter(const Field<Clip>& field, const Entry& entry, Gesture gesture);
    /// Nothing while the chosen clip's file is being read, or if it cannot be.
    std::optional<AudioInfo> chosenInfo() const;
    void showFileFacts();
    void playChosen();
    void removeChosen();
    void moveChosen(int row);
    QString chosenFile() const;

    Workspace& workspace_;
    QListWidget* list_;
    FieldForm* form_;
    QList<QWidget*> needingClip_;
    QStringList shownFiles_;
};

} // namespace cuestack
