#include "engine/commands/project_names.h"

#include "engine/catalog/queries/parameter_values.h"

namespace cuestack {

void ProjectNames::check(KeyReader& keys, const char* key, const KindInfo& kind, std::string_view name) const {
    if (&kind == &kindOf<Cue> || checks_ == Checks::OnlyLabels) return;
    auto& holds = holds_[&kind];
    if (!holds)
        visitKind(kind, [&]<class Record>(std::type_identity<Record>) {
            if constexpr (Named<Record>)
                holds = [finder = RecordFinder(tableOf<Record>(*catalog_))](std::string_view any) {
                    return finder.find(any).has_value();
                };
        });
    if (!holds(name)) refuse(keys, key, kind, name);
}

void ProjectNames::checkLabel(KeyReader& keys, const char* key, std::string_view parameter,
                              std::string_view label) const {
    const Parameter* found = findParameter(parameter);
    if (found && !found->findLabel(label)) keys.fail(key, noSuchLabel(*found, label));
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
