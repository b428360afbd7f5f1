#include "models/import/sounds/take_edits.h"

#include "engine/catalog/import_key.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/record_finder.h"
#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/uses.h"
#include "models/files/import_memory.h"
#include "models/import/sounds/cue_memory.h"
#include "models/import/sounds/found_sounds.h"

namespace cuestack {
namespace {

void setRememberedTakes(Cue& cue, ImportMemory memory, std::vector<PlacedSound> takes) {
    if (memory.takes.empty() && takes.empty()) return;
    memory.takes = std::move(takes);
    rememberImport(cue, memory);
}

/// A copy may have got a number, so the source's name is the truer one.
QString nameOfTake(const Clip& clip, const ImportMemory& memory) {
    const auto take = std::ranges::find(memory.takes, clip.file, &PlacedSound::file);
    return asCueName(pathFromUtf8(take == memory.takes.end() ? clip.file : take->key).stem());
}

} // namespace

std::vector<CueId> splitCue(Catalog& draft, CueId cue) {
    const Cue whole = draft.cues[cue];
    if (whole.clips.size() < 2) return {cue};
    const ImportMemory memory = importMemoryOf(whole);
    std::vector<PlacedSound> left = memory.takes;
    NameIndex names(draft);
    const auto freeNameFor = [&](const Clip& clip, bool isFirst) {
        names.update(draft);
        return freeName(checkedName(nameOfTake(clip, memory)), [&](const std::string& name) {
            return std::ranges::any_of(names.namedAlike(name), [&](CueId other) { return !isFirst || other != cue; });
        });
    };
    renameCues(draft, NameIndex(names), {{cue, freeNameFor(whole.clips.front(), true)}});
    std::vector<CueId> cues{cue};
    for (const Clip& clip : std::span(whole.clips).subspan(1)) {
        Cue part = whole;
        part.name = freeNameFor(clip, false);
        part.aliases.clear();
        part.clips = {clip};
        forgetImports(part);
        const auto own =
            std::ranges::stable_partition(left, [&](const PlacedSound& take) { return take.file != clip.file; });
        setRememberedTakes(part, {.bank = memory.bank}, {own.begin(), own.end()});
        left.erase(own.begin(), own.end());
        draft.cues.update(cue, [&](Cue& first) {
            std::erase_if(first.aliases, [&](const std::string& alias) { return namesMatch(alias, part.name); });
        });
        cues.push_back(draft.cues.add(std::move(part)));
    }
    draft.cues.update(cue, [&](Cue& first) {
        first.clips.resize(1);
        setRememberedTakes(first, memory, left);
    });
    return cues;
}

std::vector<CueId> splitCues(Catalog& draft, const std::vector<CueId>& cues) {
    std::vector<CueId> parts;
    for (const CueId cue : cues) std::ranges::copy(splitCue(draft, cue), std::back_inserter(parts));
    if (parts.size() == cues.size()) throw EditRefused(QObject::tr("Select a cue with several clips to split."));
    return parts;
}

void joinCues(Catalog& draft, const NameIndex& names, const std::vector<CueId>& cues) {
    if (cues.size() < 2) throw EditRefused(QObject::tr("Select two or more cues to join."));
    Cue joined = draft.cues[cues.front()];
    if (!joined.parts.empty())
        throw EditRefused(QObject::tr("%1 has parts, so it takes no clips of its own.").arg(toQt(joined.name)));
    const Inheritance inheritance(draft);
    const Cue heard = inheritance.resolved(joined);
    ImportMemory memory = importMemoryOf(joined);
    std::vector<PlacedSound> takes = memory.takes;
    QStringList allNames{toQt(joined.name)};
    const std::set<CueId> others(cues.begin() + 1, cues.end());
    for (const CueId id : std::span(cues).subspan(1)) {
        const Cue other = inheritance.resolved(draft.cues[id]);
        if (!other.parts.empty() || !other.tail.empty())
            throw EditRefused(QObject::tr("%1 has parts or a tail, which a take cannot have.").arg(toQt(other.name)));
        if (!other.layers.empty() || (other.mode == ClipMode::Join && other.clips.size() > 1))
            throw EditRefused(
                QObject::tr("%1 has layers or joined chunks, which cannot be a take.").arg(toQt(other.name)));
        for (Clip clip : other.clips) {
            clip.gainDb = std::clamp(clip.gainDb + other.gainDb - heard.gainDb, silenceDb, maxGainDb);
            clip.pitchSt = std::clamp(clip.pitchSt + other.pitchSt - heard.pitchSt, -maxPitchSt, maxPitchSt);
            if (!clip.loop && other.loop != heard.loop) clip.loop = other.loop;
            joined.clips.push_back(std::move(clip));
        }
        std::vector<std::string> answered = other.aliases;
        answered.insert(answered.begin(), other.name);
        for (const std::string& name : answered)
            if (!matchOf(joined, name).isFound()) joined.aliases.push_back(name);
        const ImportMemory theirs = importMemoryOf(other);
        takes.insert(takes.end(), theirs.takes.begin(), theirs.takes.end());
        memory.retired.insert(memory.retired.end(), theirs.retired.begin(), theirs.retired.end());
        allNames += toQt(other.name);
    }
    setRememberedTakes(joined, memory, takes);
    draft.cues.set(cues.front(), joined);
    rewriteUsesOfCues(draft, names, [&](CueId cue, const std::string& written) {
        return others.contains(cue) ? joined.name : written;
    });
    for (const CueId id : others) draft.cues.remove(id);

    NameIndex now = names;
    now.update(draft);
    if (const std::string common = commonNameOf(allNames).toStdString();
        !common.empty() && now.namedAlike(common).empty())
        renameCues(draft, now, {{cues.front(), common}});
}

} // namespace cuestack
