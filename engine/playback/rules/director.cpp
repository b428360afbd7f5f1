#include "engine/playback/rules/director.h"

#include "engine/playback/shared/sound_length.h"

namespace cuestack::playback {
namespace {

Event eventOfRefusal(Reason reason) noexcept {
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

std::optional<double> lengthOf(PlayState& play) noexcept {
    const PlayInstance& instance = play.instance;
    PlayState::Course& course = play.course;
    const CueSpec& spec = instance.hasClip() ? *play.request().spec : instance.spec();
    if (play.request().notes) return std::nullopt;
    if (course.lengthRevision == 0 || course.lengthRevision != spec.revision) {
        const bool hasOnePart = picksOne(spec.cue.mode) || spec.cue.mode == ClipMode::Switch;
        const std::optional<std::size_t> part = play.lead.part ? play.lead.part : course.keptPart;
        const std::optional<double> found =
            lengthMsOf(spec,
                       instance.hasClip() ? instance.mediaIndex()
                       : hasOnePart       ? part
                                          : std::nullopt,
                       course.isUnderWay ? play.lead.addedSt : instance.ownPitchSt() - spec.cue.pitchSt);
        if (!found) return std::nullopt;
        course.lengthMs = *found;
        // Only a whole tree is worth remembering, and a switch may choose again.
        if (course.isUnderWay && !instance.hasClip() && !hasOnePart) course.lengthRevision = spec.revision;
    }
    return std::isinf(course.lengthMs) ? std::nullopt : std::optional(course.lengthMs);
}

} // namespace

Director::Director(ReportSink& reports, VoicePool& voicePool, const VoiceLimits& limits, bool blocksOnMedia)
    : waitsForMedia(blocksOnMedia), mixer(voicePool), plays(limits.logical), admission(plays, world, limits),
      voices(*this), streams(*this, limits), changes(*this, limits), outage(*this, limits), reports_(reports) {
    ended_.reserve(limits.logical);
}

Frames Director::nextFrame() const noexcept {
    return std::min({mixer.nextEnd(), firstFrameIn(clock_), stacks.nextFrame()});
}

void Director::beginFrame(Frames frame) noexcept {
    world.now = frame;
    if (mixer.nextEnd() <= frame) {
        ended_.clear();
        mixer.freeEnded(frame, ended_);
        // All have lost their voices before any is closed, since closing one looks at its fellows.
        for (PlayState* play : ended_) voices.takeBack(*play);
        for (PlayState* play : ended_) stops.end(*play);
    }
    while (firstFrameIn(clock_) <= frame) wake(*firstIn(clock_));
    stacks.beginFrame();
}

void Director::wake(PlayState& play) noexcept {
    play.onClock.leave();
    switch (play.course.phase) {
    case Phase::Held: play.course.phase = Phase::AwaitsParent; return release(play);
    case Phase::Delayed: return makeDue(play);
    case Phase::AwaitsOutput:
        if (play.course.expiresAt != never) return close(play, Event::Drop, Reason::Expired);
        play.course.ignoresOutage = true;
        return makeDue(play);
    case Phase::Leading: return play.hasFadedBy(now()) ? stops.endFade(play) : parts.markDirty(play);
    case Phase::Sounding: return seams.bridge(play);
    case Phase::Virtual: return play.playhead.endFrame() <= now() ? stops.end(play) : seams.bridge(play);
    default: close(play, Event::Drop, Reason::Expired);
    }
}

void Director::settleFrame() noexcept {
    const bool beginsQuantum = offsetInQuantum(now()) == 0;
    changes.follow(beginsQuantum);
    if (beginsQuantum) streams.follow();
    voices.handOut();
    if (beginsQuantum)
        for (auto next = loading_.begin(); next != loading_.end();)
            if (PlayState& play = *(next++)->second; tree.fetch(play)) makeDue(play);
    // A start may release parts, free a stack or take a victim that frees a voice.
    for (;; voices.handOut()) {
        admitReleased();
        if (PlayState* play = firstIn(due_))
            tryToStart(*play);
        else if (!parts.runNext() && !stacks.runNext() && !voices.canHandOut())
            break;
    }
    stacks.logNewcomers();
    mixer.followDucks(now());
}

Reason Director::addOwn(const AddPlay& request, Reason silencedFor) noexcept {
    AddPlay own = request;
    own.spec = request.latest();
    own.marks.setNumber(takeOwnNumbers(own));
    return add(std::move(own), silencedFor);
}

Reason Director::add(AddPlay&& request, Reason silencedFor) noexcept {
    request.marks.isProbed = mixer.probes(request.spec->id);
    PlayInstance instance(std::move(request));
    const bool isLoop = instance.request().trims.loop.value_or(false);
    Reason refusal = silencedFor == Reason::EmittersFull || !isLoop ? silencedFor : Reason::None;
    if (instance.request().isSkipped) refusal = Reason::Requested;
    if (refusal == Reason::None)
        refusal = admission.isDuplicate(instance.request().marks) ? Reason::Duplicate
                                                                  : screen(instance, nullptr, silencedFor);
    if (refusal == Reason::None) {
        PlayState& play = plays.enrol(std::move(instance), nullptr);
        play.course.silencedFor = silencedFor;
        play.course.crossInFrames = play.request().crossInFrames;
        tree.enrolFixed(play);
        enter(play);
    } else {
        const Event event = eventOfRefusal(refusal);
        report(instance, event, refusal);
        // A sound that is missing takes nothing with it.
        event == Event::Missing ? tree.enrolOrphans(instance, silencedFor) : tree.refuseFixed(instance, event);
    }
    admitReleased();
    return refusal;
}

/// Why the play is refused, or `None` once its victims are gone.
Reason Director::screen(PlayInstance& instance, const PlayState* parent, Reason silencedFor) noexcept {
    instance.followCue();
    if (const CueState* cue = instance.request().cue) instance.avoidClip(cue->clipAdmitted);
    if (const Reason fault = instance.fault(); fault != Reason::None) return fault;
    if (instance.losesChance()) return Reason::Chance;
    // Or every shot of the pause would sound as it ends.
    const AddPlay& request = instance.request();
    if ((request.isShot || request.isScattered) && !request.isPreview && instance.bus()->isPaused)
        return Reason::Paused;
    if (const Reason refusal = admission.judge(instance, parent); refusal != Reason::None) return refusal;
    // What would not be heard takes no place from what is.
    if (silencedFor != Reason::None && !admission.victims().empty()) return admission.victims().front().reason;
    for (const auto& [victim, reason] : admission.victims())
        if (!victim->isIn(Phase::Closed)) stops.takeDown(*victim, {Event::Steal, reason, request.marks.number});
    return Reason::None;
}

void Director::release(PlayState& play, Frames holdFrames) noexcept {
    play.course.isForeseen = false;
    if (play.parent) play.instance.joinTweensOf(play.parent->instance);
    if (holdFrames == 0) return play.inLine.join(released_, {0, play.marks().number});
    play.course.phase = Phase::Held;
    play.course.dueAt = now() + play.instance.scaled(holdFrames);
    pauseIfAsked(play);
    schedule(play);
}

void Director::admitReleased() noexcept {
    while (PlayState* play = firstIn(released_)) {
        play->inLine.leave();
        if (const Reason refusal = screen(play->instance, play->parent, play->course.silencedFor);
            refusal == Reason::None)
            enter(*play);
        else
            close(*play, eventOfRefusal(refusal), refusal);
    }
}

void Director::pauseIfAsked(PlayState& play) noexcept {
    if (PlayChanges::isAskedToPause(play)) changes.setPaused(play, true);
}

void Director::enter(PlayState& play) noexcept {
    admission.admit(play);
    const StackState* stack = play.stack();
    pauseIfAsked(play);
    play.course.phase = Phase::AwaitsTurn;
    play.course.expiresAt =
        laterBy(now(), std::min(play.request().deadlineFrames, stack ? stack->rules.maxWaitFrames : never));
    stack ? stacks.enter(play) : giveTurn(play);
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
    tree.prefetch(play);
}

/// Whether all that is below it can start with it. Offline, each waits for its own sound as it starts.
bool Director::isReady(PlayState& play) noexcept {
    const bool isPlaced = tree.grow(play);
    return !play.firstChild || waitsForMedia || (tree.fetch(play) && isPlaced);
}

void Director::tryToStart(PlayState& play) noexcept {
    PlayInstance& instance = play.instance;
    play.inLine.leave();
    if (play.course.refusal != Reason::None) return close(play, Event::Drop, play.course.refusal);
    instance.followCue();
    if (play.course.pausedAt) {
        play.course.dueAt = clockOf(play);
        return wait(play, Phase::Delayed, Reason::Paused);
    }
    // Only if its fellows were slowed after their fade began.
    if (play.course.fades.end() <= now()) return close(play, Event::Drop, Reason::Parent);
    if (!play.course.isSeeking) {
        if (play.request().cue && instance.hasClip()) instance.avoidClip(play.request().cue->clipStarted);
        instance.times().start(instance.spec().depth(), now());
    }
    if (!isReady(play)) return wait(play, Phase::Loading, Reason::Loading);
    if (!(instance.hasClip() ? startClip(play) : parts.start(play))) return;
    play.course.isUnderWay = true;
    if (play.request().spec->actions && !instance.resumes()) reports_.takeActions(instance, now());
    play.course.isSeeking = false;
    instance.setSought(false);
    tree.noteStart(play);
}

/// False when it waits, or has closed.
bool Director::startClip(PlayState& play) noexcept {
    PlayInstance& instance = play.instance;
    // Asked first, so that media which settles meanwhile is never taken for sound unchecked.
    const bool isLoading = !instance.fetch(waitsForMedia);
    if (const Reason fault = instance.fault(); fault != Reason::None) {
        close(play, Event::Missing, fault);
        return false;
    }
    if (isLoading) {
        wait(play, Phase::Loading, Reason::Loading);
        return false;
    }
    const Tuning tuning = instance.tuning(world);
    return (tuning.loop || !outage.holdsBack(play)) && voices.start(play, tuning);
}

void Director::wait(PlayState& play, Phase phase, Reason reason) noexcept {
    play.course.phase = phase;
    if (std::exchange(play.course.waitsFor, reason) != reason) report(play.instance, Event::Wait, reason);
    schedule(play);
}

void Director::schedule(PlayState& play) noexcept {
    const PlayState::Course& course = play.course;
    Frames wakesAt = course.expiresAt;
    if (play.isIn(Phase::Delayed) || play.isIn(Phase::Held) || play.isIn(Phase::Leading) ||
        (play.isIn(Phase::AwaitsOutput) && wakesAt == never))
        wakesAt = course.dueAt;
    if (play.isIn(Phase::Sounding)) wakesAt = seams.dueAt(play);
    if (play.isIn(Phase::Virtual)) wakesAt = std::min(play.playhead.endFrame(), seams.dueAt(play));
    if (play.isIn(Phase::AwaitsParent) || course.pausedAt || wakesAt == never)
        play.onClock.leave();
    else
        play.onClock.join(clock_, {wakesAt, course.arrival});

    if (play.isIn(Phase::Loading)) play.inLine.join(loading_, play.byImportance());
    if (play.isIn(Phase::Virtual) || play.isIn(Phase::AwaitsVoice)) voices.queue(play);
}

void Director::vacate(PlayState& play) noexcept {
    voices.takeBack(play);
    if (play.inStack.isTaken()) stacks.leave(play);
    play.ofCue.leave();
}

void Director::close(PlayState& play, Event event, Reason reason, std::uint64_t by) noexcept {
    closeWith(play, reportOf(play.instance, event, reason, by), [&](PlayState& child) {
        if (event == Event::Missing) tree.releaseFixed(child, 0);
        if (event == Event::Drop) stops.takeDown(child, {Event::Drop, Reason::Parent});
    });
}

Report Director::reportOf(const PlayInstance& instance, Event event, Reason reason, std::uint64_t by) const noexcept {
    Report line = instance.report(now(), event, reason);
    line.by = by;
    line.standing.admissions = admission.admissions();
    return line;
}

void Director::describe(EngineStatus& status) const noexcept {
    status.plays = static_cast<int>(plays.all().size());
    status.virtualPlays = voices.virtualPlays();
    status.pausedPlays = changes.pausedPlays();
    status.voices.clear();
    for (const Voice* voice : mixer.active())
        if (voice->play) status.voices.push_back(voice->play->instance.describe(*voice));
    status.times.clear();
    for (const auto& [key, play] : plays.all())
        if (!play->request().isPart()) status.times.push_back(timeOf(*play, status.frame));
    stacks.describe(status);
}

PlayTime Director::timeOf(PlayState& play, Frames frame) noexcept {
    if (const Voice* playhead = play.timekeeper()) {
        const ClipPlace place = playhead->placeAt(frame);
        const auto msTo = [&](double at) {
            return 1000 * (at - static_cast<double>(place.region.start)) / place.rateHz;
        };
        return {play.marks().number, msTo(place.frame),
                play.request().spec->isFeed ? std::nullopt
                                            : std::optional(msTo(static_cast<double>(place.region.end)))};
    }
    const std::optional<double> lengthMs = lengthOf(play);
    double positionMs = play.request().fromMs.value_or(0);
    if (play.course.isUnderWay)
        positionMs =
            play.instance.hasClip() ? lengthMs.value_or(0) : play.lead.placeMsAt(play.course.pausedAt.value_or(frame));
    return {play.marks().number, positionMs, lengthMs};
}

void Director::listPlays(std::vector<std::uint64_t>& numbers) const noexcept {
    numbers.clear();
    for (const auto& [key, play] : plays.all()) numbers.push_back(key.second);
}

} // namespace cuestack::playback
