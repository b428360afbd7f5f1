#include "ui/parts/parts_panel.h"

#include "models/tables/cue_mime.h"
#include "ui/parts/part_actions.h"
#include "ui/parts/part_keys.h"
#include "ui/parts/part_prompts.h"
#include "ui/parts/part_rows.h"
#include "ui/parts/parts_bar.h"
#include "ui/parts/path_bar.h"
#include "ui/parts/scatter_ring.h"
#include "ui/waveform/waveform_panel.h"
#include "ui/widgets/dropped_files.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/parameter_control.h"

#include <QApplication>
#include <QDropEvent>
#include <QMenu>
#include <QScrollArea>

namespace cuestack {

PartsPanel::PartsPanel(Workspace& workspace, WaveformPanel* waveform)
    : workspace_(workspace), shown_(workspace), waveform_(waveform), actions_(new PartActions(shown_, trail_, this)),
      page_(new QWidget), rows_(new PartRows(shown_, trail_, activity_)), ring_(new ScatterRing(shown_, activity_)),
      parameters_(new QScrollArea) {
    auto* list = new QWidget;
    auto* stack = makeFlush<QVBoxLayout>(list);
    stack->setContentsMargins(6, 0, 4, 0);
    stack->addStretch();
    parameters_->setWidget(list);
    parameters_->setWidgetResizable(true);
    parameters_->setFixedWidth(180);
    parameters_->setFocusPolicy(Qt::NoFocus);
    parameters_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* column = makeFlush<QVBoxLayout>(page_);
    column->addWidget(new PartsBar(shown_, trail_, *actions_, *rows_));
    auto* row = new QHBoxLayout;
    column->addLayout(row, 1);
    row->addWidget(rows_, 1);
    row->addWidget(ring_);
    row->addWidget(parameters_);
    new PartKeys(*rows_, shown_, trail_, activity_);
    page_->setFocusProxy(rows_);
    waveform->addBeforeClips(new PathBar(shown_, trail_, true));
    addWidget(waveform);
    addWidget(page_);
    setAcceptDrops(true);

    auto* menu = new QMenu(rows_);
    menu->addActions(actions_->onRows());
    menu->addAction(tr("Cop&y as text\tCtrl+C"), rows_, &PartRows::copy);
    menu->addSeparator();
    menu->addMenu(actions_->addMenu());
    rows_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(rows_, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint point) { menu->popup(rows_->viewport()->mapToGlobal(point)); });
    connect(actions_, &PartActions::used, this, [this] {
        emit wanted();
        currentWidget()->setFocus();
    });
    connect(&trail_, &PartTrail::moved, this, [this] { currentWidget()->setFocus(); });
    connect(&shown_, &ShownParts::changed, this, &PartsPanel::refresh);
    refresh();
}

// They use the members, which go before a widget's children do.
PartsPanel::~PartsPanel() {
    delete page_;
    delete waveform_;
    delete actions_;
}

void PartsPanel::refresh() {
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    QWidget* page = shown_.showsRows() ? page_ : waveform_;
    if (page != currentWidget()) {
        setCurrentWidget(page);
        if (hadFocus) page->setFocus();
    }
    setWindowTitle(shown_.showsRows() ? tr("Parts") : tr("Waveform"));
    ring_->setVisible(shown_.mode() == ClipMode::Scatter);
    showParameters();
}

void PartsPanel::showParameters() {
    const std::vector<ParameterId> ids = shown_.parametersUsed();
    parameters_->setVisible(!ids.empty());
    if (std::ranges::equal(ids, controls_, {}, {}, &ParameterControl::parameter)) return;
    for (ParameterControl* control : std::exchange(controls_, {})) {
        control->hide();
        control->deleteLater();
    }
    auto* stack = static_cast<QBoxLayout*>(parameters_->widget()->layout());
    QWidget* before = ring_;
    for (const ParameterId id : ids) {
        stack->insertWidget(stack->count() - 1, controls_.emplace_back(new ParameterControl(workspace_, id)));
        for (QWidget* inner : controls_.back()->findChildren<QWidget*>())
            if (inner->focusPolicy() & Qt::TabFocus && inner->window() == window())
                setTabOrder(std::exchange(before, inner), inner);
    }
}

int PartsPanel::heightInRows(const QDropEvent& event) const {
    return rows_->viewport()->mapFrom(this, event.position().toPoint()).y();
}

void PartsPanel::dragEnterEvent(QDragEnterEvent* event) {
    const std::vector<CueId> cues = CueMimeData::cuesIn(event->mimeData(), workspace_.catalog());
    trail_.returnFrom(cues);
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(shown_.showsRows() && (!cues.empty() || !draggedFiles(event->mimeData()).isEmpty()));
}

void PartsPanel::dragMoveEvent(QDragMoveEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(shown_.showsRows());
    rows_->showDropAt(heightInRows(*event));
}

void PartsPanel::dragLeaveEvent(QDragLeaveEvent* /*event*/) {
    rows_->showDropAt(std::nullopt);
}

void PartsPanel::dropEvent(QDropEvent* event) {
    const std::size_t step = rows_->stepForDrop(heightInRows(*event));
    rows_->showDropAt(std::nullopt);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (const QStringList files = draggedFiles(event->mimeData()); !files.isEmpty())
        afterDrop(this, [this, files, step] { addFilesAsParts(this, shown_, files, step); });
    else
        addCuesAsParts(shown_, CueMimeData::cuesIn(event->mimeData(), workspace_.catalog()), step);
}

} // namespace cuestack
