#include "engine/playback/rules/director.h"

namespace cuestack::playback {

/// Whether a voice is free for the play, if need be once a less important play has lost its own.
bool Director::claimVoice(const PlayState& play) noexcept {
    if (voices_.hasFreeVoice()) return true;
    PlayState* weakest = firstIn(voiced_);
    if (!weakest || weakest->request().priority <= play.request().priority) return false;
    loseVoice(*weakest, Reason::NoVoice, play.marks().number);
    return true;
}

void Director::startPlayhead(PlayState& play, const Tuning& tuning) noexcept {
    const AddPlay& request = play.request();
    Voice& playhead = play.playhead;
    playhead.start(play.instance.lease(), tuning, request.fromFrame.value_or(0),
                   framesFromMs(play.instance.cue().fadeInMs), now_);
    play.instance.dropPages();
    if (request.spec->actions) reports_.takeActions(play.instance, now_);
    playhead.crossIn(play.course.crossInFrames);
    if (request.cue && !request.clip) request.cue->clipStarted = play.instance.mediaIndex();
    const PlayState* root = request.marks.root == request.marks.number ? &play : plays_.find(request.marks.root);
    if (root && root->request().track) root->stack()->roundHasSounded = true;
}

/// There must be a free voice, and the playhead must have reached this frame.
void Director::sound(PlayState& play) noexcept {
    if (!std::exchange(play.course.hasStarted, true)) report(play.instance, Event::Start);
    if (play.isIn(Phase::Virtual)) {
        report(play.instance, Event::Real);
        --virtualPlays_;
        play.amongPitchFollowers.leave();
    }
    Voice& voice = voices_.sound(play.playhead);
    voice.play = &play;
    voice.marks = play.marks();
    play.playhead.dropPages();
    play.voice = &voice;
    play.course.phase = Phase::Sounding;
    play.onClock.leave();
    play.inLine.join(voiced_, play.byWeakness());
    if (StackState* stack = play.stack()) {
        ++stack->sounding;
        // Now that its end is known, so is the start of a crossfade.
        if (stack->holder == &play) markDirty(*stack);
    }
}

void Director::turnVirtual(PlayState& play, Reason reason, std::uint64_t by) noexcept {
    report(play.instance, Event::Virtual, reason, by);
    play.course.phase = Phase::Virtual;
    play.playhead.dropPages();
    ++virtualPlays_;
    watchForReload(play);
    schedule(play);
}

/// A loop turns virtual and a one-shot ends. Its layers compete for voices on their own.
void Director::loseVoice(PlayState& play, Reason reason, std::uint64_t by) noexcept {
    if (!play.voice->tuning().loop) {
        rampOutStolen(play, 0);
        return close(play, Event::Steal, reason, by);
    }
    voices_.catchUp(*play.voice, now_);
    play.playhead = *play.voice;
    rampOutStolen(play, 0);
    play.voice = nullptr;
    if (play.stack()) --play.stack()->sounding;
    turnVirtual(play, reason, by);
}

void Director::rampOutStolen(PlayState& play, Frames crossfadeFrames) noexcept {
    Voice& voice = *play.voice;
    voices_.catchUp(voice, now_);
    const bool isProtected = play.instance.cue().protectAttack;
    if (crossfadeFrames > 0) voices_.keepInstance(voice, play.instance);
    // Or a crowd that steals from itself within one frame would still add up to a thump.
    if (!voice.hasSounded() && !isProtected)
        voices_.cut(voice, now_);
    else if (crossfadeFrames > 0)
        voices_.crossOutInReserve(voice, crossfadeFrames, now_);
    else
        voices_.rampOut(voice, rampFrames, now_, isProtected ? attackFrames : 0);
}

/// Takes a play's place from it, and closes its layers with it.
void Director::steal(PlayState& play, Theft theft) noexcept {
    const std::uint64_t number = play.marks().number;
    const std::uint64_t lastDescendant = play.request().lastDescendant();
    const auto stealOne = [&](PlayState& victim, Reason reason) {
        if (victim.voice) rampOutStolen(victim, theft.crossfadeFrames);
        close(victim, Event::Steal, reason, theft.by);
    };
    stealOne(play, theft.reason);
    plays_.forEachLayer(number, lastDescendant, [&](PlayState& layer) { stealOne(layer, Reason::Parent); });
}

void Director::handOutVoices() noexcept {
    while (PlayState* play = firstIn(voiceless_)) {
        if (!claimVoice(*play)) return;
        if (play->isIn(Phase::AwaitsVoice)) {
            tryToStart(*play);
            continue;
        }
        retune(*play);
        play->playhead.rampIn();
        sound(*play);
    }
}

/// Makes a play that is under way sound as its settings and the scenario now ask.
void Director::retune(PlayState& play) noexcept {
    play.course.levelRevision = 0;
    if (play.voice) {
        const Frames endBefore = play.voice->endFrame();
        voices_.retune(*play.voice, play.instance.tuning(listenerState_.listener), now_);
        if (play.stack() && play.stack()->holder == &play && play.voice->endFrame() != endBefore)
            markDirty(*play.stack());
    } else if (play.isIn(Phase::Virtual)) {
        play.playhead.skipUntil(now_);
        play.playhead.retune(play.instance.tuning(listenerState_.listener));
        schedule(play);
    }
}

} // namespace cuestack::playback
