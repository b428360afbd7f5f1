#include "engine/catalog/catalog.h"

#include "engine/catalog/field_infos.h"

namespace cuestack {

Catalog::Catalog() {
    buses.set(masterBusId, {.name = masterBusName});
}

std::vector<std::string_view> Catalog::namesOf(const KindInfo& kind) const {
    std::vector<std::string_view> names;
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            tableOf<Record>(*this).forEach([&](auto, const Record& record) { names.emplace_back(record.name); });
    });
    return names;
}

std::optional<BusId> Catalog::parentOf(BusId bus) const {
    if (bus == masterBusId) return std::nullopt;
    const auto named = [&](BusId child) { return find<Bus>(buses[child].parent).value_or(masterBusId); };
    BusId ancestor = named(bus);
    for (std::size_t steps = 0; steps < buses.size() && ancestor != masterBusId; ++steps) {
        if (ancestor == bus) return masterBusId;
        ancestor = named(ancestor);
    }
    return named(bus);
}

Fields<Catalog> Schema<Catalog>::fields() {
    const auto folderInfo = [](const char* key, const char* label, const char* help) {
        return FieldInfo{.key = key, .label = label, .help = help, .type = FieldType::Text, .isPath = true};
    };
    static const auto table = infos::fieldTable<Catalog>({
        makeField<&Catalog::scenarioFolder>(
            folderInfo("scenario_folder", "Scenario folder", "The folder of its scenarios.")),
        makeField<&Catalog::exportFolder>(folderInfo("export_folder", "Export folder", "Where the editor exports to.")),
    });
    return table;
}

} // namespace cuestack
