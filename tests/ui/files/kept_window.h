#pragma once

#include "models/base/qt_text.h"
#include "tests/support/village.h"
#include "tests/ui/support/ears.h"
#include "tests/ui/support/hands.h"
#include "ui/files/project_keeper.h"

#include <QCloseEvent>

namespace cuestack::test {

inline constexpr int noticeMs = 30'000;

/// As much of an editor as keeping a project needs.
class KeptWindow : public QWidget {
public:
    KeptWindow() { showActive(*this); }
    explicit KeptWindow(const QString& installedDemo) : keeper(workspace, this, installedDemo) { showActive(*this); }
    explicit KeptWindow(const Village& village) : KeptWindow() { keeper.open(pathToQt(village.project())); }

    CueId idOf(const char* name) const { return document.names().named(name).at(0); }
    const Cue& cue(const char* name) const { return document.catalog().cues[idOf(name)]; }
    void setGain(const char* name, double gainDb) {
        document.edit("Gain",
                      [&](Catalog& draft) { draft.cues.update(idOf(name), [&](Cue& cue) { cue.gainDb = gainDb; }); });
    }

    Ears ears;
    Workspace workspace{{.silent = true}, ears.tap()};
    Document& document = workspace.document;
    ProjectKeeper keeper{workspace, this};

protected:
    void closeEvent(QCloseEvent* event) override { event->setAccepted(keeper.confirmClose()); }
};

inline bool holdsText(const Scratch& folder, const char* file, const char* text) {
    return folder.read(file).find(text) != std::string::npos;
}

} // namespace cuestack::test
