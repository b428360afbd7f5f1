#include "models/export/catalog_schema.h"

#include "engine/base/limits.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/field_tables.h"

namespace cuestack {
namespace {

using Members = std::vector<std::pair<std::string, Json>>;

Json objectOf(const Members& members) {
    Json object = Json::object();
    for (const auto& [key, value] : members) object.add(key, value);
    return object;
}

Json arrayOf(std::vector<Json> items) {
    return {.type = Json::Type::Array, .items = std::move(items)};
}

Json referenceTo(const std::string& definition) {
    return objectOf({{"$ref", Json::ofString("#/$defs/" + definition)}});
}

Json listSchema(Json item, std::optional<std::size_t> most = {}) {
    Json schema = objectOf({{"type", Json::ofString("array")}, {"items", std::move(item)}});
    if (most) schema.add("maxItems", Json::ofNumber(static_cast<double>(*most)));
    return schema;
}

Json byNameSchema(const std::string& definition, std::size_t most) {
    return objectOf({{"type", Json::ofString("object")},
                     {"propertyNames", referenceTo("name")},
                     {"additionalProperties", referenceTo(definition)},
                     {"maxProperties", Json::ofNumber(static_cast<double>(most))}});
}

const char* schemaType(FieldType type) {
    switch (type) {
    case FieldType::Flag: return "boolean";
    case FieldType::Number: return "number";
    case FieldType::Integer: return "integer";
    default: return "string";
    }
}

Json fieldSchema(const FieldInfo& field) {
    const Json type = Json::ofString(schemaType(field.type));
    Json schema = objectOf({{"title", Json::ofString(field.label)},
                            {"description", Json::ofString(field.help)},
                            {"type", field.unsetLabel ? arrayOf({type, Json::ofString("null")}) : type}});
    if (field.type == FieldType::Number || field.type == FieldType::Integer) {
        schema.add("minimum", Json::ofNumber(field.min));
        schema.add("maximum", Json::ofNumber(field.max));
    } else if (field.type == FieldType::Choice) {
        Json& keys = schema.add("enum", Json::array());
        for (const Choice& choice : field.choices) keys.items.push_back(Json::ofString(choice.key));
        if (field.unsetLabel) keys.items.emplace_back();
    } else if (field.type != FieldType::Flag) {
        schema.add("minLength", Json::ofNumber(1));
    }
    if (!field.refusal(field.defaultValue)) schema.add("default", toJson(field.defaultValue));
    return schema;
}

/// Other keys are allowed, as the reader keeps them.
template <class Record>
Json recordSchema(Members properties = {}, const std::vector<std::string>& requiredKeys = {}) {
    if constexpr (Named<Record>) properties.emplace_back("aliases", listSchema(referenceTo("name")));
    for (const FieldInfo& field : fieldsOf<Record>()) properties.emplace_back(field.key, fieldSchema(field));
    Json schema = objectOf({{"type", Json::ofString("object")}, {"properties", objectOf(properties)}});
    if (requiredKeys.empty()) return schema;
    std::ranges::transform(requiredKeys, std::back_inserter(schema.add("required", Json::array()).items),
                           Json::ofString);
    return schema;
}

Json tupleSchema(std::span<const FieldInfo> fields) {
    Json items = Json::array();
    for (const FieldInfo& field : fields) items.items.push_back(fieldSchema(field));
    const Json count = Json::ofNumber(static_cast<double>(fields.size()));
    return objectOf(
        {{"type", Json::ofString("array")}, {"prefixItems", items}, {"minItems", count}, {"maxItems", count}});
}

Json pointsSchema(const PointFields& fields) {
    return listSchema(tupleSchema(std::array{fields.x, fields.y}), limits::pointsPerCurve);
}

/// The range of its points depends on its target.
Json curveSchema() {
    Json schema = recordSchema<Curve>({{"points", objectOf({{"minItems", Json::ofNumber(1)}})}},
                                      {"parameter", "target", "points"});
    Json& cases = schema.add("oneOf", Json::array());
    for (const Choice& target : choicesOf(CurveTarget{})) {
        const PointFields& fields = pointFieldsOf(static_cast<CurveTarget>(cases.items.size()));
        cases.items.push_back(
            objectOf({{"properties", objectOf({{"target", objectOf({{"const", Json::ofString(target.key)}})},
                                               {"points", pointsSchema(fields)}})}}));
    }
    return schema;
}

Json schemaDefinitions() {
    const Json pathOrClip = objectOf({{"anyOf", arrayOf({referenceTo("name"), referenceTo("clip")})}});
    const Json curves = listSchema(referenceTo("curve"), limits::curvesPerRecord);
    return objectOf({
        {"name", objectOf({{"type", Json::ofString("string")}, {"minLength", Json::ofNumber(1)}})},
        {"clip", recordSchema<Clip>({}, {"file"})},
        {"cue", recordSchema<Cue>({{"clips", listSchema(pathOrClip, limits::clipsPerCue)},
                                   {"layers", listSchema(referenceTo("name"), limits::layersPerPlay)},
                                   {"falloff", pointsSchema(falloffFields())},
                                   {"pan_weights", tupleSchema(panWeightFields())},
                                   {"curves", curves}})},
        {"bank",
         recordSchema<Bank>({{"name", referenceTo("name")}, {"cues", byNameSchema("cue", limits::cues)}}, {"name"})},
        {"track", recordSchema<Track>({}, {"target"})},
        {"stack", recordSchema<Stack>({{"tracks", listSchema(referenceTo("track"), limits::tracksPerStack)}})},
        {"bus", recordSchema<Bus>({{"curves", curves},
                                   {"sends", listSchema(referenceTo("send"), limits::sendsPerBus)},
                                   {"ducked_by", listSchema(referenceTo("duck"), limits::ducksPerBus)}})},
        {"send", recordSchema<Send>({}, {"bus"})},
        {"duck", recordSchema<Duck>({}, {"bus"})},
        {"snapshot", recordSchema<Snapshot>({{"buses", byNameSchema("snapshot_level", limits::buses)}})},
        {"snapshot_level", recordSchema<SnapshotLevel>()},
        {"score", recordSchema<Score>(
                      {{"steps", listSchema(objectOf({{"anyOf", arrayOf({referenceTo("name"), referenceTo("step")})}}),
                                            limits::stepsPerScore)}})},
        {"step", recordSchema<ScoreStep>(
                     {{"cue", referenceTo("name")}, {"cues", listSchema(referenceTo("name"), limits::cuesPerPick)}})},
        {"instrument", recordSchema<Instrument>()},
        {"trigger", recordSchema<Trigger>({{"when", byNameSchema("condition", limits::conditionsPerTrigger)}})},
        {"condition", objectOf({{"type", arrayOf({Json::ofString("string"), Json::ofString("number"),
                                                  Json::ofString("boolean")})}})},
        {"curve", curveSchema()},
        {"parameter", recordSchema<Parameter>()},
    });
}

} // namespace

std::string writeCatalogSchema() {
    return writeJson(objectOf({
        {"$schema", Json::ofString("https://json-schema.org/draft/2020-12/schema")},
        {"title", Json::ofString("Cuestack catalog")},
        {"type", Json::ofString("object")},
        {"required", arrayOf({Json::ofString("cuestack")})},
        {"properties", objectOf({
                           {"cuestack", objectOf({{"const", Json::ofNumber(formatVersion)}})},
                           {"scenario_folder", referenceTo("name")},
                           {"export_folder", referenceTo("name")},
                           {"dismissed", objectOf({{"type", Json::ofString("object")}})},
                           {"voices", recordSchema<VoiceLimits>()},
                           {"media", recordSchema<MediaLimits>()},
                           {"banks", listSchema(referenceTo("bank"), limits::banks)},
                           {"stacks", byNameSchema("stack", limits::stacks)},
                           {"buses", byNameSchema("bus", limits::buses)},
                           {"parameters", byNameSchema("parameter", limits::parameters)},
                           {"snapshots", byNameSchema("snapshot", limits::snapshots)},
                           {"scores", byNameSchema("score", limits::scores)},
                           {"instruments", byNameSchema("instrument", limits::instruments)},
                           {"triggers", listSchema(referenceTo("trigger"), limits::triggers)},
                       })},
        {"$defs", schemaDefinitions()},
    }));
}

} // namespace cuestack
