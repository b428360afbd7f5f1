#include "engine/playback/rules/director.h"

namespace cuestack::playback {

Event Director::eventOfRefusal(Reason reason) noexcept {
    switch (reason) {
    case Reason::UnknownName:
    case Reason::NoLine:
    case Reason::NoInstrument:
    case Reason::NoNote:
    case Reason::NoClips:
    case Reason::Unreadable:
    case Reason::EmptyCut: return Event::Missing;
    case Reason::Requested: return Event::Stop;
    default: return Event::Drop;
    }
}

AddPlay Director::renewed(AddPlay request) noexcept {
    const CueState* state = request.cue ? request.cue : request.file;
    if (state && request.marks.root >= firstOwnPlayNumber) request.spec = state->latest;
    return request;
}

Director::Director(ReportSink& reports, VoicePool& voices, const VoiceLimits& limits, bool waitsForMedia)
    : reports_(reports), voices_(voices), outageWaitFrames_(framesFromMs(limits.outageWaitMs)),
      waitsForMedia_(waitsForMedia), plays_(limits.logical), admission_(plays_, listenerState_, limits),
      backlog_(limits.logical) {
    chosen_.reserve(limits.logical);
}

Frames Director::nextFrame() const noexcept {
    const auto firstFrameIn = [](const auto& queue) { return queue.empty() ? never : queue.begin()->first.first; };
    return std::min({voices_.nextEnd(), firstFrameIn(clock_), firstFrameIn(started_)});
}

void Director::beginFrame(Frames now) noexcept {
    now_ = now;
    if (voices_.nextEnd() <= now_) {
        chosen_.clear();
        voices_.freeEnded(now_, chosen_);
        for (PlayState* play : chosen_) close(*play, Event::End, Reason::None);
    }
    while (!clock_.empty() && clock_.begin()->first.first <= now_) wake(*firstIn(clock_));
    while (!started_.empty() && started_.begin()->first.first <= now_) {
        StackState& stack = *firstIn(started_);
        stack.amongStarted.join(started_, {never, static_cast<std::uint64_t>(stack.id)});
        markDirty(stack);
    }
}

void Director::wake(PlayState& play) noexcept {
    play.onClock.leave();
    switch (play.course.phase) {
    case Phase::Held:
        play.course.phase = Phase::AwaitsParent;
        return play.inLine.join(released_, {0, play.marks().number});
    case Phase::Delayed: return play.inLine.join(due_, play.byImportance());
    case Phase::AwaitsOutput:
        if (play.course.expiresAt != never) return close(play, Event::Drop, Reason::Expired);
        play.course.ignoresOutage = true;
        return play.inLine.join(due_, play.byImportance());
    case Phase::Sounding: return markDirty(*play.stack());
    case Phase::Virtual: return close(play, Event::End, Reason::None);
    default: close(play, Event::Drop, Reason::Expired);
    }
}

void Director::settleFrame() noexcept {
    followChanges();
    if (offsetInQuantum(now_) == 0) followStreams();
    handOutVoices();
    if (offsetInQuantum(now_) == 0)
        for (auto next = loading_.begin(); next != loading_.end();) {
            PlayState& play = *(next++)->second;
            if (play.instance.fetch(waitsForMedia_)) play.inLine.join(due_, play.byImportance());
        }
    // A start may release layers, free a stack or take a victim that frees a voice.
    for (;; handOutVoices()) {
        admitReleasedLayers();
        if (PlayState* play = firstIn(due_))
            tryToStart(*play);
        else if (StackState* stack = firstIn(dirtyStacks_))
            runStack(*stack);
        else if (voiceless_.empty() || !voices_.hasFreeVoice())
            break;
    }
    while (PlayState* play = firstIn(newcomers_)) {
        play->amongNewcomers.leave();
        wait(*play, Phase::AwaitsTurn,
             play->stack()->makesWait() && !play->stack()->holder ? Reason::StackFull : Reason::Turn);
    }
    voices_.followDucks(now_);
}

void Director::setOutputLost(bool isLost) noexcept {
    isOutputLost_ = isLost;
    if (isLost) return;
    while (PlayState* play = firstIn(unheard_)) {
        if (!isInSequence(*play)) backlog_.add(*play, listenerState_.listener);
        play->inLine.join(due_, play->byImportance());
    }
    backlog_.thin();
}

/// Whether it, or the play that brought it, is a track or holds a stack. Those follow one another, and do not pile up.
bool Director::isInSequence(const PlayState& play) const noexcept {
    const auto takesTurns = [](const PlayState& part) {
        return part.request().track || (part.stack() && !part.request().async);
    };
    if (takesTurns(play) || play.marks().root >= firstOwnPlayNumber) return true;
    const auto root = plays_.all().find({0, play.marks().root});
    return root != plays_.all().end() && takesTurns(*root->second);
}

/// A play with a deadline waits until then. One with none waits a while and then plays unheard, so that a playlist
/// is not thrown away track by track. An emitter's shots do not wait, or they would all start together.
bool Director::awaitsOutput(PlayState& play) noexcept {
    PlayState::Course& course = play.course;
    if (!isOutputLost_ || course.ignoresOutage || play.request().isShot) return false;
    if (course.expiresAt == never && outageWaitFrames_ == 0) return false;
    course.unheardSince = now_;
    course.dueAt = now_ + outageWaitFrames_;
    wait(play, Phase::AwaitsOutput, Reason::NoOutput);
    return true;
}

Reason Director::addOwn(const AddPlay& request, Reason silencedFor) noexcept {
    AddPlay own = request;
    own.marks.root = own.marks.number = std::exchange(nextOwnNumber_, nextOwnNumber_ + 1 + request.descendants);
    return add(renewed(std::move(own)), silencedFor);
}

Reason Director::add(AddPlay&& request, Reason silencedFor) noexcept {
    request.marks.isProbed = voices_.probes(request.spec->id);
    PlayInstance instance(std::move(request));
    const Marks& marks = instance.request().marks;
    const bool isLoop = instance.request().trims.loop.value_or(false);
    Reason refusal = silencedFor == Reason::EmittersFull || !isLoop ? silencedFor : Reason::None;
    if (instance.request().isSkipped) refusal = Reason::Requested;
    if (refusal == Reason::None)
        refusal = admission_.isDuplicate(marks, now_) ? Reason::Duplicate : screen(instance, silencedFor);
    if (refusal == Reason::None) {
        PlayState& play = plays_.enrol(std::move(instance));
        play.course.silencedFor = silencedFor;
        play.course.crossInFrames = play.request().crossInFrames;
        enrolLayers(play.request(), std::nullopt, silencedFor);
        enter(play);
    } else {
        const Event event = eventOfRefusal(refusal);
        report(instance, event, refusal);
        // A sound that is missing takes nothing with it.
        enrolLayers(instance.request(), event == Event::Missing ? std::nullopt : std::optional(event), silencedFor);
        releaseLayers(marks.number, instance.request().lastDescendant(), instance.request().crossInFrames);
    }
    admitReleasedLayers();
    return refusal;
}

/// Why the take is refused, or `None` once its victims are gone.
Reason Director::screen(PlayInstance& instance, Reason silencedFor) noexcept {
    instance.followCue();
    if (const CueState* cue = instance.request().cue) instance.avoidClip(cue->clipAdmitted);
    if (const Reason fault = instance.fault(); fault != Reason::None) return fault;
    // Or every shot of the pause would sound as it ends.
    if (instance.request().isShot && instance.bus()->isPaused) return Reason::Paused;
    if (const Reason refusal = admission_.judge(instance, now_); refusal != Reason::None) return refusal;
    // What would not be heard takes no place from what is.
    if (silencedFor != Reason::None && !admission_.victims().empty()) return admission_.victims().front().reason;
    for (const auto& [victim, reason] : admission_.victims())
        if (!victim->isIn(Phase::Closed)) steal(*victim, {reason, instance.request().marks.number});
    return Reason::None;
}

void Director::enter(PlayState& play) noexcept {
    admission_.admit(play, now_);
    StackState* stack = play.stack();
    PlayState::Course& course = play.course;
    course.phase = Phase::AwaitsTurn;
    if (play.instance.bus()->isPaused && !play.request().isPreview) {
        course.pausedAt = now_;
        ++pausedPlays_;
    }
    course.expiresAt =
        laterBy(now_, std::min(play.request().deadlineFrames, stack ? stack->rules.maxWaitFrames : never));
    if (!stack) return giveTurn(play);

    stack->amongBusy.join(busy_, {0, static_cast<std::uint64_t>(stack->id)});
    if (play.request().track) ++stack->tracksHeld;
    play.inLine.join(stack->waiting, play.byImportance());
    play.amongNewcomers.join(newcomers_, {0, course.arrival});
    markDirty(*stack);
}

void Director::giveTurn(PlayState& play) noexcept {
    play.inLine.leave();
    play.amongNewcomers.leave();
    play.instance.followCue();
    if (play.stack() && !play.request().async) play.stack()->holder = &play;
    const Frames delayFrames = play.instance.delayFrames();
    if (delayFrames == 0) return tryToStart(play);
    play.course.dueAt = clockOf(play) + delayFrames;
    play.course.expiresAt = laterBy(play.course.expiresAt, delayFrames);
    wait(play, Phase::Delayed, Reason::Delay);
    prefetch(play);
}

void Director::prefetch(PlayState& play) const noexcept {
    if (play.instance.hasClip() && !waitsForMedia_) play.instance.fetch(/*waits=*/false);
}

void Director::tryToStart(PlayState& play) noexcept {
    PlayInstance& instance = play.instance;
    const AddPlay& request = play.request();
    play.inLine.leave();
    if (play.course.refusal != Reason::None) return close(play, Event::Drop, play.course.refusal);
    instance.followCue();
    if (play.course.pausedAt) {
        play.course.dueAt = clockOf(play);
        return wait(play, Phase::Delayed, Reason::Paused);
    }
    if (!instance.hasClip()) return leadLayers(play);
    if (request.cue) instance.avoidClip(request.cue->clipStarted);
    // Asked first, so that media which settles meanwhile is never taken for sound unchecked.
    const bool isLoading = !instance.fetch(waitsForMedia_);
    if (const Reason fault = instance.fault(); fault != Reason::None) return close(play, Event::Missing, fault);
    if (isLoading) return wait(play, Phase::Loading, Reason::Loading);

    const Tuning tuning = instance.tuning(listenerState_.listener);
    if (!tuning.loop && awaitsOutput(play)) return;
    const Reason silencedFor = play.course.silencedFor;
    const bool hasVoice = silencedFor == Reason::None && claimVoice(play);
    const Reason lack = silencedFor == Reason::None ? Reason::NoVoice : silencedFor;
    if (!hasVoice && !tuning.loop) {
        const bool mayWait = silencedFor == Reason::None && play.stack() && play.stack()->rules.maxWaitFrames != never;
        return mayWait ? wait(play, Phase::AwaitsVoice, lack) : close(play, Event::Drop, lack);
    }
    startPlayhead(play, tuning);
    if (hasVoice)
        sound(play);
    else
        turnVirtual(play, lack, 0);
    // Its layers keep time with it, heard or not.
    plays_.forEachLayer(play.marks().number, request.lastDescendant(),
                        [](PlayState& layer) { layer.course.ignoresOutage = true; });
    releaseLayers(play.marks().number, request.lastDescendant(), play.course.crossInFrames);
}

void Director::wait(PlayState& play, Phase phase, Reason reason) noexcept {
    play.course.phase = phase;
    if (std::exchange(play.course.waitsFor, reason) != reason) report(play.instance, Event::Wait, reason);
    schedule(play);
}

/// Puts the play in the line and on the clock that its phase asks for.
void Director::schedule(PlayState& play) noexcept {
    const PlayState::Course& course = play.course;
    Frames wakesAt = course.expiresAt;
    if (play.isIn(Phase::Delayed) || play.isIn(Phase::Held) || (play.isIn(Phase::AwaitsOutput) && wakesAt == never))
        wakesAt = course.dueAt;
    if (play.isIn(Phase::Virtual)) wakesAt = play.playhead.endFrame();
    if (play.isIn(Phase::Sounding) || play.isIn(Phase::AwaitsParent) || course.pausedAt || wakesAt == never)
        play.onClock.leave();
    else
        play.onClock.join(clock_, {wakesAt, course.arrival});

    if (play.isIn(Phase::Virtual) && play.instance.hasPitchCurve())
        play.amongPitchFollowers.join(pitchFollowers_, {0, course.arrival});
    if (play.isIn(Phase::Loading)) play.inLine.join(loading_, play.byImportance());
    if (play.isIn(Phase::AwaitsOutput)) play.inLine.join(unheard_, play.byImportance());
    if (!play.isIn(Phase::Virtual) && !play.isIn(Phase::AwaitsVoice)) return;
    if (course.pausedAt || course.silencedFor != Reason::None)
        play.inLine.leave();
    else
        play.inLine.join(voiceless_, {std::int64_t{2} * play.request().priority + (play.isIn(Phase::Virtual) ? 0 : 1),
                                      course.arrival});
}

/// Its voice, if it had one, has been freed or sent to ramp out.
void Director::close(PlayState& play, Event event, Reason reason, std::uint64_t by) noexcept {
    report(play.instance, event, reason, by);
    if (play.isIn(Phase::Virtual)) --virtualPlays_;
    if (play.course.pausedAt) --pausedPlays_;
    if (play.inStack.isTaken()) {
        StackState& stack = *play.stack();
        if (play.voice || play.isIn(Phase::AwaitsLayers)) --stack.sounding;
        if (play.request().track) --stack.tracksHeld;
        if (stack.holder == &play) stack.holder = nullptr;
        if (stack.held.size() == 1) stack.amongBusy.leave();
        markDirty(stack);
    }
    const std::uint64_t number = play.marks().number;
    const std::uint64_t root = play.marks().root;
    const std::uint64_t lastDescendant = play.request().lastDescendant();
    plays_.strike(play);
    if (event == Event::Missing) releaseLayers(number, lastDescendant, 0);
    if (event == Event::Drop)
        plays_.forEachLayer(number, lastDescendant,
                            [&](PlayState& layer) { close(layer, Event::Drop, Reason::Parent); });
    if (root == number) return;
    releaseNextNote(number);
    endLeadersWithNoLayers(root, number - 1);
}

void Director::report(const PlayInstance& instance, Event event, Reason reason, std::uint64_t by) noexcept {
    Report report = instance.report(now_, event, reason);
    report.by = by;
    report.standing.admissions = admission_.admissions();
    reports_.take(std::move(report));
}

void Director::describe(EngineStatus& status) noexcept {
    status.plays = static_cast<int>(plays_.all().size());
    status.virtualPlays = virtualPlays_;
    status.pausedPlays = pausedPlays_;
    status.voices.clear();
    for (const Voice* voice : voices_.active())
        if (voice->play) status.voices.push_back(voice->play->instance.describe(voice->position(), voice->loops()));
    status.stacks.clear();
    const auto describeStack = [&](const StackState& stack) {
        if (status.stacks.size() < status.stacks.capacity())
            status.stacks.push_back(
                {stack.id, stack.sounding, static_cast<int>(stack.held.size()) - stack.sounding, stack.repeats()});
    };
    for (const auto& [key, stack] : busy_) describeStack(*stack);
    for (const auto& [key, stack] : started_)
        if (!stack->amongBusy.isTaken()) describeStack(*stack);
}

void Director::listPlays(std::vector<std::uint64_t>& numbers) const noexcept {
    numbers.clear();
    for (const auto& [key, play] : plays_.all()) numbers.push_back(key.second);
}

} // namespace cuestack::playback
