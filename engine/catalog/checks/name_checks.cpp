#include "engine/catalog/checks/name_checks.h"

#include "engine/catalog/checks/validation.h"
#include "engine/catalog/record_finder.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

/// `find(record, name)` looks among the record's fellows: those of its kind, or the cues of its bank.
template <Named Record, class Find>
void checkNamesOf(const Catalog& catalog, const Find& find, std::vector<Finding>& findings) {
    std::unordered_map<BankId, std::unordered_map<std::string, std::string_view>> spellings;
    tableOf<Record>(catalog).forEach([&](auto id, const Record& record) {
        const auto warn = [&](const char* part, const std::string& message) {
            findings.push_back({.severity = Severity::Warning,
                                .subject = id,
                                .part = part,
                                .line = record.line.number,
                                .message = message});
        };
        for (const std::string& alias : record.aliases)
            if (const auto found = find(record, alias); found && found != id)
                warn("aliases", fmt::format("{} finds the {} instead", inQuotes(alias), placeOf(catalog, *found)));
        if (isAscii(record.name)) return;
        BankId bank{};
        if constexpr (std::is_same_v<Record, Cue>) bank = record.bank;
        if (const auto [first, isFirst] = spellings[bank].try_emplace(matchKey(record.name), record.name); !isFirst)
            warn("",
                 fmt::format("differs from {} only in letter case or Unicode form, so each needs its exact spelling",
                             inQuotes(first->second)));
    });
}

template <Named Record>
void checkNamesOf(const Catalog& catalog, std::vector<Finding>& findings) {
    const RecordFinder<Record> finder(tableOf<Record>(catalog));
    checkNamesOf<Record>(
        catalog, [&](const Record&, std::string_view name) { return finder.find(name); }, findings);
}

} // namespace

std::vector<Finding> checkNames(const Catalog& catalog, const NameIndex& names) {
    std::vector<Finding> findings;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if (catalog.shape == Shape::StackFile && !std::is_same_v<Record, Stack>) return;
        if constexpr (std::is_same_v<Record, Cue>)
            checkNamesOf<Cue>(
                catalog,
                [&](const Cue& cue, std::string_view name) {
                    return names.find(name, {&cue.bank, 1});
                },
                findings);
        else if constexpr (Named<Record>)
            checkNamesOf<Record>(catalog, findings);
    });
    return findings;
}

} // namespace cuestack
