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
    changeSettingsOfEach(draft, {&ref, 1}, [&](Cue& cue, std::size_t /*place*/) { change(cue); });
}

void changeSettingsOfEach(Catalog& draft, std::span<const SettingsRef> refs,
                          const std::function<void(Cue&, std::size_t)>& change) {
    for (std::size_t first = 0, end = 0; first < refs.size(); first = end) {
        const Subject& record = refs[first].record;
        while (end < refs.size() && refs[end].record == record) ++end;
        const auto changeRun = [&](Cue& whole) {
            for (std::size_t place = first; place < end; ++place)
                if (Cue* part = partAt(whole, refs[place].path)) change(*part, place);
        };
        if (const auto* folder = std::get_if<FolderId>(&record)) draft.folders.update(*folder, changeRun);
        if (const auto* cue = std::get_if<CueId>(&record)) draft.cues.update(*cue, changeRun);
    }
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

const Ancestry::Stem& Ancestry::stemTo(const CuePart& holder) const {
    if (stem_ && stem_->holder == holder) return *stem_;
    Stem& stem = stem_.emplace(Stem{holder, catalog_.cues[holder.cue]});
    for (const std::size_t step : holder.path.steps()) {
        std::vector<Cue>& parts = partAt(stem.cue, stem.path)->parts;
        const bool isTail = step == PartPath::tail;
        if (!isTail && step > 0) parts.front() = std::move(parts[step]);
        if (parts.size() > 1) parts.resize(1);
        stem.path = stem.path.child(isTail ? step : 0);
    }
    if (std::vector<Cue>& parts = partAt(stem.cue, stem.path)->parts; !parts.empty()) parts = {Cue()};
    return stem;
}

Ancestry::Pruned Ancestry::prunedTo(CueId cue, const PartPath& path, const Cue* standIn) const {
    const Stem& stem = stemTo({cue, path.parent()});
    Pruned pruned{stem.cue, stem.path.child(path.steps().back() == PartPath::tail ? PartPath::tail : 0)};
    *partAt(pruned.cue, pruned.path) = standIn ? *standIn : *partAt(catalog_.cues[cue], path);
    return pruned;
}

Ancestry::Branch Ancestry::branchTo(CueId cue, const PartPath& path, const Cue* standIn) const {
    if (path.empty()) return {treeOf(cue), path};
    Pruned pruned = prunedTo(cue, path, standIn);
    RecordTable<Cue> cues = catalog_.cues;
    cues.set(cue, std::move(pruned.cue));
    return {treeIn(cues, cue), pruned.path};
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
    const Cue& own = *partAt(catalog_.cues[cue], path);
    const PartPath firstAlike = path.steps().back() == PartPath::tail ? path : path.parent().child(0);
    const auto [known, isNew] = inheritedByParts_.try_emplace({cue, firstAlike, own.folder, own.cue});
    if (!isNew) return &known->second;
    const Cue blank{.folder = own.folder, .cue = own.cue};
    const Branch branch = branchTo(cue, path, &blank);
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
