#pragma once

#include "models/workspace/workspace.h"

#include <QScrollArea>

class QLabel;
class QLineEdit;
class QToolButton;

namespace cuestack {

class AliasEditor;
class FieldForm;
class FoldingGroup;
class TextLink;

/// The settings of whatever is selected, or of the project when nothing is.
class Inspector final : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

    void editName();

signals:
    void curvesRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void showHeading();
    void commitName();

    Workspace& workspace_;
    TextLink* back_; ///< From a part to what holds it.
    QLineEdit* name_;
    QLabel* description_;
    /// What comes and goes with the settings stands below them, so that no field moves while it is dragged.
    QLabel* footnote_;
    std::vector<FieldForm*> forms_; ///< By the subject's index.
    AliasEditor* aliases_;
    FoldingGroup* aliasGroup_;
    QToolButton* curves_;
    Subject named_;
};

} // namespace cuestack
