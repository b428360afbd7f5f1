#include "engine/playback/control/play_ledger.h"

#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {

PlayLedger::Entries::iterator PlayLedger::add(Entries::iterator hint, std::uint64_t play, const CueSpec& spec) {
    const std::string& name = spec.cue.name;
    const auto added = entries_.emplace_hint(
        hint, play,
        Entry{.cueName = cueNames_.findOrAdd(name, [&] { return std::make_shared<const std::string>(name); }),
              .cue = spec.id,
              .parameters = Parameters(entries_.get_allocator())});
    ++awaitingTurn_[play % awaitingTurn_.size()];
    return added;
}

void PlayLedger::noteLanded(Entries::value_type& entry) {
    if (!std::exchange(entry.second.hasLanded, true)) --awaitingTurn_[entry.first % awaitingTurn_.size()];
}

void PlayLedger::open(const AddPlay& request) {
    request.forEachPlay([&](const AddPlay& play) {
        Entry& entry = add(entries_.end(), play.marks.number, *play.spec)->second;
        entry.root = request.marks.number;
        if (play.marks.stack) entry.stack = play.marks.stack->id;
    });
    addParameters(request.marks.number, request.placement.values.get());
}

std::ranges::subrange<PlayLedger::Entries::iterator> PlayLedger::entriesOf(std::uint64_t play) {
    const auto first = entries_.lower_bound(play);
    return {first, std::find_if(first, entries_.end(),
                                [&](const auto& entry) { return entry.first != play && entry.second.root != play; })};
}

void PlayLedger::noteTurn(std::uint64_t play, Turn turn) {
    for (auto& [number, entry] : entriesOf(play)) entry.turn = turn;
}

bool PlayLedger::addParameters(std::uint64_t play, const OwnValues& values) {
    if (values.all().empty()) return true;
    for (const auto& [number, entry] : entriesOf(play)) {
        OwnValues all = values;
        if (!std::ranges::all_of(entry.parameters, [&](const ParameterState* own) { return all.set(own, 0); }))
            return false;
    }
    for (auto& [number, entry] : entriesOf(play))
        for (const OwnValues::Value& given : values.all())
            if (std::ranges::count(entry.parameters, given.parameter) == 0) entry.parameters.push_back(given.parameter);
    return true;
}

bool PlayLedger::isLayer(std::uint64_t play) const {
    const auto found = entries_.find(play);
    return found != entries_.end() && found->second.root != play;
}

void PlayLedger::note(const Report& report) {
    if (closesPlay(report.event)) {
        const auto closed = entries_.find(report.play);
        if (closed != entries_.end()) erase(closed);
        return;
    }
    auto place = entries_.lower_bound(report.play);
    const bool isNew = place == entries_.end() || place->first != report.play;
    if (isNew) place = add(place, report.play, *report.spec);
    Entry& entry = place->second;
    if (isNew) {
        entry.root = report.layerOf != 0 ? report.layerOf : report.play;
        entry.stack = report.stack;
        entry.turn = {report.frame};
    }
    if (isNew && isApart(*place)) ++apart_[entry.root];
    noteLanded(*place);
    if (report.event == Event::Stopping && report.reason != Reason::LoopEnd) entry.stack.reset();
    if (beginsToSound(report.event) || report.reason == Reason::LayersOnly) entry.state = OpenPlay::State::Sounding;
    if (report.event == Event::Virtual) entry.state = OpenPlay::State::Virtual;
    if (report.event == Event::Pause || report.reason == Reason::Paused) entry.isPaused = true;
    if (report.event == Event::Resume || beginsToSound(report.event)) entry.isPaused = false;
}

void PlayLedger::keepOnly(std::span<const std::uint64_t> held, Frames frame) {
    for (auto next = entries_.begin(); next != entries_.end();)
        next = next->second.turn.frame < frame && !std::ranges::binary_search(held, next->first) ? erase(next)
                                                                                                 : std::next(next);
}

/// A part that was chosen as it played has a number far from that of its root.
bool PlayLedger::isApart(const Entries::value_type& entry) {
    return entry.first >= firstOwnPlayNumber && entry.first != entry.second.root;
}

PlayLedger::Entries::iterator PlayLedger::erase(Entries::iterator entry) {
    if (isApart(*entry) && --apart_[entry->second.root] == 0) apart_.erase(entry->second.root);
    noteLanded(*entry);
    return entries_.erase(entry);
}

bool PlayLedger::isDone(std::uint64_t play) const {
    if (apart_.contains(play)) return false;
    const auto first = entries_.lower_bound(play);
    return first == entries_.end() || (first->first != play && first->second.root != play);
}

std::optional<Turn> PlayLedger::turnOf(std::uint64_t play) const {
    if (!mayAwaitTurn(play)) return std::nullopt;
    const auto found = entries_.find(play);
    return found == entries_.end() || found->second.hasLanded ? std::nullopt : std::optional(found->second.turn);
}

std::vector<OpenPlay> PlayLedger::playsIn(StackId stack, std::uint32_t engine) const {
    std::vector<std::pair<Frames, OpenPlay>> found;
    for (const auto& [number, entry] : entries_)
        if (entry.stack == stack)
            found.emplace_back(entry.turn.frame,
                               OpenPlay{{engine, number}, *entry.cueName, entry.state, entry.isPaused});
    std::ranges::stable_sort(found, {}, &std::pair<Frames, OpenPlay>::first);
    std::vector<OpenPlay> plays;
    plays.reserve(found.size());
    for (auto& [frame, play] : found) plays.push_back(std::move(play));
    return plays;
}

} // namespace cuestack::playback
