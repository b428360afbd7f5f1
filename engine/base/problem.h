#pragma once

#include "engine/base/kinds.h"

#include <string>
#include <vector>

namespace cuestack {

enum class Severity { Warning, Error };

enum class ProblemKind {
    Content,          ///< Anything without a kind of its own.
    Repair,           ///< Typed JSON that was read all the same.
    UnknownKey,       ///< `value` is the key, `suggestion` the nearest known one.
    UnknownStack,     ///< `value` is the name, `suggestion` the nearest stack.
    UnknownBus,       ///< `value` is the name, `suggestion` the nearest bus.
    UnknownParameter, ///< `value` is the name, `suggestion` the nearest parameter.
    UnknownLayer,     ///< `value` is the name, `suggestion` the nearest cue.
    UnknownScore,     ///< `value` is the name, `suggestion` the nearest score.
    UnknownLabel,     ///< `value` is the label, `suggestion` the parameter's nearest.
    UnknownName,      ///< The same, for a record of any other kind.
    Placeholder,      ///< `value` is the path of a clip that stands in for a recording.
    MissingSound,     ///< `value` is the path or the track's target. Fails `check` and `export`, stops nothing else.
    WrongCase,        ///< `value` is the path as written, `suggestion` the path as it is on disk.
    BadSound,         ///< `value` is the path of a file that cannot be decoded. Treated like a missing one.
    NeedsConversion,  ///< `value` is the path of a file that plays only once converted; as a warning, inexactly.
    // The audio checks' kinds. `value` is the sound's path.
    SeamClick,
    CutClick,
    Clipping,
    DcOffset,
    LateAttack,
    LoudTake,
    MonoCancellation,
    SilentSound,
    DuplicateSound, ///< `suggestion` is the path of its twin.
    UnusedSound,
};

struct Problem {
    Severity severity = Severity::Error;
    ProblemKind kind = ProblemKind::Content;
    std::string file;
    int line = 0;      ///< 0 when it has none.
    std::string place; ///< Such as `cue "click", gain_db`.
    std::string message;
    Subject subject;
    std::string value;
    std::string suggestion;

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

bool hasErrors(const Problems& problems);
/// `file:line: error: place: message`, the form that code editors link.
std::string describe(const Problem& problem);

} // namespace cuestack
