#include "models/parts/cue_making.h"

#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/edits/uses.h"
#include "models/files/import_memory.h"
#include "models/parts/part_edits.h"
#include "models/parts/part_roles.h"

#include <set>

namespace cuestack {

CueId makeCueOfPart(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step) {
    const CuePart place{holder.cue, holder.path.child(step)};
    const Cue* written = findPart(draft, place);
    if (!written || written->cue) throw EditRefused(QObject::tr("This part plays a cue already."));
    Cue cue = *written;
    const std::vector<BankId> banks = banksOpenFirst(draft);
    cue.bank = draft.cues[holder.cue].bank;
    cue.name = freeName(checkedName(titleOfPart(cue)),
                        [&](const std::string& name) { return names.find(name, banks).has_value(); });
    Cue user{.delayMs = cue.delayMs, .cue = cue.name};
    copyRole(user, cue);
    forgetRole(cue);
    fieldOf<Cue>("delay_ms").unset(cue);
    updatePart(draft, place, [&](Cue& part) { part = std::move(user); });
    draft.cues.update(holder.cue, [&](Cue& whole) { handOverTakes(whole, cue); });
    return draft.cues.add(std::move(cue));
}

CueId makeCueOfParts(Catalog& draft, const NameIndex& names, BankId bank, const std::string& name,
                     std::vector<Cue> parts) {
    for (const CueId other : names.namedAlike(name))
        if (const Cue* cue = draft.cues.find(other); cue && cue->bank == bank)
            throw EditRefused(
                QObject::tr("The bank %1 already has a cue named %2.").arg(toQt(draft.banks[bank].name), toQt(name)));
    return draft.cues.add({.name = name, .bank = bank, .mode = ClipMode::Together, .parts = std::move(parts)});
}

CueId makeCueOfCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues, const std::string& name,
                    bool movesThem) {
    if (cues.empty()) throw EditRefused(QObject::tr("Select the cues to make one of."));
    if (cues.size() > limits::partsPerCue)
        throw EditRefused(QObject::tr("The limit is %1 parts in a cue.").arg(limits::partsPerCue));
    std::set<CueId> used;
    if (movesThem)
        rewriteUsesOfCues(draft, names, [&](CueId cue, const std::string& written) {
            used.insert(cue);
            return written;
        });
    const auto moves = [&](CueId id) { return movesThem && !used.contains(id); };
    const BankId bank = draft.cues[cues.front()].bank;
    std::optional<std::string> folder = draft.cues[cues.front()].folder;
    if (!std::ranges::all_of(cues, [&](CueId id) { return draft.cues[id].folder == folder; })) folder.reset();

    std::vector<Cue> parts;
    for (const CueId id : cues) {
        Cue& part = parts.emplace_back(moves(id) ? draft.cues[id] : partNaming(draft, names, id));
        if (!moves(id)) continue;
        part.name.clear();
        part.bank = {};
        part.aliases.clear();
        if (folder) part.folder.reset();
        adoptLayers(part);
        draft.cues.remove(id);
    }
    const CueId made = makeCueOfParts(draft, names, bank, name, {});
    addParts(draft, names, {made}, std::move(parts));
    draft.cues.update(made, [&](Cue& cue) { cue.folder = folder; });
    return made;
}

} // namespace cuestack
