#include "engine/playback/renderer/schedule.h"

#include "engine/playback/shared/stack_state.h"

#include "engine/playback/shared/score_program.h"

namespace cuestack::playback {
namespace {

bool callsForScore(const Action& action) noexcept {
    const auto* call = std::get_if<CallScore>(&action);
    return call && call->score;
}

} // namespace

bool startsWhatIsStopped(const Action& action, const Filter& filter) noexcept {
    if (const auto* play = std::get_if<AddPlay>(&action)) return filter.holds(play->marks);
    if (const auto* emitter = std::get_if<StateEmitter>(&action)) return filter.holds(emitter->request.marks);
    if (const auto* playlist = std::get_if<UpdatePlaylist>(&action))
        return playlist->starts && (filter == Filter() || filter == Filter{.stack = playlist->stack});
    return filter == Filter() && callsForScore(action);
}

Schedule::Schedule(ThreadChannel& channel, ReportSink& reports, bool reportsLandings)
    : channel_(channel), reports_(reports), reportsLandings_(reportsLandings),
      pool_(channel.roomForDue + Pool::spareNodes) {}

void Schedule::takeCommands(Frames now) noexcept {
    const std::uint64_t shown = channel_.shownCommands.load(std::memory_order_acquire);
    for (; taken_ < shown && commands_.size() < channel_.roomForDue; ++taken_) {
        if (const QueuedMove* next = channel_.moves.peek(); next && next->place == static_cast<std::uint32_t>(taken_)) {
            std::visit([&](const auto& move) { add({next->turn, move.inFull(), next->isStep}, now); }, next->move);
            channel_.moves.pop();
        } else {
            add(std::move(*channel_.commands.peek()), now);
            channel_.commands.pop();
        }
    }
    channel_.takenCommands.store(taken_, std::memory_order_release);
}

void Schedule::add(QueuedAction&& command, Frames now) noexcept {
    command.turn.frame = std::max(command.turn.frame, now);
    const Turn turn = command.turn;
    if (reportsLandings_) channel_.landings.try_enqueue({turn.sequence, turn.frame});
    commands_.emplace_hint(commands_.end(), turn, std::move(command));
}

QueuedAction Schedule::takeNext() noexcept {
    return std::move(commands_.extract(commands_.begin()).mapped());
}

void Schedule::callOff(const StopPlays& stop, Turn turn) noexcept {
    const auto matches = [&](const Action& action) { return startsWhatIsStopped(action, stop.filter); };
    if (!stop.filter.play) return callOffEach(turn, stop.reason, matches);
    const auto play = stop.playTurn ? commands_.find(*stop.playTurn) : commands_.end();
    if (play != commands_.end() && matches(play->second.action)) callOff(play, stop.reason, turn.frame);
}

void Schedule::callOffScores(Turn turn) noexcept {
    callOffEach(turn, Reason::Requested, callsForScore);
}

/// What is left for the stop's own frame was sent after it.
template <class Matches>
void Schedule::callOffEach(Turn turn, Reason reason, const Matches& matches) noexcept {
    for (auto next = commands_.lower_bound(Turn{turn.frame + 1}); next != commands_.end();) {
        const QueuedAction& command = next->second;
        const bool isCalledOff = command.turn.sequence < turn.sequence && !command.isStep && matches(command.action);
        next = isCalledOff ? callOff(next, reason, turn.frame) : std::next(next);
    }
}

Schedule::Commands::iterator Schedule::callOff(Commands::iterator place, Reason reason, Frames now) noexcept {
    const Action& action = place->second.action;
    if (const auto* play = std::get_if<AddPlay>(&action)) reportStopped(*play, reason, now);
    if (const auto* emitter = std::get_if<StateEmitter>(&action))
        reports_.take(
            {.frame = now, .event = Event::Ignored, .reason = Reason::CalledOff, .emitter = emitter->request.emitter});
    if (const auto* call = std::get_if<CallScore>(&action))
        reports_.take(
            {.frame = now, .event = Event::Ignored, .reason = Reason::CalledOff, .origin = call->program->origin});
    if (reportsLandings_) channel_.landings.try_enqueue({place->first.sequence, now, true});
    return commands_.erase(place);
}

/// It takes no draws, so a recording that leaves it out sounds the same.
void Schedule::reportStopped(const AddPlay& root, Reason reason, Frames now) noexcept {
    root.forEachPlay([&](const AddPlay& play) {
        reports_.take({.frame = now,
                       .play = play.marks.number,
                       .spec = play.spec,
                       .stack = play.marks.stack ? std::optional(play.marks.stack->id) : std::nullopt,
                       .track = play.track,
                       .event = Event::Stop,
                       .reason = reason,
                       .layerOf = &play == &root ? 0 : root.marks.number,
                       .origin = root.origin,
                       .standing = {.owner = root.marks.owner, .parent = play.parent}});
    });
}

bool Schedule::change(const UpdatePlay& update, Frames now) noexcept {
    const auto place = update.playTurn ? commands_.find(*update.playTurn) : commands_.end();
    auto* play = place == commands_.end() ? nullptr : std::get_if<AddPlay>(&place->second.action);
    if (!play) return false;
    // Each command has values of its own, so the play may write to its, or take over the update's.
    GivenValues& values = play->placement.values;
    if (!values.shared) {
        values = update.values;
    } else if (!values.shared->setAll(update.values.get())) {
        reports_.take(
            {.frame = now, .event = Event::Ignored, .reason = Reason::TooManyParameters, .target = update.play});
        return true;
    }
    play->change(update);
    return true;
}

} // namespace cuestack::playback
