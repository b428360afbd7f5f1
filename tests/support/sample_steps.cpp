#include "tests/support/sample_steps.h"

namespace cuestack::test {
namespace {

Json sampleOf(const CommandKey& key) {
    const std::string_view name = key.key;
    if (name == "position" || name == "right")
        return {.type = Json::Type::Array, .items = {Json::ofNumber(1), Json::ofNumber(2), Json::ofNumber(3)}};
    if (name == "parameters" || name == "values") {
        Json members = Json::object();
        members.add("some", key.target ? Json::ofNumber(0.5) : Json::ofString("text"));
        return members;
    }
    if (name == "identity") return Json::ofNumber(7);
    switch (key.type) {
    case FieldType::Flag: return Json::ofBool(key.defaultValue != Value(true));
    case FieldType::Number:
    case FieldType::Integer: return Json::ofNumber(key.defaultValue == Value(key.max) ? key.min : key.max);
    case FieldType::Choice: return Json::ofString(key.choices.back().key);
    case FieldType::Text:
    case FieldType::Reference: break;
    }
    return key.starter != Value() ? toJson(key.starter) : Json::ofString("some");
}

} // namespace

Catalog sampleCatalog() {
    Catalog catalog;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>) {
            Record record;
            record.name = "some";
            tableOf<Record>(catalog).add(record);
        }
    });
    return catalog;
}

Json sampleStep(const CommandType& type) {
    Json step = Json::object();
    step.add("at_ms", Json::ofNumber(1.5));
    step.add("do", Json::ofString(type.name));
    // A volume is written as the gain that it comes to.
    for (const CommandKey& key : type.keys)
        if (key.key != std::string_view("volume_percent")) step.add(key.key, sampleOf(key));
    return step;
}

} // namespace cuestack::test
