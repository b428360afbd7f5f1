#include "engine/catalog/queries/inheritance.h"

#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/shared_folders.h"

namespace cuestack {
namespace {

bool setsFalloff(const Cue& cue) {
    static const Field<Cue>& name = fieldOf<Cue>(falloffPointsInfo.key);
    return name.isSet(cue) || std::get<List<Cue, Point>>(Schema<Cue>::lists).isSet(cue);
}

std::vector<const Field<Cue>*> fieldsSetIn(const Cue& outer, bool (*passes)(std::string_view)) {
    std::vector<const Field<Cue>*> fields;
    for (const Field<Cue>& field : fieldsOf<Cue>())
        if (field.isSet(outer) && !addsUp(field.key) && field.target != &kindOf<Falloff> &&
            (!passes || passes(field.key)))
            fields.push_back(&field);
    return fields;
}

void passSet(const Cue& outer, std::span<const Field<Cue>* const> fields, Cue& inner,
             bool (*passes)(std::string_view)) {
    inner.gainDb = std::min(outer.gainDb, inner.gainDb) <= silenceDb ? silenceDb : outer.gainDb + inner.gainDb;
    inner.pan += outer.pan;
    inner.pitchSt += outer.pitchSt;
    for (const Field<Cue>* field : fields)
        if (!field->isSet(inner)) field->set(inner, field->get(outer));
    const bool takesFalloff = setsFalloff(outer) && !setsFalloff(inner);
    forEachList<Cue>([&]<class Element>(const List<Cue, Element>& list) {
        const bool takes = std::is_same_v<Element, Point> ? takesFalloff : list.isSet(outer) && !list.isSet(inner);
        if (takes && list.bit != aliasesBit && (!passes || passes(list.key))) list.set(inner, outer.*list.member);
    });
    if (takesFalloff) inner.falloffName = outer.falloffName;
}

} // namespace

bool addsUp(std::string_view key) {
    return key == "gain_db" || key == "pan" || key == "pitch_st";
}

// The rest act on the whole, such as a delay or a limit, or say what one part is.
bool partsInherit(std::string_view key) {
    static constexpr std::string_view keys[] = {
        "loop",    "mode",        "allow_repeat",       "priority",  "bus",           "protect_attack", "space",
        "stream",  "interval_ms", "interval_jitter_ms", "tempo_bpm", "beats_per_bar", "first_bar_ms",   "bars",
        "falloff", "pan_weights", "parameter",          "follow",    "follow_ms",     "gap_ms",         "crossfade_ms",
        "radius",  "min_radius",  "loop_crossfade_ms",  "stop_at"};
    return std::ranges::find(keys, key) != std::end(keys);
}

bool setsKey(const Cue& cue, std::string_view key) {
    if (key == falloffPointsInfo.key) return setsFalloff(cue);
    if (const Field<Cue>* field = findField(fieldsOf<Cue>(), key)) return field->isSet(cue);
    bool isSet = false;
    forEachList<Cue>([&](const auto& list) { isSet = isSet || (list.key == key && list.isSet(cue)); });
    return isSet;
}

void passDown(const Cue& outer, Cue& inner, bool (*passes)(std::string_view)) {
    passSet(outer, fieldsSetIn(outer, passes), inner, passes);
}

void passToPart(const Cue& parent, Cue& part, bool isTail) {
    const bool loopsItself =
        !parent.parts.empty() && (parent.mode == ClipMode::Sequence || parent.mode == ClipMode::Scatter);
    std::vector<const Field<Cue>*> fields = fieldsSetIn(parent, partsInherit);
    std::erase_if(fields, [&](const FieldInfo* field) {
        const std::string_view key = field->key;
        return (key == "mode" && !picksOne(parent.mode)) || (key == "loop" && (isTail || loopsItself));
    });
    passSet(parent, fields, part, partsInherit);
}

std::optional<std::string> outerPathOf(std::string_view folder) {
    const std::size_t slash = folder.rfind('/');
    return slash == std::string_view::npos ? std::nullopt : std::optional(std::string(folder.substr(0, slash)));
}

bool Inheritance::update(const Catalog& catalog) {
    if (folders_ == catalog.folders && falloffs_ == catalog.falloffs) return false;
    folders_ = catalog.folders;
    falloffs_ = catalog.falloffs;
    folderFinder_.update(folders_);
    falloffFinder_.update(falloffs_);
    passed_.clear();
    folders_.forEach([&](FolderId id, const Folder& folder) {
        Passed& passed = passed_[id];
        const std::vector<FolderId> path = pathTo(folder.name);
        for (auto outer = path.rbegin(); outer != path.rend(); ++outer) passDown(folders_[*outer], passed.settings);
        passed.fields = fieldsSetIn(passed.settings, nullptr);
    });
    return true;
}

std::vector<FolderId> Inheritance::pathTo(const std::optional<std::string>& folder) const {
    std::vector<FolderId> path;
    for (std::optional<std::string> name = folder; name; name = outerPathOf(*name)) {
        // An old name may lead elsewhere in the tree.
        if (const std::optional<FolderId> id = folderFinder_.find(*name); id && std::ranges::count(path, *id) == 0) {
            path.insert(path.begin(), *id);
            name = folders_[*id].name;
        }
    }
    return path;
}

const Inheritance::Passed* Inheritance::passedBy(const std::optional<std::string>& folder) const {
    if (!folder || passed_.empty()) return nullptr;
    if (const std::optional<FolderId> id = folderFinder_.find(*folder)) return &passed_.at(*id);
    const std::vector<FolderId> path = pathTo(folder);
    return path.empty() ? nullptr : &passed_.at(path.back());
}

const Cue* Inheritance::passedDownBy(const std::optional<std::string>& folder) const {
    const Passed* passed = passedBy(folder);
    return passed ? &passed->settings : nullptr;
}

Cue Inheritance::resolved(Cue cue) const {
    if (const Passed* passed = passedBy(cue.folder)) {
        passSet(passed->settings, passed->fields, cue, nullptr);
        // Or an export could not hold them.
        cue.gainDb = std::clamp(cue.gainDb, silenceDb, maxGainDb);
        cue.pan = std::clamp(cue.pan, -1.0, 1.0);
        cue.pitchSt = std::clamp(cue.pitchSt, -maxPitchSt, maxPitchSt);
    }
    if (cue.falloffName) {
        const std::optional<FalloffId> id = falloffFinder_.find(*cue.falloffName);
        cue.falloff = id ? falloffs_[*id].points : std::vector<Point>();
    }
    return cue;
}

Catalog flattened(const Catalog& catalog) {
    const Inheritance inheritance(catalog);
    Catalog flat = catalog;
    flat.folders = {};
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    std::optional<NameIndex> names;
    const FindCue find = [&](const std::string& name) {
        const std::optional<CueId> id = (names ? *names : names.emplace(catalog)).find(name, banks);
        return id ? &catalog.cues[*id] : nullptr;
    };
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        bool inherits = false;
        forEachPart(cue, [&](const Cue& part, const PartPath&) { inherits = inherits || Inheritance::reaches(part); });
        if (inherits) flat.cues.set(id, flattenedCue(cue, inheritance, find));
    });
    return flat;
}

} // namespace cuestack
