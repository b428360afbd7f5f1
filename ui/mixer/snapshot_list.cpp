#include "ui/mixer/snapshot_list.h"

#include "models/base/qt_text.h"
#include "models/document/rename.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cuestack {

SnapshotList::SnapshotList(Workspace& workspace) : workspace_(workspace) {
    describeControl(this, tr("Snapshots"),
                    tr("Tick one, or press Return, to hear it. Select one to set its levels in the inspector."));
    setObjectName("snapshots");
    setFlow(LeftToRight);
    setEditTriggers(DoubleClicked);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto fitHeight = [this] {
        const QScrollBar* bar = horizontalScrollBar();
        setFixedHeight(rowHeight + (bar->maximum() > 0 ? bar->sizeHint().height() : 0));
    };
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, fitHeight);
    fitHeight();

    const auto select = [this](int row) {
        if (!isRefreshing_ && row >= 0) workspace_.selection.select(ids_[row]);
    };
    connect(this, &QListWidget::currentRowChanged, this, select);
    connect(this, &QListWidget::itemPressed, this, [this, select](const QListWidgetItem* item) { select(row(item)); });
    connect(this, &QListWidget::itemChanged, this, &SnapshotList::takeChange);
    connect(&workspace.document, &Document::aboutToReset, this, [this] {
        const QScopedValueRollback refreshing(isRefreshing_, true);
        ids_.clear();
        clear();
    });
    connect(&workspace.document, &Document::changed, this, &SnapshotList::refresh);
    connect(&workspace.document, &Document::reset, this, &SnapshotList::refresh);
    connect(&workspace.selection, &Selection::changed, this, &SnapshotList::refresh);
    connect(&workspace.audition, &Audition::snapshotChanged, this, &SnapshotList::refresh);
    refresh();
}

void SnapshotList::refresh() {
    const QScopedValueRollback refreshing(isRefreshing_, true);
    const Catalog& catalog = workspace_.catalog();
    if (std::exchange(ids_, catalog.snapshots.ids()) != catalog.snapshots.ids()) clear();
    int selected = -1;
    for (int row = 0; row < std::ssize(ids_); ++row) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        // Setting them again would put the old name back over what is being typed.
        if (!entry->flags().testFlag(Qt::ItemIsEditable)) entry->setFlags(entry->flags() | Qt::ItemIsEditable);
        entry->setText(toQt(catalog.snapshots[ids_[row]].name));
        entry->setSizeHint({std::min(fontMetrics().horizontalAdvance(entry->text()), 160) + 2 * rowHeight, rowHeight});
        entry->setCheckState(workspace_.audition.isSnapshotOn(ids_[row]) ? Qt::Checked : Qt::Unchecked);
        if (workspace_.selection.subject() == Subject(ids_[row])) selected = row;
    }
    if (selected < 0)
        clearSelection();
    else
        setCurrentRow(selected, QItemSelectionModel::ClearAndSelect);
}

void SnapshotList::takeChange(QListWidgetItem* item) {
    if (isRefreshing_) return;
    const SnapshotId id = ids_[row(item)];
    if (const bool isOn = item->checkState() == Qt::Checked; isOn != workspace_.audition.isSnapshotOn(id))
        workspace_.audition.setSnapshotOn(id, isOn);
    else
        rename(workspace_.document, id, item->text());
    refresh();
}

void SnapshotList::editName() {
    setFocus();
    if (!selectedItems().isEmpty()) editItem(currentItem());
}

void SnapshotList::keyPressEvent(QKeyEvent* event) {
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isReturn && state() != EditingState && currentItem())
        currentItem()->setCheckState(currentItem()->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    else
        QListWidget::keyPressEvent(event);
}

} // namespace cuestack
