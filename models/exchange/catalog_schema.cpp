#include "models/exchange/catalog_schema.h"

#include "engine/catalog/catalog.h"
#include "engine/catalog/field_tables.h"
#include "engine/catalog/limits.h"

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
    } else if (field.type != FieldType::Flag) {
        schema.add("minLength", Json::ofNumber(1));
    }
    if (!field.refusal(field.defaultValue)) schema.add("default", toJson(field.defaultValue));
    return schema;
}

/// Other keys are allowed, as the reader keeps them.
template <class Record>
Json recordSchema(Members properties = {}, const char* requiredKey = nullptr) {
    for (const FieldInfo& field : fieldsOf<Record>()) properties.emplace_back(field.key, fieldSchema(field));
    Json schema = objectOf({{"type", Json::ofString("object")}, {"properties", objectOf(properties)}});
    if (requiredKey) schema.add("required", arrayOf({Json::ofString(requiredKey)}));
    return schema;
}

Json schemaDefinitions() {
    const Json pathOrClip = objectOf({{"anyOf", arrayOf({referenceTo("name"), referenceTo("clip")})}});
    return objectOf({
        {"name", objectOf({{"type", Json::ofString("string")}, {"minLength", Json::ofNumber(1)}})},
        {"clip", recordSchema<Clip>({}, "file")},
        {"cue", recordSchema<Cue>({{"clips", listSchema(pathOrClip, limits::clipsPerCue)},
                                   {"aliases", listSchema(referenceTo("name"))}})},
        {"bank",
         recordSchema<Bank>({{"name", referenceTo("name")}, {"cues", byNameSchema("cue", limits::cues)}}, "name")},
        {"track", recordSchema<Track>({}, "target")},
        {"stack", recordSchema<Stack>({{"tracks", listSchema(referenceTo("track"), limits::tracksPerStack)}})},
        {"bus", recordSchema<Bus>()},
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
                           {"voices", recordSchema<VoiceLimits>()},
                           {"banks", listSchema(referenceTo("bank"), limits::banks)},
                           {"stacks", byNameSchema("stack", limits::stacks)},
                           {"buses", byNameSchema("bus", limits::buses)},
                       })},
        {"$defs", schemaDefinitions()},
    }));
}

} // namespace cuestack
