#include "engine/playback/director.h"

namespace cuestack::playback {
namespace {

/// `visit` may take the play out of the queue.
template <class Visit>
void forEachPlay(PlayQueue& queue, const Visit& visit) {
    for (auto next = queue.begin(); next != queue.end();) visit(*(next++)->second);
}

} // namespace

Director::Director(ReportSink& reports, VoiceBank& voices, const VoiceLimits& limits)
    : reports_(reports), voices_(voices), slots_(limits.logical) {
    for (PlayState& slot : slots_) free_.push_back(&slot);
    chosen_.reserve(limits.physical);
}

void Director::beginFrame(Frames now) noexcept {
    now_ = now;
    endPlays();
}

void Director::endPlays() noexcept {
    if (voices_.nextEnd() > now_) return;
    chosen_.clear();
    voices_.freeEnded(now_, chosen_);
    for (PlayState* play : chosen_) close(*play, Event::End, Reason::None);
}

void Director::apply(AddPlay&& request) noexcept {
    Take take(std::move(request));
    StackState* stack = take.request().stack;
    if (stoppedInAdvance_ == take.request().number) return report(take, Event::Stop, Reason::Requested);
    if (const Reason fault = take.fault(); fault != Reason::None)
        return report(take, fault == Reason::UnknownStack ? Event::Drop : Event::Missing, fault);
    const Reason refusal = refusalOf({.stackLimit = stack ? stack->limit : std::nullopt,
                                      .inStack = stack ? stack->held : 0,
                                      .logicalLimit = static_cast<int>(slots_.size()),
                                      .inEngine = static_cast<int>(all_.size())});
    if (refusal != Reason::None) return report(take, Event::Drop, refusal);

    PlayState& play = *free_.back();
    free_.pop_back();
    play.take = std::move(take);
    play.arrival = ++arrivals_;
    play.amongAll.join(all_, {0, play.take.request().number});
    if (!stack) return giveTurn(play);

    ++stack->held;
    play.inLine.join(stack->waiting, {play.take.request().priority, play.arrival});
    play.amongNewcomers.join(newcomers_, {0, play.arrival});
    stir(*stack);
}

void Director::giveTurn(PlayState& play) noexcept {
    Take& take = play.take;
    const AddPlay& request = take.request();
    play.inLine.leave();
    play.amongNewcomers.leave();
    take.followCue();
    // Asked first, so that media which settles meanwhile is never taken for sound unchecked.
    const bool isLoading = take.media().state() == Media::State::Loading;
    if (const Reason fault = take.fault(); fault != Reason::None) return close(play, Event::Missing, fault);
    const Verdict verdict = verdictOnTurn(isLoading, voices_.hasFreeVoice());
    if (closesPlay(verdict.event)) return close(play, verdict.event, verdict.reason);

    report(take, verdict.event, verdict.reason);
    if (request.stack && !request.async) request.stack->holder = &play;
    if (verdict.event == Event::Wait) return play.inLine.join(loading_, {request.priority, play.arrival});

    Voice& voice =
        voices_.start(take.media().audio(), take.tuning(), request.fromFrame, framesFromMs(take.cue().fadeInMs), now_);
    voice.play = &play;
    voice.playNumber = request.number;
    voice.stack = request.stack;
    voice.spec = request.spec;
    play.voice = &voice;
    if (request.stack) ++request.stack->sounding;
}

void Director::apply(const StopPlays& stop) noexcept {
    if (stop.precedesPlay) stoppedInAdvance_ = stop.scope.play;
    voices_.hastenRamps(stop, now_);
    if (stop.scope.play) {
        if (const auto found = all_.find({0, *stop.scope.play}); found != all_.end()) stopPlay(*found->second, stop);
        return;
    }
    if (stop.scope.stack && stop.scope.stack->held == 0) return;
    forEachPlay(all_, [&](PlayState& play) {
        if (stop.scope.holds(play.take.request().number, play.take.request().stack)) stopPlay(play, stop);
    });
}

void Director::stopPlay(PlayState& play, const StopPlays& stop) noexcept {
    if (play.voice) voices_.rampOut(*play.voice, stopFrames(stop.fade, play.voice->tuning().fadeOutFrames), now_);
    close(play, Event::Stop, stop.reason);
}

void Director::apply(const UpdateCue& update) noexcept {
    update.cue->latest = update.spec;
    // Retuning may add and remove ramps, so the plays are listed first. Waiting ones follow when their turn comes.
    chosen_.clear();
    for (const Voice* voice : voices_.active())
        if (voice->play && voice->play->take.request().cue == update.cue) chosen_.push_back(voice->play);
    for (PlayState* play : chosen_) {
        play->take.followCue();
        voices_.retune(*play->voice, play->take.tuning(), now_);
    }
    endPlays();
}

void Director::settleFrame() noexcept {
    if (offsetInQuantum(now_) == 0) startLoaded();
    runStirredStacks();
    forEachPlay(newcomers_, [&](PlayState& play) {
        play.amongNewcomers.leave();
        report(play.take, Event::Wait, Reason::Turn);
    });
}

void Director::startLoaded() noexcept {
    forEachPlay(loading_, [&](PlayState& play) {
        if (play.take.media().state() != Media::State::Loading) giveTurn(play);
    });
}

void Director::stir(StackState& stack) noexcept {
    if (std::exchange(stack.isStirred, true)) return;
    stack.nextStirred = nullptr;
    (firstStirred_ ? lastStirred_->nextStirred : firstStirred_) = &stack;
    lastStirred_ = &stack;
}

void Director::runStirredStacks() noexcept {
    for (; firstStirred_; firstStirred_ = firstStirred_->nextStirred) {
        StackState& stack = *firstStirred_;
        while (!stack.holder && !stack.waiting.empty()) giveTurn(*stack.waiting.begin()->second);
        stack.isStirred = false;
    }
}

void Director::close(PlayState& play, Event event, Reason reason) noexcept {
    report(play.take, event, reason);
    if (StackState* stack = play.take.request().stack) {
        --stack->held;
        if (play.voice) --stack->sounding;
        if (stack->holder == &play) {
            stack->holder = nullptr;
            stir(*stack);
        }
    }
    play.amongAll.leave();
    play.inLine.leave();
    play.amongNewcomers.leave();
    play.voice = nullptr;
    play.take = {};
    free_.push_back(&play);
}

void Director::report(const Take& take, Event event, Reason reason) noexcept {
    reports_.take(take.report(now_, event, reason));
}

void Director::describe(EngineStatus& status) noexcept {
    status.plays = static_cast<int>(all_.size());
    status.voices.clear();
    status.stacks.clear();
    forEachPlay(all_, [&](const PlayState& play) {
        const AddPlay& request = play.take.request();
        if (play.voice)
            status.voices.push_back({request.number, request.spec->id, play.take.clipIndex(), play.voice->position(),
                                     play.voice->tuning().loop});
        StackState* stack = request.stack;
        if (stack && std::exchange(stack->describedAt, status.frame) != status.frame)
            status.stacks.push_back({stack->id, stack->sounding, stack->held - stack->sounding});
    });
}

} // namespace cuestack::playback
