#pragma once

#include "engine/catalog/checks/nesting.h"
#include "engine/catalog/queries/inheritance.h"

#include <map>

namespace cuestack {

/// A cue or a part with what it inherits, as one node of its `soundTreeOf`.
struct SurveyedPart {
    Cue settings;                ///< Only the keys that parts inherit. It has one blank part if it has any.
    const Cue* holder = nullptr; ///< Has the clips or parts that it plays. Null where a name is unknown or faulty.
};

/// What the checks ask about cues as they play. A tree for each cue would cost too much where many name one large cue,
/// so this goes a part at a time, and remembers its answers.
class CueSurvey {
public:
    struct Looping {
        bool may = false;
        bool always = false;
    };

    CueSurvey(const Catalog& catalog, const NameIndex& names)
        : nesting(catalog, names), inheritance(catalog), cues_(catalog.cues) {}

    SurveyedPart ofCue(CueId cue) const;
    SurveyedPart ofPart(const Cue& part, const SurveyedPart& parent, bool isTail);
    /// Whether it goes on until it is stopped. Its layers and its tail do not count.
    Looping loopingOf(const SurveyedPart& part);

    Nesting nesting;
    const Inheritance inheritance;

private:
    Cue settingsOf(const Cue& written) const;

    const RecordTable<Cue>& cues_;
    std::map<std::tuple<const Cue*, ClipMode, bool>, Looping> loopings_; ///< By holder, mode and loop.
};

} // namespace cuestack
