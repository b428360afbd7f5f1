#include "engine/playback/rules/admission.h"

#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {
namespace {

QueueKey mergeKeyOf(const PlayInstance& instance) noexcept {
    return {static_cast<std::int64_t>(instance.request().marks.stack->id), instance.clipKey()};
}

bool hasRoom(const PlayQueue& members, std::optional<int> limit) noexcept {
    return !limit || std::cmp_less(members.size(), *limit);
}

/// With `wait`, only a limit of 0 turns anything away.
std::optional<int> admissionLimitOf(const StackState* stack) noexcept {
    if (!stack || (stack->rules.whenFull == WhenFull::Wait && stack->rules.limit != 0)) return std::nullopt;
    return stack->rules.limit;
}

} // namespace

Admission::Admission(const PlayPool& plays, const World& world, const VoiceLimits& limits)
    : plays_(plays), world_(world), identityWindowFrames_(framesFromMs(limits.identityWindowMs)) {
    victims_.reserve(limits.logical);
    candidates_.reserve(limits.logical);
}

bool Admission::isDuplicate(const Marks& marks) noexcept {
    if (!marks.identity) return false;
    if (identities_.wasSeenWithin({*marks.identity, 0}, identityWindowFrames_, world_.now)) return true;
    identities_.note({*marks.identity, 0}, world_.now, marks.scope);
    return false;
}

Reason Admission::judge(const PlayInstance& newcomer, const PlayState* parent) noexcept {
    parent_ = parent;
    victims_.clear();
    const AddPlay& request = newcomer.request();
    if (!request.isPreview) {
        // What a seek starts again has just been admitted, and is no second play.
        const std::optional<Frames> admittedAt =
            request.cue && !request.wasSought ? request.cue->admittedAt : std::nullopt;
        if (admittedAt && world_.now - *admittedAt < framesFromMs(newcomer.cue().cooldownMs)) return Reason::Cooldown;
        const Frames mergeFrames = request.marks.stack ? request.marks.stack->rules.mergeFrames : 0;
        if (mergeFrames > 0 && !request.wasSought &&
            clips_.wasSeenWithin(mergeKeyOf(newcomer), mergeFrames, world_.now))
            return Reason::Merged;
        const Reason refusal = judgeLimits(newcomer);
        for (const Victim& victim : victims_) victim.play->course.isVictim = false;
        if (refusal != Reason::None) return refusal;
    }
    // One that lies below another has held its logical voice since it was enrolled.
    return plays_.isFull() && victims_.empty() && request.role == Role::Whole ? Reason::LogicalFull : Reason::None;
}

Reason Admission::judgeLimits(const PlayInstance& newcomer) noexcept {
    const AddPlay& request = newcomer.request();
    const Cue& cue = newcomer.cue();
    const Tag owner = request.marks.owner;
    const auto isOfCue = [&](const PlayState& play) {
        return play.ofCue.isTaken() && play.request().cue == request.cue;
    };
    const auto isInStack = [&](const PlayState& play) {
        return play.inStack.isTaken() && play.stack() == request.marks.stack;
    };
    // The narrowest first: its victim makes room under the wider limits too.
    if (cue.ownerLimit && owner != 0 &&
        !makeRoom(newcomer, plays_.byOwner(), owner, playsOfOwner(request), *cue.ownerLimit, cue.ownerWhenFull,
                  Reason::OwnerLimit, isOfCue))
        return Reason::OwnerLimit;
    if (cue.limit && !makeRoom(newcomer, request.cue->plays, 0, static_cast<int>(request.cue->plays.size()), *cue.limit,
                               cue.whenFull, Reason::CueLimit, isOfCue))
        return Reason::CueLimit;
    const StackState* stack = request.marks.stack;
    if (const std::optional<int> limit = admissionLimitOf(stack);
        limit && !makeRoom(newcomer, stack->held, 0, static_cast<int>(stack->held.size()), *limit,
                           stack->rules.whenFull, Reason::StackFull, isInStack))
        return Reason::StackFull;
    return Reason::None;
}

int Admission::playsOfOwner(const AddPlay& request) const noexcept {
    const PlayQueue& plays = plays_.byOwner();
    const Tag owner = request.marks.owner;
    return static_cast<int>(
        std::count_if(plays.lower_bound({owner, 0}), plays.upper_bound({owner, UINT64_MAX}), [&](const auto& place) {
            return place.second->ofCue.isTaken() && place.second->request().cue == request.cue;
        }));
}

template <class IsMember>
bool Admission::makeRoom(const PlayInstance& newcomer, const PlayQueue& queue, std::int64_t rank, int members,
                         int limit, WhenFull rule, Reason reason, const IsMember& isMember) noexcept {
    const auto leaving = std::ranges::count_if(victims_, [&](const Victim& victim) { return isMember(*victim.play); });
    const auto excess = members - leaving + 1 - limit;
    if (excess <= 0) return true;
    if (rule == WhenFull::Discard || limit == 0) return false;

    const AddPlay& request = newcomer.request();
    candidates_.clear();
    for (auto next = queue.lower_bound({rank, 0}); next != queue.end() && next->first.first == rank; ++next) {
        PlayState& play = *next->second;
        // Stealing a play above it would take the newcomer too.
        const bool isAncestor = parent_ && parent_->liesIn([&](const PlayState& above) { return &above == &play; });
        if (play.course.isVictim || isAncestor || !isMember(play)) continue;
        if (rule == WhenFull::StealLowest && play.request().priority <= request.priority) continue;
        double worth = 0;
        if (rule == WhenFull::StealLowest) worth = -play.request().priority;
        if (rule == WhenFull::StealQuietest) worth = play.loudness(world_);
        candidates_.push_back({{worth, play.course.arrival}, &play});
        if (rule == WhenFull::StealOldest && std::ssize(candidates_) == excess) break;
    }
    if (std::ssize(candidates_) < excess) return false;
    std::ranges::partial_sort(candidates_, candidates_.begin() + excess);
    auto stillOver = excess;
    const auto condemn = [&](PlayState& play, Reason why) {
        if (std::exchange(play.course.isVictim, true)) return;
        victims_.push_back({&play, why});
        if (isMember(play)) --stillOver;
    };
    for (const auto& [worth, play] : std::span(candidates_).first(excess)) {
        if (stillOver <= 0) break;
        play->forEachWithin(
            [&, top = play](PlayState& within) { condemn(within, &within == top ? reason : Reason::Parent); });
    }
    return true;
}

bool Admission::hasRoomFor(const AddPlay& request) const noexcept {
    const StackState* stack = request.marks.stack;
    return !plays_.isFull() && (!stack || hasRoom(stack->held, stack->rules.limit)) && hasRoomInCue(request);
}

bool Admission::hasRoomInCue(const AddPlay& request) const noexcept {
    if (!request.cue) return true;
    const Cue& cue = request.latestSpec().cue;
    return hasRoom(request.cue->plays, cue.limit) &&
           (request.marks.owner == 0 || !cue.ownerLimit || playsOfOwner(request) < *cue.ownerLimit);
}

void Admission::admit(PlayState& play) noexcept {
    const AddPlay& request = play.request();
    if (request.cue && !request.clip && play.instance.hasClip()) request.cue->clipAdmitted = play.instance.mediaIndex();
    if (request.isPreview) return;
    play.instance.noteAdmission(++admissions_);
    if (request.cue) {
        request.cue->admittedAt = world_.now;
        play.ofCue.join(request.cue->plays, {0, play.course.arrival});
    }
    if (StackState* stack = play.stack()) {
        play.inStack.join(stack->held, {0, play.course.arrival});
        if (stack->rules.mergeFrames > 0) clips_.note(mergeKeyOf(play.instance), world_.now);
    }
}

} // namespace cuestack::playback
