#pragma once

#include "models/workspace/part_commands.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace cuestack {

/// Those that parts can have, in the order offered.
inline constexpr std::array partModes{ClipMode::Together, ClipMode::Sequence, ClipMode::Switch, ClipMode::Blend,
                                      ClipMode::Scatter,  ClipMode::Shuffle,  ClipMode::Random, ClipMode::Cycle};
QString helpOf(ClipMode mode);

/// Asks what parts need to play in a mode: for a switch or a blend, a parameter, which can be made here.
class ModeDialog final : public QDialog {
    Q_OBJECT

public:
    /// A new parameter is offered under `name`, with labels from the parts.
    ModeDialog(QWidget* parent, const Catalog& catalog, ClipMode mode, const QString& name, std::vector<Cue> parts);

    /// Also asks for the mode and the name of a new cue, and perhaps whether to move other cues into it.
    void askForCue(bool offersToMove);
    /// Starts on a new parameter, though one of the project's may suit.
    void askForNewParameter();

    // These throw `EditRefused` while the dialog cannot be accepted.
    ModeChoice choice() const;
    std::string cueName() const;
    bool movesCues() const;

private:
    ClipMode mode() const;
    void offerParameters();
    void refresh();

    const Catalog& catalog_;
    std::vector<Cue> parts_;
    QFormLayout* form_;
    QLineEdit* name_;
    QComboBox* mode_;
    QComboBox* parameter_;
    QLineEdit* parameterName_;
    QLineEdit* labels_;
    QWidget* range_;
    QLineEdit* min_;
    QLineEdit* max_;
    QCheckBox* moves_;
    QLabel* status_;
    QPushButton* accept_ = nullptr;
    bool makesCue_ = false;
};

} // namespace cuestack
