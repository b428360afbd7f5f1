#pragma once

#include "ui/inspector/curve_plot.h"

class QListWidget;
class QLabel;
class QMenu;
class QStackedWidget;
class QToolButton;

namespace cuestack {

class FieldForm;

/// The falloff and the parameter curves of the selected cue or bus.
class CurvesPanel final : public QWidget {
    Q_OBJECT

public:
    explicit CurvesPanel(Workspace& workspace);

private:
    QWidget* makeList();
    FieldForm* makePointForm(const PointFields& fields);
    void fillAddMenu(QMenu& menu);
    void add(const std::function<CurveRef(Catalog&)>& make);
    void refresh();
    void showChosen();
    std::optional<CurveRef> chosen() const;

    Workspace& workspace_;
    Subject owner_;
    std::vector<CurveRef> curves_;
    QLabel* heading_;
    QListWidget* list_;
    CurvePlot* plot_;
    QStackedWidget* forms_;
    std::map<const PointFields*, FieldForm*> formFor_;
    QToolButton* add_ = nullptr;
    QToolButton* remove_ = nullptr;
    QToolButton* copy_ = nullptr;
};

} // namespace cuestack
