#include "engine/catalog/field_infos.h"

#include <utility>

namespace cuestack {

using namespace infos;

Fields<ScoreStep> Schema<ScoreStep>::fields() {
    static const auto table = fieldTable<ScoreStep>({
        makeField<&ScoreStep::kind>(savedAs(
            Saved::Always,
            choiceInfo(
                "do", "Do",
                "Play a cue, pick one of several, jump to a step, offer to hand over to a calmer score, or stop.", "",
                choicesOf(StepKind{})))),
        makeField<&ScoreStep::chancePercent>({"chance_percent", "Chance",
                                              "How often the step is taken, in percent. Otherwise it is passed over.",
                                              "", FieldType::Integer, Unit::Percent, 0, 100}),
        makeField<&ScoreStep::to>({"to", "To step", "Where a jump goes. Steps count from 1.", "", FieldType::Integer,
                                   Unit::None, 1, limits::stepsPerScore, "none"}),
    });
    return table;
}

std::string Schema<ScoreStep>::identity(const ScoreStep& step) {
    std::string text = choiceOf(step.kind).key;
    for (const std::string& cue : step.cues) text += '\n' + cue;
    return text;
}

void Schema<ScoreStep>::renumber(std::vector<ScoreStep>& steps, const std::vector<std::size_t>& indexes,
                                 std::size_t countBefore) {
    std::vector<std::optional<int>> numberNow(countBefore + 1);
    for (std::size_t place = indexes.size(); place-- > 0;) numberNow[indexes[place]] = static_cast<int>(place + 1);
    for (std::size_t index = countBefore; index-- > 0;)
        if (!numberNow[index]) numberNow[index] = numberNow[index + 1];
    for (ScoreStep& step : steps)
        if (step.to && std::cmp_less_equal(*step.to, countBefore)) step.to = numberNow[*step.to - 1];
}

Fields<Score> Schema<Score>::fields() {
    static const auto table = fieldTable<Score>({
        makeField<&Score::priority>(priorityInfo(
            "Lower is more urgent. It cuts in on a score that is no more urgent, and otherwise waits for a hand-over.",
            nullptr)),
        makeField<&Score::randomStart>(
            flagInfo("random_start", "Random start", "It begins at any of the steps that play, instead of the first.")),
        makeField<&Score::sync>(
            choiceInfo("sync", "Cuts in",
                       "Where in the playing track it cuts in. Beats and bars need a tempo on that track's cue.",
                       "Coming in", choicesOf(Sync{}))),
        makeField<&Score::crossfadeMs>(
            timeInfo("crossfade_ms", "Crossfade", "How long it overlaps the track that it replaces.", "Coming in")),
        makeField<&Score::stinger>(
            referenceInfo("stinger", "Stinger", "A cue that plays once, on the frame that it comes in.", "Coming in")),
    });
    return table;
}

Fields<Trigger> Schema<Trigger>::fields() {
    static const auto table = fieldTable<Trigger>({
        // A message or an event is typed in the table, which marks a bad pattern.
        makeField<&Trigger::message>(outsideInspector(
            textInfo("message", "Message", "A POSIX extended pattern, found anywhere in a message.", ""))),
        makeField<&Trigger::ignoreCase>(
            flagInfo("ignore_case", "Ignore case", "The pattern matches in any letter case.")),
        makeField<&Trigger::event>(outsideInspector(textInfo("event", "Event", "An event's exact name.", ""))),
        makeField<&Trigger::cue>(referenceInfo("cue", "Cue", "What it plays.", "")),
        makeField<&Trigger::gainDb>(gainInfo("Added to the cue's gain.")),
        makeField<&Trigger::score>(referenceInfo("score", "Score", "The score that it asks for.", "")),
    });
    return table;
}

std::string Schema<Trigger>::identity(const Trigger& trigger) {
    return trigger.message.value_or("") + '\0' + trigger.event.value_or("") + '\0' +
           writeJsonLine({.type = Json::Type::Object, .items = trigger.when});
}

Fields<Instrument> Schema<Instrument>::fields() {
    const auto noteInfo = [](const char* key, const char* label) {
        return referenceInfo(key, label, "This note's own cue, which plays as it is.", "A cue for each note");
    };
    static const auto table = fieldTable<Instrument>({
        makeField<&Instrument::gainDb>(gainInfo("Added to the gain of every note.")),
        makeField<&Instrument::noteMs>(timeInfo("note_ms", "Note length",
                                                "The time from one note to the next. Each still rings to its end.", "",
                                                "its sound's")),
        makeField<&Instrument::cue>(referenceInfo(
            "cue", "Cue", "It is pitched to play each note that has no cue of its own.", "One cue, pitched")),
        makeField<&Instrument::rootNote>(choiceInfo("root_note", "Root note", "The note that the cue sounds unpitched.",
                                                    "One cue, pitched", choicesOf(PitchClass{}))),
        makeField<&Instrument::noteC>(noteInfo("note_c", "C")),
        makeField<&Instrument::noteD>(noteInfo("note_d", "D")),
        makeField<&Instrument::noteE>(noteInfo("note_e", "E")),
        makeField<&Instrument::noteF>(noteInfo("note_f", "F")),
        makeField<&Instrument::noteG>(noteInfo("note_g", "G")),
        makeField<&Instrument::noteA>(noteInfo("note_a", "A")),
        makeField<&Instrument::noteB>(noteInfo("note_b", "B")),
    });
    return table;
}

} // namespace cuestack
