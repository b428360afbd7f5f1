#include "ui/shell/kind_homes.h"

#include "ui/browser/browser_panel.h"
#include "ui/cues/batch_rename_dialog.h"
#include "ui/cues/cues_panel.h"
#include "ui/import/soundfont_dialog.h"
#include "ui/inspector/curves_panel.h"
#include "ui/mixer/mixer_panel.h"
#include "ui/mixer/parameters_panel.h"
#include "ui/mixer/snapshot_list.h"
#include "ui/music/music_panel.h"
#include "ui/stacks/stacks_panel.h"
#include "ui/triggers/triggers_panel.h"

namespace cuestack {
namespace {

template <class List>
std::function<bool()> renamingIn(const QWidget* panel, List& list) {
    return [panel, &list] {
        if (!panel->isVisible()) return false;
        list.editName();
        return true;
    };
}

/// Every kind needs an `of`, so there is no template to fall back on.
struct KindHomes {
    QWidget* window;
    Workspace& workspace;
    const Panels& panels;

    KindHome of(BankId /*kind*/) const {
        return {panels.cues, renamingIn(panels.browser, *panels.browser), QObject::tr("New &bank")};
    }
    KindHome of(CueId /*kind*/) const {
        return {panels.cues, [*this] {
                    if (!workspace.selection.isSeveralCues()) return renamingIn(panels.cues, panels.cues->table())();
                    batchRename(window, workspace);
                    return true;
                }};
    }
    KindHome of(FolderId /*kind*/) const {
        return {panels.cues, renamingIn(panels.browser, *panels.browser), QObject::tr("New fold&er"), [*this] {
                    panels.show(panels.browser);
                    panels.browser->addFolder();
                }};
    }
    KindHome of(FalloffId /*kind*/) const { return {panels.curves, renamingIn(panels.browser, *panels.browser)}; }
    KindHome of(StackId /*kind*/) const {
        return {panels.stacks, renamingIn(panels.browser, *panels.browser), QObject::tr("New &stack")};
    }
    KindHome of(BusId /*kind*/) const { return {panels.mixer}; }
    KindHome of(ParameterId /*kind*/) const { return {panels.parameters, {}, QObject::tr("New p&arameter")}; }
    KindHome of(SnapshotId /*kind*/) const {
        return {panels.mixer, renamingIn(panels.mixer, panels.mixer->snapshots()), QObject::tr("New snaps&hot")};
    }
    KindHome of(ScoreId /*kind*/) const {
        return {panels.music, renamingIn(panels.music, *panels.music), QObject::tr("New sc&ore")};
    }
    KindHome of(InstrumentId /*kind*/) const {
        return {panels.music, renamingIn(panels.music, *panels.music), QObject::tr("New instrument from a Sound&Font…"),
                [*this] { makeInstrumentFromSoundFont(window, workspace); }};
    }
    KindHome of(TriggerId /*kind*/) const {
        const auto editMatch = [*this] {
            panels.show(panels.triggers);
            panels.triggers->editMatch();
            return true;
        };
        return {panels.triggers, editMatch, QObject::tr("New tri&gger"), [*this] {
                    panels.show(panels.triggers);
                    panels.triggers->add(/*isEvent=*/false);
                }};
    }
};

} // namespace

KindHome homeOf(const KindInfo& kind, QWidget* window, Workspace& workspace, const Panels& panels) {
    KindHome home;
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        home = KindHomes{window, workspace, panels}.of(IdOf<Record>());
    });
    return home;
}

} // namespace cuestack
