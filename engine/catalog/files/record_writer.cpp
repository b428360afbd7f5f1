#include "engine/catalog/files/record_writer.h"

namespace cuestack {

void RecordWriter::addUnlessEmpty(Json& object, const Comments& holderComments, const char* key, Json value) const {
    // A list with errors is kept under its key among the unknown ones, and the comments are its own.
    if (!value.items.empty() || !value.comments.empty() || (hasComment(holderComments, key) && !object.find(key)))
        object.add(key, std::move(value));
}

void RecordWriter::addUnknown(Json& settings, const UnknownKeys& unknown) {
    // A setting replaces the refused value that was kept under its key.
    const auto count = std::ssize(settings.items);
    for (const Json& member : unknown)
        if (std::none_of(settings.items.begin(), settings.items.begin() + count,
                         [&](const Json& setting) { return setting.key == member.key; }))
            settings.items.push_back(member);
}

Json RecordWriter::write(const Clip& clip) const {
    Json settings = settingsOf(clip, "file");
    const bool needsBraces =
        comments_ == WithComments::Yes && std::ranges::any_of(clip.comments.all(), [](const Comment& comment) {
            return !comment.path.empty() ||
                   (comment.place != CommentPlace::Above && comment.place != CommentPlace::After);
        });
    return commented(settings.items.size() == 1 && !needsBraces ? write(clip.file) : std::move(settings),
                     clip.comments);
}

Json RecordWriter::write(const Bank& bank, Json cues) const {
    Json object = Json::object();
    object.add("name", write(bank.name));
    std::ranges::move(settingsOf(bank).items, std::back_inserter(object.items));
    if (!bank.file) addUnlessEmpty(object, bank.comments, "cues", std::move(cues));
    return commented(std::move(object), bank.comments);
}

Json RecordWriter::membersOf(const Cue& cue) const {
    Json object = settingsOf(cue);
    // It cannot be written empty.
    if (!cue.panWeights.empty()) object.add("pan_weights", listOf(cue.panWeights));
    addUnlessEmpty(object, cue.comments, "falloff", listOf(cue.falloff));
    addUnlessEmpty(object, cue.comments, "curves", listOf(cue.curves));
    addUnlessEmpty(object, cue.comments, "layers", listOf(cue.layers));
    addUnlessEmpty(object, cue.comments, "aliases", listOf(cue.aliases));
    // Always there and always last: a setting then comes and goes as one line, and neighbouring cues merge cleanly.
    object.add("clips", listOf(cue.clips));
    return object;
}

Json RecordWriter::membersOf(const Curve& curve) const {
    Json object = settingsOf(curve, "target");
    addUnlessEmpty(object, curve.comments, "points", listOf(curve.points));
    return object;
}

Json RecordWriter::membersOf(const Stack& stack) const {
    if (shape_ == Shape::Project) {
        Json object = settingsOf(stack);
        addUnlessEmpty(object, stack.comments, "tracks", listOf(stack.tracks));
        return object;
    }
    Json object = settingsOf(stack, "limit");
    std::vector<Track> tracks = stack.tracks;
    for (Track& track : tracks) track.async = track.async.value_or(stack.async);
    object.add("tracks", listOf(tracks));
    return object;
}

Json RecordWriter::membersOf(const Track& track) const {
    return settingsOf(track, "target");
}

Json RecordWriter::membersOf(const Bus& bus) const {
    Json object = settingsOf(bus);
    addUnlessEmpty(object, bus.comments, "curves", listOf(bus.curves));
    addUnlessEmpty(object, bus.comments, "sends", listOf(bus.sends));
    addUnlessEmpty(object, bus.comments, "ducked_by", listOf(bus.duckedBy));
    return object;
}

Json RecordWriter::membersOf(const Snapshot& snapshot) const {
    Json object = settingsOf(snapshot);
    // Always there and always last, as a cue's clips are.
    Json& levels = object.add("buses", Json::object());
    for (const SnapshotLevel& level : snapshot.buses) levels.add(level.bus, write(level));
    return object;
}

Json RecordWriter::membersOf(const Score& score) const {
    Json object = settingsOf(score);
    object.add("steps", listOf(score.steps));
    return object;
}

Json RecordWriter::membersOf(const ScoreStep& step) const {
    Json object = settingsOf(step, "do");
    if (step.kind == StepKind::Pick)
        addUnlessEmpty(object, step.comments, "cues", listOf(step.cues));
    else if (!step.cues.empty())
        object.add("cue", write(step.cues.front()));
    return object;
}

Json RecordWriter::membersOf(const Trigger& trigger) const {
    Json object = settingsOf(trigger);
    addUnlessEmpty(object, trigger.comments, "when", {.type = Json::Type::Object, .items = trigger.when});
    return object;
}

} // namespace cuestack
