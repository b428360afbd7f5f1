#pragma once

#include "engine/base/kinds.h"
#include "engine/catalog/choices.h"
#include "engine/media/codecs/audio_file.h"
#include "models/base/progress.h"

#include <QStringList>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

namespace cuestack {

/// Writes a WAV file, which stays unfinished if that is cancelled. Returns warnings.
/// Throws `std::runtime_error` with the cause.
using Conversion = std::function<std::vector<std::string>(const std::filesystem::path& wav, const Progress& progress)>;

/// How a sound stands with a cue that has had it before.
struct KnownTake {
    enum class State { Played, Changed, Removed };

    CueId cue{};
    State state = State::Played;
    std::string replacedKey; ///< The older take that it is known as by name alone, having come from another place.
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
    std::optional<KnownTake> updates; ///< Its older version, which is to be replaced.
    double seconds = 0;               ///< 0 where it is not known.
    int channels = 0;
    int rateHz = 0;
    std::optional<Tempo> tempo;
    QString ownName;          ///< Where its file's name is not the sound's.
    bool hasNamesake = false; ///< Another sound in its folder differs only by its suffix.
    QStringList labels;       ///< In a switch, one for each parameter. In a sequence, its stage.

    /// What a cue of it alone is called.
    QString name() const;
    /// The same for the same sound, however often an import names it.
    std::string identity() const;
};

/// How a proposed cue is made of parts.
struct CueLayout {
    ClipMode mode = ClipMode::Shuffle; ///< A switch or a sequence. With any other, its sounds are its own clips.
    QString pattern;                   ///< See `NamePattern`.
    QStringList parameters;            ///< Of a switch, outermost first.
};

struct ProposedCue {
    QString name;
    std::vector<FoundSound> sounds;
    std::optional<CueId> home; ///< Gets these, unless a cue of the bank answers to `name`.
    CueLayout layout;
    std::string folder; ///< If the cue is new.
};

/// A file's or a folder's name, less what a cue's may not hold.
QString asCueName(const std::filesystem::path& part);

/// The whole words that these names begin with, or the name that they have less their counters. It may be empty.
QString commonNameOf(const QStringList& names);
/// The same for these files, of which there must be one at least, and never empty.
QString nameForTakes(const std::vector<FoundSound>& sounds);

/// The project's cue of a name.
using CueFinder = std::function<std::optional<CueId>(const QString& name)>;

/// A cue for each file or, when `groupsTakes`, for each set of takes. Files that are named as cues of the project stay
/// apart. Names that several folders would share get the name of the folder that tells them apart in front.
std::vector<ProposedCue> proposeCues(const std::vector<FoundSound>& sounds, bool groupsTakes,
                                     const CueFinder& findCue = {});

} // namespace cuestack
