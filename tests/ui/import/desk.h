#pragma once

#include "models/base/qt_text.h"
#include "models/workspace/workspace.h"
#include "tests/support/scratch.h"
#include "tests/ui/support/hands.h"

#include <QLabel>

namespace cuestack::test {

/// An empty window for dialogs to open over, and a workspace open on a project file with these members.
struct Desk {
    explicit Desk(const std::string& members) {
        const Problems errors =
            workspace.document.open(folder.write("game.cuestack.json", R"({"cuestack": 1, )" + members + '}'));
        if (!errors.empty()) throw std::runtime_error(describe(errors.front()));
        showActive(window);
    }

    CueId id(const std::string& name) const {
        return workspace.document.names().find(name, banksOpenFirst(workspace.catalog())).value();
    }
    const Cue& cue(const std::string& name) const { return workspace.catalog().cues[id(name)]; }
    QUndoStack& history() { return workspace.document.undoStack(); }

    /// Each cue as "bank/name:clips".
    QString cues() const {
        QStringList words;
        workspace.catalog().cues.forEach([&](CueId, const Cue& cue) {
            words += toQt(workspace.catalog().banks[cue.bank].name + '/' + cue.name + ':' +
                          std::to_string(cue.clips.size()));
        });
        return words.join(' ');
    }

    Scratch folder;
    Workspace workspace{{.silent = true}};
    QWidget window;
};

inline QString statusOf(const QDialog& dialog) {
    return named<QLabel>(&dialog, "status")->text();
}

/// Replaces a field's text without pressing Return.
inline void retype(const QDialog& dialog, const QString& field, const QString& text) {
    click(named(&dialog, field));
    press(Qt::CTRL | Qt::Key_A);
    press(Qt::Key_Backspace);
    type(text);
}

} // namespace cuestack::test
