#pragma once

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/files/record_reader.h"

#include <fmt/format.h>

#include <memory_resource>
#include <unordered_map>

/// The reader's templates, for the files that define its members.
namespace cuestack {

/// `special(member)` reads the members that are no scalar setting, and says whether it knew this one.
template <class Record, class Special>
void RecordReader::readFields(const Json& object, Record& record, const std::string& place, const Special& special) {
    if (!expect(object, Json::Type::Object, place)) return;
    for (const Json& member : object.items) {
        const Field<Record>* field = findField(fieldsOf<Record>(), member.key);
        if (!field) {
            if constexpr (Named<Record>)
                if (member.key == "aliases") {
                    record.aliases = readNames(member, limits::jsonValues, place + ", aliases");
                    continue;
                }
            if (!special(member)) record.unknown.push_back(withoutComments(member));
        } else if (field->wasOnceFree && field->refusalOfJson(member)) {
            record.unknown.push_back(withoutComments(member));
        } else if (const std::optional<Value> value = toValue(member); !value) {
            fail(member, place + ", " + member.key, fmt::format("must be one value, not {}", typeName(member.type)));
        } else if (const auto refusal = field->refusal(*value)) {
            fail(member, place + ", " + member.key, *refusal);
        } else {
            field->set(record, *value);
        }
    }
    if constexpr (!std::is_same_v<Record, Bank>) record.comments = takeComments(object);
}

/// Calls `visit(member, place)` for each member whose key is a usable name.
template <class Visit>
void RecordReader::forEachNamed(const Json& object, const std::string& kind, const Visit& visit) {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::unordered_map<std::pmr::string, const Json*> seen(object.items.size(), &memory);
    for (const Json& member : object.items) {
        const std::string place = kind + (' ' + inQuotes(member.key));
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
