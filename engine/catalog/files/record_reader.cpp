#include "engine/base/limits.h"
#include "engine/catalog/files/record_reader_loops.h"

namespace cuestack {
namespace {

bool isPlainPath(const Json& item) {
    return item.type == Json::Type::String && !item.text.empty() && item.text.size() <= limits::nameBytes &&
           item.text.find('\\') == std::string::npos && item.text.find('\0') == std::string::npos;
}

} // namespace

const char* RecordReader::typeName(Json::Type type) {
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

std::optional<std::string> RecordReader::refusalOfName(const std::string& name) {
    static const FieldInfo info{.type = FieldType::Text};
    return info.refusal(name);
}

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

std::optional<std::string> RecordReader::readName(const Json& value, const std::string& place) {
    if (!expect(value, Json::Type::String, place)) return std::nullopt;
    const auto refusal = refusalOfName(value.text);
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

std::string RecordReader::readPath(const Json& value, const std::string& place) {
    return portablePath(value, place, readName(value, place).value_or(""));
}

std::optional<double> RecordReader::readNumber(const Json& value, const FieldInfo& field, const std::string& place) {
    const std::string part = place + ", " + foldCase(field.label);
    if (!expect(value, Json::Type::Number, part)) return std::nullopt;
    const auto refusal = field.refusal(value.number);
    if (refusal) fail(value, part, *refusal);
    return refusal ? std::nullopt : std::optional(value.number);
}

std::vector<std::string> RecordReader::readNames(const Json& array, std::size_t limit, const std::string& place) {
    std::vector<std::string> names;
    if (expectAtMost(array, Json::Type::Array, limit, "names", place))
        for (const Json& name : array.items) names.push_back(readName(name, place).value_or(""));
    return names;
}

std::vector<Point> RecordReader::readPoints(const Json& array, const PointFields& fields, const std::string& place) {
    std::vector<Point> points;
    if (!expectAtMost(array, Json::Type::Array, limits::pointsPerCurve, "points", place)) return points;
    for (const Json& item : array.items) {
        const std::string pointPlace = fmt::format("{}, point {}", place, &item - array.items.data() + 1);
        if (item.type != Json::Type::Array || item.items.size() != 2)
            fail(item, pointPlace,
                 fmt::format("must be a pair, [{}, {}]", foldCase(fields.x.label), foldCase(fields.y.label)));
        else
            points.push_back({readNumber(item.items[0], fields.x, pointPlace).value_or(0),
                              readNumber(item.items[1], fields.y, pointPlace).value_or(0)});
    }
    std::ranges::stable_sort(points, {}, &Point::x);
    return points;
}

std::vector<Curve> RecordReader::readCurves(const Json& array, const std::string& place) {
    std::vector<Curve> curves;
    if (!expectAtMost(array, Json::Type::Array, limits::curvesPerRecord, "curves", place + ", curves")) return curves;
    for (const Json& item : array.items) {
        const std::string curvePlace = fmt::format("{}, curve {}", place, curves.size() + 1);
        Curve& curve = curves.emplace_back(Curve{.line = {item.line}});
        const int errorsBefore = errors_;
        readFields(item, curve, curvePlace, [](const Json& member) { return member.key == "points"; });
        for (const char* key : {"parameter", "target", "points"})
            if (item.type == Json::Type::Object && !item.find(key)) fail(item, curvePlace, "has no " + inQuotes(key));
        // The range of its points depends on a target that was read.
        if (errors_ > errorsBefore) continue;
        const Json& points = *item.find("points");
        curve.points = readPoints(points, pointFieldsOf(curve.target), curvePlace);
        if (points.type == Json::Type::Array && points.items.empty())
            fail(points, curvePlace, "needs at least one point");
    }
    return curves;
}

std::vector<double> RecordReader::readPanWeights(const Json& array, const std::string& place) {
    std::vector<double> weights;
    if (array.type != Json::Type::Array || array.items.size() != panWeightFields().size())
        fail(array, place, "must be six numbers: [front, back, centre, LFE, left, right]");
    else
        for (const FieldInfo& field : panWeightFields())
            weights.push_back(readNumber(array.items[weights.size()], field, place).value_or(0));
    return weights;
}

bool RecordReader::readCueList(const Json& list, Cue& cue, const std::string& place) {
    if (list.key == "clips")
        readClips(list, cue, place);
    else if (list.key == "layers")
        cue.layers = readNames(list, limits::layersPerPlay, place + ", layers");
    else if (list.key == "falloff")
        cue.falloff = readPoints(list, falloffFields(), place + ", falloff");
    else if (list.key == "pan_weights")
        cue.panWeights = readPanWeights(list, place + ", pan_weights");
    else if (list.key == "curves")
        cue.curves = readCurves(list, place);
    else
        return false;
    return true;
}

void RecordReader::readClips(const Json& array, Cue& cue, const std::string& place) {
    if (!expectAtMost(array, Json::Type::Array, limits::clipsPerCue, "clips", place + ", clips")) return;
    cue.clips.reserve(array.items.size());
    for (const Json& item : array.items) {
        // Most clips are a bare path with nothing to report, and wording a place costs more than reading one.
        if (isPlainPath(item)) {
            cue.clips.push_back({.file = item.text, .line = {item.line}, .comments = takeComments(item)});
            continue;
        }
        const std::string clipPlace = fmt::format("{}, clip {}", place, cue.clips.size() + 1);
        Clip clip{.line = {item.line}};
        if (item.type == Json::Type::Object) {
            readFields(item, clip, clipPlace, nothingSpecial);
            if (!item.find("file")) fail(item, clipPlace, "has no \"file\"");
        } else {
            clip.file = readName(item, clipPlace).value_or("");
            clip.comments = takeComments(item);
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
        readFields(member, cue, place, [&](const Json& list) { return readCueList(list, cue, place); });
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
            catalog.unknown.push_back(withoutComments(member));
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

template <class Link>
std::vector<Link> RecordReader::readBusLinks(const Json& array, std::size_t limit, const char* kind,
                                             const std::string& place) {
    std::vector<Link> links;
    if (!expectAtMost(array, Json::Type::Array, limit, "buses", place + ", " + array.key)) return links;
    for (const Json& item : array.items) {
        const std::string linkPlace = fmt::format("{}, {} {}", place, kind, links.size() + 1);
        readFields(item, links.emplace_back(Link{.line = {item.line}}), linkPlace, nothingSpecial);
        if (item.type == Json::Type::Object && !item.find("bus")) fail(item, linkPlace, "has no \"bus\"");
    }
    return links;
}

bool RecordReader::readBusList(const Json& list, Bus& bus, const std::string& place) {
    if (list.key == "curves")
        bus.curves = readCurves(list, place);
    else if (list.key == "sends")
        bus.sends = readBusLinks<Send>(list, limits::sendsPerBus, "send", place);
    else if (list.key == "ducked_by")
        bus.duckedBy = readBusLinks<Duck>(list, limits::ducksPerBus, "duck", place);
    else
        return false;
    return true;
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
        readFields(member, bus, place, [&](const Json& list) { return readBusList(list, bus, place); });
        if (isMaster && member.find("parent")) fail(member, place, "the master bus has no parent");
        catalog.buses.set(isMaster ? masterBusId : catalog.buses.nextId(), std::move(bus));
    });
}

void RecordReader::readParameters(const Json& object, Catalog& catalog) {
    if (!expectAtMost(object, Json::Type::Object, limits::parameters, "parameters", "parameters")) return;
    forEachNamed(object, "parameter", [&](const Json& member, const std::string& place) {
        Parameter parameter{.name = member.key, .line = {member.line}};
        readFields(member, parameter, place, nothingSpecial);
        catalog.parameters.add(std::move(parameter));
    });
}

std::vector<SnapshotLevel> RecordReader::readSnapshotLevels(const Json& object, const std::string& place) {
    std::vector<SnapshotLevel> levels;
    if (!expectAtMost(object, Json::Type::Object, limits::buses, "buses", place + ", buses")) return levels;
    forEachNamed(object, place + ", bus", [&](const Json& member, const std::string& levelPlace) {
        levels.push_back({.bus = member.key, .line = {member.line}});
        readFields(member, levels.back(), levelPlace, nothingSpecial);
    });
    return levels;
}

void RecordReader::readSnapshots(const Json& object, Catalog& catalog) {
    if (!expectAtMost(object, Json::Type::Object, limits::snapshots, "snapshots", "snapshots")) return;
    forEachNamed(object, "snapshot", [&](const Json& member, const std::string& place) {
        Snapshot snapshot{.name = member.key, .line = {member.line}};
        readFields(member, snapshot, place, [&](const Json& list) {
            if (list.key == "buses") snapshot.buses = readSnapshotLevels(list, place);
            return list.key == "buses";
        });
        catalog.snapshots.add(std::move(snapshot));
    });
}

MediaLimits RecordReader::readMedia(const Json& object) {
    MediaLimits media;
    readFields(object, media, "media", nothingSpecial);
    return media;
}

VoiceLimits RecordReader::readVoices(const Json& object) {
    VoiceLimits voices;
    readFields(object, voices, "voices", nothingSpecial);
    return voices;
}

} // namespace cuestack
