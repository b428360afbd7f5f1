#include "engine/playback/control/play_ledger.h"

#include "engine/playback/shared/stack_state.h"

namespace cuestack::playback {

void PlayLedger::open(const AddPlay& request) {
    request.forEachPlay([&](const AddPlay& play) {
        const StackState* stack = play.marks.stack;
        entries_.emplace_hint(entries_.end(), play.marks.number,
                              Entry{.root = request.marks.number,
                                    .stack = stack ? std::optional(stack->id) : std::nullopt,
                                    .open = {.cue = play.spec->cue.name},
                                    .cue = play.spec->id});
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
    const auto [place, isNew] = entries_.try_emplace(report.play);
    Entry& entry = place->second;
    if (isNew)
        entry = {.root = report.layerOf != 0 ? report.layerOf : report.play,
                 .stack = report.stack,
                 .turn = {report.frame},
                 .open = {.cue = report.spec->cue.name},
                 .cue = report.spec->id};
    if (isNew && isApart(*place)) ++apart_[entry.root];
    entry.hasLanded = true;
    if (report.event == Event::Stopping && report.reason != Reason::LoopEnd) entry.stack.reset();
    if (beginsToSound(report.event) || report.reason == Reason::LayersOnly)
        entry.open.state = OpenPlay::State::Sounding;
    if (report.event == Event::Virtual) entry.open.state = OpenPlay::State::Virtual;
    if (report.event == Event::Pause || report.reason == Reason::Paused) entry.open.isPaused = true;
    if (report.event == Event::Resume || beginsToSound(report.event)) entry.open.isPaused = false;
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
    return entries_.erase(entry);
}

bool PlayLedger::isDone(std::uint64_t play) const {
    if (apart_.contains(play)) return false;
    const auto first = entries_.lower_bound(play);
    return first == entries_.end() || (first->first != play && first->second.root != play);
}

std::optional<Turn> PlayLedger::turnOf(std::uint64_t play) const {
    const auto found = entries_.find(play);
    return found == entries_.end() || found->second.hasLanded ? std::nullopt : std::optional(found->second.turn);
}

std::vector<OpenPlay> PlayLedger::playsIn(StackId stack, std::uint32_t engine) const {
    std::vector<std::pair<Frames, OpenPlay>> found;
    for (const auto& [number, entry] : entries_)
        if (entry.stack == stack) found.emplace_back(entry.turn.frame, entry.open).second.play = {engine, number};
    std::ranges::stable_sort(found, {}, &std::pair<Frames, OpenPlay>::first);
    std::vector<OpenPlay> plays;
    plays.reserve(found.size());
    for (auto& [frame, play] : found) plays.push_back(std::move(play));
    return plays;
}

} // namespace cuestack::playback
