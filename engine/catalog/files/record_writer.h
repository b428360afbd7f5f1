#pragma once

#include "engine/catalog/catalog.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/json/json_comments.h"

namespace cuestack {

/// Only the designer's own files get comments, which are private notes, and the defaults that were set. Everything
/// else gets the values alone.
enum class WithComments { No, Yes };

/// Turns records into JSON, as the schema describes them. Only a bank's holds its name.
class RecordWriter {
public:
    explicit RecordWriter(WithComments comments) : isForDesigner_(comments == WithComments::Yes) {}

    template <Described Record>
    Json write(const Record& record) const {
        Json object = membersOf(record);
        // A step is clearer in full, but a clip with no more to say is a bare path.
        if constexpr (std::is_same_v<Record, Clip> || std::is_same_v<Record, LabelAlias>)
            if (object.items.size() == 1 && !needsBraces(record.comments))
                object = write(record.*Schema<Record>::shorthand);
        object = commented(std::move(object), record.comments);
        if constexpr (std::is_same_v<Record, Falloff>)
            if (object.items.size() == 1 && object.comments.empty()) return std::move(object.items.front());
        return object;
    }

    /// Without the record's own comments.
    template <class Record>
    Json membersOf(const Record& record) const {
        Json object = Json::object();
        if constexpr (std::is_same_v<Record, Bank>) object.add("name", write(record.name));
        addSettings(object, record);
        // A cue's aliases stand among its lists, and any other record's behind its settings.
        constexpr bool isCue = std::is_same_v<Record, Cue>;
        if constexpr (Named<Record> && !isCue) addList(object, record, aliasListOf<Record>);
        object.items.insert(object.items.end(), record.unknown.begin(), record.unknown.end());
        forEachList<Record>([&](const auto& list) {
            if constexpr (isCue)
                if (list.saved == Saved::Always) addList(object, record, aliasListOf<Cue>);
            if (list.bit != aliasesBit) addList(object, record, list);
        });
        return object;
    }

    template <class Record>
    void addSettings(Json& object, const Record& record) const {
        for (const Field<Record>& field : fieldsOf<Record>())
            if (const Value value = field.get(record);
                value != field.defaultValue || (keepsDefault(record, field) && !isFalloffOfPoints(record, field)))
                object.add(field.key, toJson(value));
    }

    /// Leaves it out if it is empty and has no comment. `holderComments` are those that `object` is to get.
    void addUnlessEmpty(Json& object, const Comments& holderComments, const char* key, Json value) const;
    Json commented(Json value, const Comments& comments) const;

private:
    template <class Record, class Setting>
    bool keepsDefault(const Record& record, const Setting& setting) const {
        if (setting.saved != Saved::WhenSet) return true;
        if (!record.setDefaults.has(setting.bit) && (record.comments.empty() || !record.comments.standBy(setting.key)))
            return false;
        // There it overrides what a part would inherit or take from the cue that it names, which a game must know too.
        if constexpr (std::is_same_v<Record, Cue>)
            if (record.cue || partsInherit(setting.key)) return true;
        return isForDesigner_;
    }

    /// A falloff's name and its points share one key.
    template <class Record>
    static bool isFalloffOfPoints(const Record& record, const FieldInfo& field) {
        if constexpr (std::is_base_of_v<Cue, Record>)
            return field.target == &kindOf<Falloff> && (!record.falloff.empty() || !record.setDefaults.has(field.bit));
        return false;
    }

    template <class Record, class Element>
    void addList(Json& object, const Record& record, const List<Record, Element>& list) const {
        const std::vector<Element>& elements = record.*list.member;
        if constexpr (std::is_same_v<Record, ScoreStep>)
            if (record.kind != StepKind::Pick) {
                if (!elements.empty()) object.add("cue", write(elements.front()));
                return;
            }
        if constexpr (std::is_base_of_v<Cue, Record> && std::is_same_v<Element, Point>)
            if (object.find(list.key)) return;
        if constexpr (std::is_same_v<Element, Clip>)
            if (elements.empty() && (record.cue || !record.parts.empty())) return;
        if constexpr (std::is_same_v<Element, Cue>)
            if (list.isSingle) {
                if (!elements.empty() || keepsDefault(record, list))
                    object.add(list.key, elements.empty() ? Json() : writeElement(elements.front()));
                return;
            }
        if (elements.empty() && !keepsDefault(record, list)) return;
        Json& json = object.add(list.key, list.isByName ? Json::object() : Json::array());
        json.items.reserve(elements.size());
        for (const Element& element : elements) {
            json.items.push_back(writeElement(element));
            if constexpr (Keyed<Element>)
                if (list.isByName) json.items.back().key = element.*Schema<Element>::keyedBy;
        }
    }

    template <class Element>
    Json writeElement(const Element& element) const {
        return write(element);
    }
    /// A part that only names a cue is that name.
    Json writeElement(const Cue& part) const;

    static Json write(const std::string& name) { return Json::ofString(name); }
    static Json write(double number) { return Json::ofNumber(number); }
    static Json write(Point point) { return {.type = Json::Type::Array, .items = {write(point.x), write(point.y)}}; }
    static Json write(const Json& condition) { return condition; }
    bool needsBraces(const Comments& comments) const;

    bool isForDesigner_;
};

/// One record as a project holds it.
template <Described Record>
Json jsonOf(const Record& record, WithComments comments = WithComments::No) {
    return RecordWriter(comments).write(record);
}

} // namespace cuestack
