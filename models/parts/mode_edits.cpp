#include "models/parts/mode_edits.h"

#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/parts/part_roles.h"

namespace cuestack {
namespace {

void storeMode(Catalog& draft, const NameIndex& names, const CuePart& holder, ClipMode mode) {
    setInEffect(draft, names, holder, fieldOf<Cue>("mode"), std::string(choiceOf(mode).key));
}

std::vector<const char*> keysOnlyFor(ClipMode mode) {
    switch (mode) {
    case ClipMode::Sequence: return {"gap_ms", "crossfade_ms"};
    case ClipMode::Switch: return {"parameter", "follow", "follow_ms"};
    case ClipMode::Blend: return {"parameter"};
    case ClipMode::Scatter: return {"interval_ms", "interval_jitter_ms", "radius", "min_radius"};
    default: return {};
    }
}

void startScatter(Cue& holder, const Cue& heard) {
    if (heard.intervalMs == 0 && heard.intervalJitterMs == 0) holder.intervalJitterMs = 3000;
    if (heard.intervalMs == 0) holder.intervalMs = 1000;
    if (heard.radius == 0 && heard.minRadius == 0) holder.minRadius = 5;
    if (heard.radius == 0) holder.radius = std::max(20.0, heard.minRadius);
}

ParameterId parameterToFollow(Catalog& draft, const CuePart& holder, ClipMode mode, const Cue& heard,
                              const std::optional<Parameter>& wanted) {
    const auto suits = [&](const Parameter& parameter) { return mode == ClipMode::Switch || parameter.labels.empty(); };
    const std::optional<ParameterId> known =
        draft.find<Parameter>(wanted ? wanted->name : heard.parameter.value_or(""));
    if (known && suits(draft.parameters[*known])) return *known;
    if (known && wanted)
        throw EditRefused(QObject::tr("A blend follows a number, and %1 has labels.").arg(toQt(wanted->name)));
    if (wanted) return addRecord(draft, *wanted);
    return addRecord(draft,
                     proposedParameter(draft, draft.cues[holder.cue].name, mode, findPart(draft, holder)->parts));
}

/// The first thing that it has and a clip cannot; empty when there is none.
QString beyondAClip(const Cue& part) {
    static constexpr std::string_view held[] = {"gain_db", "pitch_st",   "loop",  "weight",   "at",
                                                "when",    "when_below", "clips", "when_from"};
    if (part.cue) return QObject::tr("plays another cue");
    if (part.mode == ClipMode::Join && part.clips.size() > 1) return QObject::tr("joins its clips");
    QString found;
    for (const Field<Cue>& field : fieldsOf<Cue>())
        if (found.isEmpty() && field.isSet(part) && std::ranges::count(held, field.key) == 0 &&
            std::string_view(field.key) != "mode")
            found = QObject::tr("sets %1").arg(field.label);
    forEachList<Cue>([&](const auto& list) {
        if (found.isEmpty() && !(part.*list.member).empty() && std::ranges::count(held, list.key) == 0)
            found = QObject::tr("has its own %1").arg(list.key);
    });
    return found;
}

} // namespace

ClipMode modeOf(const Cue& written, const SoundNode& sound) {
    return holdsParts(written) && sound.parts.empty() ? written.mode : sound.settings.mode;
}

void forgetMode(Cue& holder, ClipMode mode) {
    for (const char* key : keysOnlyFor(mode)) fieldOf<Cue>(key).unset(holder);
    if (followsParameter(mode))
        for (Cue& part : holder.parts) forgetRole(part);
}

Parameter proposedParameter(const Catalog& catalog, const std::string& name, ClipMode mode,
                            const std::vector<Cue>& parts) {
    Parameter parameter{.name = freeName(catalog, kindOf<Parameter>, name)};
    if (mode == ClipMode::Switch) parameter.labels = labelsFor(parts);
    return parameter;
}

void changeMode(Catalog& draft, const NameIndex& names, const CuePart& holder, ClipMode mode,
                const std::optional<Parameter>& wanted) {
    const Cue* written = findPart(draft, holder);
    if (!written) return;
    const SoundNode sound = soundAt(draft, names, holder);
    const ClipMode old = modeOf(*written, sound);
    if (written->cue || (old == mode && !wanted)) return storeMode(draft, names, holder, mode);

    const bool hadParts = holdsParts(*written);
    if (!hadParts && isForPartsOnly(mode)) clipsToParts(draft, names, holder);
    if (hadParts && mode == ClipMode::Join) partsToClips(draft, names, holder);
    updatePart(draft, holder, [&](Cue& cue) {
        adoptLayers(cue);
        if (old != mode) forgetMode(cue, old);
        for (Cue& part : cue.parts)
            if (!usesWeights(mode)) fieldOf<Cue>("weight").unset(part);
        if (mode == ClipMode::Scatter) startScatter(cue, sound.settings);
        if (mode == ClipMode::Blend && old != mode) fieldOf<Cue>("loop").edit(cue, true);
    });
    storeMode(draft, names, holder, mode);
    if (!followsParameter(mode)) return;

    const ParameterId id = parameterToFollow(draft, holder, mode, sound.settings, wanted);
    if (old == mode && draft.find<Parameter>(sound.settings.parameter.value_or("")) == id) return;
    updatePart(draft, holder, [&](Cue& cue) {
        cue.parameter = draft.parameters[id].name;
        shareOut(cue, mode, draft.parameters[id]);
    });
}

void clipsToParts(Catalog& draft, const NameIndex& names, const CuePart& holder) {
    const ClipMode mode = soundAt(draft, names, holder).settings.mode;
    bool isAlone = false;
    updatePart(draft, holder, [&](Cue& cue) {
        if (cue.cue || holdsParts(cue)) throw EditRefused(QObject::tr("It has no clips of its own to make parts of."));
        for (Clip& clip : std::exchange(cue.clips, {})) {
            // A part's row shows the part's gain and weight.
            Cue part{.gainDb = std::exchange(clip.gainDb, 0)};
            if (usesWeights(mode)) part.weight = std::exchange(clip.weight, 1);
            part.clips = {std::move(clip)};
            cue.parts.push_back(std::move(part));
        }
        isAlone = cue.parts.size() < 2;
    });
    if (isAlone || mode == ClipMode::Join)
        storeMode(draft, names, holder, isAlone ? ClipMode::Together : ClipMode::Sequence);
}

void partsToClips(Catalog& draft, const NameIndex& names, const CuePart& holder) {
    const Cue* written = findPart(draft, holder);
    if (!written || !holdsParts(*written)) throw EditRefused(QObject::tr("It has no parts to make clips of."));
    const ClipMode old = modeOf(*written, soundAt(draft, names, holder));
    updatePart(draft, holder, [&](Cue& cue) {
        adoptLayers(cue);
        cue.clips.clear();
        for (const Cue& part : std::exchange(cue.parts, {})) {
            if (const QString more = beyondAClip(part); !more.isEmpty())
                throw EditRefused(QObject::tr("%1 cannot become a clip, since it %2.").arg(titleOfPart(part), more));
            for (Clip clip : part.clips) {
                clip.gainDb = std::clamp(clip.gainDb + part.gainDb, silenceDb, maxGainDb);
                clip.pitchSt = std::clamp(clip.pitchSt + part.pitchSt, -maxPitchSt, maxPitchSt);
                if (part.clips.size() == 1 && setsKey(part, "weight")) clip.weight = part.weight;
                if (!clip.loop && setsKey(part, "loop")) clip.loop = part.loop;
                cue.clips.push_back(std::move(clip));
            }
        }
        forgetMode(cue, old);
    });
    storeMode(draft, names, holder,
              picksOne(old)               ? old
              : old == ClipMode::Sequence ? ClipMode::Join
                                          : ClipMode::Shuffle);
}

} // namespace cuestack
