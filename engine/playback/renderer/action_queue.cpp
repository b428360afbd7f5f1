#include "engine/playback/renderer/action_queue.h"

#include "engine/playback/mixer/play_instance.h"

namespace cuestack::playback {
namespace {

constexpr std::size_t mostSenders = 4096;
/// Ends a ring of scores or emitters that would never let the frame pass.
constexpr std::size_t mostActionsInQuantum = 4096;

} // namespace

ActionQueue::ActionQueue(ReportSink& reports, const Schedule& commands, std::function<void(Action&, Frames)> land)
    : reports_(reports), commands_(commands), land_(std::move(land)), pool_(mostSenders + Pool::spareNodes) {}

void ActionQueue::apply(const UpdateActions& update) noexcept {
    // One that was sent for a later frame may be older than one that has landed.
    for (const auto& [list, program] : update.programs->ofLists)
        if (!list->program || list->program->revision < program->revision) list->program = program;
}

void ActionQueue::add(const PlayInstance& sender, const Listener& listener, Frames now) noexcept {
    const AddPlay& request = sender.request();
    Sender entry{request.spec->actions, sender.report(now, Event::Action, Reason::None), request.marks,
                 request.placement};
    if (const std::optional<Position>& offset = sender.offset()) {
        const Position centre = request.placement.position.value_or(listener.position);
        entry.placement.position = {centre.x + offset->x, centre.y + offset->y, centre.z + offset->z};
    }
    if (pending_.size() < mostSenders)
        pending_.emplace(Turn{now, ++arrivals_}, std::move(entry));
    else if (entry.list->program)
        ignore(entry.start, entry.list->program->steps.front(), Reason::QueueFull, now);
}

void ActionQueue::callOff(const Filter& filter) noexcept {
    for (auto& [turn, sender] : pending_) {
        const bool isStopped = filter.holds(sender.marks);
        if (!sender.list->program || (!isStopped && (filter.play || sender.marks.root == filter.spared.root))) continue;
        const std::vector<ActionStep>& steps = sender.list->program->steps;
        for (std::size_t index = sender.next; index < steps.size(); ++index)
            for (Action message : steps[index].messages) {
                fitToSender(message, sender, steps[index]);
                if (startsWhatIsStopped(message, isStopped ? Filter() : filter)) sender.calledOff.set(index);
            }
    }
}

void ActionQueue::landFirst(Frames now) noexcept {
    // It stays in the queue meanwhile, where a stop of its own can find it.
    const auto first = pending_.begin();
    Sender& sender = first->second;
    const ActionProgram* program = sender.list->program.get();
    const auto putOff = [&](Frames frame) {
        auto node = pending_.extract(first);
        node.key().frame = frame;
        pending_.insert(std::move(node));
    };
    // An edit's program follows its cue, and may come a quantum later.
    if (!program) return putOff(now - offsetInQuantum(now) + quantumFrames);
    while (sender.next < program->steps.size()) {
        const ActionStep& step = program->steps[sender.next];
        if (const Frames due = sender.start.frame + step.atFrames; due > now) return putOff(due);
        if (!takeShareOfQuantum(now)) {
            ignore(sender.start, step, Reason::QueueFull, now);
            break;
        }
        const Reason fault = sender.calledOff[sender.next++] ? Reason::CalledOff : step.fault;
        if (fault == Reason::None)
            landStep(sender, step, now);
        else
            ignore(sender.start, step, fault, now);
    }
    pending_.erase(first);
}

void ActionQueue::landStep(const Sender& sender, const ActionStep& step, Frames now) noexcept {
    Report report = sender.start;
    report.frame = now;
    report.origin = step.origin;
    report.commandsBefore = commands_.lastLanded(now);
    reports_.take(std::move(report));
    for (Action message : step.messages) {
        fitToSender(message, sender, step);
        land_(message, now);
    }
}

void ActionQueue::fitToSender(Action& message, const Sender& sender, const ActionStep& step) noexcept {
    if (auto* stop = std::get_if<StopPlays>(&message)) {
        if (step.stopsByOwner) stop->filter.owner = sender.marks.owner;
        const bool isTrack = sender.start.origin && !sender.start.origin->score.empty();
        if (!step.stopsSender && !stop->filter.emitter)
            stop->filter.spared = {sender.marks.root, sender.marks.emitter, isTrack};
    }
    auto* emitter = std::get_if<StateEmitter>(&message);
    AddPlay* request = emitter ? &emitter->request : std::get_if<AddPlay>(&message);
    // A stack's tracks are its own, as they are in its later rounds.
    if (!request || request->track) return;
    if (request->marks.owner == 0) request->marks.owner = sender.marks.owner;
    if (request->marks.scope == 0) request->marks.scope = sender.marks.scope;
    Placement& placement = request->placement;
    if (!placement.values.shared) placement.values = sender.placement.values;
    if (placement.position || placement.distance) return;
    placement.position = sender.placement.position;
    placement.distance = sender.placement.distance;
}

void ActionQueue::ignore(const Report& start, const ActionStep& step, Reason reason, Frames now) noexcept {
    reports_.take(
        {.frame = now, .event = Event::Ignored, .reason = reason, .target = start.play, .origin = step.origin});
}

bool ActionQueue::takeShareOfQuantum(Frames now) noexcept {
    if (std::exchange(quantum_, now / quantumFrames) != now / quantumFrames) landedInQuantum_ = 0;
    return ++landedInQuantum_ <= mostActionsInQuantum;
}

} // namespace cuestack::playback
