#include "engine/catalog/files/value_reader.h"

#include <fmt/format.h>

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

std::optional<std::string> refusalOfName(const std::string& name) {
    static const FieldInfo info{.type = FieldType::Text};
    return isStorableText(name) ? std::nullopt : info.refusal(name);
}

} // namespace

void ValueReader::fail(const Json& at, const std::string& place, const std::string& message) {
    constexpr int mostListed = 200;
    if (++errors_ > mostListed + 1) return;
    if (errors_ > mostListed)
        problems_.push_back({.file = fileName_, .line = at.line, .message = "more errors follow, and are not listed"});
    else
        problems_.push_back({.file = fileName_, .line = at.line, .place = place, .message = message});
}

bool ValueReader::expect(const Json& value, Json::Type type, const std::string& place) {
    if (value.type != type) fail(value, place, fmt::format("must be {}, not {}", typeName(type), typeName(value.type)));
    return value.type == type;
}

bool ValueReader::expectAtMost(const Json& value, Json::Type type, std::size_t limit, const char* what,
                               const std::string& place) {
    if (!expect(value, type, place)) return false;
    if (value.items.size() > limit) fail(value, place, fmt::format("more than the limit of {} {}", limit, what));
    return value.items.size() <= limit;
}

std::optional<std::string> ValueReader::refusalOf(const FieldInfo& field, const Json& member) {
    const std::optional<Value> value = toValue(member);
    return value ? field.refusal(*value) : fmt::format("must be one value, not {}", typeName(member.type));
}

bool ValueReader::isName(const Json& value) {
    return value.type == Json::Type::String && isStorableText(value.text);
}

std::string ValueReader::readName(const Json& value, const std::string& place) {
    if (isName(value)) return value.text;
    if (expect(value, Json::Type::String, place)) fail(value, place, *refusalOfName(value.text));
    return {};
}

void ValueReader::noteRepair(const Json& at, const std::string& place, std::string message) {
    problems_.push_back({Severity::Warning, ProblemKind::Repair, fileName_, at.line, place, std::move(message)});
}

std::string ValueReader::portablePath(const Json& at, const std::string& place, std::string path) {
    if (path.find('\\') == std::string::npos) return path;
    std::ranges::replace(path, '\\', '/');
    noteRepair(at, place, "read the path as " + inQuotes(path) + ", since paths are written with /");
    return path;
}

double ValueReader::readNumber(const Json& value, const FieldInfo& field, const std::string& place) {
    const std::string part = within(place, foldCase(field.label));
    if (!expect(value, Json::Type::Number, part)) return 0;
    const auto refusal = field.refusal(value.number);
    if (refusal) fail(value, part, *refusal);
    return refusal ? 0 : value.number;
}

std::vector<Point> ValueReader::readPoints(const Json& array, const PointFields& fields, const std::string& place) {
    std::vector<Point> points;
    for (const Json& item : array.items) {
        const std::string pointPlace = fmt::format("{}, point {}", place, &item - array.items.data() + 1);
        if (item.type != Json::Type::Array || item.items.size() != 2)
            fail(item, pointPlace,
                 fmt::format("must be a pair, [{}, {}]", foldCase(fields.x.label), foldCase(fields.y.label)));
        else
            points.push_back(
                {readNumber(item.items[0], fields.x, pointPlace), readNumber(item.items[1], fields.y, pointPlace)});
    }
    std::ranges::stable_sort(points, {}, &Point::x);
    return points;
}

std::vector<double> ValueReader::readPanWeights(const Json& array, const std::string& place) {
    std::vector<double> weights;
    // An empty list overrides weights that would be inherited.
    if (array.type == Json::Type::Array && array.items.empty()) return weights;
    if (array.type != Json::Type::Array || array.items.size() != panWeightFields().size())
        fail(array, place, "must be six numbers: [front, back, centre, LFE, left, right]");
    else
        for (const FieldInfo& field : panWeightFields())
            weights.push_back(readNumber(array.items[weights.size()], field, place));
    return weights;
}

std::vector<Json> ValueReader::readConditions(const Json& object, const std::string& place) {
    for (const Json& member : object.items)
        if (toValue(member).value_or(Value()) == Value())
            fail(member, within(place, member.key),
                 fmt::format("must be text, a number, true or false, not {}", typeName(member.type)));
    return withoutComments(object).items;
}

void ValueReader::forEachNamed(const Json& object, const std::string& noun,
                               const std::function<void(const Json&, const std::string&)>& visit) {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::pmr::string, const Json*> seen(object.items.size(), &memory);
    for (const Json& member : object.items) {
        const std::string place = noun + (' ' + inQuotes(member.key));
        const Json* first = seen.emplace(foldCase(member.key), &member).first->second;
        if (const auto refusal = refusalOfName(member.key))
            fail(member, place, "its name " + *refusal);
        else if (first != &member)
            fail(member, place,
                 fmt::format("differs from {} on line {} only in letter case, which names ignore", inQuotes(first->key),
                             first->line));
        else
            visit(member, place);
    }
}

} // namespace cuestack
