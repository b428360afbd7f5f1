#pragma once

#include "tests/support/rig.h"

namespace cuestack::test {

/// Builds cues of parts from flat sounds, so that the output is a sum of known levels.
class PartRig : public Rig {
public:
    Cue part(float level, int frames, Cue settings = {}) {
        settings.clips = {clip("part" + std::to_string(++files_) + ".wav", flat(level, frames))};
        return settings;
    }

    static Cue group(ClipMode mode, std::vector<Cue> parts, Cue settings = {}) {
        settings.mode = mode;
        settings.parts = std::move(parts);
        return settings;
    }

    /// Panned hard left, unless told otherwise.
    CueId add(const std::string& name, Cue cue, double pan = -1) {
        cue.name = name;
        cue.pan = pan;
        return addCue(cue);
    }

private:
    int files_ = 0;
};

} // namespace cuestack::test
