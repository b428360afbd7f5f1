#pragma once

#include "models/import/sounds/found_sounds.h"

namespace cuestack {

/// Files that are takes of one sound, by their places among the sounds.
struct TakeSet {
    QString name; ///< Theirs, less the counter. Empty for takes called 1.wav, 2.wav and so on.
    std::vector<std::size_t> sounds;
};

/// Merging different sounds is the worse mistake, so a set needs one folder, one name, and a counter that counts up
/// from about 1 or from `a`. Ids, models, speeds, notes, versions and long tracks make none. A counter may start
/// anywhere if `findCue` knows the set's name.
std::vector<TakeSet> findTakeSets(const std::vector<FoundSound>& sounds, const CueFinder& findCue);

/// The name less its counter, if it has one.
QString withoutCounter(const QString& name);

/// Such as `nl` or `pt-BR`.
bool isLanguageFolder(const std::filesystem::path& folder);

} // namespace cuestack
