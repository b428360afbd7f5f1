#include "models/workspace/transport.h"

#include "models/audition/game_audition.h"
#include "models/base/qt_text.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"

namespace cuestack {
namespace {

// How a record is heard. A kind that has no sound of its own stands for the current cue.

template <class Id>
void startPlaying(Workspace& workspace, Id id) {
    if constexpr (requires { playAsGame(workspace.audition, workspace.catalog(), id); })
        playAsGame(workspace.audition, workspace.catalog(), id);
    else if (const std::optional<CueId> cue = workspace.selection.currentCue(); !cue)
        emit workspace.document.refused(QObject::tr("Select a cue or a stack to play."));
    else if (const PartPath& opened = workspace.selection.openedPart(); !opened.empty())
        workspace.audition.preview({.cue = *cue, .part = opened});
    else
        workspace.audition.play(*cue);
}

void startPlaying(Workspace& workspace, StackId stack) {
    if (hasTracksToStart(workspace.document, stack)) workspace.audition.startStack(stack);
}

template <class Id>
bool isSounding(const Workspace& workspace, Id id) {
    constexpr bool playsAsGame = requires(Audition & audition) {
        playAsGame(audition, workspace.catalog(), id);
    };
    return !playsAsGame && workspace.audition.isAuditioning(workspace.selection.currentCue());
}

bool isSounding(const Workspace& workspace, ScoreId score) {
    return workspace.audition.status().music.score == score;
}

bool isSounding(const Workspace& workspace, StackId stack) {
    const EngineStatus::StackLoad load = workspace.audition.loadOf(stack);
    return load.sounding + load.waiting > 0 || load.repeats || workspace.audition.hasCrowd(stack);
}

template <class Id>
void playOrStopOne(Workspace& workspace, Id id) {
    const bool wasSounding = isSounding(workspace, id);
    if (!wasSounding) {
        workspace.audition.stopAuditions();
        return startPlaying(workspace, id);
    }
    workspace.audition.releaseAuditions();
    if (std::is_same_v<Id, ScoreId>) stopMusic(workspace.audition);
}

void playOrStopOne(Workspace& workspace, StackId stack) {
    if (isSounding(workspace, stack))
        workspace.audition.clearStack(stack);
    else
        startPlaying(workspace, stack);
}

} // namespace

bool hasTracksToStart(Document& document, StackId stack) {
    const Catalog& catalog = document.catalog();
    if (!catalog.stacks[stack].tracks.empty()) return true;
    const QString name = nameOf(catalog, stack);
    const auto cues = std::ssize(cuesUsing(catalog, stack));
    emit document.refused(cues == 0 ? QObject::tr("%1 has no tracks to start. Drop cues on it.").arg(name)
                                    : QObject::tr("%1 has no tracks to start. Ctrl+Return fires a crowd of its %2.")
                                          .arg(name, counted(cues, kindOf<Cue>)));
    return false;
}

bool Transport::isPlaying() const {
    if (workspace_.simulation.results.isWatched()) return workspace_.simulation.player.isPlaying();
    return std::visit([this](auto id) { return isSounding(workspace_, id); }, workspace_.selection.subject());
}

void Transport::playOrStop() {
    if (workspace_.simulation.results.isWatched()) return workspace_.simulation.playOrStop();
    std::visit([this](auto id) { playOrStopOne(workspace_, id); }, workspace_.selection.subject());
}

void Transport::overlap() {
    std::visit([this](auto id) { startPlaying(workspace_, id); }, workspace_.selection.subject());
}

void Transport::play(CueId cue) {
    workspace_.audition.stopAuditions();
    workspace_.audition.play(cue);
}

} // namespace cuestack
