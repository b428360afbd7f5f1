#include "models/edits/rename.h"

#include "models/document/selection.h"
#include "models/edits/bank_edits.h"
#include "models/edits/bus_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/parameter_edits.h"
#include "models/edits/score_edits.h"
#include "models/edits/snapshot_edits.h"
#include "models/edits/stack_edits.h"
#include "models/qt_text.h"

namespace cuestack {

QString nameOf(const Catalog& catalog, const Subject& subject) {
    if (!exists(catalog, subject)) return {};
    if (const auto* id = std::get_if<CueId>(&subject)) return toQt(catalog.cues[*id].name);
    if (const auto* id = std::get_if<BankId>(&subject)) return toQt(catalog.banks[*id].name);
    if (const auto* id = std::get_if<StackId>(&subject)) return toQt(catalog.stacks[*id].name);
    if (const auto* id = std::get_if<ParameterId>(&subject)) return toQt(catalog.parameters[*id].name);
    if (const auto* id = std::get_if<SnapshotId>(&subject)) return toQt(catalog.snapshots[*id].name);
    if (const auto* id = std::get_if<ScoreId>(&subject)) return toQt(catalog.scores[*id].name);
    if (const auto* id = std::get_if<InstrumentId>(&subject)) return toQt(catalog.instruments[*id].name);
    if (const auto* id = std::get_if<TriggerId>(&subject)) return Document::tr("Trigger %1").arg(numberOf(*id));
    return toQt(catalog.buses[std::get<BusId>(subject)].name);
}

bool rename(Document& document, const Subject& subject, const QString& name) {
    if (!exists(document.catalog(), subject)) return false;
    return document.edit(Document::tr("Rename %1").arg(nameOf(document.catalog(), subject)), [&](Catalog& draft) {
        if (const auto* id = std::get_if<CueId>(&subject))
            renameCues(draft, document.names(), {{*id, checkedName(name)}});
        if (const auto* id = std::get_if<BankId>(&subject)) renameBank(draft, *id, name);
        if (const auto* id = std::get_if<StackId>(&subject)) renameStack(draft, *id, name);
        if (const auto* id = std::get_if<BusId>(&subject)) renameBus(draft, *id, name);
        if (const auto* id = std::get_if<ParameterId>(&subject)) renameParameter(draft, *id, name);
        if (const auto* id = std::get_if<SnapshotId>(&subject)) renameSnapshot(draft, *id, name);
        if (const auto* id = std::get_if<ScoreId>(&subject)) renameScore(draft, *id, name);
        if (const auto* id = std::get_if<InstrumentId>(&subject)) renameInstrument(draft, *id, name);
    });
}

} // namespace cuestack
