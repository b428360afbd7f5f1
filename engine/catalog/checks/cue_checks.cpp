#include "engine/catalog/checks/cue_checks.h"

#include "engine/catalog/checks/part_keys.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

bool holdsNothing(const Cue& cue) {
    return cue.clips.empty() && !isComposite(cue) && cue.actions.empty();
}

Reporter aboutPart(const Reporter& parent, std::size_t step, const Cue& part) {
    if (step != PartPath::tail) return parent.about("part", step, part.line.number);
    return {parent.findings, parent.subject, part.line.number, within(parent.part, "tail")};
}

void checkClip(const Clip& clip, std::size_t index, const Reporter& ofCue) {
    // Wording a place costs more than checking a clip.
    const auto report = [&] { return ofCue.about("clip", index, clip.line.number); };
    if (clip.placeholder) {
        Finding& found = report().warn("", "is a placeholder for a line that is not recorded yet");
        found.kind = ProblemKind::Placeholder;
        found.value = clip.file;
    }
    if (hasControlCharacter(clip.file)) report().checkPath("", clip.file);
    const std::int64_t end = clip.endFrame.value_or(INT64_MAX);
    const std::int64_t loopStart = clip.loopStartFrame.value_or(clip.startFrame);
    const std::int64_t loopEnd = clip.loopEndFrame.value_or(end);
    if (clip.startFrame >= end)
        report().fail("", fmt::format("end_frame {} must be after start_frame {}", end, clip.startFrame));
    else if (clip.loopStartFrame && clip.loopEndFrame && loopStart >= loopEnd)
        report().fail("", fmt::format("loop_end_frame {} must be after loop_start_frame {}", loopEnd, loopStart));
    else if (loopStart < clip.startFrame || loopEnd > end || loopStart >= loopEnd)
        report().warn("", "the loop reaches outside the start and end, and is cut to fit");
}

void checkClips(const Cue& written, ClipMode mode, const Reporter& report) {
    const std::vector<Clip>& clips = written.clips;
    for (std::size_t index = 0; index < clips.size(); ++index) checkClip(clips[index], index, report);
    if (clips.empty() || !written.parts.empty()) return;
    const bool areEqual = std::ranges::all_of(clips, [&](const Clip& clip) { return clip.weight == clips[0].weight; });
    if (!areEqual && mode != ClipMode::Random)
        report.warn("mode", R"(its clips' weights count only in the mode "random")");
    if (areEqual && mode == ClipMode::Random && clips[0].weight == 0)
        report.warn("", "every clip has the weight 0, so all are taken as equally likely");
}

/// What needs no look at its parts.
void checkOwnKeys(const Cue& written, const Cue& settings, bool holdsClips, const Reporter& report) {
    if (!written.clips.empty() && !written.parts.empty()) report.fail("", R"(has both "clips" and "parts"; keep one)");
    checkClips(written, settings.mode, report);
    checkCurves(written.curves, report);
    if (written.folder) report.checkPath("folder", *written.folder);
    // A folder's mode is no matter to a cue of one clip.
    if (holdsClips && isForPartsOnly(settings.mode) && (written.mode == settings.mode || written.clips.size() > 1))
        report.warn("mode", inQuotes(choiceOf(settings.mode).key) + " is for parts, so its clips are shuffled");
}

/// What a part is among its fellows.
void checkAsPart(const Cue& part, ClipMode parentMode, bool othersHaveWeight, const Reporter& report) {
    checkKeysAsPart(part, parentMode, report);
    const bool isWeighed = parentMode == ClipMode::Random || parentMode == ClipMode::Scatter;
    if (isWeighed && part.weight == 0 && othersHaveWeight) report.warn("weight", "is 0, so the part never plays");
    // A choice may be of silence, and a sequence may rest.
    const bool mayBeSilent = picksOne(parentMode) || parentMode == ClipMode::Switch || parentMode == ClipMode::Blend ||
                             (parentMode == ClipMode::Sequence && part.delayMs > 0);
    if (!part.cue && holdsNothing(part) && !mayBeSilent) report.warn("", "has no clips, so it plays nothing");
}

} // namespace

void CueChecker::check(CueId id, const Cue& cue, const Reporter& report) {
    if (cue.name.starts_with(' ') || cue.name.ends_with(' '))
        report.warn("", "its name starts or ends with a space, which a game must ask for too");
    if (cue.cue) {
        report.warn("cue", R"(has no effect, except on a part; put it in "parts")");
    } else if (holdsNothing(cue)) {
        const Cue* folder = survey_.inheritance.passedDownBy(cue.folder);
        if (!folder || folder->actions.empty())
            report.warn("", cue.text ? "its line is not recorded and has no placeholder, so it plays nothing"
                                     : "has no clips, so it plays nothing");
    }
    checkKeysAsPart(cue, std::nullopt, report);
    if (isComposite(cue) || cue.folder) {
        checkParts(cue, survey_.ofCue(id), report);
        checkNesting(id, cue, report);
    } else {
        checkOwnKeys(cue, cue, !cue.clips.empty(), report);
        checkKeysOfModes(
            cue, cue, [](ClipMode) { return false; }, report);
    }
}

CueChecker::Modes CueChecker::checkParts(const Cue& written, const SurveyedPart& surveyed, const Reporter& report) {
    const Cue& settings = surveyed.settings;
    const Cue* holder = surveyed.holder;
    checkOwnKeys(written, settings, holder && !holder->clips.empty() && holder->parts.empty(), report);
    Modes modes;
    // A named cue may have a use for any key that it inherits.
    if (holder != &written ? !holder || isComposite(*holder) : isOnlyLayers(written)) modes.set();
    const auto checkPart = [&](const Cue& part, const SurveyedPart& inner, const Reporter& ofPart) {
        if (part.cue && (!part.clips.empty() || !part.parts.empty()))
            ofPart.fail("",
                        fmt::format(R"(has both "cue" and "{}"; keep one)", part.clips.empty() ? "parts" : "clips"));
        if (!part.aliases.empty()) ofPart.warn("aliases", "have no effect, since a part has no name");
        if (part.chancePercent == 0) ofPart.warn("chance_percent", "is 0, so the part never plays");
        modes |= checkParts(part, inner, ofPart);
    };

    if (holder == &written && !written.parts.empty()) {
        checkMode(written, surveyed, report);
        const ClipMode mode = settings.mode == ClipMode::Join ? ClipMode::Sequence : settings.mode;
        modes.set(static_cast<std::size_t>(mode));
        const bool haveWeight = std::ranges::any_of(written.parts, [](const Cue& part) { return part.weight > 0; });
        for (std::size_t index = 0; index < written.parts.size(); ++index) {
            const Cue& part = written.parts[index];
            const SurveyedPart inner = survey_.ofPart(part, surveyed, false);
            const Reporter ofPart = aboutPart(report, index, part);
            checkAsPart(part, mode, haveWeight, ofPart);
            if (mode == ClipMode::Sequence && index + 1 < written.parts.size() && survey_.loopingOf(inner).may)
                ofPart.warn("", fmt::format("loops until the stop, so part {} never follows; what plays at the stop "
                                            "belongs in the tail",
                                            index + 2));
            checkPart(part, inner, ofPart);
        }
    }
    for (const Cue& tail : written.tail) {
        const SurveyedPart inner = survey_.ofPart(tail, surveyed, true);
        const Reporter ofTail = aboutPart(report, PartPath::tail, tail);
        checkAsPart(tail, ClipMode::Together, false, ofTail);
        if (survey_.loopingOf(inner).may) ofTail.warn("", "loops, so the sound goes on after it is stopped");
        checkPart(tail, inner, ofTail);
    }
    checkKeysOfModes(
        written, settings, [&](ClipMode mode) { return modes.test(static_cast<std::size_t>(mode)); }, report);
    return modes;
}

void CueChecker::checkMode(const Cue& written, const SurveyedPart& surveyed, const Reporter& report) {
    const Cue& settings = surveyed.settings;
    const bool followsParameter = settings.mode == ClipMode::Switch || settings.mode == ClipMode::Blend;
    if (followsParameter && !settings.parameter)
        report.fail("mode", fmt::format(R"(a {} needs a "parameter" to follow)", choiceOf(settings.mode).key));
    else if (settings.mode == ClipMode::Switch)
        cases_.checkSwitch(*settings.parameter, written.parts, report);
    else if (settings.mode == ClipMode::Blend)
        cases_.checkBlend(*settings.parameter, written.parts, report);
    else if (settings.mode == ClipMode::Join)
        report.warn("mode", R"("join" is for clips, so its parts play as a "sequence")");
    else if (settings.mode == ClipMode::Scatter && settings.intervalMs + settings.intervalJitterMs == 0)
        report.warn("interval_ms", "is not set, so the scatter plays a part every 10 ms");
}

void CueChecker::checkNesting(CueId id, const Cue& cue, const Reporter& report) {
    for (const NestingFault& fault : survey_.nesting.faultsOf(id)) {
        std::optional<Reporter> at(report);
        PartPath path;
        for (const std::size_t step : fault.path.steps())
            at.emplace(aboutPart(*at, step, *partAt(cue, path = path.child(step))));
        const std::string through = fault.through.empty() ? "" : ", through " + inQuotes(fault.through);
        std::string& message = at->fail(fault.isInLayers ? "layers" : "", {}).message;
        using enum NestingFault::Kind;
        if (fault.kind == Cycle)
            message = fmt::format("{} of itself{}", fault.isInLayers ? "is a layer" : "makes the cue a part", through);
        else if (fault.kind == TooDeep)
            message = fmt::format("parts nest deeper than the limit of {}{}", limits::partDepth, through);
        else if (fault.kind == TooManyParts)
            message =
                fmt::format("more than the limit of {} parts, with their own parts counted", limits::partsPerSound);
        else
            message =
                fmt::format("more than the limit of {} layers, with their own layers counted", limits::layersPerPlay);
    }
}

} // namespace cuestack
