#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/stacks/track_cue.h"
#include "models/workspace/transport.h"
#include "ui/import/importing.h"
#include "ui/stacks/stack_cards.h"
#include "ui/stacks/track_files.h"
#include "ui/widgets/deleting.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace cuestack {

void StackCards::newStack() {
    StackId stack{};
    if (!workspace_.document.edit(tr("New stack"),
                                  [&](Catalog& draft) { stack = addRecord(draft, Stack{.name = kindOf<Stack>.noun}); }))
        return;
    bringIntoView(stack);
    startTyping(rows_->index(rows_->headingOf(stack), StackRows::Name));
}

void StackCards::playOrStop(StackId stack) {
    if (rows_->isBusy(stack))
        rows_->stop(stack);
    else if (hasTracksToStart(workspace_.document, stack))
        rows_->play(stack);
}

void StackCards::startTyping(const QModelIndex& index) {
    setFocus();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    selectRows(index.row());
    edit(index, AllEditTriggers, nullptr);
}

void StackCards::finishTyping() {
    QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr;
    if (!editor) return;
    commitData(editor);
    closeEditor(editor, QAbstractItemDelegate::NoHint);
}

void StackCards::activate(const QModelIndex& index) {
    const StackRows::Row row = rows_->rowAt(index.row());
    if (index.flags().testFlag(Qt::ItemIsEditable)) {
        startTyping(index);
    } else if (index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        const bool isOn = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        rows_->setData(index, isOn ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    } else if (row.kind == Kind::Heading && index.column() == StackRows::State) {
        playOrStop(row.at.stack);
    } else if (row.kind == Kind::Adder && index.column() == StackRows::Sound) {
        chooseFiles(row.at.stack);
    }
}

void StackCards::makeCue(TrackRef track) {
    Document& document = workspace_.document;
    const auto change = [&](Catalog& draft) { makeCueOfTrack(draft, document.names(), document.folder(), track); };
    if (document.edit(tr("Make a cue"), change) && rows_->headingOf(track.stack) >= 0) selectRows(rows_->rowOf(track));
}

void StackCards::duplicateCurrent() {
    const StackRows::Row row = *currentRow();
    const std::vector<TrackRef> tracks = selectedTracks();
    if (!tracks.empty()) {
        placeTracks({tracks.back().stack, tracks.back().index + 1}, true);
        return;
    }
    Subject copy;
    const auto change = [&](Catalog& draft) {
        copy = duplicateRecord(draft, workspace_.document.folder(), row.at.stack);
    };
    if (workspace_.document.edit(tr("Duplicate stack"), change)) workspace_.selection.select(copy);
}

void StackCards::deleteCurrent() {
    const StackRows::Row row = *currentRow();
    const std::vector<TrackRef> tracks = selectedTracks();
    if (tracks.empty()) {
        // Not from the row that adds tracks: that is where deleting the last track leaves the cursor.
        if (row.kind == Kind::Heading) askAndDelete(this, workspace_.document, row.at.stack);
        return;
    }
    const QString text = tracks.size() == 1 ? tr("Remove track") : tr("Remove tracks");
    if (workspace_.document.edit(text, [&](Catalog& draft) { removeTracks(draft, tracks); }))
        selectRows(rows_->rowOf(tracks.front()));
}

void StackCards::nudgeCurrent(int step) {
    const std::vector<StackId> order = workspace_.catalog().stacksInOrder();
    const std::vector<TrackRef> tracks = selectedTracks();
    const bool isUp = step < 0;
    const TrackRef lead = tracks.empty() ? currentRow()->at : (isUp ? tracks.front() : tracks.back());
    const std::size_t place = std::ranges::find(order, lead.stack) - order.begin();
    const bool hasNeighbour = isUp ? place > 0 : place + 1 < order.size();
    if (tracks.empty()) {
        if (hasNeighbour) placeStack(lead.stack, isUp ? place - 1 : place + 2);
    } else if (isUp ? lead.index > 0 : lead.index + 1 < workspace_.catalog().stacks[lead.stack].tracks.size()) {
        placeTracks({lead.stack, isUp ? lead.index - 1 : lead.index + 2}, false);
    } else if (hasNeighbour) {
        placeTracks(isUp ? TrackRef{order[place - 1], SIZE_MAX} : TrackRef{order[place + 1], 0}, false);
    }
}

void StackCards::placeTracks(TrackRef to, bool copies) {
    const std::vector<TrackRef> tracks = selectedTracks();
    const auto change = [&](Catalog& draft) { to = (copies ? copyTracks : moveTracks)(draft, tracks, to); };
    if (!tracks.empty() && workspace_.document.edit(copies ? tr("Copy tracks") : tr("Move tracks"), change))
        selectRows(rows_->rowOf(to), tracks.size());
}

void StackCards::placeStack(StackId stack, std::size_t before) {
    const std::vector<StackId> order = workspace_.catalog().stacksInOrder();
    const bool movesDown = std::cmp_less(std::ranges::find(order, stack) - order.begin(), before);
    const std::size_t place = movesDown ? before - 1 : before;
    if (workspace_.document.edit(tr("Move stack"), [&](Catalog& draft) { moveRecord(draft, stack, place); }))
        selectRows(rows_->headingOf(stack));
}

void StackCards::addTargets(std::optional<TrackRef> at, const std::vector<std::string>& targets) {
    if (targets.empty()) return;
    const auto change = [&](Catalog& draft) {
        if (!at) at = TrackRef{addRecord(draft, Stack{.name = kindOf<Stack>.noun})};
        at->index = std::min(at->index, draft.stacks[at->stack].tracks.size());
        addTracks(draft, at->stack, targets, at->index);
    };
    if (workspace_.document.edit(targets.size() == 1 ? tr("Add track") : tr("Add tracks"), change))
        selectRows(rows_->rowOf(*at), targets.size());
}

void StackCards::addCues(std::optional<TrackRef> at, const std::vector<CueId>& cues) {
    addTargets(at, namesOfCues(workspace_.catalog(), cues));
}

void StackCards::addFiles(std::optional<TrackRef> at, const std::vector<std::filesystem::path>& sources) {
    const std::string name = at ? workspace_.catalog().stacks[at->stack].name : "";
    std::vector<std::filesystem::path> files = sources;
    if (files.empty())
        for (const QString& file : chooseSoundFiles(this)) files.push_back(pathFromQt(file));
    const std::vector<std::string> targets = targetsForFiles(this, workspace_.document, files);
    // The project may have been read again while a dialog stood, which voids every id.
    if (const auto stack = at ? workspace_.catalog().findStack(name) : std::nullopt)
        at->stack = *stack;
    else
        at.reset();
    addTargets(at, targets);
}

void StackCards::chooseFiles(StackId stack) {
    addFiles(TrackRef{stack, SIZE_MAX}, {});
}

void StackCards::contextMenuEvent(QContextMenuEvent* event) {
    const bool isByMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = isByMouse ? indexAt(event->pos()) : currentIndex();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its items name rows, which an edit or a reload may take away.
    connect(&workspace_.document, &Document::changed, menu, &QMenu::close);
    connect(&workspace_.document, &Document::aboutToReset, menu, &QMenu::close);
    const auto add = [&](const QString& text, const std::function<void()>& command) {
        QAction* action = menu->addAction(text);
        connect(action, &QAction::triggered, this, command);
        return action;
    };

    if (index.isValid()) {
        const StackRows::Row row = rows_->rowAt(index.row());
        const StackId stack = row.at.stack;
        const bool isTrack = row.kind == Kind::Track;
        if (!isTrack)
            highlightRows(rows_->headingOf(stack));
        else if (!selectionModel()->isSelected(index))
            highlightRows(index.row());
        // Not before, since the menu offers the cues that are selected now.
        connect(menu, &QMenu::aboutToHide, this, &StackCards::publishSelection);
        if (isTrack && rows_->namesFile(row.at)) {
            add(tr("Make it a cue, to set its gain or cut it"), [this, track = row.at] { makeCue(track); });
            menu->addSeparator();
        }
        if (index.column() == StackRows::Number && row.kind != Kind::Adder) {
            add(isTrack ? tr("Reset to the cue's priority\tBackspace") : tr("Reset to no limit\tBackspace"),
                [this, row] { rows_->setNumber(row, {}); });
            menu->addSeparator();
        }
        if (rows_->isBusy(stack))
            add(tr("Stop stack"), [this, stack] { rows_->stop(stack); });
        else
            add(tr("Play stack"), [this, stack] {
                if (hasTracksToStart(workspace_.document, stack)) rows_->play(stack);
            });
        menu->addSeparator();
        add(tr("Add track\tIns"), [this, stack] { startTyping(rows_->index(rows_->adderOf(stack), StackRows::Name)); });
        add(tr("Add the selected cues"), [this, stack, cues = workspace_.selection.cues()] {
            addCues(TrackRef{stack, SIZE_MAX}, cues);
        })->setEnabled(!workspace_.selection.cues().empty());
        add(tr("Add files\u2026"), [this, stack] { chooseFiles(stack); });
        menu->addSeparator();
        add(isTrack ? tr("Change sound\tF2") : tr("Rename\tF2"),
            [this] { startTyping(currentIndex().siblingAtColumn(StackRows::Name)); });
        add(tr("Duplicate\tCtrl+D"), [this] { duplicateCurrent(); });
        add(tr("Move up\tAlt+Up"), [this] { nudgeCurrent(-1); });
        add(tr("Move down\tAlt+Down"), [this] { nudgeCurrent(1); });
        add(isTrack ? tr("Remove\tDel") : tr("Delete stack\tDel"), [this] { deleteCurrent(); });
        if (const std::optional<CueId> cue = isTrack ? rows_->planOf(row.at).cue : std::nullopt)
            add(tr("Go to cue"), [this, cue] { workspace_.selection.reveal(*cue); });
        menu->addSeparator();
    }
    add(tr("New stack"), [this] { newStack(); });
    menu->popup(isByMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

} // namespace cuestack
