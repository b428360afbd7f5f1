#pragma once

#include "ui/inspector/curve_plot.h"

class QListWidget;
class QLabel;
class QMenu;
class QStackedWidget;
class QToolButton;

namespace cuestack {

class FalloffChooser;
class FieldForm;
class ProvenanceNote;

/// The falloff and the parameter curves of the selected cues, part, folder, falloff or bus.
class CurvesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit CurvesPanel(Workspace& workspace);

private:
    QWidget* makeList();
    FieldForm* makePointForm(const PointFields& fields);
    FieldForm* makeShapeForm();
    void fillAddMenu(QMenu& menu);
    /// For an edit, which reaches all that is selected.
    SelectedCurves selected() const;
    bool editChosen(const QString& undoText, const SelectedCurves::Change& change, Gesture gesture = Gesture::None);
    /// `make` returns the row of the new curve.
    void add(const std::function<std::size_t(Catalog&)>& make);
    void refresh();
    void showChosen();
    void showSource(const std::optional<CurveRef>& curve);
    std::optional<CurveRef> chosen() const;

    Workspace& workspace_;
    SettingsRef owner_;
    std::vector<CurveRef> curves_;
    QLabel* heading_;
    QListWidget* list_;
    CurvePlot* plot_;
    QStackedWidget* forms_;
    FieldForm* shape_ = nullptr;
    FalloffChooser* falloff_;
    ProvenanceNote* source_;
    QLabel* users_;
    std::map<const PointFields*, FieldForm*> formFor_;
    QToolButton* add_ = nullptr;
    QToolButton* remove_ = nullptr;
    QToolButton* copy_ = nullptr;
};

} // namespace cuestack
