#pragma once

#include "engine/catalog/field_tables.h"
#include "engine/catalog/files/project_writer.h"
#include "engine/json/json_comments.h"

namespace cuestack {

/// Turns records into JSON, each without its name.
class RecordWriter {
public:
    /// A stack file spells out `limit` and each track's `async`.
    explicit RecordWriter(WithComments comments, Shape shape = Shape::Project) : comments_(comments), shape_(shape) {}

    template <class Record>
    Json write(const Record& record) const {
        return commented(membersOf(record), record.comments);
    }
    /// A bare path, unless it has more to say.
    Json write(const Clip& clip) const;
    /// `cues` are for a bank with no file of its own.
    Json write(const Bank& bank, Json cues) const;

    Json commented(Json value, const Comments& comments) const {
        if (comments_ == WithComments::Yes && !comments.empty()) placeComments(value, comments);
        return value;
    }

    bool hasComment(const Comments& comments, std::string_view key) const {
        return comments_ == WithComments::Yes && !comments.empty() && comments.standBy(key);
    }

    /// Leaves it out if it is empty and has no comment. `holderComments` are those that `object` is to get.
    void addUnlessEmpty(Json& object, const Comments& holderComments, const char* key, Json value) const;

private:
    template <class Items>
    Json listOf(const Items& items) const {
        Json list = Json::array();
        list.items.reserve(items.size());
        for (const auto& item : items) list.items.push_back(write(item));
        return list;
    }
    static Json write(const std::string& name) { return Json::ofString(name); }
    static Json write(double number) { return Json::ofNumber(number); }
    static Json write(Point point) { return {.type = Json::Type::Array, .items = {write(point.x), write(point.y)}}; }

    template <class Record>
    Json settingsOf(const Record& record, std::string_view keptAtDefault = {}) const {
        Json object = Json::object();
        for (const Field<Record>& field : fieldsOf<Record>()) {
            const Value value = field.get(record);
            if (value != field.defaultValue || keptAtDefault == field.key ||
                (hasComment(record.comments, field.key) && !field.refusal(value) &&
                 std::ranges::count(record.unknown, std::string_view(field.key), &Json::key) == 0))
                object.add(field.key, toJson(value));
        }
        // A cue's stand among its other lists.
        if constexpr (Named<Record> && !std::is_same_v<Record, Cue>)
            addUnlessEmpty(object, record.comments, "aliases", listOf(record.aliases));
        addUnknown(object, record.unknown);
        return object;
    }
    static void addUnknown(Json& settings, const UnknownKeys& unknown);

    template <class Record>
    Json membersOf(const Record& record) const {
        return settingsOf(record);
    }
    Json membersOf(const Cue& cue) const;
    Json membersOf(const Curve& curve) const;
    Json membersOf(const Stack& stack) const;
    Json membersOf(const Track& track) const;
    Json membersOf(const Bus& bus) const;
    Json membersOf(const Snapshot& snapshot) const;
    Json membersOf(const Score& score) const;
    Json membersOf(const ScoreStep& step) const;
    Json membersOf(const Trigger& trigger) const;

    WithComments comments_;
    Shape shape_;
};

} // namespace cuestack
