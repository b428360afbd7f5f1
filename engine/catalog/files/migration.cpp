#include "engine/catalog/files/migration.h"

#include "engine/base/text.h"
#include "engine/catalog/files/record_reader.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// The keys that format 1 kept as unknown ones and format 2 reads. A `*` is every member or element.
constexpr std::string_view newKeys[] = {
    "scenario_folder",
    "export_folder",
    "dismissed",
    "banks/*/aliases",
    "banks/*/pack",
    "banks/*/keep_compressed",
    "stacks/*/aliases",
    "buses/*/aliases",
    "parameters/*/aliases",
    "snapshots/*/aliases",
    "scores/*/aliases",
    "instruments/*/aliases",
    "folders",
    "falloffs",
    "buses/*/curves/*/shape",
    "buses/*/curves/*/bend",
    "parameters/*/labels",
    "parameters/*/label_aliases",
    "parameters/*/rise_per_s",
    "parameters/*/fall_per_s",
    "parameters/*/source",
    "parameters/*/lfo_hz",
    "parameters/*/lfo_shape",
    "parameters/*/attack_ms",
    "parameters/*/decay_ms",
    "parameters/*/sustain_percent",
    "parameters/*/release_ms",
};
/// The same in each cue.
constexpr std::string_view newCueKeys[] = {
    "cue",       "pan_random", "delay_random_ms",   "start_random_ms", "chance_percent", "parameter", "follow",
    "follow_ms", "gap_ms",     "crossfade_ms",      "radius",          "min_radius",     "weight",    "at",
    "when_from", "when_below", "loop_crossfade_ms", "stop_at",         "folder",         "actions",   "when",
    "tail",      "parts",
};
constexpr std::string_view newCurveKeys[] = {"shape", "bend"};

// Format 1 gained these while it was in use, so a value that is refused may be a file's own or a slip. It is set
// aside so that the project opens, and stays an error so that no game ships without it.
constexpr std::string_view lateRootKeys[] = {"scores", "instruments", "triggers"};
constexpr std::string_view lateBankKeys[] = {"encoding", "ogg_quality"};
constexpr std::string_view lateCueKeys[] = {"tempo_bpm", "beats_per_bar", "first_bar_ms", "bars",
                                            "text",      "speaker",       "gender",       "tone"};
constexpr std::string_view lateClipKeys[] = {"placeholder"};

/// Calls `visit(holder, member)` for each member that `path` leads to from `node`.
template <class Visit>
void forEachAtPath(Json& node, std::string_view path, const Visit& visit) {
    const std::size_t slash = path.find('/');
    const std::string_view step = path.substr(0, slash);
    for (Json& item : node.items) {
        if (step != "*" && item.key != step) continue;
        if (slash == std::string_view::npos)
            visit(node, item);
        else
            forEachAtPath(item, path.substr(slash + 1), visit);
    }
}

/// The same for each new key below `node`, which stands at `prefix` in a project.
template <class Visit>
void forEachNewKey(Json& node, std::string_view prefix, const Visit& visit) {
    for (const std::string_view path : newKeys)
        if (path.starts_with(prefix)) forEachAtPath(node, path.substr(prefix.size()), visit);
}

constexpr std::string_view keptSuffix = "_format_1";

/// Keeps a member under a key that means nothing to today's format.
void setAside(const Json& holder, Json& member) {
    std::string kept = member.key + std::string(keptSuffix);
    while (holder.find(kept)) kept += '_';
    member.key = std::move(kept);
}

auto ownKeyKeeper(const std::string& fileName, Problems& problems) {
    return [&fileName, &problems](const Json& holder, Json& member) {
        const std::string key = member.key;
        setAside(holder, member);
        problems.push_back({Severity::Warning, ProblemKind::Repair, fileName, member.line, "",
                            fmt::format("the key {} now has a meaning in Cuestack, so this file's own is kept as {}",
                                        inQuotes(key), inQuotes(member.key))});
    };
}

bool isAmong(std::span<const std::string_view> keys, std::string_view key) {
    return std::ranges::find(keys, key) != keys.end();
}

/// Null unless it is the key of a late setting.
const FieldInfo* lateField(std::string_view key) {
    if (isAmong(lateBankKeys, key)) return &fieldOf<Bank>(key);
    if (isAmong(lateCueKeys, key)) return &fieldOf<Cue>(key);
    return isAmong(lateClipKeys, key) ? &fieldOf<Clip>(key) : nullptr;
}

/// For a member that has a late key.
Problems errorsIn(const Json& member) {
    Problems errors;
    if (const FieldInfo* field = lateField(member.key)) {
        if (const auto refusal = field->refusalOfJson(member))
            errors.push_back(
                {.kind = ProblemKind::UnknownKey, .line = member.line, .place = member.key, .message = *refusal});
    } else {
        Catalog unused;
        RecordReader({}, errors).readProjectMember(member, unused);
        std::erase_if(errors, [](const Problem& problem) { return problem.severity != Severity::Error; });
    }
    return errors;
}

void setRefusedAside(Json& record, std::span<const std::string_view> lateKeys) {
    for (Json& member : record.items)
        if (isAmong(lateKeys, member.key) && !errorsIn(member).empty()) setAside(record, member);
}

bool isRefusedInStack(const Json& member) {
    Problems unused;
    RecordReader reader({}, unused);
    reader.read<Stack>({.type = Json::Type::Object, .items = {member}}, "stack");
    return reader.failed();
}

} // namespace

bool migrateProject(Json& root, const std::string& fileName, Problems& problems) {
    const auto version = std::ranges::find(root.items, "cuestack", &Json::key);
    if (version == root.items.end() || version->type != Json::Type::Number || version->number != 1) return false;
    version->number = formatVersion;
    forEachNewKey(root, "", ownKeyKeeper(fileName, problems));
    setRefusedAside(root, lateRootKeys);
    forEachAtPath(root, "banks/*", [&](const Json& /*banks*/, Json& bank) {
        setRefusedAside(bank, lateBankKeys);
        migrateBankFile(bank, fileName, problems);
    });
    return true;
}

void migrateBankFile(Json& root, const std::string& fileName, Problems& problems) {
    const auto keepOwn = [&](Json& record, std::span<const std::string_view> keys) {
        for (Json& member : record.items)
            if (isAmong(keys, member.key)) ownKeyKeeper(fileName, problems)(record, member);
    };
    forEachAtPath(root, "cues/*", [&](const Json& /*cues*/, Json& cue) {
        keepOwn(cue, newCueKeys);
        forEachAtPath(cue, "curves/*", [&](const Json& /*curves*/, Json& curve) { keepOwn(curve, newCurveKeys); });
        setRefusedAside(cue, lateCueKeys);
        forEachAtPath(cue, "clips/*", [](const Json& /*clips*/, Json& clip) { setRefusedAside(clip, lateClipKeys); });
    });
}

void migrateStackFile(Json& root, const std::string& fileName, Problems& problems) {
    forEachNewKey(root, "stacks/", [&](const Json& holder, Json& member) {
        if (isRefusedInStack(member)) ownKeyKeeper(fileName, problems)(holder, member);
    });
}

Problems errorsOfKeptKey(const Json& unknown) {
    const std::size_t suffix = unknown.key.find(keptSuffix);
    if (suffix == std::string::npos ||
        unknown.key.find_first_not_of('_', suffix + keptSuffix.size()) != std::string::npos)
        return {};
    Json original = unknown;
    original.key.resize(suffix);
    if (!isAmong(lateRootKeys, original.key) && !lateField(original.key)) return {};
    Problems errors = errorsIn(original);
    for (Problem& error : errors)
        error.message +=
            fmt::format(" (so {} has no effect, and is saved as {})", inQuotes(original.key), inQuotes(unknown.key));
    if (errors.empty())
        errors.push_back({.line = unknown.line,
                          .place = unknown.key,
                          .message = "has no effect until you rename it to " + inQuotes(original.key)});
    return errors;
}

} // namespace cuestack
