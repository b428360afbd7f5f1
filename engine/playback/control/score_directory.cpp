#include "engine/playback/control/score_directory.h"

namespace cuestack::playback {

void ScoreDirectory::update(const Catalog& catalog) {
    const Catalog before = std::exchange(catalog_, catalog);
    if (entries_.empty()) return;
    // A track follows the rest of its cue's settings by itself.
    bool namesMayDiffer = catalog.banks != before.banks || catalog.folders != before.folders;
    catalog.cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        const auto resolved = [](const Cue& cue) {
            return std::tie(cue.name, cue.bank, cue.aliases, cue.folder, cue.priority, cue.deadlineMs);
        };
        namesMayDiffer = namesMayDiffer || !old || !now || resolved(*old) != resolved(*now);
    });
    for (auto& [id, entry] : entries_) {
        const Score* score = catalog.scores.find(id);
        if (score == before.scores.find(id) && (!score || !namesMayDiffer)) continue;
        if (score)
            compile(entry, *score);
        else
            entry.program.reset();
        outbox_.send(UpdateScore{&entry.state, entry.program});
    }
}

bool ScoreDirectory::set(const SetScore& change, When at) {
    CallScore call{.sync = change.sync, .fade = framesOf(change.fadeMs)};
    if (change.score) {
        const std::optional<ScoreId> id = catalog_.find<Score>(*change.score);
        if (!id) return false;
        Entry& entry = entries_.try_emplace(*id, Entry{.state = {*id}}).first->second;
        if (!entry.program || entry.namesEpoch != namesEpoch_) compile(entry, catalog_.scores[*id]);
        call.score = &entry.state;
        call.program = entry.program;
    }
    if (change.score) {
        outbox_.sendLatest(this, std::move(call), at);
    } else {
        // A stop does not wait for room.
        outbox_.sendLatestBefore(this, at);
        outbox_.send(std::move(call), at);
    }
    return true;
}

void ScoreDirectory::compile(Entry& entry, const Score& score) {
    const auto program = std::make_shared<ScoreProgram>(
        ScoreProgram{.score = score,
                     .flow = {score, [](const ScoreStep&) { return false; }},
                     .mayOfferBeforeTrack = ScoreFlow(score, [](const ScoreStep&) { return true; }).canHandOver,
                     .random = Random(seed_, score.name),
                     .origin = requests_.share({.score = score.name})});
    const auto requestFor = [&](const std::string& cue, const OriginPtr& origin) {
        AddPlay request = requests_.trackOf(cue);
        request.origin = origin;
        awaitMedia_(request);
        return request;
    };
    for (const ScoreStep& step : score.steps) {
        const std::size_t index = program->tracks.size();
        std::vector<AddPlay>& tracks = program->tracks.emplace_back();
        if (!beginsTrack(step)) continue;
        program->trackSteps.push_back(index);
        const OriginPtr origin = requests_.share({.score = score.name, .step = index});
        for (const std::string& cue : step.cues) tracks.push_back(requestFor(cue, origin));
    }
    if (score.stinger) {
        program->stinger = requestFor(*score.stinger, program->origin);
        program->stinger->trims.loop = false;
    }
    outbox_.retire(program);
    entry.program = program;
    entry.namesEpoch = namesEpoch_;
}

} // namespace cuestack::playback
