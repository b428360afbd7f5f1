#include "ui/stacks/card_commands.h"

#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/stacks/track_cue.h"
#include "models/workspace/transport.h"
#include "ui/import/importing.h"
#include "ui/stacks/track_files.h"
#include "ui/widgets/deleting.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace cuestack {

void CardCommands::newStack() {
    StackId stack{};
    if (!workspace_.document.edit(tr("New stack"),
                                  [&](Catalog& draft) { stack = addRecord(draft, Stack{.name = kindOf<Stack>.noun}); }))
        return;
    table_.bringIntoView(stack);
    table_.startTyping(rows_.index(rows_.headingOf(stack), StackRows::Name));
}

void CardCommands::playOrStop(StackId stack) {
    if (rows_.isBusy(stack))
        rows_.stop(stack);
    else if (hasTracksToStart(workspace_.document, stack))
        rows_.play(stack);
}

void CardCommands::activate(const QModelIndex& index) {
    const StackRows::Row row = rows_.rowAt(index.row());
    if (index.flags().testFlag(Qt::ItemIsEditable)) {
        table_.startTyping(index);
    } else if (index.flags().testFlag(Qt::ItemIsUserCheckable)) {
        const bool isOn = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        rows_.setData(index, isOn ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    } else if (row.kind == Kind::Heading && index.column() == StackRows::State) {
        playOrStop(row.at.stack);
    } else if (row.kind == Kind::Adder && index.column() == StackRows::Sound) {
        chooseFiles(row.at.stack);
    }
}

void CardCommands::makeCue(TrackRef track) {
    Document& document = workspace_.document;
    const auto change = [&](Catalog& draft) { makeCueOfTrack(draft, document.names(), document.folder(), track); };
    if (document.edit(tr("Make a cue"), change) && rows_.headingOf(track.stack) >= 0)
        table_.selectRows(rows_.rowOf(track));
}

void CardCommands::duplicateCurrent() {
    const StackRows::Row row = *table_.currentRow();
    const std::vector<TrackRef> tracks = table_.selectedTracks();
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

void CardCommands::deleteCurrent() {
    const StackRows::Row row = *table_.currentRow();
    const std::vector<TrackRef> tracks = table_.selectedTracks();
    if (tracks.empty()) {
        // Not from the row that adds tracks: that is where deleting the last track leaves the cursor.
        if (row.kind == Kind::Heading) askAndDelete(&table_, workspace_.document, row.at.stack);
        return;
    }
    const QString text = tracks.size() == 1 ? tr("Remove track") : tr("Remove tracks");
    if (workspace_.document.edit(text, [&](Catalog& draft) { removeTracks(draft, tracks); }))
        table_.selectRows(rows_.rowOf(tracks.front()));
}

void CardCommands::nudgeCurrent(int step) {
    const std::vector<StackId> order = workspace_.catalog().inOrder<Stack>();
    const std::vector<TrackRef> tracks = table_.selectedTracks();
    const bool isUp = step < 0;
    const TrackRef lead = tracks.empty() ? table_.currentRow()->at : (isUp ? tracks.front() : tracks.back());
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

void CardCommands::placeTracks(TrackRef to, bool copies) {
    const std::vector<TrackRef> tracks = table_.selectedTracks();
    const auto change = [&](Catalog& draft) { to = (copies ? copyTracks : moveTracks)(draft, tracks, to); };
    if (!tracks.empty() && workspace_.document.edit(copies ? tr("Copy tracks") : tr("Move tracks"), change))
        table_.selectRows(rows_.rowOf(to), tracks.size());
}

void CardCommands::placeStack(StackId stack, std::size_t before) {
    const std::vector<StackId> order = workspace_.catalog().inOrder<Stack>();
    const bool movesDown = std::cmp_less(std::ranges::find(order, stack) - order.begin(), before);
    const std::size_t place = movesDown ? before - 1 : before;
    if (workspace_.document.edit(tr("Move stack"), [&](Catalog& draft) { moveRecord(draft, stack, place); }))
        table_.selectRows(rows_.headingOf(stack));
}

void CardCommands::addTargets(std::optional<TrackRef> at, const std::vector<std::string>& targets) {
    if (targets.empty()) return;
    const auto change = [&](Catalog& draft) {
        if (!at) at = TrackRef{addRecord(draft, Stack{.name = kindOf<Stack>.noun})};
        at->index = std::min(at->index, draft.stacks[at->stack].tracks.size());
        addTracks(draft, at->stack, targets, at->index);
    };
    if (workspace_.document.edit(targets.size() == 1 ? tr("Add track") : tr("Add tracks"), change))
        table_.selectRows(rows_.rowOf(*at), targets.size());
}

void CardCommands::addCues(std::optional<TrackRef> at, const std::vector<CueId>& cues) {
    addTargets(at, namesOfCues(workspace_.catalog(), cues));
}

void CardCommands::addFiles(std::optional<TrackRef> at, const std::vector<std::filesystem::path>& sources) {
    const std::string name = at ? workspace_.catalog().stacks[at->stack].name : "";
    std::vector<std::filesystem::path> files = sources;
    if (files.empty())
        for (const QString& file : chooseSoundFiles(&table_)) files.push_back(pathFromQt(file));
    const std::vector<std::string> targets = targetsForFiles(&table_, workspace_.document, files);
    // The project may have been read again while a dialog stood, which voids every id.
    if (const auto stack = at ? workspace_.catalog().find<Stack>(name) : std::nullopt)
        at->stack = *stack;
    else
        at.reset();
    addTargets(at, targets);
}

void CardCommands::chooseFiles(StackId stack) {
    addFiles(TrackRef{stack, SIZE_MAX}, {});
}

void CardCommands::showMenu(const QContextMenuEvent& event) {
    const bool isByMouse = event.reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = isByMouse ? table_.indexAt(event.pos()) : table_.currentIndex();
    auto* menu = new QMenu(&table_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its items name rows, which an edit or a reload may take away.
    QObject::connect(&workspace_.document, &Document::changed, menu, &QMenu::close);
    QObject::connect(&workspace_.document, &Document::aboutToReset, menu, &QMenu::close);
    const auto add = [&](const QString& text, const std::function<void()>& command) {
        QAction* action = menu->addAction(text);
        QObject::connect(action, &QAction::triggered, &table_, command);
        return action;
    };

    if (index.isValid()) {
        const StackRows::Row row = rows_.rowAt(index.row());
        const StackId stack = row.at.stack;
        const bool isTrack = row.kind == Kind::Track;
        if (!isTrack)
            table_.highlightRows(rows_.headingOf(stack));
        else if (!table_.selectionModel()->isSelected(index))
            table_.highlightRows(index.row());
        // Not before, since the menu offers the cues that are selected now.
        QObject::connect(menu, &QMenu::aboutToHide, &table_, &CardTable::publishSelection);
        if (isTrack && rows_.namesFile(row.at)) {
            add(tr("Make it a cue, to set its gain or cut it"), [this, track = row.at] { makeCue(track); });
            menu->addSeparator();
        }
        if (index.column() == StackRows::Number && row.kind != Kind::Adder) {
            add(isTrack ? tr("Reset to the cue's priority\tBackspace") : tr("Reset to no limit\tBackspace"),
                [this, row] { rows_.setNumber(row, {}); });
            menu->addSeparator();
        }
        if (rows_.isBusy(stack))
            add(tr("Stop stack"), [this, stack] { rows_.stop(stack); });
        else
            add(tr("Play stack"), [this, stack] {
                if (hasTracksToStart(workspace_.document, stack)) rows_.play(stack);
            });
        menu->addSeparator();
        add(tr("Add track\tIns"),
            [this, stack] { table_.startTyping(rows_.index(rows_.adderOf(stack), StackRows::Name)); });
        add(tr("Add the selected cues"), [this, stack, cues = workspace_.selection.cues()] {
            addCues(TrackRef{stack, SIZE_MAX}, cues);
        })->setEnabled(!workspace_.selection.cues().empty());
        add(tr("Add files\u2026"), [this, stack] { chooseFiles(stack); });
        menu->addSeparator();
        add(isTrack ? tr("Change sound\tF2") : tr("Rename\tF2"),
            [this] { table_.startTyping(table_.currentIndex().siblingAtColumn(StackRows::Name)); });
        add(tr("Duplicate\tCtrl+D"), [this] { duplicateCurrent(); });
        add(tr("Move up\tAlt+Up"), [this] { nudgeCurrent(-1); });
        add(tr("Move down\tAlt+Down"), [this] { nudgeCurrent(1); });
        add(isTrack ? tr("Remove\tDel") : tr("Delete stack\tDel"), [this] { deleteCurrent(); });
        if (const std::optional<CueId> cue = isTrack ? rows_.planOf(row.at).cue : std::nullopt)
            add(tr("Go to cue"), [this, cue] { workspace_.selection.reveal(*cue); });
        menu->addSeparator();
    }
    add(tr("New stack"), [this] { newStack(); });
    menu->popup(isByMouse ? event.globalPos() : table_.viewport()->mapToGlobal(table_.visualRect(index).bottomLeft()));
}

} // namespace cuestack
