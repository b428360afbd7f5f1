#pragma once

#include "engine/catalog/queries/inheritance.h"

#include <QString>

namespace cuestack {

/// Every cue in natural name order, with the text that a filter searches. A sort proxy would ask the model for two
/// variants on each comparison, which is far too slow for 100,000 rows.
class CueOrder {
public:
    /// Costs what changed since the last call, and returns whether anything did.
    bool update(const RecordTable<Cue>& cues);

    const std::vector<CueId>& byName();
    /// Keeps the cues whose name, aliases, files, folder, line, speaker, stack or bus hold every word of the filter.
    void keepMatching(std::vector<CueId>& cues, const QString& filter, const Inheritance& inheritance) const;
    /// Keeps those in this folder, at any depth.
    void keepBelow(std::vector<CueId>& cues, FolderId folder, const Inheritance& inheritance) const;

private:
    /// Nothing here depends on a folder's settings, so a change of those touches no cue.
    struct Keys {
        std::string name;
        std::string searched;
        std::uint32_t folder = 0; ///< Its place in `folders_`.
        std::uint8_t ownKeys = 0; ///< A bit for each searched setting that it does not take from its folder.
    };

    Keys keysOf(const Cue& cue);

    std::vector<std::optional<std::string>> folders_{std::nullopt}; ///< As cues write them.
    std::unordered_map<std::string, std::uint32_t> folderPlaces_;
    RecordTable<Cue> cues_;
    std::vector<Keys> keys_; ///< By id.
    std::vector<CueId> byName_;
    std::vector<CueId> misplaced_; ///< Added, removed or renamed since `byName_` was put in order.
};

} // namespace cuestack
