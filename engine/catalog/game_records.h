#pragma once

#include "engine/catalog/records.h"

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

    bool takesCues() const noexcept { return kind == StepKind::Play || kind == StepKind::Pick; }
    bool playsLike(const ScoreStep& other) const noexcept {
        return kind == other.kind && chancePercent == other.chancePercent && to == other.to && cues == other.cues;
    }
    bool operator==(const ScoreStep&) const = default;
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

    bool operator==(const Score&) const = default;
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

    bool operator==(const Trigger&) const = default;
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

    bool operator==(const Instrument&) const = default;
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
