#include "models/settings/ancestry.h"

#include "engine/catalog/queries/cue_parts.h"

#include <cmath>

namespace cuestack {

const Cue* settingsAt(const Catalog& catalog, const SettingsRef& ref) {
    if (const auto* folder = std::get_if<FolderId>(&ref.record)) return catalog.folders.find(*folder);
    const auto* id = std::get_if<CueId>(&ref.record);
    const Cue* cue = id ? catalog.cues.find(*id) : nullptr;
    return cue ? partAt(*cue, ref.path) : nullptr;
}

void changeSettings(Catalog& draft, const SettingsRef& ref, const std::function<void(Cue&)>& change) {
    if (const auto* folder = std::get_if<FolderId>(&ref.record)) draft.folders.update(*folder, change);
    if (const auto* id = std::get_if<CueId>(&ref.record))
        draft.cues.update(*id, [&](Cue& cue) {
            if (Cue* part = partAt(cue, ref.path)) change(*part);
        });
}

bool setsField(const Cue& cue, const Field<Cue>& field) {
    return field.target == &kindOf<Falloff> ? setsKey(cue, field.key) : field.isSet(cue);
}

const Cue& holderOf(const Field<Cue>& field, const Cue& own, const Cue* inherited) {
    const bool takes = inherited && setsField(*inherited, field) && !setsField(own, field) && !addsUp(field.key);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): both are records that the caller holds.
    return takes ? *inherited : own;
}

Value shownValueOf(const Field<Cue>& field, const Cue& holder) {
    const bool isUnnamed = field.target == &kindOf<Falloff> && !holder.falloffName && !holder.falloff.empty();
    return isUnnamed ? unnamedFalloff : field.get(holder);
}

Value settingOf(const Field<Cue>& field, const Cue& own, const Cue* inherited) {
    if (!inherited || !addsUp(field.key)) return shownValueOf(field, holderOf(field, own, inherited));
    const double mine = std::get<double>(field.get(own));
    const double added = std::get<double>(field.get(*inherited));
    if (added == 0) return mine;
    if (field.unit == Unit::Decibels && std::min(mine, added) <= silenceDb) return silenceDb;
    // A sum of decimals picks up binary dust.
    return std::clamp(std::round((mine + added) * 1e9) / 1e9, field.min, field.max);
}

SoundNode Ancestry::treeIn(const RecordTable<Cue>& cues, CueId cue) const {
    const std::vector<BankId> banks = banksOpenFirst(catalog_);
    return soundTreeOf(cue, {cues, names_, inheritance_, banks});
}

Ancestry::Branch Ancestry::branchTo(CueId cue, const PartPath& path, void (*change)(Cue& part)) const {
    RecordTable<Cue> cues = catalog_.cues;
    PartPath pruned;
    cues.update(cue, [&](Cue& whole) {
        for (const std::size_t step : path.steps()) {
            std::vector<Cue>& parts = partAt(whole, pruned)->parts;
            const bool isTail = step == PartPath::tail;
            if (!isTail && step > 0) parts.front() = std::move(parts[step]);
            if (parts.size() > 1) parts.resize(1);
            pruned = pruned.child(isTail ? step : 0);
        }
        if (change) change(*partAt(whole, pruned));
    });
    return {treeIn(cues, cue), pruned};
}

const Cue* Ancestry::inheritedBy(const SettingsRef& ref) const {
    const Cue* own = settingsAt(catalog_, ref);
    if (!own) return nullptr;
    if (!ref.path.empty()) return inheritedByPart(std::get<CueId>(ref.record), ref.path);
    if (std::holds_alternative<FolderId>(ref.record)) return inheritance_.passedDownBy(outerPathOf(own->name));
    return inheritance_.passedDownBy(own->folder);
}

// The part is resolved as if it were blank, so that the rules stay those of `soundTreeOf`.
const Cue* Ancestry::inheritedByPart(CueId cue, const PartPath& path) const {
    const auto [known, isNew] = inheritedByParts_.try_emplace({cue, path});
    if (!isNew) return &known->second;
    const Branch branch = branchTo(cue, path, [](Cue& part) { part = Cue{.folder = part.folder, .cue = part.cue}; });
    if (const SoundNode* node = nodeAt(branch.tree, branch.path)) known->second = node->settings;
    for (const char* key : {"cue", "folder"}) fieldOf<Cue>(key).unset(known->second);
    known->second.clips.clear();
    return &known->second;
}

Cue Ancestry::resolved(const SettingsRef& ref) const {
    Cue own = *settingsAt(catalog_, ref);
    if (std::holds_alternative<FolderId>(ref.record)) own.folder = outerPathOf(own.name);
    if (!ref.path.empty()) {
        const Branch branch = branchTo(std::get<CueId>(ref.record), ref.path);
        if (const SoundNode* node = nodeAt(branch.tree, branch.path); node && node->fault == SoundNode::Fault::None)
            return node->settings;
    }
    return inheritance_.resolved(std::move(own));
}

std::vector<SettingsRef> Ancestry::sourcesOf(const SettingsRef& ref) const {
    std::vector<SettingsRef> sources;
    const auto addFolders = [&](const std::optional<std::string>& folder) {
        const std::vector<FolderId> path = inheritance_.pathTo(folder);
        for (auto id = path.rbegin(); id != path.rend(); ++id)
            if (std::ranges::count(sources, SettingsRef{*id}) == 0) sources.push_back({*id});
    };
    if (!settingsAt(catalog_, ref)) return sources;
    if (const auto* folder = std::get_if<FolderId>(&ref.record)) {
        addFolders(outerPathOf(catalog_.folders[*folder].name));
        return sources;
    }
    for (SettingsRef at = ref;; at.path = at.path.parent()) {
        const Cue& part = *settingsAt(catalog_, at);
        if (at != ref) sources.push_back(at);
        addFolders(part.folder);
        if (at.path.empty()) return sources;
        if (const auto named = part.cue ? names_.find(*part.cue, banksOpenFirst(catalog_)) : std::nullopt) {
            sources.push_back({*named});
            addFolders(catalog_.cues[*named].folder);
        }
    }
}

std::optional<SettingsRef> Ancestry::sourceOf(const SettingsRef& ref, std::string_view key) const {
    const Cue* inherited = inheritedBy(ref);
    if (!inherited || !setsKey(*inherited, key)) return std::nullopt;
    for (const SettingsRef& source : sourcesOf(ref))
        if (setsKey(*settingsAt(catalog_, source), key)) return source;
    return std::nullopt;
}

} // namespace cuestack
