#include "engine/catalog/checks/record_checks.h"

#include "engine/catalog/queries/master_silence.h"
#include "engine/catalog/queries/play_order.h"

#include <fmt/format.h>

namespace cuestack {

void RecordChecker::check(CueId id, const Cue& cue) {
    cues_.check(id, cue, about(id, cue));
}

void RecordChecker::check(FolderId id, const Folder& folder) {
    about(id, folder).checkPath("", folder.name);
    checkCurves(folder.curves, about(id, folder));
}

void RecordChecker::check(StackId id, const Stack& stack) {
    const auto aboutTrack = [&](std::size_t index) {
        return about(id, stack).about("track", index, stack.tracks[index].line.number);
    };
    for (std::size_t index = 0; index < stack.tracks.size(); ++index)
        aboutTrack(index).checkPath("", stack.tracks[index].target);

    const std::vector<std::size_t> order = playOrder(catalog_, names_, survey_.inheritance, stack);
    for (std::size_t turn = 0; turn + 1 < order.size(); ++turn) {
        const Track& track = stack.tracks[order[turn]];
        const std::optional<CueId> cue = survey_.nesting.find(track.target);
        if (track.async.value_or(stack.async) || !cue || !survey_.loopingOf(survey_.ofCue(*cue)).may) continue;
        aboutTrack(order[turn])
            .warn("", fmt::format("{} loops and is not async, so {} waits behind it until it is stopped",
                                  inQuotes(track.target), inQuotes(stack.tracks[order[turn + 1]].target)));
        break;
    }
}

void RecordChecker::check(BusId id, const Bus& bus) {
    const Reporter report = about(id, bus);
    for (std::size_t index = 0; index < bus.sends.size(); ++index)
        if (const auto target = catalog_.find<Bus>(bus.sends[index].bus); target && graph_.reaches(*target, id))
            report.about("send", index, bus.sends[index].line.number)
                .fail("", "feeds itself through " + inQuotes(catalog_.buses[*target].name));
    for (std::size_t index = 0; index < bus.duckedBy.size(); ++index)
        if (const auto cause = catalog_.find<Bus>(bus.duckedBy[index].bus); cause && graph_.feeds(*cause, id))
            report.about("duck", index, bus.duckedBy[index].line.number)
                .warn("", fmt::format("never acts, since plays on {} pass through this bus and would duck themselves",
                                      inQuotes(catalog_.buses[*cause].name)));
    checkCurves(bus.curves, report);
    if (id == masterBusId) {
        if (const std::optional<MasterSilence> silence = silenceOfMaster(catalog_))
            report.warn(silence->key, silence->message);
    } else if (const auto named = catalog_.find<Bus>(bus.parent); named && named != catalog_.parentOf(id)) {
        report.fail("parent", "feeds itself through " + inQuotes(bus.parent));
    }
}

void RecordChecker::check(ParameterId id, const Parameter& parameter) {
    checkParameter(parameter, about(id, parameter));
}

void RecordChecker::check(InstrumentId id, const Instrument& instrument) {
    std::string silent;
    for (const Note& note : scaleNotes)
        if (!instrument.cue && !(instrument.*note.cue)) silent += {' ', note.letter};
    if (!silent.empty()) about(id, instrument).warn("", "has no cue for" + silent);
}

} // namespace cuestack
