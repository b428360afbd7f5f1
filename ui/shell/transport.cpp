#include "ui/shell/transport.h"

#include "models/audition/game_audition.h"
#include "ui/stacks/stack_commands.h"

namespace cuestack {

bool Transport::isPlaying() const {
    if (workspace_.simulation.results.isWatched()) return workspace_.simulation.player.isPlaying();
    if (const Subject& subject = workspace_.selection.subject(); playsAsGame(subject)) {
        const std::optional<ScoreId> playing = workspace_.audition.status().music.score;
        return playing && subject == Subject(*playing);
    }
    if (const auto* stack = std::get_if<StackId>(&workspace_.selection.subject())) {
        const EngineStatus::StackLoad load = workspace_.audition.loadOf(*stack);
        return load.sounding + load.waiting > 0 || load.repeats || workspace_.audition.hasCrowd(*stack);
    }
    return workspace_.audition.isAuditioning(workspace_.selection.currentCue());
}

void Transport::playOrStop() {
    if (workspace_.simulation.results.isWatched()) return workspace_.simulation.playOrStop();
    const auto* stack = std::get_if<StackId>(&workspace_.selection.subject());
    const bool wasPlaying = isPlaying();
    if (!stack) workspace_.audition.stopAuditions();
    if (!wasPlaying)
        overlap();
    else if (stack)
        workspace_.audition.clearStack(*stack);
    else if (playsAsGame(workspace_.selection.subject()))
        stopMusic(workspace_.audition);
}

void Transport::overlap() {
    if (const auto* stack = std::get_if<StackId>(&workspace_.selection.subject())) {
        if (hasTracksToStart(workspace_.document, *stack)) workspace_.audition.startStack(*stack);
        return;
    }
    if (playsAsGame(workspace_.selection.subject()))
        playAsGame(workspace_.audition, workspace_.catalog(), workspace_.selection.subject());
    else if (const std::optional<CueId> cue = workspace_.selection.currentCue())
        workspace_.audition.play(*cue);
    else
        emit workspace_.document.refused(QObject::tr("Select a cue or a stack to play."));
}

void Transport::play(CueId cue) {
    workspace_.audition.stopAuditions();
    workspace_.audition.play(cue);
}

} // namespace cuestack
