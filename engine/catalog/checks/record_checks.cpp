#include "engine/catalog/checks/record_checks.h"

#include "engine/catalog/queries/layer_tree.h"
#include "engine/catalog/queries/master_silence.h"
#include "engine/catalog/queries/play_order.h"

#include <fmt/format.h>

namespace cuestack {
namespace {

bool mayLoop(const Cue& cue) {
    if (cue.mode == ClipMode::Join) return cue.loop;
    return std::ranges::any_of(cue.clips, [&](const Clip& clip) { return clip.loop.value_or(cue.loop); });
}

std::string numbered(const char* noun, std::size_t index) {
    return fmt::format("{} {}", noun, index + 1);
}

} // namespace

Finding& RecordChecker::report(Severity severity, const Subject& subject, std::string part, int line,
                               std::string message) {
    return findings_.emplace_back(Finding{severity, subject, std::move(part), line, std::move(message)});
}

/// A Windows path such as "sfx\bell.wav" is valid JSON by accident.
void RecordChecker::checkPath(const Subject& subject, const char* noun, std::size_t index, int line,
                              const std::string& path) {
    if (std::ranges::any_of(path, [](char c) { return c >= '\b' && c <= '\r'; }))
        report(Severity::Warning, subject, numbered(noun, index), line,
               "JSON reads the backslash in " + inQuotes(path) + " as a control character; write paths with /");
}

void RecordChecker::check(CueId id, const Cue& cue) {
    if (cue.name.starts_with(' ') || cue.name.ends_with(' '))
        report(Severity::Warning, id, "", cue.line.number,
               "its name starts or ends with a space, which a game must ask for too");
    if (cue.clips.empty() && cue.layers.empty() && cue.parts.empty() && cue.actions.empty())
        report(Severity::Warning, id, "", cue.line.number,
               cue.text ? "its line is not recorded and has no placeholder, so it plays nothing"
                        : "has no clips, so it plays nothing");
    if (cue.bars && !cue.tempoBpm)
        report(Severity::Warning, id, "bars", cue.line.number, "has no effect without a tempo");
    for (std::size_t index = 0; index < cue.clips.size(); ++index) checkClip(id, index, cue.clips[index]);
    if (!cue.clips.empty()) checkWeights(id, cue);
    if (!cue.layers.empty()) checkLayers(id, cue);
}

void RecordChecker::checkClip(CueId id, std::size_t index, const Clip& clip) {
    const auto fault = [&](Severity severity, std::string message) -> Finding& {
        return report(severity, id, numbered("clip", index), clip.line.number, std::move(message));
    };
    if (clip.placeholder) {
        Finding& found = fault(Severity::Warning, "is a placeholder for a line that is not recorded yet");
        found.kind = ProblemKind::Placeholder;
        found.value = clip.file;
    }
    checkPath(id, "clip", index, clip.line.number, clip.file);
    const std::int64_t end = clip.endFrame.value_or(INT64_MAX);
    const std::int64_t loopStart = clip.loopStartFrame.value_or(clip.startFrame);
    const std::int64_t loopEnd = clip.loopEndFrame.value_or(end);
    if (clip.startFrame >= end)
        fault(Severity::Error, fmt::format("end_frame {} must be after start_frame {}", end, clip.startFrame));
    else if (clip.loopStartFrame && clip.loopEndFrame && loopStart >= loopEnd)
        fault(Severity::Error, fmt::format("loop_end_frame {} must be after loop_start_frame {}", loopEnd, loopStart));
    else if (loopStart < clip.startFrame || loopEnd > end || loopStart >= loopEnd)
        fault(Severity::Warning, "the loop reaches outside the start and end, and is cut to fit");
}

void RecordChecker::checkWeights(CueId id, const Cue& cue) {
    const bool areEqual =
        std::ranges::all_of(cue.clips, [&](const Clip& clip) { return clip.weight == cue.clips[0].weight; });
    if (!areEqual && cue.mode != ClipMode::Random)
        report(Severity::Warning, id, "mode", cue.line.number, R"(its clips' weights count only in the mode "random")");
    if (areEqual && cue.mode == ClipMode::Random && cue.clips[0].weight == 0)
        report(Severity::Warning, id, "", cue.line.number,
               "every clip has the weight 0, so all are taken as equally likely");
}

void RecordChecker::checkLayers(CueId id, const Cue& cue) {
    const LayerTree tree = layerTreeOf(id, catalog_.cues, names_, banks_);
    for (std::size_t first = 0; first < tree.layers.size(); first += tree.layers[first].descendants + 1) {
        const auto branch = std::span(tree.layers).subspan(first, tree.layers[first].descendants + 1);
        if (std::ranges::find(branch, id, &LayerTree::Layer::cue) != branch.end())
            report(Severity::Error, id, "layers", cue.line.number,
                   "is a layer of itself, through " + inQuotes(branch.front().name));
    }
    if (tree.isCut)
        report(Severity::Error, id, "layers", cue.line.number,
               fmt::format("more than the limit of {} layers, with their own layers counted", limits::layersPerPlay));
}

void RecordChecker::check(StackId id, const Stack& stack) {
    for (std::size_t index = 0; index < stack.tracks.size(); ++index)
        checkPath(id, "track", index, stack.tracks[index].line.number, stack.tracks[index].target);

    const std::vector<std::size_t> order = playOrder(catalog_, names_, stack);
    for (std::size_t turn = 0; turn + 1 < order.size(); ++turn) {
        const Track& track = stack.tracks[order[turn]];
        const std::optional<CueId> cue = names_.find(track.target, banks_);
        if (track.async.value_or(stack.async) || !cue || !mayLoop(catalog_.cues[*cue])) continue;
        report(Severity::Warning, id, numbered("track", order[turn]), track.line.number,
               fmt::format("{} loops and is not async, so {} waits behind it until it is stopped",
                           inQuotes(track.target), inQuotes(stack.tracks[order[turn + 1]].target)));
        break;
    }
}

void RecordChecker::check(BusId id, const Bus& bus) {
    for (std::size_t index = 0; index < bus.sends.size(); ++index)
        if (const auto target = catalog_.find<Bus>(bus.sends[index].bus); target && graph_.reaches(*target, id))
            report(Severity::Error, id, numbered("send", index), bus.sends[index].line.number,
                   "feeds itself through " + inQuotes(catalog_.buses[*target].name));
    for (std::size_t index = 0; index < bus.duckedBy.size(); ++index)
        if (const auto cause = catalog_.find<Bus>(bus.duckedBy[index].bus); cause && graph_.feeds(*cause, id))
            report(Severity::Warning, id, numbered("duck", index), bus.duckedBy[index].line.number,
                   fmt::format("never acts, since plays on {} pass through this bus and would duck themselves",
                               inQuotes(catalog_.buses[*cause].name)));
    if (id == masterBusId) {
        if (const std::optional<MasterSilence> silence = silenceOfMaster(catalog_))
            report(Severity::Warning, id, silence->key, bus.line.number, silence->message);
    } else if (const auto named = catalog_.find<Bus>(bus.parent); named && named != catalog_.parentOf(id)) {
        report(Severity::Error, id, "parent", bus.line.number, "feeds itself through " + inQuotes(bus.parent));
    }
}

void RecordChecker::check(ParameterId id, const Parameter& parameter) {
    const double initial = parameter.defaultValue;
    if (parameter.min >= parameter.max)
        report(Severity::Error, id, "", parameter.line.number,
               fmt::format("max {} must be above min {}", parameter.max, parameter.min));
    // A default that is left out reads as 0, and stands for the nearest end.
    else if (initial != 0 && (initial < parameter.min || initial > parameter.max))
        report(Severity::Error, id, "default", parameter.line.number,
               fmt::format("must be from {} to {}, not {}", parameter.min, parameter.max, initial));
}

void RecordChecker::check(InstrumentId id, const Instrument& instrument) {
    std::string silent;
    for (const Note& note : scaleNotes)
        if (!instrument.cue && !(instrument.*note.cue)) silent += {' ', note.letter};
    if (!silent.empty()) report(Severity::Warning, id, "", instrument.line.number, "has no cue for" + silent);
}

} // namespace cuestack
