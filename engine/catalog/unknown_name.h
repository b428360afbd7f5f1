#pragma once

#include "engine/base/text.h"
#include "engine/catalog/record_table.h"

namespace cuestack {

/// Such as `there is no bus "sxf"; did you mean "sfx"?`.
inline std::string noSuch(const std::string& noun, std::string_view name, const std::vector<std::string_view>& known) {
    return "there is no " + noun + ' ' + inQuotes(name) + didYouMean(nearestName(name, known));
}

template <class Record>
std::string noSuch(const std::string& noun, std::string_view name, const RecordTable<Record>& records) {
    std::vector<std::string_view> known;
    records.forEach([&](auto /*id*/, const Record& record) { known.emplace_back(record.name); });
    return noSuch(noun, name, known);
}

} // namespace cuestack
