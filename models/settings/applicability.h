#pragma once

#include "models/settings/ancestry.h"

/// Whether a setting or a list does anything, as the rest of its record stands. The editor shows only those that do.
namespace cuestack {

/// What the keys of a cue, a part or a folder depend on. Many cues have the same traits, so each is asked once.
struct SoundTraits {
    bool isFolder = false;
    bool isPart = false;
    bool namesCue = false;
    bool hasParts = false;
    bool hasChoice = false; ///< Of several clips or parts.
    bool loops = false;
    bool follows = false;
    bool hasGap = false;
    bool hasLimit = false;
    bool hasOwnerLimit = false;
    bool hasInterval = false;
    bool hasTempo = false;
    bool isPlaced = false;
    bool hasFolders = false; ///< It is in one, or could be put in one.
    bool parentHasLabels = false;
    ClipMode mode = ClipMode::Shuffle;
    std::optional<ClipMode> parentMode; ///< None for a tail too.

    bool operator==(const SoundTraits&) const = default;
};

/// It must exist.
SoundTraits traitsOf(const Ancestry& ancestry, const SettingsRef& ref);
/// For a whole cue, at little cost. One that has parts is taken to loop.
SoundTraits roughTraitsOf(const Catalog& catalog, const Cue& own, const Cue* inherited);

template <class Record>
bool applies(std::string_view /*key*/, const Record& /*record*/) {
    return true;
}
bool applies(std::string_view key, const SoundTraits& sound);
bool applies(std::string_view key, const Bus& bus);
bool applies(std::string_view key, const Curve& curve);
bool applies(std::string_view key, const Parameter& parameter);
bool applies(std::string_view key, const Trigger& trigger);
/// For any of the cue's clips.
bool applies(const Field<Clip>& field, const Cue& cue);

inline constexpr std::string_view asPartGroup = "As a part";
inline constexpr std::string_view partsGroup = "Parts";
/// A folder has no parts of its own, so their settings come last there.
inline constexpr std::string_view folderPartsGroup = "Cues with parts";

/// Each heading that a setting can stand under, with its usual one first.
std::vector<std::string_view> groupsOf(const FieldInfo& field);
/// What a mode of parts reads stands with that mode.
std::string_view groupOf(const FieldInfo& field, const SoundTraits& sound);

/// Those that suit a cue of parts, or else one of clips.
std::span<const Choice> modesFor(bool hasParts);

} // namespace cuestack
