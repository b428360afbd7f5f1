#include "models/scenes/name_changes.h"

#include "engine/catalog/text.h"
#include "models/document/shared_names.h"
#include "models/document/successors.h"

namespace cuestack {
namespace {

/// Calls `visit(kind, Record)` with a blank record of each kind that a scene can name.
void forEachNamedKind(const auto& visit) {
    visit("cue", Cue());
    visit("bank", Bank());
    visit("stack", Stack());
    visit("bus", Bus());
    visit("parameter", Parameter());
    visit("snapshot", Snapshot());
    visit("score", Score());
    visit("instrument", Instrument());
}

/// Visits those whose ids now have another name.
template <class Record>
void forEachReplacedName(const Catalog& before, const Catalog& after, const auto& visit) {
    tableOf<Record>(after).forEachChange(tableOf<Record>(before), [&](auto, const Record* old, const Record* now) {
        if (old && now && !sameName(old->name, now->name)) visit(old->name);
    });
}

/// Folded.
template <class Record>
std::unordered_set<std::string> replacedNames(const Catalog& before, const Catalog& after) {
    std::unordered_set<std::string> names;
    forEachReplacedName<Record>(before, after, [&](const std::string& name) { names.insert(foldCase(name)); });
    return names;
}

} // namespace

bool isAnythingRenamed(const Catalog& before, const Catalog& after) {
    bool isRenamed = false;
    forEachNamedKind([&]<class Record>(std::string_view, const Record&) {
        forEachReplacedName<Record>(before, after, [&](const std::string&) { isRenamed = true; });
    });
    return isRenamed;
}

bool hasName(const Catalog& catalog, std::string_view kind, const std::string& name) {
    bool isFound = false;
    forEachNamedKind([&]<class Record>(std::string_view ownKind, const Record&) {
        if (ownKind == kind)
            tableOf<Record>(catalog).forEach(
                [&](auto, const Record& record) { isFound = isFound || sameName(record.name, name); });
    });
    return isFound;
}

Catalog underNewNames(Catalog saved, Catalog edited) {
    Catalog base = saved;
    if (isAnythingRenamed(saved, edited)) shareNames(base, edited, saved);
    return saved;
}

NameChanges::NameChanges(const Catalog& before, const Catalog& after)
    : before_(before), after_(after), oldCueNames_(replacedNames<Cue>(before, after)) {
    forEachNamedKind([&]<class Record>(const std::string& kind, const Record&) {
        if (kind == "cue" || replacedNames<Record>(before, after).empty()) return;
        for (const auto& [old, now] : successors<Record>(before, after))
            renames_[kind][foldCase(tableOf<Record>(before)[old].name)] = tableOf<Record>(after)[now].name;
    });
}

std::string NameChanges::follow(std::string_view kind, const std::string& name) {
    if (kind == "cue") return followCue(name);
    const std::map<std::string, std::string>& renames = renames_[std::string(kind)];
    const auto found = renames.find(foldCase(name));
    return found == renames.end() || sameName(found->second, name) ? name : found->second;
}

std::string NameChanges::followCue(const std::string& name) {
    if (!oldCueNames_.contains(foldCase(name)) && !oldCueNames_.contains(foldCase(withoutAudioExtension(name))))
        return name;
    if (!cues_) cues_ = Cues{NameIndex(before_), NameIndex(after_), successors<Cue>(before_, after_)};
    const std::optional<CueId> old = cues_->before.find(name, banksOpenFirst(before_));
    if (!old || !cues_->successors.contains(*old)) return name;
    const CueId now = cues_->successors.at(*old);
    return cues_->after.find(name, banksOpenFirst(after_)) == now ? name : after_.cues[now].name;
}

} // namespace cuestack
