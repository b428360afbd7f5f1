#include "engine/base/limits.h"
#include "engine/catalog/field_infos.h"

namespace cuestack {

using namespace infos;

template <>
Fields<Score> fieldsOf() {
    static const auto& fields = *new std::array{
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
        makeField<&Score::stinger>(nameInfo("stinger", "Stinger",
                                            "A cue that plays once, on the frame that it comes in.", "Coming in",
                                            FieldType::CueName)),
    };
    return fields;
}

template <>
Fields<ScoreStep> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&ScoreStep::kind>(choiceInfo(
            "do", "Do",
            "Play a cue, pick one of several, jump to a step, offer to hand over to a calmer score, or stop.", "",
            choicesOf(StepKind{}))),
        makeField<&ScoreStep::chancePercent>({"chance_percent", "Chance",
                                              "How often the step is taken, in percent. Otherwise it is passed over.",
                                              "", FieldType::Integer, Unit::None, 0, 100}),
        makeField<&ScoreStep::to>({"to", "To step", "Where a jump goes. Steps count from 1.", "", FieldType::Integer,
                                   Unit::None, 1, limits::stepsPerScore, "none"}),
    };
    return fields;
}

template <>
Fields<Trigger> fieldsOf() {
    static const auto& fields = *new std::array{
        makeField<&Trigger::message>(nameInfo(
            "message", "Message", "A POSIX extended pattern, found anywhere in a message.", "", FieldType::Text)),
        makeField<&Trigger::ignoreCase>(
            flagInfo("ignore_case", "Ignore case", "The pattern matches in any letter case.")),
        makeField<&Trigger::event>(nameInfo("event", "Event", "An event's exact name.", "", FieldType::Text)),
        makeField<&Trigger::cue>(nameInfo("cue", "Cue", "What it plays.", "", FieldType::CueName)),
        makeField<&Trigger::gainDb>(gainInfo("Added to the cue's gain.")),
        makeField<&Trigger::score>(nameInfo("score", "Score", "The score that it asks for.", "", FieldType::ScoreName)),
    };
    return fields;
}

template <>
Fields<Instrument> fieldsOf() {
    const auto noteInfo = [](const char* key, const char* label) {
        return nameInfo(key, label, "This note's own cue, which plays as it is.", "A cue for each note",
                        FieldType::CueName);
    };
    static const auto& fields = *new std::array{
        makeField<&Instrument::gainDb>(gainInfo("Added to the gain of every note.")),
        makeField<&Instrument::noteMs>(timeInfo("note_ms", "Note length",
                                                "The time from one note to the next. Each still rings to its end.", "",
                                                "its sound's")),
        makeField<&Instrument::cue>(nameInfo("cue", "Cue",
                                             "It is pitched to play each note that has no cue of its own.",
                                             "One cue, pitched", FieldType::CueName)),
        makeField<&Instrument::rootNote>(choiceInfo("root_note", "Root note", "The note that the cue sounds unpitched.",
                                                    "One cue, pitched", choicesOf(PitchClass{}))),
        makeField<&Instrument::noteC>(noteInfo("note_c", "C")),
        makeField<&Instrument::noteD>(noteInfo("note_d", "D")),
        makeField<&Instrument::noteE>(noteInfo("note_e", "E")),
        makeField<&Instrument::noteF>(noteInfo("note_f", "F")),
        makeField<&Instrument::noteG>(noteInfo("note_g", "G")),
        makeField<&Instrument::noteA>(noteInfo("note_a", "A")),
        makeField<&Instrument::noteB>(noteInfo("note_b", "B")),
    };
    return fields;
}

} // namespace cuestack
