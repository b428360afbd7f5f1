#include "models/stacks/track_activity.h"

#include <deque>

namespace cuestack {
namespace {

/// Where each old track stands now. Tracks have no ids, so the nth with a target is taken to be the nth still.
std::vector<std::optional<std::size_t>> newPlacesOf(const Stack& old, const Stack* now) {
    std::map<std::string_view, std::deque<std::size_t>> places;
    for (std::size_t index = 0; now && index < now->tracks.size(); ++index)
        places[now->tracks[index].target].push_back(index);
    std::vector<std::optional<std::size_t>> moved(old.tracks.size());
    for (std::size_t index = 0; index < moved.size(); ++index) {
        std::deque<std::size_t>& free = places[old.tracks[index].target];
        if (free.empty()) continue;
        moved[index] = free.front();
        free.pop_front();
    }
    return moved;
}

} // namespace

TrackActivity::TrackActivity(const Document& document, const Audition& audition) : document_(document) {
    connect(&audition, &Audition::decided, this, &TrackActivity::hear);
    connect(&document, &Document::changed, this, &TrackActivity::follow);
    connect(&audition, &Audition::restarted, this, [this] {
        trackOfPlay_.clear();
        held_.clear();
        outcomes_.clear();
        emit changed();
    });
}

std::optional<TrackActivity::Report> TrackActivity::reportOf(TrackRef track) const {
    // The oldest play is the first to sound.
    if (const auto play = held_.lower_bound({track, 0}); play != held_.end() && play->first.first == track)
        return play->second;
    const auto outcome = outcomes_.find(track);
    return outcome == outcomes_.end() ? std::nullopt : std::optional(outcome->second.report);
}

void TrackActivity::forgetOutcomes(StackId stack) {
    const auto first = outcomes_.lower_bound({stack, 0});
    const auto end = outcomes_.upper_bound({stack, SIZE_MAX});
    if (first == end) return;
    outcomes_.erase(first, end);
    emit changed();
}

// A stack that is restarted may report its new tracks before the old ones have fallen silent.
void TrackActivity::forgetStartsUpTo(StackId stack, std::uint64_t play) {
    const auto end = outcomes_.upper_bound({stack, SIZE_MAX});
    for (auto outcome = outcomes_.lower_bound({stack, 0}); outcome != end;)
        outcome = outcome->second.firstPlay <= play ? outcomes_.erase(outcome) : std::next(outcome);
}

void TrackActivity::hear(const std::vector<Decision>& decisions) {
    std::map<std::string_view, std::optional<StackId>> stacks;
    bool isNews = false;
    for (const Decision& decision : decisions) {
        if (!decision.track || decision.event == Event::Reload) continue;
        auto play = trackOfPlay_.find(decision.play);
        if (play == trackOfPlay_.end()) {
            const auto [named, isFirst] = stacks.try_emplace(decision.stack);
            if (isFirst) named->second = document_.catalog().find<Stack>(decision.stack);
            if (!named->second) continue;
            play = trackOfPlay_.emplace(decision.play, TrackRef{*named->second, *decision.track}).first;
        }
        const TrackRef track = play->second;
        const Report report{decision.event, decision.reason};
        if (decision.event == Event::Stop)
            forgetStartsUpTo(track.stack, decision.play);
        else if (closesPlay(decision.event))
            outcomes_[track] = {report, decision.play - *decision.track};
        else
            outcomes_.erase(track);
        if (closesPlay(decision.event)) {
            held_.erase({track, decision.play});
            trackOfPlay_.erase(play);
        } else {
            held_[{track, decision.play}] = report;
        }
        isNews = true;
    }
    if (isNews) emit changed();
}

void TrackActivity::follow(const Catalog& before) {
    document_.catalog().stacks.forEachChange(before.stacks, [&](StackId id, const Stack* old, const Stack* now) {
        forgetOutcomes(id);
        const auto first = held_.lower_bound({{id, 0}, 0});
        const auto end = held_.lower_bound({{id, SIZE_MAX}, 0});
        if (!old || first == end) return;
        const std::vector<std::pair<std::pair<TrackRef, std::uint64_t>, Report>> plays(first, end);
        held_.erase(first, end);
        const std::vector<std::optional<std::size_t>> places = newPlacesOf(*old, now);
        for (const auto& [key, report] : plays) {
            // A play whose track is gone sounds on, at a place that no track has.
            const std::size_t index = key.first.index;
            const TrackRef track{id, index < places.size() ? places[index].value_or(SIZE_MAX) : SIZE_MAX};
            trackOfPlay_[key.second] = track;
            held_[{track, key.second}] = report;
        }
    });
}

} // namespace cuestack
