#include "ui/mixer/parameters_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_control.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTimer>

namespace cuestack {

ParametersPanel::ParametersPanel(Workspace& workspace)
    : workspace_(workspace), scroller_(new QScrollArea), rows_(new QVBoxLayout),
      advice_(makeLabel(tr("A number or a label from the game, such as speed or surface. Add one with +."), "dim")) {
    advice_->setWordWrap(true);
    advice_->setContentsMargins(4, 0, 4, 0);
    auto* body = new QWidget;
    auto* column = new QVBoxLayout(body);
    column->setContentsMargins({});
    rows_->setSpacing(0);
    column->addWidget(advice_);
    column->addLayout(rows_);
    column->addStretch();
    scroller_->setWidget(body);
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(4, 0, 0, 0);
    heading->addWidget(makeLabel(tr("PARAMETERS"), "heading"), 1);
    heading->addWidget(makeIconButton("add", tr("New parameter"), [this] { emit newParameterRequested(); }));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 4);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(scroller_);

    connect(&workspace.document, &Document::changed, this, &ParametersPanel::refresh);
    connect(&workspace.document, &Document::reset, this, &ParametersPanel::refresh);
    connect(&workspace.selection, &Selection::revealed, this, [this](const Subject& subject) {
        for (ParameterControl* control : controls_)
            if (subject == Subject(control->parameter())) scrollTo(control);
    });
    refresh();
}

void ParametersPanel::scrollTo(ParameterControl* control) {
    // A new control has no place until it is shown and laid out.
    QTimer::singleShot(0, control, [this, control] {
        scroller_->widget()->resize(
            scroller_->widget()->size().expandedTo({0, scroller_->widget()->sizeHint().height()}));
        scroller_->ensureWidgetVisible(control);
    });
}

void ParametersPanel::setRowCommands(const QList<QAction*>& commands) {
    commands_ = commands;
    for (ParameterControl* control : controls_) control->addCommands(commands);
}

void ParametersPanel::refresh() {
    const std::vector<ParameterId> ids = workspace_.catalog().parameters.ids();
    if (!std::ranges::equal(ids, controls_, {}, {}, &ParameterControl::parameter)) {
        for (ParameterControl* control : std::exchange(controls_, {})) {
            control->hide();
            control->deleteLater();
        }
        for (const ParameterId id : ids) {
            ParameterControl* control = controls_.emplace_back(new ParameterControl(workspace_, id));
            control->addCommands(commands_);
            rows_->addWidget(control);
        }
    }
    advice_->setVisible(ids.empty());
}

} // namespace cuestack
