#include "models/problems/audio/audio_fixes.h"

#include "engine/base/text.h"
#include "engine/base/unicode.h"
#include "engine/catalog/queries/cue_parts.h"
#include "models/audio/measuring/level.h"
#include "models/base/qt_text.h"
#include "models/document/marker_edits.h"
#include "models/edits/bank_edits.h"
#include "models/parts/part_access.h"
#include "models/problems/problem_fixes.h"

#include <unordered_set>

namespace cuestack {
namespace {

/// The lowest that a bus takes, and below what is heard.
constexpr double dcBlockHz = 10;

using Findings = std::vector<const AudioFinding*>;

bool isAsJudged(const Catalog& catalog, const AudioFinding& finding) {
    if (!finding.cue) return true;
    const auto isSame = [&](CueId id) { return catalog.cues.find(id) && catalog.cues[id] == finding.judged->cues[id]; };
    return isSame(std::get<CueId>(finding.problem.subject)) && isSame(finding.source.cue) &&
           catalog.folders == finding.judged->folders;
}

void moveMarkers(Cue& cue, std::size_t index, const AudioRemedy& remedy) {
    // Cuts only move inward, so the file's true length does not matter.
    const AudioInfo file{.rateHz = outputRateHz, .frames = maxDecodedSamples + 1};
    if (remedy.startFrame) moveMarker(cue, index, file, Marker::Start, *remedy.startFrame);
    if (remedy.endFrame) moveMarker(cue, index, file, Marker::End, *remedy.endFrame);
    if (remedy.nextStartFrame)
        moveMarker(cue, (index + 1) % cue.clips.size(), file, Marker::Start, *remedy.nextStartFrame);
    if (remedy.loop) {
        cue.clips[index].loopStartFrame = remedy.loop->start;
        cue.clips[index].loopEndFrame = remedy.loop->end;
    }
}

void mendCue(Cue& cue, const AudioFinding& finding, const AudioRemedy& remedy) {
    Clip& clip = cue.clips[finding.clip];
    moveMarkers(cue, finding.clip, remedy);
    cue.fadeInMs = std::max(cue.fadeInMs, remedy.fadeInMs);
    cue.fadeOutMs = std::max(cue.fadeOutMs, remedy.fadeOutMs);
    if (remedy.kind == AudioFixKind::UseDuplicate) {
        clip.file = finding.problem.suggestion;
        clip.gainDb = remedy.gainDb.value_or(clip.gainDb);
    } else if (remedy.gainDb) {
        // A clip may be too loud in two ways, and the lower gain cures both.
        clip.gainDb = std::min(clip.gainDb, *remedy.gainDb);
    }
}

void removeClips(Catalog& draft, const Findings& findings) {
    std::set<std::tuple<CueId, PartPath, std::size_t>, std::greater<>> lastFirst;
    for (const AudioFinding* finding : findings)
        lastFirst.emplace(finding->source.cue, finding->source.path, finding->clip);
    for (const auto& [cue, path, clip] : lastFirst)
        updatePart(draft, {cue, path},
                   [at = static_cast<int>(clip)](Cue& part) { part.clips.erase(part.clips.begin() + at); });
}

void makeCues(Catalog& draft, const Document& document, const Findings& findings) {
    std::unordered_set<std::string> names;
    std::unordered_set<std::string> files;
    draft.cues.forEach([&](CueId, const Cue& cue) {
        names.insert(matchKey(cue.name));
        for (const std::string& alias : cue.aliases) names.insert(matchKey(alias));
        forEachClip(cue, [&](const Clip& clip) { files.insert(clip.file); });
    });
    const BankId bank = bankForNewCues(draft, document.folder(), std::nullopt);
    std::unordered_map<std::string, int> lastNumbers;
    for (const AudioFinding* finding : findings) {
        const std::string& file = finding->problem.value;
        if (!files.insert(file).second) continue;
        // Free in every bank, so that the new cue hides none.
        const std::string stem = pathToQt(pathFromUtf8(file).stem()).simplified().toStdString();
        std::string name = stem.empty() ? "cue" : stem;
        while (!names.insert(matchKey(name)).second) name = stem + '_' + std::to_string(++lastNumbers[stem] + 1);
        draft.cues.add({.name = name, .bank = bank, .clips = {{.file = file}}});
    }
}

} // namespace

const AudioRemedy* remedyOf(const AudioFinding& finding, AudioFixKind kind) {
    const auto remedy = std::ranges::find(finding.remedies, kind, &AudioRemedy::kind);
    return remedy == finding.remedies.end() ? nullptr : &*remedy;
}

QString remedyText(const AudioFinding& finding, const AudioRemedy& remedy) {
    switch (remedy.kind) {
    case AudioFixKind::MoveMarkers:
        if (remedy.loop) return Document::tr("Move loop markers");
        if (remedy.nextStartFrame) return Document::tr("Move cuts");
        return remedy.startFrame ? Document::tr("Move start") : Document::tr("Move end");
    case AudioFixKind::Fade:
        return remedy.fadeInMs > 0 ? Document::tr("Fade in %1 ms").arg(remedy.fadeInMs)
                                   : Document::tr("Fade out %1 ms").arg(remedy.fadeOutMs);
    case AudioFixKind::SetGain: return Document::tr("Set clip gain to %1 dB").arg(signedTenths(*remedy.gainDb));
    case AudioFixKind::SetPartGain:
        return (finding.isOfWhole ? Document::tr("Set cue gain to %1 dB") : Document::tr("Set part gain to %1 dB"))
            .arg(signedTenths(*remedy.gainDb));
    case AudioFixKind::HighPass: return Document::tr("High-pass %1").arg(toQt(inQuotes(finding.cue->bus)));
    case AudioFixKind::UseDuplicate: return Document::tr("Use the twin");
    case AudioFixKind::RemoveClip: return Document::tr("Remove clip");
    case AudioFixKind::MakeCue: break;
    }
    return Document::tr("Make a cue");
}

bool applyRemedies(Document& document, const std::vector<const AudioFinding*>& findings, AudioFixKind kind) {
    Findings fixable = findings;
    std::erase_if(fixable, [&](const AudioFinding* finding) { return !remedyOf(*finding, kind); });
    if (fixable.empty()) return false;
    std::erase_if(fixable, [&](const AudioFinding* finding) { return !isAsJudged(document.catalog(), *finding); });
    const QString text = fixable.size() == 1 ? remedyText(*fixable[0], *remedyOf(*fixable[0], kind))
                                             : Document::tr("Fix %1 problems").arg(fixable.size());
    return document.edit(text, [&](Catalog& draft) {
        if (fixable.empty())
            throw EditRefused(Document::tr("The cue has changed, and is being checked again. Nothing was fixed."));
        if (kind == AudioFixKind::RemoveClip) return removeClips(draft, fixable);
        if (kind == AudioFixKind::MakeCue) return makeCues(draft, document, fixable);
        for (const AudioFinding* finding : fixable) {
            if (kind == AudioFixKind::HighPass)
                draft.buses.update(draft.find<Bus>(finding->cue->bus).value_or(masterBusId),
                                   [](Bus& bus) { bus.highpassHz = bus.highpassHz.value_or(dcBlockHz); });
            else if (kind == AudioFixKind::SetPartGain)
                updatePart(draft, {std::get<CueId>(finding->problem.subject), partPathOf(finding->problem)},
                           [&](Cue& part) { part.gainDb = std::min(part.gainDb, *remedyOf(*finding, kind)->gainDb); });
            else
                updatePart(draft, finding->source,
                           [&](Cue& part) { mendCue(part, *finding, *remedyOf(*finding, kind)); });
        }
    });
}

} // namespace cuestack
