#pragma once

#include "engine/catalog/queries/cue_parts.h"
#include "models/settings/ancestry.h"

#include <QString>

#include <functional>

/// Edits of a cue's parts. They change a draft inside `Document::edit`, and throw `EditRefused`. A holder is the cue or
/// the part that others are written in. `names` indexes the draft as it was before the edit.
namespace cuestack {

/// As it is written. Null when there is none such.
inline const Cue* findPart(const Catalog& catalog, const CuePart& place) {
    return settingsAt(catalog, {place.cue, place.path});
}
/// Does nothing when there is none such.
inline void updatePart(Catalog& draft, const CuePart& place, const std::function<void(Cue&)>& change) {
    changeSettings(draft, {place.cue, place.path}, change);
}
/// For a change to each of many that resolves its cue, and alters no cue but at that place. A part is changed with its
/// neighbours out of the draft, so that each costs the same however many there are. The draft is as the ancestry's.
void changeEachAlone(Catalog& draft, const Ancestry& ancestry, const std::vector<CuePart>& places,
                     const std::function<void(const CuePart&)>& change);
/// As it plays within its cue. It is empty where the cue's sound does not reach.
SoundNode soundAt(const Ancestry& ancestry, const CuePart& place);
SoundNode soundAt(const Catalog& draft, const NameIndex& names, const CuePart& place);

/// Whether it plays parts and not clips, or is a group that has none yet.
bool holdsParts(const Cue& cue);
/// Makes parts of the layers of a cue that has nothing else. It sounds as before.
void adoptLayers(Cue& cue);
/// A part has no name, so it goes by the cue or the files that it plays. A cue goes by its own.
QString titleOfPart(const Cue& part);
/// The same, but a group that would have its holder's title goes by its first part: `forest_bird +2`.
QString titleWithin(const QString& holderTitle, const Cue& part);

/// Makes this the value that plays. A default is written only where something else would be inherited.
void setInEffect(Catalog& draft, const NameIndex& names, const CuePart& place, const Field<Cue>& field,
                 const Value& value);
/// The same for several parts of one cue.
void setInEffect(Catalog& draft, const NameIndex& names, CueId cue, const Field<Cue>& field,
                 const std::vector<std::pair<PartPath, Value>>& values);

} // namespace cuestack
