#include "engine/catalog/queries/shared_folders.h"

#include "engine/catalog/queries/cue_parts.h"

namespace cuestack {
namespace {

/// These act on the whole, and would act again on the part.
constexpr std::string_view keysOfTheWhole[] = {"fade_in_ms",      "fade_out_ms",     "delay_ms",
                                               "gain_random_db",  "pitch_random_st", "pan_random",
                                               "delay_random_ms", "start_random_ms", "chance_percent"};

/// What the listed folders that lie on both paths pass down. Null when there is none.
const Cue* passedToBoth(std::optional<std::string> one, const std::optional<std::string>& other,
                        const Inheritance& inheritance) {
    if (!one || !other) return nullptr;
    const std::vector<FolderId> others = inheritance.pathTo(other);
    for (std::vector<FolderId> path; !(path = inheritance.pathTo(one)).empty(); one = outerPathOf(*one))
        if (std::ranges::count(others, path.back()) > 0) return inheritance.passedDownBy(one);
    return nullptr;
}

} // namespace

void countFoldersOnce(Cue& part, const std::optional<std::string>& ownFolder, const Cue& named,
                      const Inheritance& inheritance) {
    const Cue* shared = passedToBoth(ownFolder, named.folder, inheritance);
    if (!shared) return;
    const Cue& passed = *inheritance.passedDownBy(named.folder);
    // Held to their ranges, or an export could not hold them.
    if (part.gainDb > silenceDb) part.gainDb = std::clamp(part.gainDb - shared->gainDb, silenceDb, maxGainDb);
    part.pan = std::clamp(part.pan - shared->pan, -1.0, 1.0);
    part.pitchSt = std::clamp(part.pitchSt - shared->pitchSt, -maxPitchSt, maxPitchSt);

    const auto comesTwice = [&](const auto& setting) {
        return setting.isSet(*shared) && !setting.isSet(named) && !setting.isSet(part);
    };
    for (const std::string_view key : keysOfTheWhole)
        if (const Field<Cue>& field = fieldOf<Cue>(key); comesTwice(field) && field.get(passed) == field.get(*shared))
            field.set(part, field.defaultValue);
    const auto clear = [&](const auto& list) {
        if (comesTwice(list) && passed.*list.member == shared->*list.member) list.set(part, {});
    };
    clear(std::get<List<Cue, Curve>>(Schema<Cue>::lists));
    clear(std::get<List<Cue, CueAction>>(Schema<Cue>::lists));
}

Cue flattenedCue(const Cue& cue, const Inheritance& inheritance, const FindCue& find) {
    const auto countOnce = [&](Cue& part) {
        if (const Cue* named = part.cue && cue.folder ? find(*part.cue) : nullptr)
            countFoldersOnce(part, cue.folder, *named, inheritance);
    };
    // Layers have no settings to undo a folder with.
    const auto makePartsIfNeeded = [&](Cue& layered) {
        std::vector<Cue> parts;
        bool isNeeded = false;
        for (const std::string& name : layered.layers) {
            Cue changed = parts.emplace_back(Cue{.cue = name});
            countOnce(changed);
            isNeeded = isNeeded || changed != parts.back();
        }
        if (!isNeeded) return;
        layered.layers.clear();
        layered.parts = std::move(parts);
        layered.mode = ClipMode::Together;
    };
    Cue flat = cue;
    forEachPart(flat, [&](Cue& part, const PartPath& path) {
        if (!path.empty()) countFoldersOnce(part, cue.folder, part, inheritance);
        part = inheritance.resolved(std::move(part));
        part.folder.reset();
        countOnce(part);
        if (isOnlyLayers(part) && !part.cue) makePartsIfNeeded(part);
    });
    return flat;
}

} // namespace cuestack
