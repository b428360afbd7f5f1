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

auto keyRenamer(const std::string& fileName, Problems& problems) {
    return [&fileName, &problems](const Json& holder, Json& member) {
        std::string kept = member.key + "_format_1";
        while (holder.find(kept)) kept += '_';
        problems.push_back({Severity::Warning, ProblemKind::Repair, fileName, member.line, "",
                            fmt::format("the key {} now has a meaning in Cuestack, so this file's own is kept as {}",
                                        inQuotes(member.key), inQuotes(kept))});
        member.key = std::move(kept);
    };
}

bool isRefusedInStack(const Json& member) {
    Json stacks = Json::object();
    stacks.add("stack", Json::object()).items = {member};
    Problems unused;
    RecordReader reader({}, unused);
    Catalog read;
    reader.readStacks(stacks, read);
    return reader.failed();
}

} // namespace

bool migrateProject(Json& root, const std::string& fileName, Problems& problems) {
    const auto version = std::ranges::find(root.items, "cuestack", &Json::key);
    if (version == root.items.end() || version->type != Json::Type::Number || version->number != 1) return false;
    version->number = formatVersion;
    forEachNewKey(root, "", keyRenamer(fileName, problems));
    return true;
}

void migrateBankFile(Json& root, const std::string& fileName, Problems& problems) {
    for (Json& member : root.items)
        if (member.key == "cues") forEachNewKey(member, "banks/*/cues/", keyRenamer(fileName, problems));
}

void migrateStackFile(Json& root, const std::string& fileName, Problems& problems) {
    forEachNewKey(root, "stacks/", [&](const Json& holder, Json& member) {
        if (isRefusedInStack(member)) keyRenamer(fileName, problems)(holder, member);
    });
}

} // namespace cuestack
