#pragma once

#include "models/workspace/workspace.h"

#include <QScrollArea>

class QLabel;
class QLineEdit;
class QToolButton;

namespace cuestack {

class ClipEditor;
class FieldForm;
class FoldingGroup;
template <class Link>
class LinkEditor;
class NameListEditor;
class PanWeightsEditor;
class SnapshotEditor;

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
    template <class Record>
    FieldForm* makeSubjectForm();
    FieldForm* makeProjectForm();
    void refresh();
    void showMix(const Subject& subject);
    void showHeading();
    void commitName();
    QString description() const;
    QString footnote() const;

    Workspace& workspace_;
    QLineEdit* name_;
    QLabel* description_;
    /// What comes and goes with the settings stands below them, so that no field moves while it is dragged.
    QLabel* footnote_;
    std::array<FieldForm*, std::variant_size_v<Subject>> forms_{}; ///< By the subject's index.
    ClipEditor* clips_;
    NameListEditor* layers_;
    PanWeightsEditor* panWeights_;
    NameListEditor* aliases_;
    FoldingGroup* clipGroup_;
    FoldingGroup* layerGroup_;
    FoldingGroup* panGroup_;
    FoldingGroup* aliasGroup_;
    QToolButton* curves_;
    LinkEditor<Send>* sends_;
    LinkEditor<Duck>* ducks_;
    SnapshotEditor* levels_;
    FoldingGroup* sendGroup_;
    FoldingGroup* duckGroup_;
    Subject named_;
};

} // namespace cuestack
