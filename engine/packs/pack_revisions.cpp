#include "engine/packs/pack_revisions.h"

#include "engine/catalog/files/record_match.h"

#include <utility>

namespace cuestack {

template <class Record>
PackRevisions::Key PackRevisions::keyOf(const Catalog& catalog, IdOf<Record> id) {
    const Record& record = tableOf<Record>(catalog)[id];
    Key key{Subject(id).index(), {}, record.name};
    if constexpr (std::is_same_v<Record, Cue>) std::get<1>(key) = catalog.banks[record.bank].name;
    return key;
}

Catalog PackRevisions::adding(const Catalog& current, const Catalog& read) {
    IdMap ids = matchRecords(current, read, Following::Names).toEarlier;
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            for (const IdOf<Record> id : tableOf<Record>(read).ids()) {
                if (ids.find(id)) continue;
                if (const auto old = freeIds_.extract(keyOf<Record>(read, id))) ids.add(id, IdOf<Record>(old.mapped()));
            }
    });
    return renumbered(read, current, std::move(ids));
}

PackRevisions::Removal PackRevisions::removing(const std::string& pack, const Catalog& current, const Catalog& read) {
    Removal removal{nextRevision(current, read), {}};
    if (auto dropped = droppedCues_.extract(pack)) removal.cues = std::move(dropped.mapped());
    forEachKind([&]<class Record>(std::type_identity<Record>) {
        if constexpr (Named<Record>)
            for (const IdOf<Record> id : tableOf<Record>(current).ids()) {
                if (tableOf<Record>(removal.revision).find(id)) continue;
                freeIds_[keyOf<Record>(current, id)] = static_cast<std::uint32_t>(id);
                if constexpr (std::is_same_v<Record, Cue>) removal.cues.push_back(id);
            }
    });
    return removal;
}

Catalog PackRevisions::reloading(const Catalog& current, const Catalog& read,
                                 const std::map<std::string, std::string>& packsOfBanks) {
    Catalog revision = nextRevision(current, read);
    revision.cues.forEachChange(current.cues, [&](CueId id, const Cue* old, const Cue* now) {
        if (now) return;
        if (const auto pack = packsOfBanks.find(current.banks[old->bank].name); pack != packsOfBanks.end())
            droppedCues_[pack->second].push_back(id);
    });
    return revision;
}

} // namespace cuestack
