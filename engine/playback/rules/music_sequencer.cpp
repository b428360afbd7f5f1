#include "engine/playback/rules/music_sequencer.h"

#include "engine/base/limits.h"

namespace cuestack::playback {
namespace {

/// After this many tracks running that never sounded, each further one waits a second, so that none spins.
constexpr int mostSilentTracks = 8;

/// Where a step stands in an edited score: at the nearest place that holds the same, or else where it stood.
std::size_t followStep(const ScoreStep& step, std::size_t index, std::span<const ScoreStep> edited) noexcept {
    for (std::size_t distance = 0; distance <= std::max(index, edited.size()); ++distance)
        for (const std::size_t place : {index + distance, index - std::min(distance, index)})
            if (place < edited.size() && edited[place].playsLike(step)) return place;
    return index;
}

} // namespace

MusicSequencer::MusicSequencer(Director& director, ReportSink& reports, bool waitsForMedia)
    : director_(director), reports_(reports), waitsForMedia_(waitsForMedia) {
    // The next track, and the first track and the stinger of a score that waits.
    upcoming_.reserve(3 * (1 + limits::layersPerPlay));
}

void MusicSequencer::Run::plan() noexcept {
    next = nextMove(program().score.steps, cursor,
                    [this](std::uint64_t bound, std::uint64_t index) { return random.below(bound, index); });
}

MusicSequencer::Run MusicSequencer::runOf(ScoreState& state) noexcept {
    const ScoreProgram& program = *state.program;
    Run run{&state, program.random.branch(Random::ScoreSteps).branch(state.runs)};
    if (const auto& starts = program.trackSteps; program.score.randomStart && !starts.empty())
        run.cursor.step = starts[program.random.branch(Random::ScoreStart).below(starts.size(), state.runs)];
    run.plan();
    return run;
}

void MusicSequencer::log(Event event, Reason reason, const std::optional<Run>& run, Frames now) noexcept {
    reports_.take({.frame = now, .event = event, .reason = reason, .origin = run ? run->program().origin : nullptr});
}

void MusicSequencer::apply(const CallScore& call, Frames now) noexcept {
    if (call.score) apply(UpdateScore{call.score, call.program}, now);
    // The last track of a score that has finished may still ring.
    if (!call.score && !current_) stopTracks(director_, call.fade);
    const ScoreState* waiting = change_ && change_->run ? change_->run->state : nullptr;
    if (!change_ || waiting != call.score) {
        dropChange(Reason::Replaced, now);
        if (call.score == (current_ ? current_->state : nullptr)) return;
        change_ = {call.score ? std::optional(runOf(*call.score)) : std::nullopt};
        upcomingAreStale_ = true;
    }
    change_->sync = call.sync;
    change_->fade = call.fade;
}

void MusicSequencer::apply(const UpdateScore& update, Frames now) noexcept {
    ScoreState& state = *update.score;
    if (state.program == update.program) return;
    const bool isPlaying = current_ && current_->state == &state;
    const bool isWaiting = change_ && change_->run && change_->run->state == &state;
    if (!update.program) {
        if (isWaiting) dropChange(Reason::Requested, now);
        if (!isPlaying) return;
        stopTracks(director_, {});
        return finish(Reason::Requested, now);
    }
    const auto before = std::exchange(state.program, update.program);
    if (isWaiting) change_->run = runOf(state);
    if (isPlaying) {
        if (track_.step < before->score.steps.size())
            track_.step = followStep(before->score.steps[track_.step], track_.step, update.program->score.steps);
        current_->cursor.step = track_.step + 1;
        current_->plan();
    }
    upcomingAreStale_ = true;
}

void MusicSequencer::stopAll(Frames now) noexcept {
    dropChange(Reason::Requested, now);
    if (current_) finish(Reason::Requested, now);
}

void MusicSequencer::dropChange(Reason reason, Frames now) noexcept {
    if (!change_) return;
    if (change_->run) log(Event::ScoreEnd, reason, change_->run, now);
    change_.reset();
    upcomingAreStale_ = true;
}

void MusicSequencer::finish(Reason reason, Frames now) noexcept {
    log(Event::ScoreEnd, reason, current_, now);
    current_.reset();
    track_ = {};
    silentTracks_ = 0;
    upcomingAreStale_ = true;
}

bool MusicSequencer::wantsCalmer() const noexcept {
    return current_ && change_ && change_->run &&
           change_->run->program().score.priority > current_->program().score.priority;
}

Reason MusicSequencer::waitReason() const noexcept {
    if (!change_) return Reason::None;
    if (wantsCalmer()) return Reason::HandOver;
    const Sync sync = change_->syncOrOwn();
    return sync == Sync::Beat ? Reason::Beat : sync == Sync::Bar ? Reason::Bar : Reason::TrackEnd;
}

/// False when the track has no time of its own: it has not begun, or it is over.
bool MusicSequencer::readClock(Frames now) noexcept {
    trackState_ = stateOfTrack(director_, track_.number);
    if (trackState_.isOpen && std::exchange(track_.seeks, trackState_.seeks) < trackState_.seeks) track_.place.reset();
    const std::optional<ClipPlace>& heard = trackState_.place;
    if (heard && (!track_.place || heard->loops || trackState_.keeper == track_.keeper)) {
        track_.place = heard;
        track_.keeper = trackState_.keeper;
        track_.isPaused = trackState_.isPaused;
    } else if (track_.place && (trackState_.isOpen || track_.endsOnBar)) {
        if (!track_.isPaused) track_.place->frame += static_cast<double>(now - track_.placedAt) * track_.place->step;
        track_.place->edge = never;
        track_.place->loops = false;
        const BusState* bus = track_.request.latestSpec().bus;
        track_.isPaused = trackState_.isPaused || (bus && bus->isPaused);
    } else {
        return false;
    }
    track_.placedAt = now;
    return true;
}

/// A loop comes to its seam again and again, so for it a chance of an offer is enough.
bool MusicSequencer::letsCalmerIn() const noexcept {
    const std::vector<bool>& mayOffer = current_->program().mayOfferBeforeTrack;
    const bool loops = trackState_.loops();
    return current_->next.letsCalmerIn() || (loops && track_.step + 1 < mayOffer.size() && mayOffer[track_.step + 1]);
}

void MusicSequencer::findDue(Frames now) noexcept {
    if (!current_) {
        due_ = change_ ? Due{{now}, true} : Due();
        return;
    }
    const bool hasClock = readClock(now);
    const bool isCalmer = wantsCalmer();
    const bool mayChange = change_ && (!isCalmer || letsCalmerIn());
    const Sync sync = !mayChange || isCalmer ? Sync::End : change_->syncOrOwn();
    Instant end;
    Frames changeFrame = never;
    if (hasClock) {
        // Once its sound is over, there is only the rest of its bars.
        const Frames endFrame = trackState_.isOpen ? trackState_.endFrame : now;
        const TrackClock clock(track_.request.latestSpec().cue, *track_.place, now, endFrame, track_.lateFrames);
        beat_ = clock.beat();
        track_.endsOnBar = clock.endsOnBar();
        if (!track_.isPaused) end = clock.end();
        const bool missesLine = mayChange && change_->isLoading && (sync == Sync::Beat || sync == Sync::Bar);
        if (mayChange && !missesLine && (!track_.isPaused || sync == Sync::Now))
            changeFrame = clock.next(sync, change_->crossfadeFrames());
    } else {
        const bool rests = !track_.place && silentTracks_ >= mostSilentTracks;
        beat_.reset();
        if (!trackState_.isOpen) end = {rests ? track_.addedAt + outputRateHz : now};
        // What has not begun has no beat to wait for.
        if (mayChange) changeFrame = isCalmer ? end.frame : now;
    }
    const bool hasOwnSeam = trackState_.place && trackState_.place->loops;
    if (mayChange && changeFrame == never && trackState_.isAtSeam && !hasOwnSeam && !track_.isPaused) changeFrame = now;
    const bool isChange = changeFrame != never && changeFrame <= end.frame;
    due_ = {isChange ? Instant{changeFrame} : end, isChange,
            track_.endsOnBar && (!isChange || changeFrame == end.frame)};
    due_.at.frame = std::max(due_.at.frame, now);
}

void MusicSequencer::settleFrame(Frames now) noexcept {
    if (upcomingAreStale_ || offsetInQuantum(now) == 0) fetchAhead();
    for (findDue(now); due_.at.frame == now; findDue(now))
        due_.isChange ? makeChange(now) : moveOn(now, due_.at.rest, 0);
    if (const Reason reason = waitReason(); change_ && std::exchange(change_->logged, reason) != reason)
        log(Event::ScoreWait, reason, change_->run, now);
}

void MusicSequencer::lookAhead(Frames now) noexcept {
    if (upcomingAreStale_) fetchAhead();
    findDue(now);
}

void MusicSequencer::makeChange(Frames now) noexcept {
    const Reason reason = !current_ ? Reason::Requested : wantsCalmer() ? Reason::HandOver : Reason::CutIn;
    const Change change = *std::exchange(change_, std::nullopt);
    upcomingAreStale_ = true;
    if (!change.run) {
        if (!current_) return;
        if (!due_.ringsOut || change.fade) stopTracks(director_, change.fade);
        return finish(Reason::Requested, now);
    }
    Frames fadeFrames = 0;
    if (current_) {
        if (trackState_.place && !trackState_.isPaused && change.crossfadeFrames() > 0)
            fadeFrames = std::min(std::max(change.crossfadeFrames(), rampFrames), trackState_.endFrame - now);
        if (!due_.ringsOut || fadeFrames > 0) replaceTracks(director_, reason, fadeFrames);
        endLoopsOfTrack(director_, track_.number);
        finish(reason, now);
    }
    current_ = change.run;
    ++current_->state->runs;
    log(Event::ScoreStart, reason, current_, now);
    const std::optional<AddPlay>& stinger = current_->program().stinger;
    moveOn(now, 0, fadeFrames);
    if (stinger) director_.addOwn(*stinger);
}

void MusicSequencer::moveOn(Frames now, double lateFrames, Frames crossInFrames) noexcept {
    endLoopsOfTrack(director_, track_.number);
    const ScoreMove move = current_->next;
    if (move.kind != ScoreMove::Kind::Track)
        return finish(move.kind == ScoreMove::Kind::Spin ? Reason::Spins : Reason::Finished, now);
    silentTracks_ = track_.place || track_.number == 0 ? 0 : std::min(silentTracks_ + 1, mostSilentTracks);
    track_ = {current_->program().tracks[move.step][move.choice], director_.nextOwnNumber(), move.step, now,
              lateFrames};
    track_.request.crossInFrames = crossInFrames;
    director_.addOwn(track_.request);
    current_->cursor = move.after;
    current_->plan();
    upcomingAreStale_ = true;
}

/// With all that starts with it, as far as there is room.
void MusicSequencer::foresee(const AddPlay& request) noexcept {
    if (upcoming_.size() == upcoming_.capacity()) return;
    const PlayInstance& instance = upcoming_.emplace_back(PlayInstance::foreseen(request));
    AddPlay latest = request;
    latest.spec = instance.sharedSpec();
    std::uint64_t unused = 0;
    latest.forEachFixed(unused, [this](const AddPlay& below) { foresee(below); });
    const CueSpec& spec = *latest.spec;
    if (spec.parts.empty() || spec.hasFixedParts()) return;
    for (const std::optional<std::size_t> part : openingParts(instance, director_.world))
        if (part) foresee(latest.below(spec.parts[*part], Role::Part, 0));
}

void MusicSequencer::fetchAhead() noexcept {
    if (waitsForMedia_) return;
    if (std::exchange(upcomingAreStale_, false)) {
        const auto foreseeNext = [this](const Run& run) {
            if (run.next.kind == ScoreMove::Kind::Track) foresee(run.program().tracks[run.next.step][run.next.choice]);
        };
        upcoming_.clear();
        if (change_ && change_->run) {
            foreseeNext(*change_->run);
            if (const std::optional<AddPlay>& stinger = change_->run->program().stinger) foresee(*stinger);
        }
        upcomingOfChange_ = upcoming_.size();
        if (current_) foreseeNext(*current_);
    }
    if (change_) change_->isLoading = false;
    for (std::size_t index = 0; index < upcoming_.size(); ++index) {
        PlayInstance& instance = upcoming_[index];
        const bool isReady = !instance.hasClip() || instance.fault() != Reason::None || instance.fetch(/*waits=*/false);
        if (!isReady && index < upcomingOfChange_) change_->isLoading = true;
    }
}

EngineStatus::Music MusicSequencer::describe() const noexcept {
    if (!current_) return {};
    const ScoreFlow& flow = current_->program().flow;
    const ScoreMove& next = current_->next;
    const bool hasNext = next.kind == ScoreMove::Kind::Track;
    const bool loops = trackState_.loops();
    const bool willChange = change_ && (!wantsCalmer() || letsCalmerIn() || (!loops && flow.canHandOver[next.step]));
    return {.score = current_->state->id,
            .step = track_.step,
            .play = track_.number,
            .beat = beat_,
            .beatsPerBar = track_.request.latestSpec().cue.beatsPerBar,
            .nextStep = hasNext ? std::optional(next.step) : std::nullopt,
            .nextChoice = next.choice,
            .loops = loops,
            .isEndless = !willChange && (loops || (hasNext && !flow.canStop[next.step] && flow.canPlay[next.step + 1])),
            .waitsFor = waitReason(),
            .wanted = change_ && change_->run ? std::optional(change_->run->state->id) : std::nullopt,
            .changeFrame = due_.isChange ? std::optional(due_.at.frame) : std::nullopt};
}

} // namespace cuestack::playback
