#include "engine/playback/play_ledger.h"

#include "engine/playback/stack_state.h"

namespace cuestack::playback {

void PlayLedger::open(const AddPlay& request, Turn turn) {
    std::uint64_t number = request.marks.number;
    const auto add = [&](const AddPlay& play) {
        const StackState* stack = play.marks.stack;
        entries_.emplace(number++, Entry{request.marks.number,
                                         stack ? std::optional(stack->id) : std::nullopt,
                                         turn,
                                         false,
                                         {.cue = play.spec->cue.name}});
    };
    add(request);
    if (request.layers) std::ranges::for_each(*request.layers, add);
}

void PlayLedger::note(const Report& report) {
    if (closesPlay(report.event)) {
        entries_.erase(report.play);
        return;
    }
    const auto [place, isNew] = entries_.try_emplace(report.play);
    Entry& entry = place->second;
    if (isNew)
        entry = {.root = report.layerOf != 0 ? report.layerOf : report.play,
                 .stack = report.stack,
                 .turn = {report.frame},
                 .open = {.cue = report.spec->cue.name}};
    entry.hasLanded = true;
    if (report.event == Event::Start || report.event == Event::Real || report.reason == Reason::LayersOnly)
        entry.open.state = OpenPlay::State::Sounding;
    if (report.event == Event::Virtual) entry.open.state = OpenPlay::State::Virtual;
    if (report.event == Event::Pause || report.reason == Reason::Paused) entry.open.isPaused = true;
    if (report.event == Event::Resume || report.event == Event::Start) entry.open.isPaused = false;
}

void PlayLedger::keepOnly(std::span<const std::uint64_t> held, Frames frame) {
    std::erase_if(entries_, [&](const auto& entry) {
        return entry.second.turn.frame < frame && !std::ranges::binary_search(held, entry.first);
    });
}

bool PlayLedger::isDone(std::uint64_t play) const {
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
