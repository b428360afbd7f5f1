#include "models/edits/guards/nesting_guard.h"

#include "models/base/edit_refused.h"
#include "models/base/qt_text.h"

#include <QObject>

namespace cuestack {
namespace {

bool mayChangeNesting(const Catalog& before, const Catalog& draft) {
    bool mayChange = banksOpenFirst(before) != banksOpenFirst(draft);
    draft.cues.forEachChange(before.cues, [&](CueId, const Cue* old, const Cue* now) {
        mayChange = mayChange || !old || !now || old->name != now->name || old->bank != now->bank ||
                    old->aliases != now->aliases || !nestAlike(*old, *now);
    });
    return mayChange;
}

} // namespace

QString refusalOf(const NestingFault& fault, const std::string& cueName) {
    const QString name = toQt(cueName);
    switch (fault.kind) {
    case NestingFault::Kind::Cycle:
        return (fault.isInLayers ? QObject::tr("%1 would be a layer of itself.")
                                 : QObject::tr("%1 would be a part of itself."))
            .arg(name);
    case NestingFault::Kind::TooDeep:
        return QObject::tr("The parts of %1 would nest deeper than the limit of %2.")
            .arg(name, QString::number(limits::partDepth));
    case NestingFault::Kind::TooManyParts:
        return QObject::tr("%1 would pass the limit of %2 parts, with their own parts counted.")
            .arg(name, QString::number(limits::partsPerSound));
    case NestingFault::Kind::TooManyLayers: break;
    }
    return QObject::tr("%1 would pass the limit of %2 layers, with their own layers counted.")
        .arg(name, QString::number(limits::layersPerPlay));
}

void refuseNewNestingFaults(const Catalog& before, const Catalog& draft, NameIndex& names) {
    if (!mayChangeNesting(before, draft)) return;
    std::vector<CueId> composite;
    draft.cues.forEach([&](CueId id, const Cue& cue) {
        if (isComposite(cue)) composite.push_back(id);
    });
    if (composite.empty()) return;

    std::vector<std::pair<CueId, NestingFault>> faults;
    names.update(draft);
    Nesting inDraft(draft, names);
    for (const CueId id : composite)
        if (const std::vector<NestingFault> own = inDraft.faultsOf(id); !own.empty())
            faults.emplace_back(id, own.front());
    names.update(before);

    // A fault that came with the file must not block the edits that mend it.
    Nesting asItWas(before, names);
    for (const auto& [id, fault] : faults)
        if (!before.cues.find(id) || asItWas.isWhole(id)) throw EditRefused(refusalOf(fault, draft.cues[id].name));
}

} // namespace cuestack
