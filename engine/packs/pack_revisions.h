#pragma once

#include "engine/catalog/catalog.h"

#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace cuestack {

/// Makes a running game's next catalog, as `nextRevision` does, while packs come and go.
class PackRevisions {
public:
    struct Removal {
        Catalog revision;
        std::vector<CueId> cues; ///< All that the pack has had, since one that a reload dropped may still play.
    };

    /// An engine keeps the state of every id that it has seen, so records that come back get their old ids.
    Catalog adding(const Catalog& current, const Catalog& read);
    Removal removing(const std::string& pack, const Catalog& current, const Catalog& read);
    /// `packsOfBanks` names the added pack that each of the current banks is from.
    Catalog reloading(const Catalog& current, const Catalog& read,
                      const std::map<std::string, std::string>& packsOfBanks);

private:
    /// A record's kind, its bank if it is a cue, and its name.
    using Key = std::tuple<std::size_t, std::string, std::string>;

    template <class Record>
    static Key keyOf(const Catalog& catalog, IdOf<Record> id);

    std::map<Key, std::uint32_t> freeIds_;
    std::map<std::string, std::vector<CueId>> droppedCues_; ///< By pack.
};

} // namespace cuestack
