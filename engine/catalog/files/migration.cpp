#include "engine/catalog/files/migration.h"

#include "engine/base/text.h"
#include "engine/catalog/files/record_reader.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// The keys that format 1 kept as unknown ones and format 2 reads. A `*` is every member or element.
constexpr std::string_view newKeys[] = {
    "scenario_folder", "export_folder",        "dismissed",           "banks/*/aliases",  "stacks/*/aliases",
    "buses/*/aliases", "parameters/*/aliases", "snapshots/*/aliases", "scores/*/aliases", "instruments/*/aliases",
};

// Format 1 gained these while it was in use, so one is a file's own only if its value is refused.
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

/// Keeps a file's own members under keys that mean nothing to today's format.
class KeyRenamer {
public:
    KeyRenamer(const std::string& fileName, Problems& problems) : fileName_(fileName), problems_(problems) {}

    void operator()(const Json& holder, Json& member, const std::string& refusal = {}) const {
        std::string kept = member.key + "_format_1";
        while (holder.find(kept)) kept += '_';
        std::string message = fmt::format("the key {} now has a meaning in Cuestack, so this file's own is kept as {}",
                                          inQuotes(member.key), inQuotes(kept));
        if (!refusal.empty()) message += ". To use it, mend it and rename it back: " + refusal;
        problems_.push_back({Severity::Warning, ProblemKind::Repair, fileName_, member.line, "", std::move(message)});
        member.key = std::move(kept);
    }

    /// For those of these settings whose values are refused.
    template <class Record>
    void renameRefused(Json& record, std::span<const std::string_view> keys) const {
        for (Json& member : record.items)
            if (std::ranges::find(keys, member.key) != keys.end())
                if (const auto refusal = fieldOf<Record>(member.key).refusalOfJson(member))
                    (*this)(record, member, "it " + *refusal);
    }

    /// `holder` is a bank, or the root of a bank's file.
    void renameInCues(Json& holder) const {
        forEachAtPath(holder, "cues/*", [&](const Json& /*cues*/, Json& cue) {
            renameRefused<Cue>(cue, lateCueKeys);
            forEachAtPath(cue, "clips/*",
                          [&](const Json& /*clips*/, Json& clip) { renameRefused<Clip>(clip, lateClipKeys); });
        });
    }

private:
    const std::string& fileName_;
    Problems& problems_;
};

/// The first error in a member of a project's root.
std::optional<std::string> firstErrorIn(const Json& member) {
    Problems problems;
    Catalog unused;
    RecordReader({}, problems).readProjectMember(member, unused);
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    if (error == problems.end()) return std::nullopt;
    return fmt::format("line {}, {}: {}", error->line, error->place, error->message);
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
    const KeyRenamer rename(fileName, problems);
    forEachNewKey(root, "", rename);
    for (const std::string_view key : lateRootKeys)
        forEachAtPath(root, key, [&](const Json& holder, Json& member) {
            if (const auto error = firstErrorIn(member)) rename(holder, member, *error);
        });
    forEachAtPath(root, "banks/*", [&](const Json& /*banks*/, Json& bank) {
        rename.renameRefused<Bank>(bank, lateBankKeys);
        rename.renameInCues(bank);
    });
    return true;
}

void migrateBankFile(Json& root, const std::string& fileName, Problems& problems) {
    KeyRenamer(fileName, problems).renameInCues(root);
}

void migrateStackFile(Json& root, const std::string& fileName, Problems& problems) {
    forEachNewKey(root, "stacks/", [&](const Json& holder, Json& member) {
        if (isRefusedInStack(member)) KeyRenamer{fileName, problems}(holder, member);
    });
}

} // namespace cuestack
