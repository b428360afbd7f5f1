#include "engine/catalog/project_writer.h"

#include "engine/catalog/field_tables.h"

namespace cuestack {
namespace {

void addUnknown(Json& object, const UnknownKeys& unknown) {
    object.items.insert(object.items.end(), unknown.begin(), unknown.end());
}

/// Leaves an empty list out.
template <class Items, class ToJson>
void addList(Json& object, const char* key, const Items& items, const ToJson& itemJson) {
    if (items.empty()) return;
    Json& list = object.add(key, Json::array());
    for (const auto& item : items) list.items.push_back(itemJson(item));
}

template <class Record>
Json settingsOf(const Record& record, std::string_view keptAtDefault = {}) {
    Json object = Json::object();
    for (const Field<Record>& field : fieldsOf<Record>())
        if (const Value value = field.get(record); value != field.defaultValue || keptAtDefault == field.key)
            object.add(field.key, toJson(value));
    // A cue's stand among its other lists.
    if constexpr (Named<Record> && !std::is_same_v<Record, Cue>)
        addList(object, "aliases", record.aliases, Json::ofString);
    // A setting replaces the refused value that was kept under its key.
    const auto settings = std::ssize(object.items);
    for (const Json& member : record.unknown)
        if (std::none_of(object.items.begin(), object.items.begin() + settings,
                         [&](const Json& setting) { return setting.key == member.key; }))
            object.items.push_back(member);
    return object;
}

Json pointJson(Point point) {
    return {.type = Json::Type::Array, .items = {Json::ofNumber(point.x), Json::ofNumber(point.y)}};
}

Json curveJson(const Curve& curve) {
    Json object = settingsOf(curve, "target");
    addList(object, "points", curve.points, pointJson);
    return object;
}

Json stackJson(const Stack& stack, Shape shape) {
    const bool spellsOut = shape == Shape::StackFile;
    Json object = settingsOf(stack, spellsOut ? "limit" : "");
    if (stack.tracks.empty() && !spellsOut) return object;
    Json& tracks = object.add("tracks", Json::array());
    for (Track track : stack.tracks) {
        if (spellsOut) track.async = track.async.value_or(stack.async);
        tracks.items.push_back(settingsOf(track, "target"));
    }
    return object;
}

Json stacksJson(const Catalog& catalog, Shape shape) {
    Json object = Json::object();
    if (catalog.shape == Shape::StackFile && shape == Shape::StackFile) addUnknown(object, catalog.unknown);
    for (const StackId id : catalog.stacksInOrder())
        object.add(catalog.stacks[id].name, stackJson(catalog.stacks[id], shape));
    return object;
}

Json banksJson(const Catalog& catalog) {
    std::map<BankId, Json> inlineCues;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (!catalog.banks[cue.bank].file)
            inlineCues.try_emplace(cue.bank, Json::object()).first->second.add(cue.name, jsonOf(cue));
    });
    Json array = Json::array();
    for (const BankId id : catalog.banksInOrder()) {
        Json bank = Json::object();
        bank.add("name", Json::ofString(catalog.banks[id].name));
        addUnknown(bank, settingsOf(catalog.banks[id]).items);
        if (const auto cues = inlineCues.find(id); cues != inlineCues.end()) bank.add("cues", std::move(cues->second));
        array.items.push_back(std::move(bank));
    }
    return array;
}

Json busesJson(const Catalog& catalog) {
    Json object = Json::object();
    catalog.buses.forEach([&](BusId id, const Bus& bus) {
        Json settings = settingsOf(bus);
        addList(settings, "curves", bus.curves, curveJson);
        addList(settings, "sends", bus.sends, [](const Send& send) { return settingsOf(send); });
        addList(settings, "ducked_by", bus.duckedBy, [](const Duck& duck) { return settingsOf(duck); });
        if (id != masterBusId || !settings.items.empty()) object.add(bus.name, std::move(settings));
    });
    return object;
}

template <class Record>
Json settingsByName(const RecordTable<Record>& records) {
    Json object = Json::object();
    records.forEach([&](auto /*id*/, const Record& record) { object.add(record.name, settingsOf(record)); });
    return object;
}

Json snapshotsJson(const Catalog& catalog) {
    Json object = Json::object();
    catalog.snapshots.forEach([&](SnapshotId, const Snapshot& snapshot) {
        // Always there and always last, as a cue's clips are.
        Json& levels = object.add(snapshot.name, settingsOf(snapshot)).add("buses", Json::object());
        for (const SnapshotLevel& level : snapshot.buses) levels.add(level.bus, settingsOf(level));
    });
    return object;
}

Json stepJson(const ScoreStep& step) {
    Json object = settingsOf(step, "do");
    if (step.kind == StepKind::Pick)
        addList(object, "cues", step.cues, Json::ofString);
    else if (!step.cues.empty())
        object.add("cue", Json::ofString(step.cues.front()));
    return object;
}

Json scoresJson(const Catalog& catalog) {
    Json object = Json::object();
    catalog.scores.forEach([&](ScoreId, const Score& score) { object.add(score.name, jsonOf(score)); });
    return object;
}

Json triggersJson(const Catalog& catalog) {
    Json array = Json::array();
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) { array.items.push_back(jsonOf(trigger)); });
    return array;
}

} // namespace

Json jsonOf(const Cue& cue) {
    Json object = settingsOf(cue);
    addList(object, "pan_weights", cue.panWeights, Json::ofNumber);
    addList(object, "falloff", cue.falloff, pointJson);
    addList(object, "curves", cue.curves, curveJson);
    addList(object, "layers", cue.layers, Json::ofString);
    addList(object, "aliases", cue.aliases, Json::ofString);
    // Always there and always last: a setting then comes and goes as one line, and neighbouring cues merge cleanly.
    Json& clips = object.add("clips", Json::array());
    for (const Clip& clip : cue.clips) {
        Json settings = settingsOf(clip, "file");
        clips.items.push_back(settings.items.size() == 1 ? Json::ofString(clip.file) : std::move(settings));
    }
    return object;
}

Json jsonOf(const Stack& stack) {
    return stackJson(stack, Shape::Project);
}

Json jsonOf(const Score& score) {
    Json object = settingsOf(score);
    std::ranges::transform(score.steps, std::back_inserter(object.add("steps", Json::array()).items), stepJson);
    return object;
}

Json jsonOf(const Trigger& trigger) {
    Json object = settingsOf(trigger);
    if (!trigger.when.empty()) object.add("when", Json::object()).items = trigger.when;
    return object;
}

std::string writeProjectFile(const Catalog& catalog) {
    if (catalog.shape == Shape::StackFile) return writeStackFile(catalog);
    Json root = Json::object();
    root.add("cuestack", Json::ofNumber(formatVersion));
    if (catalog.scenarioFolder != defaultScenarioFolder)
        root.add("scenario_folder", Json::ofString(catalog.scenarioFolder));
    if (catalog.exportFolder != defaultExportFolder) root.add("export_folder", Json::ofString(catalog.exportFolder));
    const auto addUnlessEmpty = [&](const char* key, Json value) {
        if (!value.items.empty()) root.add(key, std::move(value));
    };
    addUnlessEmpty("voices", settingsOf(catalog.voices));
    addUnlessEmpty("media", settingsOf(catalog.media));
    addUnknown(root, catalog.unknown);
    addUnlessEmpty("banks", banksJson(catalog));
    addUnlessEmpty("stacks", stacksJson(catalog, Shape::Project));
    addUnlessEmpty("buses", busesJson(catalog));
    addUnlessEmpty("parameters", settingsByName(catalog.parameters));
    addUnlessEmpty("snapshots", snapshotsJson(catalog));
    addUnlessEmpty("scores", scoresJson(catalog));
    addUnlessEmpty("instruments", settingsByName(catalog.instruments));
    addUnlessEmpty("triggers", triggersJson(catalog));
    return writeJson(root);
}

std::string writeBankFile(const Catalog& catalog, BankId bank) {
    return std::move(writeBankFiles(catalog, {bank})[bank]);
}

std::map<BankId, std::string> writeBankFiles(const Catalog& catalog, const std::set<BankId>& banks) {
    std::map<BankId, std::vector<const Cue*>> cuesOf;
    catalog.cues.forEach([&](CueId, const Cue& cue) {
        if (banks.contains(cue.bank)) cuesOf[cue.bank].push_back(&cue);
    });
    std::map<BankId, std::string> texts;
    for (const BankId bank : banks) {
        Json root = Json::object();
        addUnknown(root, catalog.banks[bank].unknownInFile);
        Json& cues = root.add("cues", Json::object());
        for (const Cue* cue : cuesOf[bank]) cues.add(cue->name, jsonOf(*cue));
        texts[bank] = writeJson(root);
    }
    return texts;
}

std::string writeStackFile(const Catalog& catalog) {
    return writeJson(stacksJson(catalog, Shape::StackFile));
}

std::string writeStackText(const Catalog& catalog) {
    return writeJson(stacksJson(catalog, catalog.shape));
}

} // namespace cuestack
