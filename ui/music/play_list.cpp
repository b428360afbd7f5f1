#include "ui/music/play_list.h"

#include "models/document/rename.h"
#include "models/edits/subjects.h"
#include "models/workspace/transport.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace cuestack {

PlayList::PlayList(Workspace& workspace, Members members) : workspace_(workspace), members_(std::move(members)) {
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    setMinimumHeight(cuestack::rowHeight);
    header()->setMinimumSectionSize(0);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    setColumnWidth(ButtonColumn, cuestack::rowHeight + 6);
    setColumnWidth(StateColumn, fontMetrics().horizontalAdvance(tr("playing")) + 12);

    const auto select = [this](QTreeWidgetItem* item) {
        if (!isRefreshing_ && item) workspace_.selection.select(subjects_[indexOfTopLevelItem(item)]);
    };
    connect(this, &QTreeWidget::currentItemChanged, this, select);
    connect(this, &QTreeWidget::itemPressed, this, select);
    connect(this, &QTreeWidget::itemDoubleClicked, this, &PlayList::editName);
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        if (isRefreshing_) return;
        rename(workspace_.document, subjects_[indexOfTopLevelItem(item)], item->text(NameColumn));
        refresh();
    });
    connect(&workspace.document, &Document::aboutToReset, this, [this] {
        const QScopedValueRollback refreshing(isRefreshing_, true);
        subjects_.clear();
        clear();
    });
    connect(&workspace.document, &Document::changed, this, &PlayList::refresh);
    connect(&workspace.document, &Document::reset, this, &PlayList::refresh);
    connect(&workspace.selection, &Selection::changed, this, &PlayList::refresh);
    connect(&workspace.audition, &Audition::ticked, this, &PlayList::showStates);
    refresh();
}

void PlayList::refresh() {
    const QScopedValueRollback refreshing(isRefreshing_, true);
    if (const std::vector<Subject> members = members_(); std::exchange(subjects_, members) != members) clear();
    for (int row = 0; row < std::ssize(subjects_); ++row) {
        const Subject subject = subjects_[row];
        const QString name = nameOf(workspace_.catalog(), subject);
        if (row == topLevelItemCount()) {
            auto* added = new QTreeWidgetItem(this);
            added->setFlags(added->flags() | Qt::ItemIsEditable);
            added->setSizeHint(NameColumn, {0, cuestack::rowHeight});
            setItemWidget(added, ButtonColumn, makeIconButton("play", {}, [this, subject] {
                              workspace_.selection.select(subject);
                              Transport(workspace_).overlap();
                          }));
        }
        QTreeWidgetItem* item = topLevelItem(row);
        item->setText(NameColumn, name);
        describeControl(itemWidget(item, ButtonColumn), tr("Play %1").arg(name),
                        tr("Asks for %1, as the game would").arg(name));
        if (subject == workspace_.selection.subject()) setCurrentItem(item, NameColumn);
        item->setSelected(subject == workspace_.selection.subject());
    }
    showStates();
}

void PlayList::showStates() {
    const QScopedValueRollback refreshing(isRefreshing_, true);
    const EngineStatus::Music& music = workspace_.audition.status().music;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        const auto* score = std::get_if<ScoreId>(&subjects_[row]);
        if (!score) return;
        topLevelItem(row)->setText(StateColumn, music.score == *score    ? tr("playing")
                                                : music.wanted == *score ? tr("waits")
                                                                         : QString());
        topLevelItem(row)->setForeground(StateColumn, colors().accent);
    }
}

void PlayList::editName() {
    setFocus();
    if (holdsSubject()) editItem(currentItem(), NameColumn);
}

} // namespace cuestack
