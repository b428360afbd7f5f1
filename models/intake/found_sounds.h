#pragma once

#include "engine/catalog/ids.h"

#include <QStringList>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

namespace cuestack {

/// Returning false cancels. A total of 0 means that it is not known yet.
using IntakeProgress = std::function<bool(qint64 done, qint64 total)>;

/// Writes a WAV file, asking `goesOn` now and then whether to finish it. Returns a warning, or nothing.
/// Throws `std::runtime_error` with the cause.
using Conversion = std::function<std::string(const std::filesystem::path& wav, const std::function<bool()>& goesOn)>;

/// How a sound stands with a cue that has had it before.
struct KnownTake {
    enum class Standing { Played, Changed, Removed };

    CueId cue{};
    Standing standing = Standing::Played;
};

struct FoundSound {
    std::filesystem::path file;
    /// From the dropped folder's own name down; for a dropped file, its name. A copy goes there below `audio`.
    std::filesystem::path belowSource;
    std::string part;            ///< Which sound, of a file that holds several.
    std::string digest;          ///< Empty until something needs it.
    Conversion convert;          ///< Empty for a file that plays as it is.
    bool isAlwaysCopied = false; ///< Even from inside the project's folder.
    std::map<BankId, KnownTake> knownIn;
    std::optional<CueId> updates; ///< The cue whose older version of it is to be replaced.

    /// The same for the same sound, however often an import names it.
    std::string identity() const;
};

struct ProposedCue {
    QString name;
    std::vector<FoundSound> sounds;
    std::optional<CueId> home; ///< Has other takes of the set, and so gets these unless a cue answers to `name`.
};

/// A file's or a folder's name, less what a cue's may not hold.
QString asCueName(const std::filesystem::path& part);

/// What the names of these files, of which there must be one at least, have in common less their numbers.
QString nameForTakes(const std::vector<FoundSound>& sounds);

/// A cue for each file or, when `groupsTakes`, for each set in one folder that differ only by a trailing number.
/// Names that several folders would share get the name of the folder that tells them apart in front.
std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes);

} // namespace cuestack
