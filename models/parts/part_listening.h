#pragma once

#include "models/parts/part_access.h"

#include <map>
#include <set>

namespace cuestack {

/// Which parts are muted or soloed. That is for listening, and no part of the project.
class PartListening {
public:
    enum class Mark { Mute, Solo };

    bool has(const CuePart& part, Mark mark) const;
    void set(const CuePart& part, Mark mark, bool isOn);
    /// How many of a cue's parts have a mark, at any depth.
    std::size_t countIn(CueId cue) const;
    void clear(CueId cue) { marks_.erase(cue); }

    /// Marks go with parts that an edit has moved, and with those that it has removed.
    void follow(const Catalog& before, const Catalog& now);
    /// The parts of a cue that are not to be heard. A solo silences the other parts of the same holder.
    std::vector<CuePart> silencedIn(const Catalog& catalog, CueId cue) const;

private:
    using Marks = std::set<std::pair<PartPath, Mark>>;

    std::map<CueId, Marks> marks_;
};

/// The catalog with these parts silent. They still play, and so keep time.
Catalog withSilenced(Catalog catalog, std::span<const CuePart> parts);

} // namespace cuestack
