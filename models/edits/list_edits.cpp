#include "models/edits/list_edits.h"

#include "models/edits/link_edits.h"
#include "models/edits/name_edits.h"

namespace cuestack {

QString refusalToAdd(const Catalog& catalog, BusId owner, const std::vector<Send>& /*list*/, const Send& added) {
    return refusalToLink<Send>(catalog, BusGraph(catalog), owner, catalog.find<Bus>(added.bus).value());
}

QString refusalToAdd(const Catalog& catalog, BusId owner, const std::vector<Duck>& /*list*/, const Duck& added) {
    return refusalToLink<Duck>(catalog, BusGraph(catalog), owner, catalog.find<Bus>(added.bus).value());
}

std::string spellingOf(const Catalog& catalog, const NameIndex& names, const KindInfo* target, const QString& typed) {
    const std::string name = checkedName(typed);
    if (target != &kindOf<Cue>) return std::get<std::string>(resolved(catalog, {.target = target}, {name}).value);
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    const std::optional<CueId> cue = names.find(name, banks);
    if (!cue) throw EditRefused(QObject::tr("There is no cue %1.").arg(quotedText(name)));
    // Where an earlier bank has a cue of the same name, only an alias leads to this one.
    const std::string& ownName = catalog.cues[*cue].name;
    return names.find(ownName, banks) == cue ? ownName : name;
}

} // namespace cuestack
