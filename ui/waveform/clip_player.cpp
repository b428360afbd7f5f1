#include "ui/waveform/clip_player.h"

namespace cuestack {

ClipPlayer::ClipPlayer(Workspace& workspace, ShownClip& shown) : workspace_(workspace), shown_(shown) {
    const Audition& audition = workspace.audition;
    connect(&audition, &Audition::ticked, this, [this] {
        followSeam();
        followVoices();
    });
    connect(&audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        for (const Decision& decision : decisions)
            if (seam_ && decision.play == seam_->number && closesPlay(decision.event)) setSeam(std::nullopt);
    });
    connect(&audition, &Audition::restarted, this, [this] {
        newestPlay_ = clickedPlay_ = 0;
        setSeam(std::nullopt);
    });
    connect(&shown, &ShownClip::replaced, this, [this] {
        playheads_.clear();
        stopSeam();
    });
}

PlayHandle ClipPlayer::play(Frames frame, std::optional<bool> loops) {
    const Selection& selection = workspace_.selection;
    return workspace_.audition.preview(
        {*selection.currentCue(), selection.clipIndex(), frame, loops, selection.openedPart()});
}

void ClipPlayer::playFrom(Frames frame) {
    stopSeam();
    workspace_.audition.stopAuditions();
    lastPlay_ = frame < shown_.places().cut.end ? play(frame, std::nullopt).number : newestPlay_;
}

void ClipPlayer::playFromClick(Frames frame) {
    playFrom(frame);
    clickedPlay_ = lastPlay_;
}

std::optional<Frames> ClipPlayer::position() const {
    const bool isAfterClick = shown_.cursor() && newestPlay_ <= clickedPlay_;
    return playheads_.empty() || isAfterClick ? shown_.cursor() : playheads_.front();
}

Frames ClipPlayer::seamReach() const {
    return std::llround(1000 * shown_.places().framesPerMs);
}

Frames ClipPlayer::seamRunUp() const {
    const FrameRange loop = shown_.places().loop;
    // A start in mid-wave clicks, and that could be taken for the seam.
    const Frames early = loop.end - seamReach();
    return std::clamp(shown_.crossingNear(early).value_or(early), loop.start, loop.end - 1);
}

void ClipPlayer::playSeam() {
    workspace_.audition.stopAuditions();
    setSeam(play(seamRunUp(), true));
}

void ClipPlayer::stopSeam() {
    if (seam_) workspace_.audition.stop(*seam_);
    setSeam(std::nullopt);
}

void ClipPlayer::setSeam(std::optional<PlayHandle> play) {
    if (std::exchange(seam_, play).has_value() == play.has_value()) return;
    shown_.setLoopHeard(play.has_value());
    emit seamChanged();
}

void ClipPlayer::followSeam() {
    if (!seam_) return;
    if (!shown_.hasWave() || !workspace_.audition.isAuditioning(workspace_.selection.currentCue())) return stopSeam();
    const auto& voices = workspace_.audition.status().voices;
    const auto voice = std::ranges::find(voices, seam_->number, &EngineStatus::Voice::play);
    if (voice == voices.end()) return;

    // The engine follows the markers by itself. A play that has left the seam, or that they have left, goes back.
    const FrameRange loop = shown_.places().loop;
    const bool isAfterSeam = voice->position < loop.start + seamReach();
    const bool isBeforeSeam = voice->position >= loop.end - seamReach() * 3 / 2;
    if (voice->position < loop.start || voice->position > loop.end || !(isAfterSeam || isBeforeSeam)) {
        workspace_.audition.stop(*seam_);
        setSeam(play(seamRunUp(), true));
    }
}

void ClipPlayer::followVoices() {
    const std::optional<CueId> cue = workspace_.selection.currentCue();
    std::vector<EngineStatus::Voice> voices = workspace_.audition.status().voices;
    std::erase_if(voices, [&](const EngineStatus::Voice& voice) {
        return !cue || voice.cue != cue || voice.writtenAt != workspace_.selection.openedPart();
    });
    std::ranges::sort(voices, std::greater(), &EngineStatus::Voice::play);
    if (!voices.empty() && voices.front().play > newestPlay_) {
        newestPlay_ = voices.front().play;
        if (voices.front().clip != workspace_.selection.clipIndex() && workspace_.audition.isAuditioning(cue))
            emit otherClipStarted(voices.front().clip);
    }
    std::vector<Frames> now;
    for (const EngineStatus::Voice& voice : voices)
        if (voice.clip == workspace_.selection.clipIndex()) now.push_back(voice.position);
    if (std::exchange(playheads_, now) != now) emit moved();
}

} // namespace cuestack
