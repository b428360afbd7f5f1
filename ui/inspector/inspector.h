#pragma once

#include "models/workspace.h"

#include <QScrollArea>

class QLabel;
class QLineEdit;

namespace cuestack {

class AliasEditor;
class ClipEditor;
class FieldForm;
class FoldingGroup;

/// The settings of whatever is selected, or of the project when nothing is.
class Inspector final : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

    void editName();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    template <class Record>
    FieldForm* makeSubjectForm();
    FieldForm* makeProjectForm();
    void refresh();
    void showHeading();
    void commitName();
    QString description() const;

    Workspace& workspace_;
    QLineEdit* name_;
    QLabel* description_;
    std::array<FieldForm*, std::variant_size_v<Subject>> forms_{}; ///< By the subject's index.
    ClipEditor* clips_;
    AliasEditor* aliases_;
    FoldingGroup* clipGroup_;
    FoldingGroup* aliasGroup_;
    Subject named_;
};

} // namespace cuestack
