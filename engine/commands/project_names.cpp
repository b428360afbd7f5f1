#include "engine/commands/project_names.h"

#include "engine/catalog/queries/parameter_values.h"

namespace cuestack {

ProjectNames::Index& ProjectNames::indexOf(const KindInfo& kind) const {
    for (Index& index : indexes_)
        if (index.kind == &kind) return index;
    Index index{&kind};
    visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            index.holds = [finder = RecordFinder(tableOf<Record>(*catalog_))](std::string_view any) {
                return finder.find(any).has_value();
            };
    });
    return indexes_.emplace_back(std::move(index));
}

void ProjectNames::checkRecord(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const {
    for (const Index& index : indexes_)
        if (index.kind == &kind && index.passed.find(name)) return;
    checkNewName(keys, key, kind, name);
}

[[gnu::noinline]] void ProjectNames::checkNewName(KeyReader& keys, const char* key, const KindInfo& kind,
                                                  std::string_view name) const {
    Index& index = indexOf(kind);
    if (!index.holds(name)) return refuse(keys, key, kind, name);
    index.passed.add(name);
}

void ProjectNames::checkLabel(KeyReader& keys, const char* key, std::string_view parameter,
                              std::string_view label) const {
    Passed* passed = passedLabels_.find(parameter);
    if (passed && passed->find(label)) return;
    const Parameter* found = findParameter(parameter);
    if (!found) return;
    if (!found->findLabel(label)) return keys.fail(key, noSuchLabel(*found, label));
    (passed ? *passed : passedLabels_.add(parameter)).add(label);
}

const Parameter* ProjectNames::findParameter(std::string_view name) const {
    if (!parameters_) parameters_.emplace(catalog_->parameters);
    const std::optional<ParameterId> id = parameters_->find(name);
    return id ? &catalog_->parameters[*id] : nullptr;
}

void ProjectNames::refuse(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const {
    keys.failUnknown(key, kind.noun, name, catalog_->namesOf(kind));
}

std::optional<CueId> ProjectNames::findCue(const std::string& name, std::string_view bankName) const {
    if (!cues_) cues_.emplace(*catalog_);
    const std::optional<BankId> only = catalog_->find<Bank>(bankName);
    return cues_->find(name, only ? std::vector{*only} : banksOpenFirst(*catalog_));
}

} // namespace cuestack
