#include "engine/scenario/project_names.h"

namespace cuestack {

void KnownNames::check(KeyReader& keys, const char* key, const std::string& name) const {
    if (!holds_(name)) keys.failUnknown(key, kind_, name, names_);
}

std::string KnownNames::required(KeyReader& keys) const {
    std::string name = keys.requiredText(kind_);
    if (!name.empty()) check(keys, kind_, name);
    return name;
}

std::optional<std::string> KnownNames::optional(KeyReader& keys) const {
    std::string name = keys.text(kind_);
    if (name.empty()) return std::nullopt;
    check(keys, kind_, name);
    return name;
}

std::optional<CueId> ProjectNames::findCue(const std::string& name, const std::optional<std::string>& bankName) const {
    if (!cues_) cues_.emplace(*catalog_);
    const std::optional<BankId> only = catalog_->findBank(bankName.value_or(""));
    return cues_->find(name, only ? std::vector{*only} : banksOpenFirst(*catalog_));
}

void ProjectNames::refuseCue(KeyReader& keys, const char* key, const std::string& name) const {
    std::vector<std::string_view> known;
    catalog_->cues.forEach([&](CueId /*id*/, const Cue& cue) { known.emplace_back(cue.name); });
    keys.failUnknown(key, "cue", name, known);
}

} // namespace cuestack
