#include "engine/playback/rules/emitters.h"

#include "engine/playback/mixer/clip_choice.h"

namespace cuestack::playback {
namespace {

constexpr float faintestLevel = 0.002F;
/// A rival must be 1 dB louder to take a place, so that two of nearly one level do not keep swapping.
constexpr float holdersEdge = 1.122F;
/// How often a looping emitter that has lost its play looks for room.
constexpr Frames retryFrames = outputRateHz / 4;

bool isSameSound(const StateEmitter& a, const StateEmitter& b) noexcept {
    const auto nameOfNoCue = [](const AddPlay& request) {
        return request.cue ? std::string_view() : request.spec->cue.name;
    };
    return a.request.cue == b.request.cue && nameOfNoCue(a.request) == nameOfNoCue(b.request) &&
           a.request.marks.stack == b.request.marks.stack && (a.intervalFrames == 0) == (b.intervalFrames == 0);
}

/// A name that has come to mean another cue, or none, leaves the sound as it is: closing a bank stops nothing.
void keepCueOf(const StateEmitter& before, StateEmitter& after) noexcept {
    if (after.names != before.names || !before.request.cue || after.request.cue == before.request.cue) return;
    StateEmitter kept = before;
    kept.request.placement = after.request.placement;
    kept.request.trims.pan = after.request.trims.pan;
    kept.request.trims.pitchSt = after.request.trims.pitchSt;
    kept.request.marks.owner = after.request.marks.owner;
    kept.request.marks.scope = after.request.marks.scope;
    after = std::move(kept);
}

/// What is left from before it was last switched off, such as a tail, does not count.
bool holdsPlayOf(const PlayPool& plays, Tag emitter) noexcept {
    const auto wasStopped = [](const PlayState& play) { return play.course.ending != Ending::None; };
    const PlayQueue& queue = plays.byEmitter();
    return std::any_of(queue.lower_bound({emitter, 0}), queue.upper_bound({emitter, UINT64_MAX}),
                       [&](const auto& place) { return !place.second->liesIn(wasStopped); });
}

double timeScaleOf(const AddPlay& request) noexcept {
    const BusState* bus = request.latestSpec().bus;
    return bus ? bus->timeScale : 1;
}

/// As far as is known now.
bool canNeverSound(const CueSpec& spec) noexcept {
    if (spec.fault != Reason::None) return true;
    if (!spec.layers.empty() || spec.actions) return false;
    if (!spec.parts.empty())
        return std::ranges::all_of(spec.parts, [](const BoundSpec& part) { return canNeverSound(*part.spec); });
    if (spec.joined) return faultOf({}, *spec.joined) != Reason::None;
    for (std::size_t clip = 0; clip < spec.media.size(); ++clip)
        if (faultOf(spec.cue.clips[clip], *spec.media[clip]) == Reason::None) return false;
    return true;
}

} // namespace

Emitters::Emitters(Director& director) : director_(director), slots_(maxEmitters) {
    for (auto slot = slots_.rbegin(); slot != slots_.rend(); ++slot) free_.push_back(&*slot);
    contenders_.reserve(maxEmitters);
    rivals_.reserve(maxEmitters);
}

void Emitters::apply(StateEmitter&& statement, Frames now) noexcept {
    const Tag tag = statement.request.marks.emitter;
    const auto found = byTag_.find({tag, 0});
    if (found == byTag_.end()) return switchOn(std::move(statement), now);

    Emitter& emitter = *found->second;
    keepCueOf(emitter.statement, statement);
    if (!isSameSound(emitter.statement, statement)) {
        director_.apply(StopPlays{{.emitter = tag}, statement.fade, Reason::SwitchedOff});
        switchOff(emitter);
        return switchOn(std::move(statement), now);
    }
    const AddPlay& before = emitter.request();
    const AddPlay& after = statement.request;
    const bool hasChanged = before.placement != after.placement || before.trims != after.trims ||
                            before.priority != after.priority || before.marks.owner != after.marks.owner ||
                            before.marks.scope != after.marks.scope || before.ruleGainDb != after.ruleGainDb;
    // A shorter interval need not wait out the longer one.
    if (statement.intervalFrames > 0)
        setDue(emitter,
               std::min(emitter.dueAt, now + scaled(emitter, statement.intervalFrames + statement.jitterFrames)));
    emitter.statement = std::move(statement);
    if (!hasChanged) return;
    director_.changes.restate(emitter.request());
    measure(contenders_[emitter.place]);
    hasMoved_ = true;
}

void Emitters::switchOn(StateEmitter&& statement, Frames now) noexcept {
    if (free_.empty()) {
        director_.addOwn(statement.request, Reason::EmittersFull);
        return;
    }
    Emitter& emitter = *free_.back();
    free_.pop_back();
    emitter.statement = std::move(statement);
    emitter.draws = 0;
    emitter.isNew = true;
    emitter.timeScale = timeScaleOf(emitter.request());
    emitter.place = contenders_.size();
    measure(contenders_.emplace_back(Contender{&emitter, emitter.request().marks.stack, ++arrivals_}));
    emitter.amongAll.join(byTag_, {emitter.request().marks.emitter, 0});
    setDue(emitter, emitter.statement.intervalFrames > 0 ? now + scaled(emitter, drawJitter(emitter)) : now);
    hasSwitched_ = true;
}

void Emitters::switchOff(Emitter& emitter) noexcept {
    contenders_.back().emitter->place = emitter.place;
    contenders_[emitter.place] = contenders_.back();
    contenders_.pop_back();
    // The one that took its place may be behind a sweep that is under way.
    if (emitter.place < std::min(nextToMeasure_, contenders_.size())) measure(contenders_[emitter.place]);
    emitter.amongAll.leave();
    emitter.onClock.leave();
    emitter.statement = {};
    free_.push_back(&emitter);
    hasSwitched_ = true;
}

void Emitters::switchOff(const Filter& filter) noexcept {
    if (filter.play || filter.identity) return;
    if (filter.emitter) return forEachOfRank(byTag_, *filter.emitter, [&](Emitter& emitter) { switchOff(emitter); });
    for (auto next = byTag_.begin(); next != byTag_.end();)
        if (Emitter& emitter = *(next++)->second; filter.holds(emitter.request().marks)) switchOff(emitter);
}

void Emitters::setDue(Emitter& emitter, Frames frame) noexcept {
    emitter.dueAt = frame;
    emitter.onClock.join(clock_, {frame, contenders_[emitter.place].arrival});
}

Frames Emitters::drawJitter(Emitter& emitter) noexcept {
    const StateEmitter& statement = emitter.statement;
    return static_cast<Frames>(statement.random.branch(Random::Interval).share(emitter.draws++) *
                               static_cast<double>(statement.jitterFrames));
}

Frames Emitters::scaled(const Emitter& emitter, Frames frames) noexcept {
    return std::llround(static_cast<double>(frames) / emitter.timeScale);
}

void Emitters::followTimeScales(Frames now) noexcept {
    for (const Contender& contender : contenders_) {
        Emitter& emitter = *contender.emitter;
        const double before = std::exchange(emitter.timeScale, timeScaleOf(emitter.request()));
        if (emitter.request().isShot && before != emitter.timeScale)
            setDue(emitter, now + std::llround(static_cast<double>(emitter.dueAt - now) * before / emitter.timeScale));
    }
}

void Emitters::settleFrame(Frames now) noexcept {
    if (const std::uint64_t revision = director_.changes.timeRevision();
        std::exchange(timeRevision_, revision) != revision)
        followTimeScales(now);
    if (hasSwitched_ || offsetInQuantum(now) == 0) {
        const bool areAllMeasured = measureSome();
        if (hasSwitched_ || (hasMoved_ && areAllMeasured)) rank();
    }
    while (nextFrame() <= now) fire(*firstIn(clock_), now);
    if (hasSwitched_) rank();
}

void Emitters::measure(Contender& contender) const noexcept {
    contender.level = plainLevelOf(contender.emitter->request(), director_.world);
    contender.levelRevision = director_.world.revision;
}

/// A change of the scenario is carried to the levels a few at a time, so that no quantum pays for all of them. False
/// while that is under way.
bool Emitters::measureSome() noexcept {
    constexpr std::size_t mostAtOnce = 64;
    const std::uint64_t revision = director_.world.revision;
    if (nextToMeasure_ == 0 && std::exchange(sweptRevision_, revision) == revision) return true;
    for (const std::size_t end = std::min(nextToMeasure_ + mostAtOnce, contenders_.size()); nextToMeasure_ < end;
         ++nextToMeasure_)
        if (contenders_[nextToMeasure_].levelRevision != revision) measure(contenders_[nextToMeasure_]);
    if (nextToMeasure_ < contenders_.size()) return false;
    nextToMeasure_ = 0;
    hasMoved_ = true;
    return true;
}

void Emitters::rank() noexcept {
    hasMoved_ = hasSwitched_ = false;
    rivals_.clear();
    for (Contender& contender : contenders_) {
        contender.nextSilencedFor = contender.level <= faintestLevel ? Reason::Inaudible : Reason::None;
        if (contender.nextSilencedFor == Reason::None && contender.canSound && contender.stack &&
            contender.stack->rules.emitterLimit)
            rivals_.push_back(&contender);
    }
    pickLoudest(rivals_);
    for (Contender& contender : contenders_) {
        contender.holdsPlace = contender.nextSilencedFor == Reason::None && contender.canSound;
        if (std::exchange(contender.silencedFor, contender.nextSilencedFor) != contender.nextSilencedFor)
            director_.changes.silence(contender.emitter->request().marks.emitter, contender.silencedFor);
    }
}

/// Parts them by stack, as a quicksort would, and within each only as far as its limit.
void Emitters::pickLoudest(std::span<Contender*> rivals) noexcept {
    if (rivals.empty()) return;
    const StackState& stack = *rivals[rivals.size() / 2]->stack;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): it compares ids, not addresses.
    const auto first = std::partition(rivals.begin(), rivals.end(),
                                      [&](const Contender* rival) { return rival->stack->id < stack.id; });
    const auto last =
        std::partition(first, rivals.end(), [&](const Contender* rival) { return rival->stack == &stack; });
    const auto firstLeftOut = first + std::min<std::ptrdiff_t>(*stack.rules.emitterLimit, last - first);
    std::ranges::partial_sort(first, firstLeftOut, last, {}, [](const Contender* rival) {
        return std::pair(-rival->level * (rival->holdsPlace ? holdersEdge : 1), rival->arrival);
    });
    for (auto rival = firstLeftOut; rival != last; ++rival) (*rival)->nextSilencedFor = Reason::NotLoudest;
    pickLoudest({rivals.begin(), first});
    pickLoudest({last, rivals.end()});
}

void Emitters::fire(Emitter& emitter, Frames now) noexcept {
    const AddPlay& request = emitter.request();
    Contender& contender = contenders_[emitter.place];
    const CueSpec& spec = request.latestSpec();
    if (!contender.canSound && !canNeverSound(spec)) {
        // It has been mended, and is ranked before it plays.
        contender.canSound = hasSwitched_ = true;
        return setDue(emitter, now + 1);
    }
    const bool isNew = std::exchange(emitter.isNew, false);
    if (request.isShot) emitter.statement.takeIntervalOf(spec.cue);
    setDue(emitter, now + (request.isShot ? scaled(emitter, emitter.statement.intervalFrames + drawJitter(emitter))
                                          : retryFrames));
    if (!contender.canSound || (request.isShot && spec.bus && spec.bus->isPaused)) return;

    const bool isHeard = contender.silencedFor == Reason::None;
    const bool mayCompete = request.isShot || isNew || (isHeard && emitter.wasRefusedUnheard);
    if (!mayCompete &&
        (holdsPlayOf(director_.plays, request.marks.emitter) || !director_.admission.hasRoomFor(request)))
        return;
    const Reason refusal = director_.addOwn(request, contender.silencedFor);
    emitter.wasRefusedUnheard =
        refusal != Reason::None && !isHeard && !holdsPlayOf(director_.plays, request.marks.emitter);
    // It is logged once, and keeps no other from being heard.
    const bool mayBeMissing = refusal == Reason::None ? !spec.parts.empty() : refusal != contender.silencedFor;
    if (!mayBeMissing || !canNeverSound(spec)) return;
    contender.canSound = false;
    hasSwitched_ = true;
}

} // namespace cuestack::playback
