#include "engine/playback/emitters.h"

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

} // namespace

Emitters::Emitters(Director& director) : director_(director), slots_(maxEmitters) {
    for (auto slot = slots_.rbegin(); slot != slots_.rend(); ++slot) free_.push_back(&*slot);
    rivals_.reserve(maxEmitters);
}

void Emitters::apply(StateEmitter&& statement, Frames now) noexcept {
    const Tag tag = statement.request.marks.emitter;
    const auto found = byTag_.find({tag, 0});
    if (found == byTag_.end()) return switchOn(std::move(statement), now);

    Emitter& emitter = *found->second;
    if (!isSameSound(emitter.statement, statement)) {
        director_.apply(StopPlays{{.emitter = tag}, statement.fade, Reason::SwitchedOff});
        switchOff(emitter);
        return switchOn(std::move(statement), now);
    }
    const AddPlay& before = emitter.request();
    const AddPlay& after = statement.request;
    if (before.placement != after.placement || before.trims != after.trims || before.marks.owner != after.marks.owner ||
        before.marks.scope != after.marks.scope) {
        director_.restate(after);
        emitter.levelRevision = 0;
        hasMoved_ = true;
    }
    // A shorter interval need not wait out the longer one.
    if (statement.intervalFrames > 0)
        setDue(emitter, std::min(emitter.dueAt, now + statement.intervalFrames + statement.jitterFrames));
    emitter.statement = std::move(statement);
}

void Emitters::switchOn(StateEmitter&& statement, Frames now) noexcept {
    if (free_.empty()) {
        director_.addOwn(statement.request, Reason::EmittersFull);
        return;
    }
    Emitter& emitter = *free_.back();
    free_.pop_back();
    emitter.statement = std::move(statement);
    emitter.arrival = ++arrivals_;
    emitter.draws = emitter.levelRevision = 0;
    emitter.isNew = true;
    emitter.hush = Reason::None;
    emitter.amongAll.join(byTag_, {emitter.request().marks.emitter, 0});
    setDue(emitter, emitter.statement.intervalFrames > 0 ? now + drawJitter(emitter) : now);
    hasSwitched_ = true;
}

void Emitters::switchOff(Emitter& emitter) noexcept {
    emitter.amongAll.leave();
    emitter.onClock.leave();
    emitter.statement = {};
    emitter.unplayable.reset();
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
    emitter.onClock.join(clock_, {frame, emitter.arrival});
}

Frames Emitters::drawJitter(Emitter& emitter) noexcept {
    const StateEmitter& statement = emitter.statement;
    return static_cast<Frames>(statement.random.branch(Random::Interval).share(emitter.draws++) *
                               static_cast<double>(statement.jitterFrames));
}

void Emitters::settleFrame(Frames now) noexcept {
    const bool isStale = hasMoved_ || rankedRevision_ != director_.scene().revision;
    if (hasSwitched_ || (isStale && offsetInQuantum(now) == 0)) rank();
    while (nextFrame() <= now) fire(*firstIn(clock_), now);
}

void Emitters::rank() noexcept {
    const Scene& scene = director_.scene();
    rankedRevision_ = scene.revision;
    hasMoved_ = hasSwitched_ = false;
    rivals_.clear();
    for (const auto& [key, emitter] : byTag_) {
        if (std::exchange(emitter->levelRevision, scene.revision) != scene.revision)
            emitter->level = plainLevelOf(emitter->request(), scene.listener);
        const StackState* stack = emitter->request().marks.stack;
        const bool holdsPlace = !emitter->isNew && emitter->hush == Reason::None;
        if (emitter->level <= faintestLevel)
            setHush(*emitter, Reason::Inaudible);
        else if (stack && stack->rules.emitterLimit)
            rivals_.push_back({stack->id, -emitter->level * (holdsPlace ? holdersEdge : 1), emitter->arrival, emitter});
        else
            setHush(*emitter, Reason::None);
    }
    std::ranges::sort(rivals_, {},
                      [](const Rival& rival) { return std::tuple(rival.stack, rival.quietness, rival.arrival); });
    int place = 0;
    for (const Rival& rival : rivals_) {
        place = &rival != rivals_.data() && (&rival - 1)->stack == rival.stack ? place + 1 : 0;
        setHush(*rival.emitter,
                place < *rival.emitter->request().marks.stack->rules.emitterLimit ? Reason::None : Reason::NotLoudest);
    }
}

void Emitters::setHush(Emitter& emitter, Reason reason) noexcept {
    if (std::exchange(emitter.hush, reason) != reason) director_.hush(emitter.request().marks.emitter, reason);
}

void Emitters::fire(Emitter& emitter, Frames now) noexcept {
    const AddPlay& request = emitter.request();
    const bool isNew = std::exchange(emitter.isNew, false);
    const CueSpecPtr& spec = request.cue ? request.cue->latest : request.spec;
    const bool loops = emitter.statement.intervalFrames == 0;
    setDue(emitter, now + (loops ? retryFrames : emitter.statement.intervalFrames + drawJitter(emitter)));
    // A name that finds nothing gets a new spec with each statement, and is logged only once.
    if (spec == emitter.unplayable || (!isNew && spec->fault != Reason::None)) return;
    if (loops && !isNew && (director_.holdsPlayOf(request.marks.emitter) || !director_.hasRoomFor(request))) return;
    if (!loops && spec->bus && spec->bus->isPaused) return;
    const Reason refusal = director_.addOwn(request, emitter.hush);
    if ((refusal == Reason::Unreadable || refusal == Reason::EmptyCut) && spec->media.size() == 1)
        emitter.unplayable = spec;
}

} // namespace cuestack::playback
