#pragma once

#include "tests/support/scratch.h"
#include "tests/ui/support/ears.h"
#include "tests/ui/support/hands.h"
#include "ui/cues/cue_table.h"
#include "ui/shell/main_window.h"

#include <QSettings>

namespace cuestack::test {

/// The real window, with fresh settings, listening to a silent output.
struct Editor {
    Editor();

    /// Banks `main` (hit, hum, step2, step10) and `extra` (bell, hit), the stacks `work` and `talk`, and the bus `sfx`.
    /// `hum` loops a flat 0.5; `hit` in `main` has flat clips of 0.1, 0.2 and 0.3; the rest are flat 0.25.
    void openSample();

    CueTable* table() const { return named<CueTable>(&window, "Cues"); }
    QWidget* inspector() const { return named(&window, "Inspector"); }
    /// In the first row of that name.
    QModelIndex cell(const QString& cue, const char* column = "name") const;
    /// The first, plain; the rest with Ctrl.
    void clickCues(const QStringList& cues) const;
    /// Double-clicks a number field and types over it.
    static void typeInto(QWidget* field, const QString& text);
    /// Opens the menus along a path such as {"View", "Columns", "Pitch"} and clicks the last.
    void chooseMenu(const QStringList& path) const;
    /// Types this into Go To, and presses Return.
    static void goTo(const QString& typed);
    /// Clicks an item of the menu that is open.
    static void choosePopup(const QString& text);

    /// Presses Ctrl+S, and waits for the files.
    void save();

    const Cue& cue(const std::string& name) const;
    QStringList shownNames() const;
    QStringList selectedNames() const;
    QString message() const;
    int undoSteps() { return workspace.document.undoStack().index(); }

    struct FreshSettings {
        FreshSettings() { QSettings().clear(); }
    } settings;
    Scratch scratch;
    Ears ears;
    Workspace workspace{{.silent = true}, ears.tap()};
    MainWindow window{workspace};
};

/// What each side carries of a centred mono sound.
inline constexpr double centreShare = 0.70710678;

inline bool isNear(double actual, double expected) {
    if (std::abs(actual - expected) < 1e-4) return true;
    qWarning("%g is not %g", actual, expected);
    return false;
}

} // namespace cuestack::test
