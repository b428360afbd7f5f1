#include "ui/mixer/parameters_panel.h"

#include "ui/mixer/parameter_slider.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QTimer>

namespace cuestack {

ParametersPanel::ParametersPanel(Workspace& workspace)
    : workspace_(workspace), scroller_(new QScrollArea), rows_(new QVBoxLayout),
      advice_(makeLabel(tr("A number from the game, such as zoom or speed, for curves to follow. Add one with +."),
                        "dim")) {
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
    connect(&workspace.audition, &Audition::parameterChanged, this, &ParametersPanel::refresh);
    connect(&workspace.selection, &Selection::changed, body, qOverload<>(&QWidget::update));
    connect(&workspace.selection, &Selection::revealed, this, [this](const Subject& subject) {
        for (ParameterSlider* slider : sliders_)
            if (subject == Subject(slider->parameter())) scrollTo(slider);
    });
    refresh();
}

void ParametersPanel::scrollTo(ParameterSlider* slider) {
    // A new slider has no place until it is shown and laid out.
    QTimer::singleShot(0, slider, [this, slider] {
        scroller_->widget()->resize(
            scroller_->widget()->size().expandedTo({0, scroller_->widget()->sizeHint().height()}));
        scroller_->ensureWidgetVisible(slider);
    });
}

void ParametersPanel::setRowCommands(const QList<QAction*>& commands) {
    commands_ = commands;
    for (ParameterSlider* slider : sliders_) slider->addActions(commands);
}

void ParametersPanel::refresh() {
    const std::vector<ParameterId> ids = workspace_.catalog().parameters.ids();
    if (!std::ranges::equal(ids, sliders_, {}, {}, &ParameterSlider::parameter)) {
        for (ParameterSlider* slider : std::exchange(sliders_, {})) {
            slider->hide();
            slider->deleteLater();
        }
        for (const ParameterId id : ids) {
            ParameterSlider* slider = sliders_.emplace_back(new ParameterSlider(workspace_, id));
            slider->setContextMenuPolicy(Qt::ActionsContextMenu);
            slider->addActions(commands_);
            rows_->addWidget(slider);
        }
    }
    advice_->setVisible(ids.empty());
    for (ParameterSlider* slider : sliders_) slider->refresh();
}

} // namespace cuestack
