#include "engine/playback/control/action_maker.h"

#include "engine/commands/cue_actions.h"

namespace cuestack::playback {
namespace {

bool canBeReadBack(const Command& command) {
    return std::holds_alternative<SetParameter>(command) || std::holds_alternative<SetSnapshot>(command) ||
           std::holds_alternative<SetBus>(command);
}

} // namespace

/// A program holds specs, which hold lists.
ActionMaker::~ActionMaker() {
    for (const auto& [list, entry] : entries_) list->program.reset();
}

std::shared_ptr<const ActionList> ActionMaker::listFor(const Cue& cue) {
    for (auto [known, end] = byCueName_.equal_range(cue.name); known != end; ++known)
        if (const Entry& entry = *known->second; entry.cue.actions == cue.actions && entry.cue.aliases == cue.aliases)
            return entry.list;
    const auto list = std::make_shared<ActionList>();
    Entry& entry = entries_[list.get()] = {list, {.name = cue.name, .aliases = cue.aliases, .actions = cue.actions}};
    byCueName_.emplace(cue.name, &entry);
    unbound_.push_back(&entry);
    return list;
}

void ActionMaker::bindAll(When at) {
    unbound_.clear();
    std::erase_if(byCueName_, [&](const auto& named) {
        Entry& entry = *named.second;
        if (entry.list.use_count() == 1) return entries_.erase(entry.list.get()) > 0;
        entry.state = Entry::State::Unbound;
        unbound_.push_back(&entry);
        return false;
    });
    ++revision_;
    bindNew(at);
}

void ActionMaker::bindNew(When at) {
    if (unbound_.empty() || std::exchange(isBinding_, true)) return;
    Batch batch{ProjectNames(catalog_)};
    while (!unbound_.empty())
        for (Entry* entry : std::exchange(unbound_, {})) bind(*entry, batch);
    isBinding_ = false;
    const auto programs = std::make_shared<const ActionPrograms>(std::move(batch.programs));
    outbox_.send(UpdateActions{programs}, at);
    outbox_.retire(programs);
}

void ActionMaker::bind(Entry& entry, Batch& batch) {
    // The rest of a longer chain waits its turn. A ring of that length ends at the renderer's limit for one quantum.
    constexpr std::size_t deepest = 64;
    if (entry.state != Entry::State::Unbound || batch.depth == deepest) return;
    entry.state = Entry::State::Binding;
    ++batch.depth;
    const auto program = std::make_shared<ActionProgram>(ActionProgram{revision_});
    for (std::size_t index = 0; index < entry.cue.actions.size(); ++index)
        program->steps.push_back(stepFor(entry.cue, index, batch));
    std::ranges::stable_sort(program->steps, {}, &ActionStep::atFrames);
    --batch.depth;
    entry.state = Entry::State::Bound;
    batch.programs.ofLists.emplace_back(entry.list, program);
    outbox_.retire(program);
}

ActionStep ActionMaker::stepFor(const Cue& cue, std::size_t index, Batch& batch) {
    const CueAction& action = cue.actions[index];
    const auto origin = std::make_shared<ActionOrigin>(
        ActionOrigin{{.asked = summaryOf(action), .actionOf = cue.name, .action = index}});
    outbox_.retire(origin);
    ActionStep step{.atFrames = framesFromMs(action.atMs), .origin = origin};
    Problems problems;
    std::optional<Command> command = readAction(action, batch.names, problems);
    if (!command) {
        step.fault = Reason::BadAction;
        return step;
    }
    if (canBeReadBack(*command)) origin->setting = command;
    if (Play* play = playOf(*command); play && play->owner == sendersOwnerName) play->owner.clear();
    if (const auto* stop = std::get_if<Stop>(&*command)) {
        // On its first frame, a cue that stops its own name means the plays before it.
        step.stopsSender = stop->cue && step.atFrames > 0 && matchOf(cue, *stop->cue).isFound();
        step.stopsByOwner = stop->owner == sendersOwnerName;
    }

    step.messages = outbox_.draft([&](When at) { apply_(*command, at); });
    for (Action& message : step.messages) {
        // That is for a game's slips. An action may well switch off an emitter that is not on.
        if (auto* stop = std::get_if<StopPlays>(&message)) stop->emitter.reset();
        if (auto* emitter = std::get_if<StateEmitter>(&message)) addOrigin(emitter->request, *origin);
        if (auto* request = std::get_if<AddPlay>(&message)) {
            addOrigin(*request, *origin);
            if (!bindBelow(*request, batch)) step.fault = Reason::ActionCycle;
        }
    }
    if (step.fault != Reason::None) step.messages.clear();
    return step;
}

bool ActionMaker::bindBelow(const AddPlay& request, Batch& batch) {
    bool leadsBack = false;
    if (request.notes)
        for (const AddPlay& note : *request.notes) leadsBack = !bindBelow(note, batch) || leadsBack;
    request.spec->forEachSpec([&](const CueSpec& spec) {
        if (!spec.actions) return;
        Entry& entry = entries_.at(spec.actions.get());
        leadsBack = leadsBack || entry.state == Entry::State::Binding;
        bind(entry, batch);
    });
    return !leadsBack;
}

void ActionMaker::addOrigin(AddPlay& request, const Origin& action) {
    const auto origin = std::make_shared<Origin>(request.origin ? *request.origin : Origin());
    origin->actionOf = action.actionOf;
    origin->action = action.action;
    request.origin = origin;
    outbox_.retire(origin);
}

void ActionMaker::follow(const Report& action) {
    if (const std::optional<Command>& setting = static_cast<const ActionOrigin&>(*action.origin).setting)
        outbox_.draft([&](When at) { apply_(*setting, at); }, Turn{action.frame, action.commandsBefore});
}

} // namespace cuestack::playback
