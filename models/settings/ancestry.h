#pragma once

#include "engine/catalog/queries/sound_tree.h"

#include <functional>
#include <map>

/// Where each setting of a cue, a part or a folder comes from, and which settings do anything.
namespace cuestack {

/// A record, or with a path a part of a cue.
struct SettingsRef {
    Subject record;
    PartPath path;

    bool operator==(const SettingsRef&) const = default;
};

/// Places in one holder, in rising order. Each is an index among its parts, or `PartPath::tail`.
using PartSteps = std::vector<std::size_t>;

/// As written. Null unless it is a cue, a part or a folder that exists.
const Cue* settingsAt(const Catalog& catalog, const SettingsRef& ref);
/// Does nothing where `settingsAt` gives null.
void changeSettings(Catalog& draft, const SettingsRef& ref, const std::function<void(Cue&)>& change);
/// The same for each, with its place among them. Neighbours that are parts of one cue share one copy of it.
void changeSettingsOfEach(Catalog& draft, std::span<const SettingsRef> refs,
                          const std::function<void(Cue&, std::size_t place)>& change);

/// `setsKey`, without the search for the field.
bool setsField(const Cue& cue, const Field<Cue>& field);

// In these, `inherited` is what `Ancestry::inheritedBy` gives. They copy no cue, so they suit a loop over them all.

/// Whichever of the two decides the setting. Gain, pan and pitch are always a cue's own.
const Cue& holderOf(const Field<Cue>& field, const Cue& own, const Cue* inherited);
/// Stands for the name of a falloff that is written as points.
inline const Value unnamedFalloff = true;
/// The field's value, or that.
Value shownValueOf(const Field<Cue>& field, const Cue& holder);
/// As it plays, so a gain, a pan or a pitch is the total.
Value settingOf(const Field<Cue>& field, const Cue& own, const Cue* inherited);

/// What stands above the cues, parts and folders of one revision. Valid as long as that is.
class Ancestry {
public:
    Ancestry(const Catalog& catalog, const NameIndex& names, const Inheritance& inheritance)
        : catalog_(catalog), names_(names), inheritance_(inheritance) {}

    const Catalog& catalog() const { return catalog_; }

    /// What it would take if it set nothing itself, with the gain, pan and pitch that are added to its own. Null when
    /// nothing stands above it. Valid as long as this is.
    const Cue* inheritedBy(const SettingsRef& ref) const;
    /// With all that it inherits. It must exist.
    Cue resolved(const SettingsRef& ref) const;
    /// Its folders, the cue that it names and its parents, each with theirs, the nearest first.
    std::vector<SettingsRef> sourcesOf(const SettingsRef& ref) const;
    /// The one that passes this key down to it, whether or not it takes that.
    std::optional<SettingsRef> sourceOf(const SettingsRef& ref, std::string_view key) const;

    /// With names found in any bank.
    SoundNode treeOf(CueId cue) const { return treeIn(catalog_.cues, cue); }
    /// A cue with no parts beside the way to one, which `path` leads to. The others of a thousand cost nothing.
    struct Pruned {
        Cue cue;
        PartPath path;
    };
    /// The part must exist, and is not the cue itself. `standIn` takes its place.
    Pruned prunedTo(CueId cue, const PartPath& path, const Cue* standIn = nullptr) const;
    /// The same as it plays, or the whole tree for an empty path.
    struct Branch {
        SoundNode tree;
        PartPath path;
    };
    Branch branchTo(CueId cue, const PartPath& path, const Cue* standIn = nullptr) const;

private:
    /// A cue with no parts beside the way to a holder, and one blank part in that. `path` leads there.
    struct Stem {
        CuePart holder;
        Cue cue;
        PartPath path;
    };
    /// Parts of one list inherit alike, but for their folder and the cue that they name.
    using Heir = std::tuple<CueId, PartPath, std::optional<std::string>, std::optional<std::string>>;

    const Stem& stemTo(const CuePart& holder) const;
    SoundNode treeIn(const RecordTable<Cue>& cues, CueId cue) const;
    const Cue* inheritedByPart(CueId cue, const PartPath& path) const;

    const Catalog& catalog_;
    const NameIndex& names_;
    const Inheritance& inheritance_;
    mutable std::optional<Stem> stem_; ///< The last one, since neighbours are asked about in turn.
    mutable std::map<Heir, Cue> inheritedByParts_;
};

} // namespace cuestack
