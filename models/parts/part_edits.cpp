#include "models/parts/part_edits.h"

#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/files/import_memory.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_roles.h"

#include <numeric>

namespace cuestack {
namespace {

PartSteps runOfSteps(std::size_t first, std::size_t count) {
    PartSteps steps(count);
    std::iota(steps.begin(), steps.end(), first);
    return steps;
}

void refuseUnlessWritten(const Cue& holder) {
    if (holder.cue)
        throw EditRefused(
            QObject::tr("This part plays the cue %1. Go into it to change what that plays.").arg(toQt(*holder.cue)));
}

/// Every edit of a list goes through here. No file could hold parts that lie deeper than the limit.
void updateHolder(Catalog& draft, const CuePart& holder, const std::function<void(Cue&)>& change) {
    updatePart(draft, holder, [&](Cue& cue) {
        adoptLayers(cue);
        change(cue);
    });
    forEachPart(draft.cues[holder.cue], [](const Cue& part, const PartPath& path) {
        if (path.isFull() && (!part.parts.empty() || !part.tail.empty()))
            throw EditRefused(QObject::tr("The limit is %1 parts within each other.").arg(limits::partDepth));
    });
}

PartSteps insertParts(Cue& holder, std::size_t place, std::vector<Cue> parts) {
    place = std::min(place, holder.parts.size());
    holder.parts.insert(holder.parts.begin() + static_cast<std::ptrdiff_t>(place),
                        std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end()));
    return runOfSteps(place, parts.size());
}

/// The tail is left.
std::vector<Cue> takeParts(Cue& holder, const PartSteps& steps) {
    std::vector<Cue> taken;
    std::vector<Cue> left;
    for (std::size_t step = 0; step < holder.parts.size(); ++step)
        (std::ranges::binary_search(steps, step) ? taken : left).push_back(std::move(holder.parts[step]));
    holder.parts = std::move(left);
    return taken;
}

bool passesToMembers(std::string_view key) {
    return key != "mode" && key != "clips" && key != "parts" && key != "delay_ms";
}

} // namespace

Cue partOfFile(const std::string& file) {
    Cue part;
    setField(part.clips.emplace_back(), fieldOf<Clip>("file"), {file});
    return part;
}

Cue partNaming(const Catalog& catalog, const NameIndex& names, CueId cue) {
    const std::string& name = catalog.cues[cue].name;
    if (const std::optional<CueId> found = names.find(name, banksOpenFirst(catalog)); found && found != cue)
        throw EditRefused(
            QObject::tr("A part goes by name, and %1 would find the cue in the bank %2. Rename one first.")
                .arg(toQt(name), toQt(catalog.banks[catalog.cues[*found].bank].name)));
    return {.cue = name};
}

PartSteps addParts(Catalog& draft, const NameIndex& names, const CuePart& holder, std::vector<Cue> parts,
                   std::size_t place) {
    const SoundNode sound = soundAt(draft, names, holder);
    const std::optional<ParameterId> parameter = draft.find<Parameter>(sound.settings.parameter.value_or(""));
    PartSteps added;
    updateHolder(draft, holder, [&](Cue& cue) {
        refuseUnlessWritten(cue);
        const ClipMode mode = modeOf(cue, sound);
        if (!holdsParts(cue)) {
            if (!cue.clips.empty()) cue.parts.push_back({.clips = std::exchange(cue.clips, {}), .mode = mode});
            fieldOf<Cue>("mode").edit(cue, std::string(choiceOf(ClipMode::Together).key));
        }
        added = insertParts(cue, place, std::move(parts));
        if (parameter) makeRoomFor(cue, added, mode, draft.parameters[*parameter]);
    });
    return added;
}

PartSteps setTail(Catalog& draft, const CuePart& holder, std::vector<Cue> parts) {
    updateHolder(draft, holder, [&](Cue& cue) {
        cue.tail = parts.size() == 1 ? std::move(parts) : std::vector{Cue{.parts = std::move(parts)}};
    });
    return {PartPath::tail};
}

PartSteps toggleTail(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step) {
    std::vector<Cue> taken;
    updateHolder(draft, holder, [&](Cue& cue) {
        if (step != PartPath::tail && !cue.tail.empty())
            throw EditRefused(QObject::tr("There is a tail already. Remove that first."));
        taken = step == PartPath::tail ? std::exchange(cue.tail, {}) : takeParts(cue, {step});
    });
    if (taken.empty()) return {};
    forgetRole(taken.front());
    return step == PartPath::tail ? addParts(draft, names, holder, std::move(taken))
                                  : setTail(draft, holder, std::move(taken));
}

void removeParts(Catalog& draft, const CuePart& holder, const PartSteps& steps) {
    updateHolder(draft, holder, [&](Cue& cue) {
        takeParts(cue, steps);
        if (std::ranges::binary_search(steps, PartPath::tail)) cue.tail.clear();
    });
}

PartSteps moveParts(Catalog& draft, const CuePart& holder, const PartSteps& steps, std::size_t place) {
    PartSteps moved;
    updateHolder(draft, holder, [&](Cue& cue) {
        place = std::min(place, cue.parts.size());
        const auto above = static_cast<std::size_t>(std::ranges::lower_bound(steps, place) - steps.begin());
        const std::vector<Cue> before = riseAlongParameter(cue.parts) ? cue.parts : std::vector<Cue>();
        moved = insertParts(cue, place - above, takeParts(cue, steps));
        for (std::size_t step = 0; step < before.size(); ++step) copyPlace(cue.parts[step], before[step]);
    });
    return moved.empty() ? steps : moved;
}

PartSteps duplicateParts(Catalog& draft, const NameIndex& names, const CuePart& holder, const PartSteps& steps) {
    std::vector<Cue> copies;
    std::size_t place = 0;
    updateHolder(draft, holder, [&](Cue& cue) {
        for (const std::size_t step : steps) {
            if (step >= cue.parts.size()) continue;
            place = step + 1;
            Cue& copy = copies.emplace_back(cue.parts[step]);
            copy.when.clear();
            forgetImports(copy);
        }
    });
    if (copies.empty()) throw EditRefused(QObject::tr("A cue has only one tail."));
    return addParts(draft, names, holder, std::move(copies), place);
}

PartSteps groupParts(Catalog& draft, const CuePart& holder, const PartSteps& steps) {
    PartSteps grouped{PartPath::tail};
    updateHolder(draft, holder, [&](Cue& cue) {
        const bool isTail = steps == grouped;
        Cue group{.mode = ClipMode::Together, .parts = isTail ? std::exchange(cue.tail, {}) : takeParts(cue, steps)};
        if (group.parts.empty()) throw EditRefused(QObject::tr("Select the parts to group."));
        copyRole(group, group.parts.front());
        for (Cue& part : group.parts) {
            for (const std::string& label : part.when)
                if (std::ranges::count(group.when, label) == 0) group.when.push_back(label);
            forgetRole(part);
        }
        if (isTail)
            cue.tail = {std::move(group)};
        else
            grouped = insertParts(cue, steps.front(), {std::move(group)});
    });
    return grouped;
}

PartSteps ungroupPart(Catalog& draft, const NameIndex& names, const CuePart& holder, std::size_t step) {
    const CuePart place{holder.cue, holder.path.child(step)};
    const Cue* written = findPart(draft, place);
    if (!written || written->cue || (written->parts.empty() && written->clips.size() < 2))
        throw EditRefused(QObject::tr("Select a part that holds other parts, or several clips, to ungroup."));
    if (!written->tail.empty() || !written->layers.empty() || !written->actions.empty())
        throw EditRefused(QObject::tr("This group's tail, layers or actions would be lost. Remove those first."));
    if (written->parts.empty()) clipsToParts(draft, names, place);
    PartSteps freed{PartPath::tail};
    updateHolder(draft, holder, [&](Cue& cue) {
        Cue group = step == PartPath::tail ? cue.tail.front() : takeParts(cue, {step}).front();
        if (step == PartPath::tail && group.parts.size() > 1)
            throw EditRefused(QObject::tr("A cue has only one tail."));
        forgetMode(group, group.mode);
        if (group.mode == ClipMode::Sequence || group.mode == ClipMode::Scatter) fieldOf<Cue>("loop").unset(group);
        std::vector<Cue> members = std::exchange(group.parts, {});
        for (Cue& member : members) {
            forgetRole(member);
            passDown(group, member, passesToMembers);
            member.gainDb = std::clamp(member.gainDb, silenceDb, maxGainDb);
            member.pan = std::clamp(member.pan, -1.0, 1.0);
            member.pitchSt = std::clamp(member.pitchSt, -maxPitchSt, maxPitchSt);
            member.delayMs = std::min(member.delayMs + group.delayMs, fieldOf<Cue>("delay_ms").max);
        }
        if (step == PartPath::tail)
            cue.tail = std::move(members);
        else
            freed = insertParts(cue, step, std::move(members));
    });
    return freed;
}

} // namespace cuestack
