#include "ui/widgets/parameter_control.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/parameter_slider.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QPainter>

namespace cuestack {

ParameterControl::ParameterControl(Workspace& workspace, ParameterId parameter)
    : workspace_(workspace), parameter_(parameter), slider_(new ParameterSlider(workspace, parameter)),
      row_(new QWidget), name_(makeTextButton({}, {}, [this] { select(); })), labels_(new QComboBox),
      source_(makeLabel({}, "dim")) {
    name_->setAutoRaise(true);
    name_->setMinimumWidth(40);
    labels_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    labels_->setMinimumContentsLength(6);
    labels_->setMaxVisibleItems(24);
    auto* row = new QHBoxLayout(row_);
    row->setContentsMargins(0, 4, 4, 4);
    row->addWidget(name_);
    row->addWidget(labels_, 1);
    row->addWidget(source_, 1, Qt::AlignRight);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addWidget(slider_);
    layout->addWidget(row_);
    row_->installEventFilter(this);

    connect(labels_, &QComboBox::activated, this,
            [this](int place) { workspace_.audition.setParameter(parameter_, place); });
    connect(&workspace.document, &Document::changed, this, &ParameterControl::refresh);
    connect(&workspace.audition, &Audition::parameterChanged, this, &ParameterControl::refresh);
    connect(&workspace.selection, &Selection::changed, this, qOverload<>(&QWidget::update));
    refresh();
}

void ParameterControl::addCommands(const QList<QAction*>& commands) {
    for (QWidget* shown : {static_cast<QWidget*>(slider_), row_}) {
        shown->setContextMenuPolicy(Qt::ActionsContextMenu);
        shown->addActions(commands);
    }
}

void ParameterControl::select() {
    if (workspace_.catalog().parameters.find(parameter_)) workspace_.selection.select(parameter_);
}

void ParameterControl::refresh() {
    const Parameter* parameter = workspace_.catalog().parameters.find(parameter_);
    if (!parameter) return;
    const bool slides = parameter->labels.empty() && !movesByItself(*parameter);
    slider_->setVisible(slides);
    row_->setVisible(!slides);
    if (slides) return slider_->refresh();

    const QString name = toQt(parameter->name);
    name_->setText(withoutMnemonic(name));
    describeControl(name_, tr("Edit %1").arg(name), tr("Shows %1 in the inspector").arg(name));
    labels_->setVisible(!parameter->labels.empty());
    source_->setVisible(parameter->labels.empty());
    if (!parameter->labels.empty()) return showLabels(*parameter);
    source_->setText(parameter->source == ParameterSource::Lfo ? tr("LFO, %1 Hz").arg(parameter->lfoHz)
                                                               : tr("Envelope"));
    source_->setToolTip(tr("It moves by itself, anew for each play."));
}

void ParameterControl::showLabels(const Parameter& parameter) {
    describeControl(labels_, toQt(parameter.name), tr("Sets it as the game would, for listening"));
    if (shownLabels_ != parameter.labels) {
        shownLabels_ = parameter.labels;
        labels_->clear();
        for (const std::string& label : shownLabels_) labels_->addItem(toQt(label));
    }
    labels_->setCurrentIndex(static_cast<int>(labelPlaceAt(parameter, workspace_.audition.valueOf(parameter_))));
}

void ParameterControl::paintEvent(QPaintEvent* /*event*/) {
    if (workspace_.selection.subject() == Subject(parameter_)) QPainter(this).fillRect(rect(), colors().selection);
}

/// Choosing a label leaves the selection alone, so Delete would take the cue that is being tuned.
bool ParameterControl::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::ContextMenu) select();
    if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete ||
        workspace_.selection.subject() == Subject(parameter_))
        return false;
    event->accept();
    return true;
}

} // namespace cuestack
