#pragma once

#include "models/base/qt_text.h"
#include "tests/support/scratch.h"
#include "tests/ui/support/ears.h"
#include "tests/ui/support/hands.h"
#include "ui/stacks/json_edit.h"
#include "ui/stacks/stack_cards.h"
#include "ui/stacks/stacks_panel.h"

#include <QSignalSpy>

namespace cuestack::test {

inline constexpr const char* threeStackProject = R"({ "cuestack": 1,
  "banks": [
    { "name": "main", "cues": {
      "axe": { "clips": ["eighth.wav"], "loop": true, "stack": "work" },
      "pick": { "clips": ["quarter.wav"], "loop": true },
      "saw": { "clips": ["half.wav"], "loop": true, "priority": 50 } } },
    { "name": "later", "open": false, "cues": { "horn": { "clips": ["half.wav"] } } } ],
  "stacks": {
    "work": { "limit": 6, "tracks": [{ "target": "axe" }, { "target": "pick" }, { "target": "saw" }] },
    "music": { "async": false, "tracks": [{ "target": "pick" }] },
    "voice": {} } })";

/// The stacks panel, open on a file beside three stereo sounds of constant level.
struct StacksDesk {
    explicit StacksDesk(const std::string& text = threeStackProject, const std::string& name = "game.cuestack.json") {
        for (const auto& [file, level] : {std::pair("eighth.wav", 0.125F), {"quarter.wav", 0.25F}, {"half.wav", 0.5F}})
            scratch.writeWav(file, {flat(level, 4800), flat(level, 4800)});
        if (const Problems errors = document.open(scratch.write(name, text)); !errors.empty())
            throw std::runtime_error(describe(errors.front()));
        showActive(panel, {840, 520});
        cards = named<StackCards>(&panel, "Stack cards");
        json = named<JsonEdit>(&panel, "Stack JSON");
    }

    StackId id(const char* stack) const { return workspace.catalog().find<Stack>(stack).value(); }
    const Stack& stack(const char* name) const { return workspace.catalog().stacks[id(name)]; }
    int undoSteps() const { return document.undoStack().index(); }

    /// Such as "work: axe pick; voice:".
    QString outline() const {
        QStringList stacks;
        for (const StackId stack : workspace.catalog().inOrder<Stack>()) {
            stacks << toQt(workspace.catalog().stacks[stack].name) + ':';
            for (const Track& track : workspace.catalog().stacks[stack].tracks)
                stacks.back() += ' ' + toQt(track.target);
        }
        return stacks.join("; ");
    }

    QModelIndex heading(const char* stack, int column = StackRows::Name) const {
        return cards->rows().index(cards->rows().headingOf(id(stack)), column);
    }
    QModelIndex track(const char* stack, std::size_t index, int column = StackRows::Name) const {
        return cards->rows().index(cards->rows().rowOf({id(stack), index}), column);
    }
    QModelIndex adder(const char* stack, int column = StackRows::Name) const {
        return cards->rows().index(cards->rows().adderOf(id(stack)), column);
    }
    QPoint above(const QModelIndex& cell) const { return cards->visualRect(cell).center() - QPoint(0, 6); }
    QPoint below(const QModelIndex& cell) const { return cards->visualRect(cell).center() + QPoint(0, 6); }

    /// What the last column says of each track.
    QString states(const char* name) const {
        QStringList words;
        for (std::size_t index = 0; index < stack(name).tracks.size(); ++index)
            words << track(name, index, StackRows::State).data().toString();
        return words.join(", ");
    }

    Scratch scratch;
    Ears ears;
    Workspace workspace{{.silent = true}, ears.tap()};
    Document& document = workspace.document;
    QSignalSpy refusals{&document, &Document::refused};
    StacksPanel panel{workspace};
    StackCards* cards = nullptr;
    JsonEdit* json = nullptr;
};

} // namespace cuestack::test
