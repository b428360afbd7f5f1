#pragma once

#include "ui/stacks/card_table.h"

#include <QCoreApplication>

namespace cuestack {

/// What the cards' keys, clicks, drops and menu do. Each acts on the table's selection, and selects its result.
class CardCommands {
    Q_DECLARE_TR_FUNCTIONS(CardCommands)

public:
    CardCommands(Workspace& workspace, CardTable& table) : workspace_(workspace), table_(table), rows_(table.rows()) {}

    /// Adds one and opens its name for typing.
    void newStack();
    /// Does what a click or Return means in this cell.
    void activate(const QModelIndex& index);
    void duplicateCurrent();
    void deleteCurrent();
    void nudgeCurrent(int step);
    void placeTracks(TrackRef to, bool copies);
    void placeStack(StackId stack, std::size_t before);
    /// With no place, they make a new stack.
    void addCues(std::optional<TrackRef> at, const std::vector<CueId>& cues);
    /// With no sources, it asks for them.
    void addFiles(std::optional<TrackRef> at, const std::vector<std::filesystem::path>& sources);
    void showMenu(const QContextMenuEvent& event);

private:
    using Kind = StackRows::Kind;

    void playOrStop(StackId stack);
    void makeCue(TrackRef track);
    void addTargets(std::optional<TrackRef> at, const std::vector<std::string>& targets);
    void chooseFiles(StackId stack);

    Workspace& workspace_;
    CardTable& table_;
    StackRows& rows_;
};

} // namespace cuestack
