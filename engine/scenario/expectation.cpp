#include "engine/scenario/expectation.h"

#include "engine/catalog/queries/bus_graph.h"
#include "engine/commands/project_names.h"
#include "engine/scenario/logged_sounds.h"
#include "engine/scenario/scenario.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

constexpr std::size_t mostExpectations = 1000;
constexpr std::array<Choice, 5> measures{{{"peak_db", "Peak"},
                                          {"true_peak_db", "True peak"},
                                          {"lufs", "Loudness"},
                                          {"voices", "Voices"},
                                          {"count", "Count"}}};

template <class Enum>
std::span<const Choice> choicesAmong(const std::vector<Enum>& values) {
    static auto& choices = *new std::vector<Choice>;
    for (const Enum value : values) choices.push_back({nameOf(value), nameOf(value)});
    return choices;
}

const FieldInfo& expectationField(std::string_view key) {
    return *std::ranges::find(expectationFields(), key, &FieldInfo::key);
}

template <class Enum>
std::optional<Enum> readAmong(KeyReader& keys, const char* key, const std::vector<Enum>& values) {
    const std::string name = keys.read<std::string>(expectationField(key)).value_or("");
    const auto found = std::ranges::find_if(values, [&](Enum value) { return sameName(nameOf(value), name); });
    return found == values.end() ? std::nullopt : std::optional(*found);
}

/// A track may name a file, which the log then has for its cue.
bool isTrackTarget(const Catalog& catalog, const std::string& name) {
    bool isTarget = false;
    catalog.stacks.forEach([&](StackId /*id*/, const Stack& stack) {
        for (const Track& track : stack.tracks) isTarget = isTarget || sameName(track.target, name);
    });
    return isTarget;
}

/// As the project spells it, or empty.
template <class Record>
std::string readSpelling(KeyReader& keys, const Catalog& catalog, const ProjectNames& names) {
    const char* key = kindOf<Record>.noun;
    const std::string name = keys.text(key);
    if (const auto id = catalog.find<Record>(name)) return tableOf<Record>(catalog)[*id].name;
    if (!name.empty()) names.refuse(keys, key, kindOf<Record>, name);
    return {};
}

/// The part that is asked about, or else the cue.
const SoundNode* readPart(KeyReader& keys, Expectation& entry, const SoundNode* cue) {
    const std::string text = keys.tag("part");
    if (text.empty()) return cue;
    entry.part = PartPath::parse(text).value_or(PartPath());
    const SoundNode* part = cue ? nodeAt(*cue, entry.part) : nullptr;
    if (entry.part.empty())
        keys.fail("part", R"(must be a part's place, such as 2, "2.1" or "tail")");
    else if (entry.isOfSamples())
        keys.fail("part", "narrows only voices and count");
    else if (entry.cue.empty())
        keys.fail("part", "needs a cue");
    else if (!part)
        keys.fail("part", fmt::format("is not in the cue {}", inQuotes(entry.cue)));
    return part;
}

bool reachesBus(const SoundNode& sound, BusId bus, const Catalog& catalog) {
    const BusGraph graph(catalog);
    bool reaches = false;
    forEachNode(sound, [&](const SoundNode& node) {
        reaches = reaches || graph.reaches(catalog.find<Bus>(node.settings.bus).value_or(masterBusId), bus);
    });
    return reaches;
}

void readScope(KeyReader& keys, Expectation& entry, const Catalog& catalog, const ProjectNames& names,
               LoggedSounds& sounds) {
    entry.cue = keys.text("cue");
    const SoundNode* cue = nullptr;
    if (!entry.cue.empty())
        if (const std::optional<CueId> id = names.findCue(entry.cue)) cue = sounds.treeOf(*id);
    if (cue)
        entry.cue = cue->settings.name;
    else if (!entry.cue.empty() && (entry.isOfSamples() || !isTrackTarget(catalog, entry.cue)))
        names.refuse(keys, "cue", kindOf<Cue>, entry.cue);
    entry.bus = readSpelling<Bus>(keys, catalog, names);
    const SoundNode* sound = readPart(keys, entry, cue);
    if (sound && !entry.bus.empty() && !reachesBus(*sound, *catalog.find<Bus>(entry.bus), catalog))
        keys.fail("bus", fmt::format("is never reached by the cue {}", inQuotes(entry.cue)));
    entry.stack = readSpelling<Stack>(keys, catalog, names);
    if (!entry.stack.empty() && entry.isOfSamples()) keys.fail("stack", "narrows only voices and count");
    entry.fromMs = keys.read<double>(expectationField("from_ms")).value_or(0);
    entry.toMs = keys.read<double>(expectationField("to_ms"));
    if (entry.toMs && framesFromMs(*entry.toMs) <= framesFromMs(entry.fromMs))
        keys.fail("to_ms", "must be later than from_ms");
}

Expectation readExpectation(KeyReader& keys, const Catalog& catalog, const ProjectNames& names, LoggedSounds& sounds) {
    using enum Measure;
    keys.require("measure");
    const std::optional<Measure> measure =
        readAmong<Measure>(keys, "measure", {PeakDb, TruePeakDb, Lufs, Voices, Count});
    Expectation entry{.measure = measure.value_or(Voices),
                      .min = keys.read<double>(expectationField("min")),
                      .max = keys.read<double>(expectationField("max")),
                      .event = readAmong(keys, "event", allEvents()),
                      .reason = readAmong(keys, "reason", allReasons())};
    if (!keys.member("min") && !keys.member("max")) keys.fail("max", "is missing, and so is min");
    if (entry.min && entry.max && *entry.min > *entry.max) keys.fail("min", "is above max, so it can never pass");
    if (measure == Count && !entry.event) keys.fail("event", "must say which event to count");
    if (measure && measure != Count && (entry.event || entry.reason))
        keys.fail(entry.event ? "event" : "reason", "is only for count");
    if (entry.event && entry.reason && std::ranges::count(reasonsOf(*entry.event), *entry.reason) == 0)
        keys.fail("reason", fmt::format("is never the reason of {}", inQuotes(nameOf(*entry.event))));
    readScope(keys, entry, catalog, names, sounds);
    keys.refuseUnknownKeys();
    return entry;
}

} // namespace

std::span<const FieldInfo> expectationFields() {
    const auto choice = [](const char* key, const char* label, const char* help, std::span<const Choice> choices,
                           const char* unsetLabel) {
        return FieldInfo{key, label, help, "", FieldType::Choice, Unit::None, 0, 0, unsetLabel, {}, choices};
    };
    const auto name = [](const char* key, const char* label, const char* help, const KindInfo& kind) {
        return FieldInfo{.key = key,
                         .label = label,
                         .help = help,
                         .type = FieldType::Reference,
                         .unsetLabel = "any",
                         .target = &kind};
    };
    const auto bound = [](const char* key, const char* label, const char* help) {
        return FieldInfo{.key = key, .label = label, .help = help, .min = -maxMagnitude, .max = maxMagnitude};
    };
    const auto time = [](const char* key, const char* label, const char* help) {
        return FieldInfo{key, label, help, "", FieldType::Number, Unit::Milliseconds, 0, limits::scenarioMs};
    };
    static const auto& fields = *new std::array{
        choice("measure", "Measure", "Peak in dB, true peak in dBTP, loudness in LUFS, most voices, or a count.",
               measures, nullptr),
        bound("min", "Min", "The least that passes."),
        bound("max", "Max", "The most that passes."),
        choice("event", "Event", "For a count: the event of the log.", choicesAmong(allEvents()), "none"),
        choice("reason", "Reason", "For a count: only events with this reason.", choicesAmong(allReasons()), "any"),
        name("cue", "Cue", "Only this cue's plays.", kindOf<Cue>),
        name("bus", "Bus", "Only what leaves this bus.", kindOf<Bus>),
        name("stack", "Stack", "For voices and a count: only this stack's plays.", kindOf<Stack>),
        time("from_ms", "From", "Where the stretch that is measured begins."),
        time("to_ms", "To", "Where it ends."),
        FieldInfo{.key = "part",
                  .label = "Part",
                  .help = "For voices and a count: only this part of the cue, such as 2, 2.1 or tail.",
                  .type = FieldType::Text,
                  .unsetLabel = "all"},
    };
    return fields;
}

const char* nameOf(Measure measure) {
    return measures[static_cast<std::size_t>(measure)].key;
}

std::optional<std::vector<Expectation>> readExpectations(const Json& scenario, const std::string& fileName,
                                                         const Catalog& catalog, Problems& problems) {
    std::vector<Expectation> entries;
    const Json* list = scenario.find("expect");
    if (!list) return entries;
    ScenarioProblems report(fileName, problems);
    if (list->type != Json::Type::Array || list->items.size() > mostExpectations) {
        report.fail(list->line, "expect", fmt::format("must be a list of at most {} objects", mostExpectations));
        return std::nullopt;
    }
    const ProjectNames names(catalog);
    LoggedSounds sounds(catalog);
    for (std::size_t index = 0; index < list->items.size() && !report.isFull(); ++index) {
        const Json& object = list->items[index];
        const std::string place = fmt::format("expect {}", index + 1);
        if (object.type != Json::Type::Object) {
            report.fail(object.line, place, "must be an object");
            continue;
        }
        KeyReader keys(object, place, report);
        entries.push_back(readExpectation(keys, catalog, names, sounds));
        entries.back().line = object.line;
    }
    return report.failed() ? std::nullopt : std::optional(entries);
}

} // namespace cuestack
