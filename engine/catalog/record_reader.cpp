#include "engine/catalog/record_reader.h"

#include "engine/catalog/field_tables.h"
#include "engine/catalog/limits.h"
#include "engine/catalog/text.h"

#include <fmt/core.h>

#include <memory_resource>
#include <unordered_map>

namespace cuestack {
namespace {

const char* typeName(Json::Type type) {
    switch (type) {
    case Json::Type::Null: return "null";
    case Json::Type::Bool: return "true or false";
    case Json::Type::Number: return "a number";
    case Json::Type::String: return "text";
    case Json::Type::Array: return "a list in [ ]";
    case Json::Type::Object: return "an object in { }";
    }
    return "";
}

bool nothingSpecial(const Json& /*member*/) {
    return false;
}

bool isPlainPath(const Json& item) {
    return item.type == Json::Type::String && !item.text.empty() && item.text.size() <= limits::nameBytes &&
           item.text.find('\\') == std::string::npos && item.text.find('\0') == std::string::npos;
}

const FieldInfo& nameInfo() {
    static const FieldInfo info{.type = FieldType::Text};
    return info;
}

} // namespace

void RecordReader::fail(const Json& at, const std::string& place, const std::string& message) {
    constexpr int mostListed = 200;
    if (++errors_ > mostListed + 1) return;
    if (errors_ > mostListed)
        problems_.push_back({.file = fileName_, .line = at.line, .message = "more errors follow, and are not listed"});
    else
        problems_.push_back({.file = fileName_, .line = at.line, .place = place, .message = message});
}

bool RecordReader::expect(const Json& value, Json::Type type, const std::string& place) {
    if (value.type != type) fail(value, place, fmt::format("must be {}, not {}", typeName(type), typeName(value.type)));
    return value.type == type;
}

bool RecordReader::expectAtMost(const Json& value, Json::Type type, std::size_t limit, const char* what,
                                const std::string& place) {
    if (!expect(value, type, place)) return false;
    if (value.items.size() > limit) fail(value, place, fmt::format("more than the limit of {} {}", limit, what));
    return value.items.size() <= limit;
}

/// `special(member)` reads the members that are no scalar setting, and says whether it knew this one.
template <class Record, class Special>
void RecordReader::readFields(const Json& object, Record& record, const std::string& place, const Special& special) {
    if (!expect(object, Json::Type::Object, place)) return;
    for (const Json& member : object.items) {
        const Field<Record>* field = findField(fieldsOf<Record>(), member.key);
        if (!field) {
            if (!special(member)) record.unknown.push_back(member);
        } else if (const std::optional<Value> value = toValue(member); !value) {
            fail(member, place + ", " + member.key, fmt::format("must be one value, not {}", typeName(member.type)));
        } else if (const auto refusal = field->refusal(*value)) {
            fail(member, place + ", " + member.key, *refusal);
        } else {
            field->set(record, *value);
        }
    }
}

/// Calls `visit(member, place)` for each member whose key is a usable name.
template <class Visit>
void RecordReader::forEachNamed(const Json& object, const char* kind, const Visit& visit) {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::pmr::string, const Json*> seen(object.items.size(), &memory);
    for (const Json& member : object.items) {
        const std::string place = kind + (' ' + inQuotes(member.key));
        const Json* first = seen.emplace(foldCase(member.key), &member).first->second;
        if (const auto refusal = nameInfo().refusal(member.key))
            fail(member, place, "its name " + *refusal);
        else if (first != &member)
            fail(member, place,
                 fmt::format("differs from {} on line {} only in letter case, which names ignore", inQuotes(first->key),
                             first->line));
        else
            visit(member, place);
    }
}

std::optional<std::string> RecordReader::readName(const Json& value, const std::string& place) {
    if (!expect(value, Json::Type::String, place)) return std::nullopt;
    const auto refusal = nameInfo().refusal(value.text);
    if (refusal) fail(value, place, *refusal);
    return refusal ? std::nullopt : std::optional(value.text);
}

std::string RecordReader::portablePath(const Json& at, const std::string& place, std::string path) {
    if (path.find('\\') == std::string::npos) return path;
    std::ranges::replace(path, '\\', '/');
    problems_.push_back({Severity::Warning, ProblemKind::Repair, fileName_, at.line, place,
                         "read the path as " + inQuotes(path) + ", since paths are written with /"});
    return path;
}

void RecordReader::readClips(const Json& array, Cue& cue, const std::string& place) {
    if (!expectAtMost(array, Json::Type::Array, limits::clipsPerCue, "clips", place + ", clips")) return;
    cue.clips.reserve(array.items.size());
    for (const Json& item : array.items) {
        // Most clips are a bare path with nothing to report, and wording a place costs more than reading one.
        if (isPlainPath(item)) {
            cue.clips.push_back({.file = item.text, .line = {item.line}});
            continue;
        }
        const std::string clipPlace = fmt::format("{}, clip {}", place, cue.clips.size() + 1);
        Clip clip{.line = {item.line}};
        if (item.type == Json::Type::Object) {
            readFields(item, clip, clipPlace, nothingSpecial);
            if (!item.find("file")) fail(item, clipPlace, "has no \"file\"");
        } else {
            clip.file = readName(item, clipPlace).value_or("");
        }
        clip.file = portablePath(item, clipPlace, std::move(clip.file));
        cue.clips.push_back(std::move(clip));
    }
}

void RecordReader::readCues(const Json& object, BankId bank, Catalog& catalog) {
    if (!expect(object, Json::Type::Object, "cues")) return;
    if (catalog.cues.size() + object.items.size() > limits::cues) {
        fail(object, "cues", fmt::format("more than the limit of {} cues in one project", limits::cues));
        return;
    }
    forEachNamed(object, "cue", [&](const Json& member, const std::string& place) {
        Cue cue{.name = member.key, .bank = bank, .line = {member.line}};
        readFields(member, cue, place, [&](const Json& list) {
            if (list.key == "clips") readClips(list, cue, place);
            if (list.key == "aliases" && expect(list, Json::Type::Array, place + ", aliases"))
                for (const Json& alias : list.items)
                    cue.aliases.push_back(readName(alias, place + ", aliases").value_or(""));
            return list.key == "clips" || list.key == "aliases";
        });
        catalog.cues.add(std::move(cue));
    });
}

Bank RecordReader::readBank(const Json& object) {
    Bank bank{.line = {object.line}};
    if (!expect(object, Json::Type::Object, "banks")) return bank;
    if (const Json* name = object.find("name"))
        bank.name = readName(*name, "bank, name").value_or("");
    else
        fail(object, "banks", "a bank has no \"name\"");
    const std::string place = "bank " + inQuotes(bank.name);
    readFields(object, bank, place, [](const Json& member) { return member.key == "name" || member.key == "cues"; });
    if (bank.file) bank.file = portablePath(object, place, *bank.file);
    if (bank.file && object.find("cues")) fail(object, place, R"(has both "file" and "cues"; keep one)");
    return bank;
}

void RecordReader::readTracks(const Json& array, Stack& stack, const std::string& place) {
    if (!expectAtMost(array, Json::Type::Array, limits::tracksPerStack, "tracks", place + ", tracks")) return;
    for (const Json& item : array.items) {
        const std::string trackPlace = fmt::format("{}, track {}", place, stack.tracks.size() + 1);
        Track track{.line = {item.line}};
        readFields(item, track, trackPlace, nothingSpecial);
        if (item.type == Json::Type::Object && !item.find("target")) fail(item, trackPlace, "has no \"target\"");
        stack.tracks.push_back(std::move(track));
    }
}

void RecordReader::readStacks(const Json& object, Catalog& catalog) {
    if (!expectAtMost(object, Json::Type::Object, limits::stacks, "stacks", "stacks")) return;
    forEachNamed(object, "stack", [&](const Json& member, const std::string& place) {
        // A stack file has nowhere else for "$schema" or a note.
        if (catalog.shape == Shape::StackFile && member.type == Json::Type::String) {
            catalog.unknown.push_back(member);
            return;
        }
        Stack stack{.name = member.key, .rank = static_cast<int>(catalog.stacks.size()), .line = {member.line}};
        readFields(member, stack, place, [&](const Json& list) {
            if (list.key == "tracks") readTracks(list, stack, place);
            return list.key == "tracks";
        });
        catalog.stacks.add(std::move(stack));
    });
}

void RecordReader::readBuses(const Json& object, Catalog& catalog) {
    if (!expect(object, Json::Type::Object, "buses")) return;
    // The master counts even when it is left out, or setting its gain would save a file that is past the limit.
    const auto others =
        std::ranges::count_if(object.items, [](const Json& bus) { return !sameName(bus.key, masterBusName); });
    if (static_cast<std::size_t>(others) >= limits::buses) {
        fail(object, "buses", fmt::format("more than the limit of {} buses, the master included", limits::buses));
        return;
    }
    forEachNamed(object, "bus", [&](const Json& member, const std::string& place) {
        const bool isMaster = sameName(member.key, masterBusName);
        Bus bus{.name = isMaster ? masterBusName : member.key, .line = {member.line}};
        readFields(member, bus, place, nothingSpecial);
        if (isMaster && member.find("parent")) fail(member, place, "the master bus has no parent");
        catalog.buses.set(isMaster ? masterBusId : catalog.buses.nextId(), std::move(bus));
    });
}

VoiceLimits RecordReader::readVoices(const Json& object) {
    VoiceLimits voices;
    readFields(object, voices, "voices", nothingSpecial);
    return voices;
}

} // namespace cuestack
