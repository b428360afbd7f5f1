#include "models/export/catalog_schema.h"

#include "engine/base/limits.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/records.h"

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

Json linkTo(const std::string& definition) {
    return objectOf({{"$ref", Json::ofString("#/$defs/" + definition)}});
}

Json eitherOf(Json one, Json other) {
    return objectOf({{"anyOf", arrayOf({std::move(one), std::move(other)})}});
}

Json arraySchema(Json item, std::size_t most) {
    Json schema = objectOf({{"type", Json::ofString("array")}, {"items", std::move(item)}});
    if (most < limits::jsonValues) schema.add("maxItems", Json::ofNumber(static_cast<double>(most)));
    return schema;
}

Json byNameSchema(Json item, std::size_t most) {
    return objectOf({{"type", Json::ofString("object")},
                     {"propertyNames", linkTo("name")},
                     {"additionalProperties", std::move(item)},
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

Json tupleSchema(std::span<const FieldInfo> fields) {
    Json items = Json::array();
    for (const FieldInfo& field : fields) items.items.push_back(fieldSchema(field));
    const Json count = Json::ofNumber(static_cast<double>(fields.size()));
    return objectOf(
        {{"type", Json::ofString("array")}, {"prefixItems", items}, {"minItems", count}, {"maxItems", count}});
}

Json pointsSchema(const PointFields& fields) {
    return arraySchema(tupleSchema(std::array{fields.x, fields.y}), limits::pointsPerCurve);
}

/// The range of its points depends on its target.
Json curveCases() {
    Json cases = Json::array();
    for (const Choice& target : choicesOf(CurveTarget{})) {
        const PointFields& fields = pointFieldsOf(static_cast<CurveTarget>(cases.items.size()));
        cases.items.push_back(
            objectOf({{"properties", objectOf({{"target", objectOf({{"const", Json::ofString(target.key)}})},
                                               {"points", pointsSchema(fields)}})}}));
    }
    return cases;
}

/// Their order has no meaning, but an export that is under version control should not change for nothing.
void sortAsPublished(Json& object, std::initializer_list<std::string_view> keys) {
    std::ranges::stable_sort(object.items, {}, [&](const Json& member) { return std::ranges::find(keys, member.key); });
}

/// Gathers a definition for each kind of record and of element.
class SchemaWriter {
public:
    Json root() {
        Json properties = objectOf({{"cuestack", objectOf({{"const", Json::ofNumber(formatVersion)}})}});
        for (const FieldInfo& field : fieldsOf<Catalog>())
            properties.add(field.key, field.isPath ? linkTo("name") : fieldSchema(field));
        properties.add("dismissed", objectOf({{"type", Json::ofString("object")}}));
        forEachSection([&]<class Section>(const char* key, Section Catalog::* /*section*/) {
            properties.add(key, recordSchema<Section>());
        });
        forEachKind([&]<class Record>(std::type_identity<Record>) {
            if (!std::is_same_v<Record, Cue>) properties.add(kindOf<Record>.key, tableSchema<Record>());
        });
        sortAsPublished(definitions_,
                        {"name", "clip", "cue", "bank", "track", "stack", "bus", "send", "duck", "snapshot",
                         "snapshot_level", "score", "step", "instrument", "trigger", "condition", "curve"});
        return objectOf({{"$schema", Json::ofString("https://json-schema.org/draft/2020-12/schema")},
                         {"title", Json::ofString("Cuestack catalog")},
                         {"type", Json::ofString("object")},
                         {"required", arrayOf({Json::ofString("cuestack")})},
                         {"properties", properties},
                         {"$defs", definitions_}});
    }

private:
    template <class Record>
    Json define(std::string noun) {
        std::ranges::replace(noun, ' ', '_');
        // An element may hold its own like.
        if (defined_.insert(noun).second) {
            Json schema = recordSchema<Record>();
            definitions_.add(noun, std::move(schema));
        }
        return linkTo(noun);
    }

    template <class Record>
    Json tableSchema() {
        Json record = define<Record>(kindOf<Record>.noun);
        if (std::is_same_v<Record, Falloff>) record = eitherOf(pointsSchema(falloffFields()), record);
        return isSavedByName<Record> ? byNameSchema(record, kindOf<Record>.limit)
                                     : arraySchema(record, kindOf<Record>.limit);
    }

    template <class Owner, class Element>
    Json listSchema(const List<Owner, Element>& list) {
        if constexpr (std::is_same_v<Element, double>) {
            return eitherOf(tupleSchema(panWeightFields()), arraySchema(Json::object(), 0));
        } else if constexpr (std::is_same_v<Element, Point>) {
            return std::is_same_v<Owner, Curve> ? objectOf({{"minItems", Json::ofNumber(1)}})
                                                : pointsSchema(falloffFields());
        } else {
            Json element = linkTo(std::is_same_v<Element, Json> ? "condition" : "name");
            if constexpr (Described<Element>)
                element = define<Element>(std::is_same_v<Element, Cue> ? kindOf<Cue>.noun : Schema<Element>::noun);
            if constexpr (HasShorthand<Element>) element = eitherOf(linkTo("name"), element);
            if (list.isSingle) return eitherOf(element, objectOf({{"type", Json::ofString("null")}}));
            if (list.mayBeBare) return eitherOf(element, arraySchema(element, list.limit));
            return list.isByName ? byNameSchema(element, list.limit) : arraySchema(element, list.limit);
        }
    }

    /// Other keys are allowed, as the reader keeps them.
    template <class Record>
    Json recordSchema() {
        Json properties = Json::object();
        Json required = Json::array();
        if constexpr (std::is_same_v<Record, Bank>) {
            properties = objectOf({{"name", linkTo("name")}, {"cues", tableSchema<Cue>()}});
            required.items.push_back(Json::ofString("name"));
        }
        if (std::is_same_v<Record, ScoreStep>) properties.add("cue", linkTo("name"));
        forEachList<Record>([&](const auto& list) { properties.add(list.key, listSchema(list)); });
        sortAsPublished(properties, {"clips", "layers", "falloff"});
        for (const FieldInfo& field : fieldsOf<Record>()) {
            // A falloff is points or a name.
            const Json* list = properties.find(field.key);
            setMember(properties, field.key, list ? eitherOf(*list, fieldSchema(field)) : fieldSchema(field));
        }
        const auto noteIfRequired = [&](const auto& setting) {
            if (setting.saved == Saved::Required) required.items.push_back(Json::ofString(setting.key));
        };
        std::ranges::for_each(fieldsOf<Record>(), noteIfRequired);
        forEachList<Record>(noteIfRequired);
        Json schema = objectOf({{"type", Json::ofString("object")}, {"properties", properties}});
        if (!required.items.empty()) schema.add("required", required);
        if (std::is_same_v<Record, Curve>) schema.add("oneOf", curveCases());
        return schema;
    }

    std::set<std::string> defined_;
    Json definitions_ =
        objectOf({{"name", objectOf({{"type", Json::ofString("string")}, {"minLength", Json::ofNumber(1)}})},
                  {"condition", objectOf({{"type", arrayOf({Json::ofString("string"), Json::ofString("number"),
                                                            Json::ofString("boolean")})}})}});
};

} // namespace

std::string writeCatalogSchema() {
    return writeJson(SchemaWriter().root());
}

} // namespace cuestack
