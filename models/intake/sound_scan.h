#pragma once

#include "engine/catalog/ids.h"

#include <QStringList>

#include <filesystem>
#include <functional>
#include <map>

namespace cuestack {

/// Returning false cancels. A total of 0 means that it is not known yet.
using IntakeProgress = std::function<bool(qint64 done, qint64 total)>;

struct FoundSound {
    std::filesystem::path file;
    std::filesystem::path belowSource; ///< From the dropped folder's own name down; for a dropped file, its name.
    std::map<BankId, CueId> playedBy;  ///< A cue of each bank that already plays it.

    bool operator==(const FoundSound&) const = default;
};

struct SoundScan {
    std::vector<FoundSound> sounds; ///< In natural order, so that take 2 comes before take 10.
    QStringList refusals;           ///< A line for each file that cannot be played, with the cause.
};

/// Finds the audio among dropped files and folders, reading only headers. Hidden files in a folder are left out.
SoundScan scanSounds(const std::vector<std::filesystem::path>& sources, const IntakeProgress& progress);

struct ProposedCue {
    QString name;
    std::vector<FoundSound> sounds;
};

/// What the names of these files, of which there must be one at least, have in common less their numbers.
QString nameForTakes(const std::vector<FoundSound>& sounds);

/// A cue for each file or, when `groupsTakes`, for each set in one folder that differ only by a trailing number.
/// Names that several folders would share get the name of the folder that tells them apart in front.
std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes);

} // namespace cuestack
