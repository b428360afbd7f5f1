#pragma once

#include "engine/catalog/catalog.h"

#include <QString>

namespace cuestack {

/// Every cue in natural name order, with the text that a filter searches. A sort proxy would ask the model for two
/// variants on each comparison, which is far too slow for 100,000 rows.
class CueOrder {
public:
    /// Costs what changed since the last call, and returns whether anything did.
    bool update(const RecordTable<Cue>& cues);

    const std::vector<CueId>& byName();
    /// Keeps the cues whose name, aliases, files, stack or bus hold every word of the filter.
    void keepMatching(std::vector<CueId>& cues, const QString& filter) const;

private:
    struct Keys {
        std::string name;
        std::string searched;
    };

    RecordTable<Cue> cues_;
    std::vector<Keys> keys_; ///< By id.
    std::vector<CueId> byName_;
    std::vector<CueId> misplaced_; ///< Added, removed or renamed since `byName_` was put in order.
};

} // namespace cuestack
