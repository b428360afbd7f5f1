#include "engine/playback/rules/voice_keeper.h"

#include "engine/playback/rules/director.h"

namespace cuestack::playback {
namespace {

bool keepsTime(const PlayState& play, const Tuning& tuning) noexcept {
    return tuning.loop || play.request().spec->isFeed || (play.request().isPart() && play.instance.spec().keepsTime) ||
           play.instance.isFinishing() || play.course.isSeeking;
}

} // namespace

/// Whether a voice is free for the play, if need be once a less important play has lost its own.
bool VoiceKeeper::claimVoice(const PlayState& play) noexcept {
    if (director_.mixer.hasFreeVoice()) return true;
    PlayState* weakest = firstIn(voiced_);
    if (!weakest || weakest->request().priority <= play.request().priority) return false;
    loseVoice(*weakest, Reason::NoVoice, play.marks().number);
    return true;
}

bool VoiceKeeper::start(PlayState& play, const Tuning& tuning) noexcept {
    const AddPlay& request = play.request();
    Reason lack = play.course.silencedFor;
    if (lack == Reason::None && tuning.isBlendedOut) lack = Reason::BlendedOut;
    if (lack == Reason::None && !claimVoice(play)) lack = Reason::NoVoice;
    if (lack != Reason::None && lack != Reason::BlendedOut && !keepsTime(play, tuning)) {
        const bool mayWait = lack == Reason::NoVoice && play.stack() && play.stack()->rules.maxWaitFrames != never;
        mayWait ? director_.wait(play, Phase::AwaitsVoice, lack) : director_.close(play, Event::Drop, lack);
        return false;
    }

    play.instance.startIn(play.playhead, tuning, director_.now());
    if (play.course.seam.frame == director_.now()) play.playhead.startPast(play.course.seam);
    play.instance.dropPages();
    if (request.spec->isFeed) director_.changes.noteFeed();
    play.playhead.crossIn(play.course.crossInFrames);
    if (play.request().role != Role::Whole || play.course.isSeeking) play.playhead.addFades(play.course.fades);
    if (play.course.isSeeking)
        director_.report(play.instance, Event::Seek);
    else if (request.cue && !request.clip)
        request.cue->clipStarted = play.instance.mediaIndex();
    if (request.track) play.stack()->roundHasSounded = true;
    lack == Reason::None ? sound(play) : turnVirtual(play, lack, 0);
    return true;
}

/// There must be a free voice, and the playhead must have reached this frame.
void VoiceKeeper::sound(PlayState& play) noexcept {
    if (!std::exchange(play.course.hasSounded, true)) director_.report(play.instance, Event::Start);
    if (play.isIn(Phase::Virtual)) {
        director_.report(play.instance, Event::Real);
        --virtualPlays_;
        play.amongFollowers.leave();
    }
    Voice& voice = director_.mixer.sound(play.playhead);
    voice.play = &play;
    voice.marks = play.marks();
    play.playhead.dropPages();
    play.voice = &voice;
    play.course.phase = Phase::Sounding;
    play.onClock.leave();
    if (play.course.holdsParent || play.firstChild) director_.schedule(play);
    play.inLine.join(voiced_, play.byWeakness());
    if (StackState* stack = play.stack()) {
        ++stack->sounding;
        // Now that its end is known, so is the start of a crossfade.
        if (stack->holder == &play) director_.stacks.markDirty(*stack);
    }
}

void VoiceKeeper::turnVirtual(PlayState& play, Reason reason, std::uint64_t by) noexcept {
    director_.report(play.instance, Event::Virtual, reason, by);
    play.course.phase = Phase::Virtual;
    play.playhead.dropPages();
    ++virtualPlays_;
    director_.streams.watch(play);
    director_.schedule(play);
}

void VoiceKeeper::queue(PlayState& play) noexcept {
    const PlayState::Course& course = play.course;
    const bool isVirtual = play.isIn(Phase::Virtual);
    if (isVirtual && play.instance.followsWhileVirtual()) director_.changes.addFollower(play);
    if (course.pausedAt || course.silencedFor != Reason::None || (isVirtual && play.playhead.tuning().isBlendedOut))
        play.inLine.leave();
    else
        play.inLine.join(voiceless_, {std::int64_t{2} * play.request().priority + (isVirtual ? 0 : 1), course.arrival});
}

void VoiceKeeper::followPriority(PlayState& play) noexcept {
    if (play.isIn(Phase::Sounding)) play.inLine.join(voiced_, play.byWeakness());
    if (play.isIn(Phase::Virtual) || play.isIn(Phase::AwaitsVoice)) queue(play);
}

void VoiceKeeper::loseVoice(PlayState& play, Reason reason, std::uint64_t by) noexcept {
    if (reason != Reason::BlendedOut && !keepsTime(play, play.voice->tuning())) {
        rampOutStolen(play, 0);
        return director_.close(play, Event::Steal, reason, by);
    }
    director_.mixer.catchUp(*play.voice, director_.now());
    play.playhead = *play.voice;
    rampOutStolen(play, 0);
    takeBack(play);
    turnVirtual(play, reason, by);
}

void VoiceKeeper::rampOutStolen(PlayState& play, Frames crossfadeFrames) noexcept {
    VoicePool& mixer = director_.mixer;
    const Frames now = director_.now();
    Voice& voice = *play.voice;
    mixer.catchUp(voice, now);
    const bool isProtected = play.instance.cue().protectAttack;
    if (crossfadeFrames > 0) mixer.keepInstance(voice, play.instance);
    // Or a crowd that steals from itself within one frame would still add up to a thump.
    if (!voice.hasSounded() && !isProtected)
        mixer.cut(voice, now);
    else if (crossfadeFrames > 0)
        mixer.crossOutInReserve(voice, crossfadeFrames, now);
    else
        mixer.rampOut(voice, rampFrames, now, isProtected ? attackFrames : 0);
}

void VoiceKeeper::takeBack(PlayState& play) noexcept {
    if (play.isIn(Phase::Virtual)) --virtualPlays_;
    if (play.voice && play.stack()) --play.stack()->sounding;
    if (!play.timekeeper()) return;
    play.voice = nullptr;
    play.course.phase = Phase::Spent;
    for (QueueNode<PlayState>* node : {&play.inLine, &play.onClock, &play.amongFollowers, &play.amongReloading})
        node->leave();
}

bool VoiceKeeper::canHandOut() const noexcept {
    return !voiceless_.empty() && director_.mixer.hasFreeVoice();
}

void VoiceKeeper::handOut() noexcept {
    while (PlayState* play = firstIn(voiceless_)) {
        if (!claimVoice(*play)) return;
        if (play->isIn(Phase::AwaitsVoice)) {
            director_.tryToStart(*play);
            continue;
        }
        retune(*play);
        if (!play->inLine.isTaken()) continue;
        play->playhead.rampIn();
        sound(*play);
    }
}

void VoiceKeeper::retune(PlayState& play) noexcept {
    play.course.levelRevision = 0;
    if (play.isIn(Phase::Leading)) {
        director_.parts.followSpeed(play);
        return director_.parts.markDirty(play);
    }
    if (!play.timekeeper()) return;
    const Frames endBefore = play.timekeeper()->endFrame();
    const bool glides = play.voice && !play.course.pausedAt && play.voice->startFrame() < director_.now();
    const Tuning tuning = play.instance.tuning(director_.world, glides ? glideFrames : 0);
    if (play.voice && tuning.isBlendedOut && !play.course.pausedAt) loseVoice(play, Reason::BlendedOut, 0);
    if (play.voice) {
        director_.mixer.retune(*play.voice, tuning, director_.now());
    } else {
        play.playhead.skipUntil(director_.now());
        play.playhead.retune(tuning);
        director_.schedule(play);
    }
    if (play.timekeeper()->endFrame() == endBefore) return;
    if (play.voice) director_.schedule(play);
    director_.tree.noteEnd(play);
}

} // namespace cuestack::playback
