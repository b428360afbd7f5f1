#pragma once

#include "engine/catalog/record_basics.h"

#include <array>

/// The records that turn what a game reports into what is heard.
namespace cuestack {

struct ScoreStep {
    StepKind kind = StepKind::Play;
    int chancePercent = 100;
    std::optional<int> to;         ///< For a jump: a step's number, from 1.
    std::vector<std::string> cues; ///< At most one for a play, any number for a pick, and none for the rest.
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool takesCues() const noexcept { return kind == StepKind::Play || kind == StepKind::Pick; }
    bool playsLike(const ScoreStep& other) const noexcept {
        return kind == other.kind && chancePercent == other.chancePercent && to == other.to && cues == other.cues;
    }
    bool operator==(const ScoreStep&) const = default;
};

template <>
struct Schema<ScoreStep> {
    static constexpr const char* noun = "step";
    static Fields<ScoreStep> fields();
    static constexpr auto lists = listsOf(listOf(&ScoreStep::cues, {.key = "cues",
                                                                    .noun = "cue",
                                                                    .plural = "names",
                                                                    .counted = "cues in a step",
                                                                    .limit = limits::cuesPerPick,
                                                                    .shape = ListShape::Whole}));
    static constexpr auto references =
        std::tuple(referenceTo<Cue>(&ScoreStep::cues, {.key = "cues", .mayBeFile = true}));
    static constexpr auto shorthand = &ScoreStep::cues;
    static constexpr std::array otherKeys{"cue"};
    static std::string identity(const ScoreStep& step);
    static bool isSpent(const ScoreStep& step) { return step.cues.empty(); }
    /// `steps` were at these indexes among `countBefore`. Each jump still leads to the step that it led to, or if that
    /// is gone to the next that is left.
    static void renumber(std::vector<ScoreStep>& steps, const std::vector<std::size_t>& indexes,
                         std::size_t countBefore);
};

/// A short program that chooses music. Its sync, crossfade and stinger are for the change that brings it in.
struct Score {
    using Id = ScoreId;

    std::string name;
    int priority = 100;
    Sync sync = Sync::Now;
    double crossfadeMs = 0;
    std::optional<std::string> stinger;
    bool randomStart = false;
    std::vector<ScoreStep> steps;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Score&) const = default;
};

template <>
struct Schema<Score> {
    struct Table {
        RecordTable<Score> scores;
    };
    static constexpr KindInfo kind{
        .key = "scores", .noun = "score", .limit = limits::scores, .whenUnknown = ProblemKind::UnknownScore};
    static Fields<Score> fields();
    // Jumps count places, so steps cannot be merged one by one.
    static constexpr auto lists = listsOf(listOf(&Score::steps, {.key = "steps",
                                                                 .noun = "step",
                                                                 .plural = "steps",
                                                                 .counted = "steps in a score",
                                                                 .limit = limits::stepsPerScore,
                                                                 .shape = ListShape::Whole,
                                                                 .saved = Saved::Always}));
    static constexpr auto references =
        std::tuple(referenceTo<Cue>(&Score::stinger, {.key = "stinger", .mayBeFile = true}));
};

/// It has a message or an event. With neither a cue nor a score, it answers with silence.
struct Trigger {
    using Id = TriggerId;

    std::optional<std::string> message;
    bool ignoreCase = false;
    std::optional<std::string> event;
    std::vector<Json> when; ///< The values that an event must carry: members that hold text, a number or a flag.
    std::optional<std::string> cue;
    double gainDb = 0;
    std::optional<std::string> score;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Trigger&) const = default;
};

template <>
struct Schema<Trigger> {
    struct Table {
        RecordTable<Trigger> triggers;
    };
    static constexpr KindInfo kind{.key = "triggers", .noun = "trigger", .limit = limits::triggers};
    static Fields<Trigger> fields();
    static constexpr auto lists = listsOf(listOf(&Trigger::when, {.key = "when",
                                                                  .noun = "condition",
                                                                  .plural = "conditions",
                                                                  .counted = "conditions on a trigger",
                                                                  .limit = limits::conditionsPerTrigger,
                                                                  .shape = ListShape::Whole,
                                                                  .isByName = true}));
    static constexpr auto references = std::tuple(referenceTo<Cue>(&Trigger::cue, {.key = "cue", .mayBeFile = true}),
                                                  referenceTo<Score>(&Trigger::score, {.key = "score"}));
    static std::string identity(const Trigger& trigger);
    static bool isSpent(const Trigger& trigger) { return !trigger.cue && !trigger.score; }
};

struct Instrument {
    using Id = InstrumentId;

    std::string name;
    double gainDb = 0;
    std::optional<double> noteMs;   ///< With none, each note follows the end of the last.
    std::optional<std::string> cue; ///< Pitched, for the notes that have none of their own.
    PitchClass rootNote = PitchClass::C;
    std::optional<std::string> noteC;
    std::optional<std::string> noteD;
    std::optional<std::string> noteE;
    std::optional<std::string> noteF;
    std::optional<std::string> noteG;
    std::optional<std::string> noteA;
    std::optional<std::string> noteB;
    std::vector<std::string> aliases;
    UnknownKeys unknown;
    SourceLine line;
    Comments comments;
    SetDefaults setDefaults;

    bool operator==(const Instrument&) const = default;
};

template <>
struct Schema<Instrument> {
    struct Table {
        RecordTable<Instrument> instruments;
    };
    static constexpr KindInfo kind{.key = "instruments", .noun = "instrument", .limit = limits::instruments};
    static Fields<Instrument> fields();
    static constexpr auto references =
        std::tuple(referenceTo<Cue>(&Instrument::cue, {.key = "cue", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteC, {.key = "note_c", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteD, {.key = "note_d", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteE, {.key = "note_e", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteF, {.key = "note_f", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteG, {.key = "note_g", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteA, {.key = "note_a", .mayBeFile = true}),
                   referenceTo<Cue>(&Instrument::noteB, {.key = "note_b", .mayBeFile = true}));
};

struct Note {
    char letter;
    PitchClass pitch;
    std::optional<std::string> Instrument::*cue;
};

/// The notes that a game can ask for: one octave, rising from C.
inline constexpr std::array<Note, 7> scaleNotes{{{'C', PitchClass::C, &Instrument::noteC},
                                                 {'D', PitchClass::D, &Instrument::noteD},
                                                 {'E', PitchClass::E, &Instrument::noteE},
                                                 {'F', PitchClass::F, &Instrument::noteF},
                                                 {'G', PitchClass::G, &Instrument::noteG},
                                                 {'A', PitchClass::A, &Instrument::noteA},
                                                 {'B', PitchClass::B, &Instrument::noteB}}};

/// In either letter case. Null for any other character.
constexpr const Note* findNote(char letter) {
    for (const Note& note : scaleNotes)
        if (letter == note.letter || letter == note.letter - 'A' + 'a') return &note;
    return nullptr;
}

} // namespace cuestack
